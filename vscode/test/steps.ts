import assert from "node:assert/strict";
import { it } from "node:test";
import type { Workbench } from "./workbench";

/** Gives a function that declares tests of one session. Each starts from where the last one left the window. */
export function stepsIn(editor: Workbench): (name: string, act: () => Promise<void>) => void {
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => void editor.close().finally(() => process.exit(130)));
  }
  let isOnCourse = true;
  return (name, act) => {
    it(name, async () => {
      assert.ok(isOnCourse, "an earlier step failed");
      isOnCourse = false;
      try {
        await act();
        isOnCourse = true;
      } finally {
        await editor.screenshot(name.replace(/\W+/g, "-"));
      }
    });
  };
}
