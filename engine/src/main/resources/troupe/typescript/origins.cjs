// Finds the line of compiled Luau at which each TypeScript statement begins.
//
// roblox-ts writes no source map. So the project is built again, in memory, with a comment before
// each statement. The comments count only if the text without them is exactly the module on disk.
"use strict";

const fs = require("node:fs");
const path = require("node:path");

const MARK = /^\s*--troupe (\d+)$/;
const DONE = Symbol("stops the build before it writes");

function textOf(file) {
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
}

function statementsOf(marked, module) {
  const plain = [];
  const statements = [];
  for (const line of marked.split("\n")) {
    const mark = MARK.exec(line);
    if (mark) {
      statements.push([plain.length + 1, Number(mark[1])]);
    } else {
      plain.push(line);
    }
  }
  return plain.join("\n") === module ? statements : undefined;
}

/** Returns a function that gives the source and the statements of each module, by its path. */
module.exports = function tracer(compilerRequire, build) {
  const ast = compilerRequire("@roblox-ts/luau-ast");
  const luau = ast.default;
  const known = new Map();

  return async function trace() {
    const current = [];
    const restorers = [];
    let translator, last;

    function replace(folder, name, replacement) {
      const exported = compilerRequire(`./out/${folder}/${name}`);
      const original = exported[name];
      exported[name] = (...values) => replacement(original, ...values);
      restorers.push(() => (exported[name] = original));
    }

    try {
      replace("Project/functions", "cleanup", (_, given) => (translator = given));
      replace("Project/functions", "copyInclude", () => {});
      replace("Project/functions", "copyFiles", () => {});
      replace("Project/functions", "getChangedSourceFiles", (_, builder) => {
        const program = builder.getProgram();
        const untraced = [];
        for (const file of program.getSourceFiles()) {
          if (!file.isDeclarationFile && !file.fileName.endsWith(".json")) {
            const output = translator.getOutputPath(file.fileName);
            const fresh = { source: file.fileName, text: file.text, output, module: textOf(output) };
            const old = known.get(file.fileName);
            if (!old?.statements || old.text !== fresh.text || old.module !== fresh.module) {
              known.set(file.fileName, fresh);
              untraced.push(file);
            }
            current.push(known.get(file.fileName));
          }
        }
        last = untraced.at(-1);
        if (last === undefined) {
          throw DONE;
        }
        return untraced;
      });
      replace("TSTransformer/nodes/statements", "transformStatement", (transform, state, node) => {
        const [statements, prerequisites] = state.capture(() => transform(state, node));
        if (luau.list.isNonEmpty(statements) || luau.list.isNonEmpty(prerequisites)) {
          const { line } = node.getSourceFile().getLineAndCharacterOfPosition(node.getStart());
          state.prereq(luau.comment(`troupe ${line + 1}`));
          state.prereqList(prerequisites);
        }
        return statements;
      });
      replace("TSTransformer/nodes", "transformSourceFile", (transform, state, file) => {
        const entry = known.get(file.fileName);
        entry.statements = statementsOf(ast.renderAST(transform(state, file)), entry.module);
        if (file === last) {
          throw DONE;
        }
        return luau.list.make();
      });
      await build();
    } catch (thrown) {
      if (thrown !== DONE) {
        throw thrown;
      }
    } finally {
      restorers.forEach((restore) => restore());
      // What this build found wrong must not fail the next.
      compilerRequire("./out/TSTransformer/classes/DiagnosticService").DiagnosticService.flush();
    }
    return Object.fromEntries(
      current
        .filter((entry) => entry.statements)
        .map(({ output, source, statements }) => [
          path.relative("", output),
          { source: path.relative("", source), statements },
        ]),
    );
  };
};
