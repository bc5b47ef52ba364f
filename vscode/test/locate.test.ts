import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { describe, it } from "node:test";
import { locate, PROGRAM_FILE } from "../src/locate";

const PINNED = '[tools]\r\ntroupe = "someone/troupe@0.3.0"\r\n';

/** The folder of the Troupe that is chosen for `game/place`, when those in `programs` are installed. */
function chosen(programs: string[], files: Record<string, string>): string {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "troupe-locate-"));
  try {
    const all = { ...files, ...Object.fromEntries(programs.map((folder) => [`${folder}/${PROGRAM_FILE}`, ""])) };
    for (const [name, text] of Object.entries(all)) {
      fs.mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
      fs.writeFileSync(path.join(home, name), text, { mode: 0o755 });
    }
    const PATH = [".rokit/bin/", "usr"].map((folder) => path.join(home, folder)).join(path.delimiter);
    const bundled = path.join(home, "extension", PROGRAM_FILE);
    const found = locate({ project: path.join(home, "game/place"), home, env: { PATH }, bundled });
    return path.relative(home, path.dirname(found)).replaceAll(path.sep, "/");
  } finally {
    fs.rmSync(home, { recursive: true });
  }
}

describe("which Troupe is started", () => {
  it("is the extension's own when there is no other", () => {
    assert.equal(chosen([], {}), "extension");
  });

  it("is one on PATH, or that installed itself, before that", () => {
    assert.equal(chosen(["usr", ".troupe/bin"], {}), "usr");
    assert.equal(chosen([".troupe/bin"], {}), ".troupe/bin");
  });

  it("is the pinned one before all, even if PATH lacks its manager", () => {
    assert.equal(chosen(["usr", ".rokit/bin"], { "game/rokit.toml": PINNED }), ".rokit/bin");
    assert.equal(chosen(["usr", ".rokit/bin"], { ".rokit/rokit.toml": PINNED }), ".rokit/bin");
    assert.equal(chosen(["usr", ".aftman/bin"], { "game/place/aftman.toml": PINNED }), ".aftman/bin");
    assert.equal(chosen(["usr", ".foreman/bin"], { "game/foreman.toml": "[tools.troupe]" }), ".foreman/bin");
    const mise = ".local/share/mise/shims";
    assert.equal(chosen(["usr", mise], { "game/mise.toml": '"github:someone/troupe" = "0.3.0"' }), mise);
  });

  it("is not a manager's shim that only another project pins", () => {
    const manifest = '[tools]\n# troupe = "a/troupe@1"\nmy-troupe = "a/b@1"';
    assert.equal(chosen([".rokit/bin"], { "other/rokit.toml": PINNED, "game/rokit.toml": manifest }), "extension");
  });

  it("is not the extension's own when the pinned one has yet to be installed", () => {
    assert.equal(chosen([], { "game/rokit.toml": PINNED }), ".rokit/bin");
  });
});
