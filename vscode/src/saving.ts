import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { notify } from "./notices";

const PATIENCE_MS = 10_000;

/**
 * VS Code saves files as it starts a run but does not wait, so the daemon would test the old text.
 * `saveAll` returns early when another save is under way, which leaves the files' state to go by.
 */
export async function saveFiles(stop: vscode.CancellationToken): Promise<void> {
  const isUnsaved = (document: vscode.TextDocument) => document.isDirty && !document.isUntitled && !document.isClosed;
  const unsaved = vscode.workspace.textDocuments.filter(isUnsaved);
  if (unsaved.length === 0 || !vscode.workspace.getConfiguration("testing").get<boolean>("saveBeforeTest")) {
    return;
  }
  void vscode.workspace.saveAll();
  const deadline = Date.now() + PATIENCE_MS;
  while (unsaved.some(isUnsaved) && !stop.isCancellationRequested) {
    if (Date.now() > deadline) {
      notify("warning", "Some files were not saved, so Troupe is testing them as they are on disk.");
      return;
    }
    await sleep(5);
  }
}
