// Runs a project's own `rbxtsc` once for each line of input, in one process that stays warm.
//
// Usage: node compiler.cjs ROBLOX_TS_FOLDER [RBXTSC_ARGUMENTS]. Each reply is a line of output: a
// status, then what the compiler printed, in base64. The status "cold" asks for the real command.
// The line "trace" compiles nothing, and is answered with what origins.cjs finds, as JSON.
//
// Every pass is the compiler's ordinary build, which reads each file afresh. All that is kept is
// loaded code, and the syntax tree of each file whose text is the same as before.
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");
const tracer = require("./origins.cjs");

const IDLE_MS = 30 * 60 * 1000;

const [home, ...compilerArguments] = process.argv.slice(2);
const project = process.cwd();
const compilerRequire = createRequire(path.join(fs.realpathSync(home), "package.json"));
const reply = process.stdout.write.bind(process.stdout);

function reuseSyntaxTrees() {
  const ts = compilerRequire("typescript");
  const trees = new Map();

  function createIncrementalCompilerHost(options, ...rest) {
    if (options.plugins?.some((plugin) => plugin.transform)) {
      throw new Error("a transformer may keep state, or change the trees");
    }
    const host = ts.createIncrementalCompilerHost(options, ...rest);
    const parse = host.getSourceFile;
    const settings = JSON.stringify(options);
    host.getSourceFile = (name, ...how) => {
      let known = trees.get(name);
      if (known?.settings === settings && known.tree?.text === ts.sys.readFile(name)) {
        // roblox-ts mixes the Rojo project into the hash that decides what to emit.
        if (known.tree && known.salt !== host.createHash("")) {
          known.tree.version = ts.getSourceFileVersionAsHashFromText(host, known.tree.text);
        }
      } else {
        known = { settings, tree: parse(name, ...how) };
        trees.set(name, known);
      }
      known.salt = host.createHash("");
      return known.tree;
    };
    return host;
  }

  // TypeScript's exports are read-only, so the compiler is given an heir of them.
  require.cache[compilerRequire.resolve("typescript")].exports = Object.create(ts, {
    createIncrementalCompilerHost: { value: createIncrementalCompilerHost },
  });
}

function start() {
  reuseSyntaxTrees();
  const build = compilerRequire("./out/CLI/commands/build");
  const options = build.builder().strict().parse(compilerArguments);
  const compile = () => build.handler({ ...options });
  return { compile, trace: tracer(compilerRequire, compile) };
}

async function serve() {
  let printed = "";
  process.stdout.write = process.stderr.write = (text) => {
    printed += text;
    return true;
  };
  const idle = setTimeout(() => process.exit(), IDLE_MS);
  let compiler;
  for await (const request of readline.createInterface({ input: process.stdin })) {
    let status = "cold";
    try {
      process.chdir(project);
      process.exitCode = 0;
      compiler ??= start();
      if (request === "trace") {
        printed = JSON.stringify(await compiler.trace());
      } else {
        await compiler.compile();
      }
      status = process.exitCode;
    } catch {
      // The real command either works, or says what is wrong.
    }
    // Windows cannot delete or rename a folder that a process is in.
    process.chdir(os.tmpdir());
    reply(`\n@troupe ${status} ${Buffer.from(printed).toString("base64")}\n`);
    printed = "";
    idle.refresh();
  }
  process.exit();
}

serve();
