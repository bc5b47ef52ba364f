// A repository of two projects and no settings, whose files change under the editor.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { after, before, describe } from "node:test";
import { copyExample } from "./projects";
import { stepsIn } from "./steps";
import { Workbench, write } from "./workbench";

const editor = new Workbench();
const repo = path.join(editor.home, "repo");
const net = path.join(repo, "packages/net");
const step = stepsIn(editor);

const PRICES = `local prices = {}

function prices.total(count)
	local sum = if count > 9 then count * 4 else count * 5
	return sum
end

function prices.refund() end

return prices
`;

const CART = `-- top
local lest = require("@lest")
local prices = require("./prices")

lest.it("totals", function()
	lest.expect(prices.total(2)).toBe(10)
end)

lest.it("is free when empty", function()
	lest.expect(prices.total(0)).toBe(0)
end)

lest.it("third", function() end)
-- bottom
`;

const spec = (body: string) => `local it = require("@lest").it\n${body}\n`;
const dimmed = (label: string) => editor.row(label).locator(".computed-state.retired");
const tab = (name: string) => editor.page.locator(".tab.active", { hasText: name });

async function buttonOn(line: number) {
  const button = (await editor.gutterButtons()).get(line);
  assert.ok(button);
  return button;
}

describe("the extension in a repository", () => {
  before(async () => {
    copyExample("game", path.join(repo, "packages/arena"));
    write(net, {
      "troupe.toml": '[settings]\ntimeout_ms = 600000\n[suites.unit]\ninclude = ["src/**/*.spec.luau"]',
      "src/prices.luau": PRICES,
      "src/cart.spec.luau": CART,
      "src/deep/far.spec.luau": spec('it("is reached", function() end)'),
    });
    write(repo, { "packages/notes/README.md": "No tests." });
    write(editor.home, { "repo.code-workspace": JSON.stringify({ folders: [{ path: "repo" }] }) });
    await editor.open(path.join(editor.home, "repo.code-workspace"), {
      "security.workspace.trust.enabled": false,
      "testing.automaticallyOpenPeekView": "never",
    });
    await editor.page.getByRole("tab", { name: /^Testing/ }).click();
  });
  after(() => editor.close());

  step("shows each member, and runs a spec of a world", async () => {
    await editor.expand("repo", "packages", "arena", "tests", "combat");
    await editor.act("misses a player", "Run Test");
    await editor.row("misses a player", "Passed").waitFor();
    await editor.row("arena").locator(".monaco-tl-twistie").click();
  });

  step("runs the folders inside a folder", async () => {
    await editor.expand("net", "src", "deep", "cart");
    await editor.act("src", "Run Test");
    await editor.summary("4/4");
    await editor.row("far", "Passed").waitFor();
  });

  step("dims the verdicts that a change on disk affects", async () => {
    write(net, { "src/prices.luau": PRICES + "\n" });
    await dimmed("totals").waitFor();
    assert.equal(await dimmed("far").count(), 0);
    write(net, { "src/deep/far.spec.luau": spec('it("is reached", print)') });
    await dimmed("far").waitFor();
  });

  step("keeps the gutter's buttons when a spec is changed from outside", async () => {
    const hasAll = async () => [...(await editor.gutterButtons()).keys()].sort((a, b) => a - b).join() === "5,9,13";
    await editor.pick("cart.spec.luau");
    await editor.until(hasAll);
    write(net, { "src/cart.spec.luau": CART.replace("top", "first").replace("bottom", "last") });
    await editor.page.locator(".view-line", { hasText: "last" }).waitFor();
    await editor.until(hasAll);
  });

  step("runs a test that was renamed and not saved", async () => {
    await editor.retype(13, 'lest.it("renamed", function() end)');
    await (await buttonOn(13)).click();
    await editor.row("renamed", "Passed").waitFor();
    await editor.summary("1/1");
  });

  step("debugs a test from the gutter", async () => {
    await editor.goToLine(6);
    await editor.page.keyboard.press("F9");
    await (await buttonOn(5)).click({ button: "right" });
    await editor.page.getByRole("menuitem", { name: "Debug Test" }).hover();
    await editor.page.keyboard.press("Enter");
    await editor.page.locator(".debug-top-stack-frame-line").waitFor();
    await editor.page.getByRole("button", { name: /^Step Into/ }).click();
    await tab("prices.luau").waitFor();
    await editor.page.locator(".debug-variables .expression", { hasText: /count\W+2/ }).waitFor();
    await editor.screenshot("stopped-in-the-debugger");
    await editor.page.getByRole("button", { name: /^Continue/ }).click();
    await editor.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
    await editor.pick(">Debug: Remove All Breakpoints", "Remove All Breakpoints");
    await editor.pick(">Testing: Focus on Test Explorer View");
    await editor.row("totals", "Passed").locator(".computed-state:not(.retired)").waitFor();
    await editor.summary("1/1");
  });

  step("shows branches and functions that never ran", async () => {
    await editor.act("cart", "Run Test with Coverage");
    const item = (text: string) => editor.page.locator(".test-coverage-list-item", { hasText: text });
    await item("prices.luau").click();
    await editor.pick(">Test: Toggle Inline Coverage", "Inline Coverage");
    await editor.page.locator(".coverage-deco-branch-miss-indicator").first().waitFor();
    await editor.page
      .locator(".monaco-list-row", { has: item("prices.luau") })
      .locator(".monaco-tl-twistie.collapsed")
      .click();
    await item("refund").waitFor();
    await editor.screenshot("branches-and-functions");
    await editor.pick(">Test: Clear Coverage");
  });

  step("restarts a continuous run on the first save after its daemon dies", async () => {
    await editor.act("cart", "Turn on Continuous Run");
    await editor.row("is free", "Passed").locator(".computed-state:not(.retired)").waitFor();
    process.kill(await editor.daemonPid(), "SIGKILL");
    await editor.notice("daemon stopped").waitFor();
    await dimmed("totals").waitFor();
    await editor.pick(">Notifications: Clear All Notifications");
    write(net, { "src/prices.luau": PRICES.replace("return sum", "error('no stock')") });
    await editor.row("totals", "Failed").waitFor();
  });

  step("opens the file of a frame of a trace", async () => {
    await editor.pick(">View: Close All Editors");
    await editor.pick(">Test Results: Focus on Test Results View", "Focus on Test Results View");
    await editor.page.locator(".test-output-peek-tree .monaco-list-row", { hasText: "no stock" }).first().click();
    const frame = editor.page.locator(".multiCallStackFrame", { hasText: "cart.spec.luau" }).first();
    await frame.waitFor();
    await editor.screenshot("frames");
    await frame.getByRole("button", { name: "Open File" }).click();
    await tab("cart.spec.luau").waitFor();
    await editor.pick(">View: Toggle Panel Visibility");
  });

  step("debugs the open spec with no launch.json, and stops where it fails", async () => {
    await editor.pick(">Debug: Start Debugging");
    await editor.page.locator(".debug-top-stack-frame-line").waitFor();
    await tab("prices.luau").waitFor();
    await editor.screenshot("stopped-at-a-failure");
    await editor.page.locator(".debug-toolbar").getByRole("button", { name: /^Stop/ }).click();
    await editor.pick(">Testing: Focus on Test Explorer View");
  });

  step("ends a continuous run whose spec is renamed", async () => {
    fs.renameSync(path.join(net, "src/cart.spec.luau"), path.join(net, "src/basket.spec.luau"));
    await editor.notice("continuous run has ended").waitFor();
    await editor.row("basket").waitFor();
    // A row of the old name would show a switch that was left on.
    write(net, { "src/cart.spec.luau": CART });
    await editor.row("cart").hover();
    await editor.row("cart").getByLabel("Turn on Continuous Run").first().waitFor();
    await editor.pick(">Notifications: Clear All Notifications");
  });

  step("shows a file that was stopped as unfinished", async () => {
    write(net, { "src/deep/far.spec.luau": spec('it("ends", print)\nit("hangs", function() while true do end end)') });
    await editor.expand("far");
    await editor.row("hangs").waitFor();
    await editor.act("far", "Run Test");
    await editor.row("hangs", "Running").waitFor();
    await editor.pick(">Test: Cancel Test Run");
    await editor.row("far", "Errored").waitFor();
    await editor.row("repo", "Errored").waitFor();
  });

  step("takes a string with a glob for troupe.projects", async () => {
    write(repo, { ".vscode/settings.json": '{ "troupe.projects": "packages/*" }' });
    await editor.row("repo").waitFor({ state: "detached" });
    await editor.row("arena").waitFor();
    await editor.row("net").waitFor();
    assert.equal(await editor.row("notes").count(), 0);
  });

  step("shows an error that comes after its project's row was drawn", async () => {
    const slow = '#!/bin/sh\nwhile [ ! -e go ]; do sleep 0.1; done\nexec troupe "$@"\n';
    write(repo, { slow, "late/troupe.toml": "[suites" });
    fs.chmodSync(path.join(repo, "slow"), 0o755);
    write(repo, { "packages/net/go": "", "packages/arena/go": "" });
    write(repo, { ".vscode/settings.json": '{ "troupe.projects": "late", "troupe.path": "./slow" }' });
    await editor.row("late").waitFor();
    write(repo, { "late/go": "" });
    await editor.expand("late");
    await editor.page.locator(".test-explorer .error", { hasText: "troupe.toml" }).waitFor();
  });
});
