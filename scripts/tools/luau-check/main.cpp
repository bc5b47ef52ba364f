// luau-check DECLARATIONS [@ALIAS=PATH]... FILE...
//
// Luau's type checker. Its own command, luau-analyze, cannot be told the types of a host's globals.

#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

#include "Luau/BuiltinDefinitions.h"
#include "Luau/ConfigResolver.h"
#include "Luau/ExperimentalFlags.h"
#include "Luau/Frontend.h"

namespace {

namespace fs = std::filesystem;

std::optional<std::string> read(const std::string& path) {
  std::ifstream file(path);
  if (!file) return std::nullopt;
  return std::string(std::istreambuf_iterator<char>(file), {});
}

std::string nameOf(const fs::path& path) { return path.lexically_normal().generic_string(); }

// A module's name is the path of its file.
struct Files : Luau::FileResolver {
  std::map<std::string, std::string> aliases;

  std::optional<Luau::SourceCode> readSource(const Luau::ModuleName& name) override {
    auto text = read(name);
    if (!text) return std::nullopt;
    return Luau::SourceCode{*text, Luau::SourceCode::Module};
  }

  std::optional<Luau::ModuleInfo> resolveModule(const Luau::ModuleInfo* from, Luau::AstExpr* target,
                                                const Luau::TypeCheckLimits&) override {
    if (!from) return std::nullopt;
    auto module = [&](const std::string& path) {
      return Luau::ModuleInfo{nameOf(fs::path(from->name).parent_path() / (path + ".luau"))};
    };
    if (auto literal = target->as<Luau::AstExprConstantString>()) {
      std::string path(literal->value.data, literal->value.size);
      auto alias = aliases.find(path.substr(0, path.find('/')));
      if (alias == aliases.end()) return module(path);
      return Luau::ModuleInfo{nameOf(alias->second + path.substr(alias->first.size()) + ".luau")};
    }
    // The plugin's scripts share a folder, so `script.Name` and `script.Parent.Name` both mean a file in it.
    if (auto global = target->as<Luau::AstExprGlobal>(); global && global->name == "script") return *from;
    if (auto member = target->as<Luau::AstExprIndexName>()) {
      return member->index == "Parent" ? *from : module(member->index.value);
    }
    return std::nullopt;
  }
};

}  // namespace

int main(int argc, char** argv) {
  for (auto flag = Luau::FValue<bool>::list; flag; flag = flag->next) {
    if (strncmp(flag->name, "Luau", 4) == 0 && !Luau::isAnalysisFlagExperimental(flag->name)) flag->value = true;
  }

  Files files;
  std::vector<std::string> paths;
  for (int index = 2; index < argc; index++) {
    std::string argument = argv[index];
    if (auto equals = argument.find('='); argument[0] == '@' && equals != std::string::npos) {
      files.aliases[argument.substr(0, equals)] = argument.substr(equals + 1);
    } else {
      paths.push_back(nameOf(argument));
    }
  }
  auto declarations = paths.empty() ? std::nullopt : read(argv[1]);
  if (!declarations) {
    std::cerr << "usage: luau-check DECLARATIONS [@ALIAS=PATH]... FILE...\n";
    return 2;
  }

  int errors = 0;
  auto report = [&](const std::string& path, Luau::Location at, const std::string& message) {
    std::cout << path << ':' << at.begin.line + 1 << ':' << at.begin.column + 1 << ": " << message << '\n';
    errors++;
  };

  Luau::NullConfigResolver config;
  Luau::Frontend frontend(&files, &config);
  auto& globals = frontend.globals;
  Luau::registerBuiltinGlobals(frontend, globals);
  auto loaded = frontend.loadDefinitionFile(globals, globals.globalScope, *declarations, "@host", false);
  for (auto& error : loaded.parseResult.errors) report(argv[1], error.getLocation(), error.getMessage());
  if (loaded.module) {
    for (auto& error : loaded.module->errors) report(argv[1], error.location, Luau::toString(error));
  }
  Luau::freeze(globals.globalTypes);

  for (auto& path : paths) {
    if (read(path).value_or("").rfind("--!strict", 0) != 0) {
      report(path, {}, "expected a file that starts with --!strict");
      continue;
    }
    frontend.check(path);
    auto result = frontend.getCheckResult(path, false);
    for (auto& error : result->errors) report(path, error.location, Luau::toString(error));
  }
  return errors == 0 ? 0 : 1;
}
