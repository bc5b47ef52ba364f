// Flattens Luau's syntax tree into the arrays that `dev.troupe.luau.SyntaxTree` reads.

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "Luau/Parser.h"
#include "code_traits.h"

using namespace Luau;

namespace {

// In the order of `dev.troupe.luau.NodeKind`.
enum class Kind : int32_t {
    Block, If, While, Repeat, For, ForIn, Break, Continue, Return, CallStatement, Declaration, Assignment,
    CompoundAssignment, FunctionStatement, LocalFunction, Type, Binding, Nil, True, False, Number, String,
    Interpolation, Varargs, Local, Global, Member, Method, Index, Call, Function, Table, Item, Unary, Binary,
    IfExpression, Group, Cast, Error,
};

constexpr int32_t NONE = -1;

// The parser limits its own recursion, but chains such as `a + b + c` grow deep without recursing.
constexpr int MAX_DEPTH = 2000;

struct Node {
    Kind kind;
    int32_t parent, after, start, end, line, endLine;
    // A string's number, or for a local the node of its binding.
    int32_t value;
    int32_t assigned;
};

struct Header {
    int32_t nodes, strings, textBytes, traits, errorLine, error;
};

class Flattener : public AstVisitor {
public:
    std::vector<Node> nodes;
    // Where each string starts in `text`, in which a zero byte follows each; then the end.
    std::vector<int32_t> stringStarts{0};
    std::string text;

    Flattener(const char* source, size_t length) : length(length) {
        for (size_t at = 0; at < length; at++)
            if (source[at] == '\n') lineStarts.push_back(at + 1);
        nodes.reserve(length / 6 + 1);
    }

    int32_t add(std::string_view string) {
        text.append(string).push_back('\0');
        stringStarts.push_back(int32_t(text.size()));
        return int32_t(stringStarts.size()) - 2;
    }

    void leaveEmptyBlock() { nodes.assign(1, Node{Kind::Block, NONE, 1, 0, 0, 1, 1, NONE, 0}); }

    bool visit(AstNode*) override { return false; }
    bool visit(AstExpr* node) override { return node == entered || expression(node); }
    bool visit(AstStat* node) override { return node == entered || statement(node); }

private:
    size_t length;
    std::vector<size_t> lineStarts{0};
    std::unordered_map<const char*, int32_t> names;
    std::unordered_map<AstLocal*, int32_t> bindings;
    AstNode* entered = nullptr;
    int32_t current = NONE;
    int depth = 0;

    int32_t offsetOf(Position position) const {
        return int32_t(position.line < lineStarts.size() ? std::min(lineStarts[position.line] + position.column, length)
                                                         : length);
    }

    int32_t name(AstName name) {
        auto [entry, isNew] = names.try_emplace(name.value, 0);
        if (isNew) entry->second = add(name.value);
        return entry->second;
    }

    void open(Kind kind, const Location& at, int32_t value = NONE) {
        if (++depth > MAX_DEPTH) throw ParseError(at, "Code is nested more than 2000 levels deep; simplify it");
        int32_t start = offsetOf(at.begin);
        nodes.push_back({kind, current, 0, start, std::max(start, offsetOf(at.end)), int32_t(at.begin.line + 1),
                         int32_t(at.end.line + 1), value, 0});
        current = int32_t(nodes.size()) - 1;
    }

    // Returns false, which tells Luau that the children have been visited.
    bool close() {
        depth--;
        nodes[current].after = int32_t(nodes.size());
        current = nodes[current].parent;
        return false;
    }

    bool closeAfterChildren(AstNode* node) {
        entered = node;
        node->visit(this);
        return close();
    }

    void bind(AstLocal* local) {
        open(Kind::Binding, local->location, name(local->name));
        bindings[local] = current;
        close();
    }

    void target(AstExpr* expr) {
        size_t index = nodes.size();
        expr->visit(this);
        nodes[index].assigned = 1;
        if (nodes[index].kind == Kind::Local) nodes[nodes[index].value].assigned = 1;
    }

    bool expression(AstExpr* node) {
        const Location& at = node->location;
        if (auto local = node->as<AstExprLocal>()) {
            // Recovery from an error can drop a declaration.
            auto binding = bindings.find(local->local);
            binding == bindings.end() ? open(Kind::Error, at) : open(Kind::Local, at, binding->second);
        } else if (auto member = node->as<AstExprIndexName>()) {
            open(member->op == ':' ? Kind::Method : Kind::Member, at, name(member->index));
        } else if (auto global = node->as<AstExprGlobal>()) {
            open(Kind::Global, at, name(global->name));
        } else if (auto string = node->as<AstExprConstantString>()) {
            open(Kind::String, at, add({string->value.data, string->value.size}));
        } else if (auto binary = node->as<AstExprBinary>()) {
            open(Kind::Binary, at, add(toString(binary->op)));
        } else if (auto unary = node->as<AstExprUnary>()) {
            open(Kind::Unary, at, add(toString(unary->op)));
        } else if (auto boolean = node->as<AstExprConstantBool>()) {
            open(boolean->value ? Kind::True : Kind::False, at);
        } else if (auto interpolation = node->as<AstExprInterpString>()) {
            open(Kind::Interpolation, at, addPieces(interpolation));
        } else if (auto function = node->as<AstExprFunction>()) {
            open(Kind::Function, at);
            if (function->self) bind(function->self);
            for (AstLocal* parameter : function->args) bind(parameter);
        } else if (auto table = node->as<AstExprTable>()) {
            open(Kind::Table, at);
            for (const AstExprTable::Item& item : table->items) {
                open(Kind::Item, Location((item.key ? item.key : item.value)->location, item.value->location));
                if (item.key) item.key->visit(this);
                item.value->visit(this);
                close();
            }
            return close();
        } else {
            open(plainKind(node), at);
        }
        return closeAfterChildren(node);
    }

    int32_t addPieces(AstExprInterpString* node) {
        std::string joined;
        for (size_t i = 0; i < node->strings.size; i++)
            joined.append(i ? "{}" : "").append(node->strings.data[i].begin(), node->strings.data[i].end());
        return add(joined);
    }

    bool statement(AstStat* node) {
        const Location& at = node->location;
        if (auto declaration = node->as<AstStatLocal>()) {
            open(Kind::Declaration, at);
            for (AstLocal* local : declaration->vars) bind(local);
        } else if (auto assignment = node->as<AstStatAssign>()) {
            open(Kind::Assignment, at);
            for (AstExpr* each : assignment->vars) target(each);
            for (AstExpr* value : assignment->values) value->visit(this);
            return close();
        } else if (auto compound = node->as<AstStatCompoundAssign>()) {
            open(Kind::CompoundAssignment, at, add(toString(compound->op)));
            target(compound->var);
            compound->value->visit(this);
            return close();
        } else if (auto function = node->as<AstStatFunction>()) {
            open(Kind::FunctionStatement, at);
            target(function->name);
            function->func->visit(this);
            return close();
        } else if (auto localFunction = node->as<AstStatLocalFunction>()) {
            open(Kind::LocalFunction, at);
            bind(localFunction->name);
        } else if (auto counted = node->as<AstStatFor>()) {
            open(Kind::For, at);
            bind(counted->var);
        } else if (auto iterated = node->as<AstStatForIn>()) {
            open(Kind::ForIn, at);
            for (AstLocal* local : iterated->vars) bind(local);
        } else if (node->is<AstStatTypeAlias>() || node->is<AstStatTypeFunction>()) {
            open(Kind::Type, at);
            return close();
        } else {
            open(plainKind(node), at);
        }
        return closeAfterChildren(node);
    }

    static Kind plainKind(AstNode* node) {
        if (node->is<AstExprCall>()) return Kind::Call;
        if (node->is<AstExprConstantNumber>()) return Kind::Number;
        if (node->is<AstStatBlock>()) return Kind::Block;
        if (node->is<AstStatExpr>()) return Kind::CallStatement;
        if (node->is<AstStatReturn>()) return Kind::Return;
        if (node->is<AstStatIf>()) return Kind::If;
        if (node->is<AstExprIndexExpr>()) return Kind::Index;
        if (node->is<AstExprConstantNil>()) return Kind::Nil;
        if (node->is<AstExprGroup>()) return Kind::Group;
        if (node->is<AstExprTypeAssertion>() || node->is<AstExprInstantiate>()) return Kind::Cast;
        if (node->is<AstExprIfElse>()) return Kind::IfExpression;
        if (node->is<AstExprVarargs>()) return Kind::Varargs;
        if (node->is<AstStatWhile>()) return Kind::While;
        if (node->is<AstStatRepeat>()) return Kind::Repeat;
        if (node->is<AstStatBreak>()) return Kind::Break;
        if (node->is<AstStatContinue>()) return Kind::Continue;
        return Kind::Error;
    }
};

void* pack(const Header& header, const Flattener& tree) {
    const std::pair<const void*, size_t> parts[] = {
        {&header, sizeof header},
        {tree.nodes.data(), tree.nodes.size() * sizeof(Node)},
        {tree.stringStarts.data(), tree.stringStarts.size() * sizeof(int32_t)},
        {tree.text.data(), tree.text.size()},
    };
    size_t size = 0;
    for (auto& part : parts) size += part.second;
    char* packed = static_cast<char*>(malloc(size));
    if (!packed) return nullptr;
    size = 0;
    for (auto& part : parts) {
        memcpy(packed + size, part.first, part.second);
        size += part.second;
    }
    return packed;
}

} // namespace

// Returns the header, the nodes, the strings' starts and their text, or null if memory ran out.
extern "C" void* troupe_cpp_parse(const char* source, size_t length) try {
    Allocator allocator;
    AstNameTable names(allocator);
    ParseResult parsed = Parser::parse(source, length, names, allocator, ParseOptions());
    Flattener tree(source, length);
    try {
        parsed.root ? parsed.root->visit(&tree) : tree.leaveEmptyBlock();
    } catch (const ParseError& tooDeep) {
        parsed.errors.push_back(tooDeep);
        tree.leaveEmptyBlock();
    }
    Header header{int32_t(tree.nodes.size()), 0, 0, WritesGlobals, 0, NONE};
    if (parsed.errors.empty()) {
        header.traits = TraitFinder::of(parsed.root);
    } else {
        header.errorLine = int32_t(parsed.errors[0].getLocation().begin.line + 1);
        header.error = tree.add(parsed.errors[0].getMessage());
    }
    header.strings = int32_t(tree.stringStarts.size()) - 1;
    header.textBytes = int32_t(tree.text.size());
    return pack(header, tree);
} catch (const std::exception&) {
    return nullptr;
}

extern "C" void troupe_cpp_free(void* tree) { free(tree); }
