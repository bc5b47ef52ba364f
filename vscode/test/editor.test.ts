// One session in a real editor. Each step starts from where the last one left the window.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, before, describe } from "node:test";
import { ARMOUR, createWorkspace, ENDLESS } from "./projects";
import { stepsIn } from "./steps";
import { Workbench, write } from "./workbench";

const editor = new Workbench();
const lunit = path.join(editor.home, "inventory");
const testez = path.join(editor.home, "spells");
const lest = path.join(editor.home, "my projé");
const step = stepsIn(editor);

describe("the extension", () => {
  before(() => editor.open(createWorkspace(editor.home), { "lunit.lune.slowTags": ["Slow"] }));
  after(() => editor.close());

  step("runs nothing until the workspace is trusted", async () => {
    await editor.notice("not trusted").waitFor();
    assert.ok(!fs.existsSync(path.join(editor.home, "cache")));
    await editor.trust();
    await editor.pick(">Testing: Focus on Test Explorer View");
    await editor.row("spells").waitFor();
  });

  step("offers the Studio plugin and shows its status", async () => {
    await editor.page.locator(".statusbar-item", { hasText: "Studio not connected" }).click();
    await editor.notice("plugin is not installed").getByRole("button", { name: "Install Plugin" }).click();
    await editor.notice("Reopen Studio").waitFor();
    assert.equal(fs.readdirSync(path.join(editor.home, "plugins")).length, 1);
    await editor.pick(">Notifications: Clear All Notifications");
  });

  step("runs a Lunit project, less its slow and Studio tests", async () => {
    await editor.only("inventory");
    await editor.row("Refuses when full").getByText("A full inventory refuses an item").waitFor();
    assert.ok(!fs.existsSync(path.join(lunit, "out")));
    await editor.act("inventory", "Run Test");
    await editor.summary("5/5");
    await editor.row("Fits in a backpack", "Skipped").waitFor();
    await editor.row("Never wastes a stack", "Not yet run").waitFor();
  });

  step("runs one row, and a slow test that is picked by itself", async () => {
    await editor.act("[2]", "Run Test");
    await editor.summary("1/1");
    await editor.act("Never wastes a stack", "Run Test");
    await editor.row("Never wastes a stack", "Passed").waitFor();
  });

  step("follows unsaved TypeScript, and shows its failure inline", async () => {
    await editor.pick("inventory.test.ts");
    await editor.page.locator(".view-line", { hasText: "addsUp" }).waitFor();
    await editor.retype(13, "\tpublic sumsArrows() {");
    await editor.retype(16, '\t\tAssert.equal(this.inventory.count("arrow"), 26);');
    await editor.row("Refuses when full").locator(".computed-state.retired").waitFor();
    await editor.act("Sums arrows", "Run Test");
    await editor.row("Sums arrows", "Failed").waitFor();
    await editor.page.locator(".test-error-content-widget", { hasText: "26" }).waitFor();
    await editor.page.locator(".testing-run-glyph.codicon-testing-failed-icon").first().waitFor();
  });

  step("sees the fix pass with Lune", async () => {
    await editor.retype(16, '\t\tAssert.equal(this.inventory.count("arrow"), 25);');
    await editor.choose("Sums arrows", "Execute Using Profile");
    await editor.page.locator(".quick-input-list .monaco-list-row", { hasText: "Run with Lune (Full)" }).click();
    await editor.row("Sums arrows", "Passed").waitFor();
  });

  step("stops at a breakpoint in TypeScript, and is unfinished if the debugger is stopped", async () => {
    await editor.goToLine(16);
    await editor.page.keyboard.press("F9");
    await editor.act("Sums arrows", "Debug Test");
    await editor.page.locator(".debug-call-stack .stack-frame", { hasText: /inventory\.test\.ts\s*16:/ }).waitFor();
    await editor.screenshot("stopped-in-TypeScript");
    await editor.page.locator(".debug-toolbar").getByRole("button", { name: /^Stop/ }).click();
    await editor.pick(">View: Toggle Panel Visibility");
    await editor.pick(">Testing: Focus on Test Explorer View");
    await editor.row("Sums arrows", "Errored").waitFor();
  });

  step("is not green while a continuous run cannot compile", async () => {
    const source = fs.readFileSync(path.join(lunit, "src/inventory.ts"), "utf8");
    await editor.act("inventory", "Turn on Continuous Run");
    await editor.summary("5/5");
    write(lunit, { "src/inventory.ts": source + 'export const wrong: number = "";' });
    await editor.row("inventory", "Errored").waitFor();
    write(lunit, { "src/inventory.ts": source + "export const right = 1;" });
    await editor.row("inventory", "Passed").waitFor();
    await editor.pick(">Test: Stop Continuous Run");
  });

  step("filters by tag", async () => {
    await editor.filter("@troupe:Studio");
    await editor.row("Sums arrows").waitFor({ state: "detached" });
    await editor.row("Fits in a backpack").waitFor();
    await editor.filter("");
  });

  step("shows a TestEZ run that a terminal started", async () => {
    await editor.only("spells");
    assert.match(await editor.troupe(testez), /3 passed/);
    await editor.row("raises for an unknown spell", "Passed").waitFor();
    await editor.act("Ready", "Run Test");
    await editor.summary("1/1");
  });

  step("shows a failure whose test is not in the tree", async () => {
    write(testez, {
      "other.toml": '[suites.other]\ninclude = ["other.luau"]',
      "other.luau": 'require("@lest").it("fails", function() error("no") end)',
    });
    assert.match(await editor.troupe(testez, "run", "--config", "other.toml"), /1 failed/);
    await editor.row("spells", "Failed").waitFor();
  });

  step("is not green after a terminal's run that fails with no failed test", async () => {
    write(testez, { "other.luau": 'require("@lest").it.only("passes", function() end)' });
    assert.match(await editor.troupe(testez, "run", "--config", "other.toml", "--forbid-only"), /1 passed/);
    await editor.row("spells", "Errored").waitFor();
  });

  step("shows a diff, and keeps names as text", async () => {
    await editor.only("my projé");
    await editor.act("absorb", "Run Test");
    await editor.row("keeps $(zap) [a name](command:x) as text", "Passed").waitFor();
    await editor.row("wears the shield", "Failed").click();
    await editor.page.locator(".monaco-diff-editor .modified", { hasText: "20" }).first().waitFor();
  });

  step("sees a fix pass in a continuous run", async () => {
    await editor.page.keyboard.press("Escape");
    await editor.act("absorb", "Turn on Continuous Run");
    write(lest, { "armour.spec.luau": ARMOUR.replace("25", "20") });
    await editor.row("wears the shield", "Passed").waitFor();
    await editor.pick(">Test: Stop Continuous Run");
  });

  step("draws coverage", async () => {
    await editor.act("absorb", "Run Test with Coverage");
    await editor.page.locator(".test-coverage-list-item", { hasText: "armour.luau" }).click();
    await editor.page.locator(".coverage-deco-gutter.coverage-deco-miss").first().waitFor();
    await editor.pick(">Test: Clear Coverage");
  });

  step("runs a test in an open Studio", async () => {
    const status = (text: string) => editor.page.locator(".statusbar-item", { hasText: text });
    const [, port] = /127\.0\.0\.1:(\d+)/.exec(await editor.troupe(lest, "studio", "status")) ?? [];
    assert.ok(port);
    await editor.openStudio(testez, lest, port);
    await status("Studio connected").click();
    await editor.notice("Tests run in the open place").waitFor();
    await editor.pick(">Notifications: Clear All Notifications");
    await editor.act("sees the open place", "Run Test");
    await editor.row("sees the open place", "Passed").waitFor();
    editor.closeStudio();
    await status("Studio not connected").waitFor();
  });

  step("updates a snapshot", async () => {
    const spec = (n: number) =>
      `local lest = require("@lest") lest.it("snaps", function() lest.expect(${n}).toMatchSnapshot() end)`;
    write(lest, { "snap.spec.luau": spec(1) });
    await editor.troupe(lest, "snap.spec.luau");
    write(lest, { "snap.spec.luau": spec(2) });
    await editor.act("snap", "Run Test");
    await editor.row("snap", "Failed").waitFor();
    await editor.choose("snap", "Update Snapshots");
    await editor.row("snap", "Passed").waitFor();
  });

  step("keeps the tests of a half-typed file", async () => {
    write(lest, { "armour.spec.luau": ARMOUR + "it(" });
    await editor.page.locator(".test-explorer .error", { hasText: "armour.spec.luau" }).waitFor();
    // A click on one of its buttons sometimes folds a row.
    await editor.expand("absorb");
    await editor.row("wears the shield").waitFor();
  });

  step("cancels a run", async () => {
    write(lest, { "endless.spec.luau": ENDLESS });
    await editor.expand("endless");
    await editor.act("never ends", "Run Test");
    await editor.row("never ends", "Running").waitFor();
    await editor.pick(">Test: Cancel Test Run");
    await editor.row("never ends", "Errored").waitFor();
  });

  step("ends a run whose daemon dies, and starts another daemon", async () => {
    await editor.act("never ends", "Run Test");
    await editor.row("never ends", "Running").waitFor();
    process.kill(await editor.daemonPid(), "SIGKILL");
    await editor.notice("daemon stopped").getByRole("button", { name: "Restart" }).waitFor();
    await editor.row("never ends", "Errored").waitFor();
    await editor.pick(">Notifications: Clear All Notifications");
    write(lest, { "endless.spec.luau": ENDLESS.replace("true", "false") });
    await editor.act("never ends", "Run Test");
    await editor.row("never ends", "Passed").waitFor();
  });

  step("restarts after an upgrade, and shows a terminal's run again", async () => {
    const old = await editor.daemonPid();
    await editor.upgradedTroupe(lest, "endless.spec.luau");
    write(lest, { "endless.spec.luau": ENDLESS.replace("true", "error('no')") });
    // The old daemon ends once its last session has moved.
    await editor.until(() => !fs.existsSync(`/proc/${old}/fd/0`));
    await editor.until(async () => {
      await editor.troupe(lest, "endless.spec.luau");
      return editor.row("never ends", "Failed").isVisible();
    });
  });

  step("fills in a large project, where the filter finds every test", async () => {
    const spec = (name: string) =>
      `for n = 1, 1500 do require("@lest").it("leaf of ${name} " .. n, function() end) end`;
    const names = ["ash", "elm", "oak", "yew"];
    write(lest, Object.fromEntries(names.map((name) => [`${name}.spec.luau`, spec(name)])));
    for (const name of names) {
      await editor.until(async () => {
        await editor.filter(`leaf of ${name} 1500`);
        return editor.row(name).isVisible();
      });
      await editor.expand(name);
      await editor.row(`leaf of ${name} 1500`).waitFor();
    }
  });

  step("shows the command line, and writes agent instructions", async () => {
    await editor.pick(">Troupe: Show Command-Line Test Command");
    await editor.page.locator(".quick-input-list .monaco-list-row", { hasText: "spells" }).click();
    await editor.notice("troupe run --reporter agent").getByRole("button", { name: "Copy" }).click();
    await editor.pick(">Troupe: Add/Update Agent Instructions");
    await editor.page.locator(".quick-input-list .monaco-list-row", { hasText: "inventory" }).click();
    await editor.notice("AGENTS.md").waitFor();
    assert.match(fs.readFileSync(path.join(lunit, "AGENTS.md"), "utf8"), /### Lunit/);
  });

  step("does not leave a broken project out of a run of everything", async () => {
    await editor.filter("");
    write(lest, { "nested/troupe.toml": "[suites", ".vscode/settings.json": '{ "troupe.projects": ["nested"] }' });
    await editor.expand("nested");
    await editor.page.locator(".test-explorer .error", { hasText: "troupe.toml" }).waitFor();
    await editor.pick(">Test: Run All Tests");
    await editor.row("nested", "Errored").waitFor();
    await editor.pick(">Notifications: Clear All Notifications");
  });

  step("starts its own Troupe only when there is none on PATH", async () => {
    const unpacked = path.join(editor.home, "cache/unpacked");
    assert.ok(!fs.existsSync(unpacked));
    fs.unlinkSync(path.join(editor.home, "bin"));
    // Any change to the setting starts the project's Troupe again.
    write(lest, { ".vscode/settings.json": '{ "troupe.path": " " }' });
    await editor.until(() => fs.existsSync(unpacked));
    write(lest, { "bundled.spec.luau": 'require("@lest").it("needs no install", function() end)' });
    await editor.until(async () => {
      await editor.filter("needs no install");
      return editor.row("my projé").isVisible();
    });
    await editor.expand("my projé");
    await editor.act("bundled", "Run Test");
    await editor.row("bundled", "Passed").waitFor();
  });

  step("says when Troupe is missing or of another version", async () => {
    write(lest, { ".vscode/settings.json": '{ "troupe.path": "./nowhere" }' });
    await editor.notice("was not found").getByRole("button", { name: "Set Path" }).waitFor();
    write(lest, { future: `#!/bin/sh\necho '{"kind":"hello","protocol":99,"version":"9.0.0"}'\ncat >/dev/null\n` });
    fs.chmodSync(path.join(lest, "future"), 0o755);
    write(lest, { ".vscode/settings.json": '{ "troupe.path": "./future" }' });
    await editor.notice("version 9.0.0").getByRole("button", { name: "Set Path" }).waitFor();
    write(lest, { ".vscode/settings.json": '{ "troupe.projects": ["gone"] }' });
    await editor.notice("does not exist").getByRole("button", { name: "Set Projects" }).waitFor();
  });
});
