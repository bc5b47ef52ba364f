// What decides whether an optimisation is safe for some code, and worth its cost.
#pragma once

#include "Luau/Ast.h"

// The bits that `dev.troupe.luau.CodeTraits` reads.
enum CodeTrait { WritesGlobals = 1, UsesGlobalTable = 2, HasLoops = 4 };

class TraitFinder : public Luau::AstVisitor {
public:
    static int of(Luau::AstStatBlock* root) {
        TraitFinder finder;
        root->visit(&finder);
        return finder.traits;
    }

private:
    int traits = 0;

    bool note(bool found, CodeTrait trait) {
        traits |= found ? trait : 0;
        return true;
    }

    // Using one of these as a value, rather than reading a field of it, can end in a write to a
    // global or a library.
    static bool isEscapeRoute(Luau::AstName name) {
        for (const char* route : {"getfenv", "setfenv", "loadstring", "bit32", "buffer", "coroutine", "debug", "math",
                                  "os", "string", "table", "utf8", "vector"})
            if (name.value[0] == route[0] && name == route) return true;
        return false;
    }

    bool noteTarget(Luau::AstExpr* target) {
        auto field = target->as<Luau::AstExprIndexName>();
        auto owner = field ? field->expr->as<Luau::AstExprGlobal>() : nullptr;
        return note(target->is<Luau::AstExprGlobal>() || (owner && isEscapeRoute(owner->name)), WritesGlobals);
    }

    bool visit(Luau::AstExprGlobal* node) override {
        note(node->name == "_G", UsesGlobalTable);
        return note(isEscapeRoute(node->name), WritesGlobals);
    }

    bool visit(Luau::AstExprIndexName* node) override {
        auto owner = node->expr->as<Luau::AstExprGlobal>();
        return !owner || node->op == ':' || owner->name == "_G";
    }

    bool visit(Luau::AstStatAssign* node) override {
        for (Luau::AstExpr* target : node->vars) noteTarget(target);
        return true;
    }

    bool visit(Luau::AstStatCompoundAssign* node) override { return noteTarget(node->var); }
    bool visit(Luau::AstStatFunction* node) override { return noteTarget(node->name); }
    bool visit(Luau::AstStatTypeFunction*) override { return false; }
    bool visit(Luau::AstStatWhile*) override { return note(true, HasLoops); }
    bool visit(Luau::AstStatRepeat*) override { return note(true, HasLoops); }
    bool visit(Luau::AstStatFor*) override { return note(true, HasLoops); }
    bool visit(Luau::AstStatForIn*) override { return note(true, HasLoops); }
};
