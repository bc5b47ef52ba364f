/// <reference lib="dom" />
// Prints the editor's speed figures, as seen in the window. The daemon is warm for both.

import * as fs from "node:fs";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Workbench, write } from "./workbench";

const FILES = 200;
const TESTS_PER_FILE = 100;
const TESTS = FILES * TESTS_PER_FILE;
const CLICKS = 15;
const READING_MS = 500;
const FILLING_MS = 6000;

function spec(tests: number): string {
  const test = (n: number) => `lest.it("case ${n}.", function() lest.expect(${n}).toBe(${n}) end)\n`;
  return `local lest = require("@lest")\n${Array.from({ length: tests }, (_, n) => test(n)).join("")}`;
}

/** From the start of `troupe editor` until the project has stopped spinning, and its folder shows every file. */
async function treeMs(editor: Workbench, workspace: string): Promise<number> {
  const ready = editor.page.evaluate(
    (files) =>
      new Promise<number>((resolve) => {
        const rows = ".test-explorer .monaco-list-row:has(.codicon-testing-unset-icon)";
        const watch = new MutationObserver(() => {
          const closed = Array.from(document.querySelectorAll(`${rows}[aria-expanded=false]`));
          const next = closed.find((row) => /^(large|more)/.test(row.textContent));
          next?.querySelector<HTMLElement>(".monaco-tl-twistie")?.click();
          if (document.querySelector(`${rows}[aria-setsize="${files}"]`)) {
            watch.disconnect();
            resolve(Date.now());
          }
        });
        watch.observe(document.body, { subtree: true, childList: true, attributes: true });
      }),
    FILES,
  );
  write(workspace, { ".vscode/settings.json": '{ "troupe.projects": ["small", "large"] }' });
  return (await ready) - fs.statSync(path.join(workspace, "large/.started")).mtimeMs;
}

/** From a click on a test's Run button until its row is green. */
async function verdictMs(editor: Workbench, label: string): Promise<number> {
  const row = editor.row(label, "Not yet run");
  await row.hover();
  await sleep(READING_MS);
  return row.getByRole("button", { name: "Run Test", exact: true }).evaluate(
    (button: HTMLElement, text) =>
      new Promise<number>((resolve) => {
        const green = ".test-explorer .monaco-list-row:has(.codicon-testing-passed-icon)";
        const clicked = performance.now();
        const watch = new MutationObserver(() => {
          if (Array.from(document.querySelectorAll(green)).some((passed) => passed.textContent.includes(text))) {
            watch.disconnect();
            resolve(performance.now() - clicked);
          }
        });
        watch.observe(document.body, { subtree: true, childList: true, attributes: true });
        button.click();
      }),
    label,
  );
}

async function clicks(editor: Workbench, project: string): Promise<string> {
  await editor.expand(project, `in ${project}`);
  const times: number[] = [];
  for (let n = 0; n < CLICKS; n++) {
    times.push(Math.round(await verdictMs(editor, `case ${n}.`)));
    await editor.summary("1/1");
  }
  await editor.row(project).locator(".monaco-tl-twistie").click();
  times.sort((a, b) => a - b);
  return `${times[CLICKS >> 1]} ms (the median of ${times.join(", ")})`;
}

/** How long `act` took, and the longest that the window did not answer meanwhile. */
async function stalls(editor: Workbench, act: () => Promise<unknown>): Promise<string> {
  const seen = await editor.page.evaluateHandle(() => {
    const tasks: number[] = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({
      type: "longtask",
    });
    return tasks;
  });
  const began = Date.now();
  await act();
  return `${Date.now() - began} ms, with no stall over ${Math.max(50, ...(await seen.jsonValue()))} ms`;
}

async function measure(editor: Workbench): Promise<void> {
  const workspace = path.join(editor.home, "workspace");
  const specs = Array.from({ length: FILES }, (_, n) => [`large/more/${n}.spec.luau`, spec(TESTS_PER_FILE)] as const);
  write(workspace, {
    ...Object.fromEntries(specs),
    "large/in large.spec.luau": spec(CLICKS),
    "small/in small.spec.luau": spec(CLICKS),
    ".vscode/settings.json": '{ "troupe.projects": ["small"] }',
    stamped: '#!/bin/sh\n: >.started\nexec troupe "$@"\n',
  });
  fs.chmodSync(path.join(workspace, "stamped"), 0o755);
  write(editor.home, { "speed.code-workspace": '{ "folders": [{ "path": "workspace" }] }' });
  for (const command of ["run", "list", "list"]) {
    await editor.troupe(path.join(workspace, "large"), command);
  }
  await editor.open(path.join(editor.home, "speed.code-workspace"), { "troupe.path": "./stamped" });
  await editor.trust();
  await editor.pick(">Testing: Focus on Test Explorer View");
  await editor.row("small", "Not yet run").waitFor();
  console.log(`click to verdict in a small tree: ${await clicks(editor, "small")}`);
  console.log(`tree of ${TESTS} tests: ${Math.round(await treeMs(editor, workspace))} ms`);
  console.log(`filling it in, within ${await stalls(editor, () => sleep(FILLING_MS))}`);
  console.log(`click to verdict in that tree: ${await clicks(editor, "large")}`);
  const runAll = () =>
    editor.act("large", "Run Test").then(() => editor.summary(`${TESTS + CLICKS}/${TESTS + CLICKS}`));
  console.log(`running all of it: ${await stalls(editor, runAll)}`);
}

const editor = new Workbench();
void measure(editor).finally(() => editor.close());
