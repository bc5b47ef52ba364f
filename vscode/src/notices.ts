import * as vscode from "vscode";
import { asNotice } from "./text";

export type Actions = Record<string, () => unknown>;

const SHOW = {
  information: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

/** Shows a notification with a button for each action. */
export function notify(level: keyof typeof SHOW, text: string, actions: Actions = {}): void {
  void SHOW[level](asNotice(text), ...Object.keys(actions)).then((chosen) => chosen && actions[chosen]?.());
}

export function command(name: string, ...args: unknown[]): () => unknown {
  return () => vscode.commands.executeCommand(name, ...args);
}

export const SHOW_OUTPUT: Actions = { "Show Output": command("troupe.showOutput") };
