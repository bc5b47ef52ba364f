/// <reference lib="dom" />
// Prints the editor's two speed figures, as seen in the window. The engine is warm for both.

import * as fs from "node:fs";
import * as path from "node:path";
import { Workbench, write } from "./workbench";

const FILES = 200;
const TESTS_PER_FILE = 100;
const CLICKS = 15;

function spec(tests: number): string {
  const test = (n: number) => `lest.it("case ${n}.", function() lest.expect(${n}).toBe(${n}) end)\n`;
  return `local lest = require("@lest")\n${Array.from({ length: tests }, (_, n) => test(n)).join("")}`;
}

/** From the start of `troupe editor` until the project's row stops spinning. */
async function treeMs(editor: Workbench, workspace: string): Promise<number> {
  write(workspace, { ".vscode/settings.json": '{ "troupe.projects": ["large"] }' });
  await editor.row("large", "Not yet run").waitFor();
  return Date.now() - fs.statSync(path.join(workspace, "large/.started")).mtimeMs;
}

/** From a click on a test's Run button until its row is green. */
async function verdictMs(editor: Workbench, label: string): Promise<number> {
  const row = editor.row(label, "Not yet run");
  await row.hover();
  return row.getByRole("button", { name: "Run Test", exact: true }).evaluate(async (button: HTMLElement, text) => {
    const green = ".test-explorer .monaco-list-row:has(.codicon-testing-passed-icon)";
    const clicked = performance.now();
    button.click();
    while (!Array.from(document.querySelectorAll(green)).some((passed) => passed.textContent.includes(text))) {
      if (performance.now() - clicked > 60_000) {
        throw new Error(`${text} did not pass`);
      }
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
    return performance.now() - clicked;
  }, label);
}

async function measure(editor: Workbench): Promise<void> {
  const workspace = path.join(editor.home, "workspace");
  const specs = Array.from({ length: FILES }, (_, n) => [`large/more/${n}.spec.luau`, spec(TESTS_PER_FILE)] as const);
  write(workspace, {
    ...Object.fromEntries(specs),
    "large/clicked.spec.luau": spec(CLICKS),
    "small/first.spec.luau": spec(1),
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
  console.log(`tree of ${FILES * TESTS_PER_FILE} tests: ${Math.round(await treeMs(editor, workspace))} ms`);

  await editor.expand("large", "clicked");
  const times: number[] = [];
  for (let n = 0; n < CLICKS; n++) {
    times.push(Math.round(await verdictMs(editor, `case ${n}.`)));
    await editor.summary("1/1");
  }
  times.sort((a, b) => a - b);
  console.log(`click to verdict in that tree: ${times[CLICKS >> 1]} ms (the median of ${times.join(", ")})`);
}

const editor = new Workbench();
void measure(editor).finally(() => editor.close());
