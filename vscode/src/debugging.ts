import * as path from "node:path";
import * as vscode from "vscode";
import { asInTerminal, program } from "./program";

const TYPE = "troupe";

let lastSession = 0;

/** Makes `troupe debug` the adapter of launch.json's type "troupe". */
export function registerDebugger(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugConfigurationProvider(TYPE, {
      // With no launch.json, F5 gives an empty configuration.
      resolveDebugConfiguration: (_, asked) =>
        asked.request ? asked : { ...asked, type: TYPE, request: "launch", name: "Debug this spec", args: ["${file}"] },
      resolveDebugConfigurationWithSubstitutedVariables: (folder, asked) => {
        const cwd = path.resolve(folder?.uri.fsPath ?? "", typeof asked.cwd === "string" ? asked.cwd : "");
        return { ...asked, cwd: asInTerminal(cwd) };
      },
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory(TYPE, {
      createDebugAdapterDescriptor: ({ configuration }) => {
        const cwd = configuration.cwd as string;
        return new vscode.DebugAdapterExecutable(asInTerminal(program(vscode.Uri.file(cwd))), ["debug"], { cwd });
      },
    }),
  );
}

/** Debugs a run, and resolves when its session is over. */
export async function debugRun(project: vscode.Uri, args: string[], testRun: vscode.TestRun): Promise<void> {
  const id = ++lastSession;
  const configuration = { type: TYPE, request: "launch", name: "Debug Test", cwd: project.fsPath, args, id };
  let subscription: vscode.Disposable | undefined;
  const over = new Promise<void>((resolve) => {
    subscription = vscode.debug.onDidTerminateDebugSession((session) => {
      if (session.type === TYPE && session.configuration.id === id) {
        resolve();
      }
    });
  });
  try {
    if (await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(project), configuration, { testRun })) {
      await over;
    }
  } finally {
    subscription?.dispose();
  }
}
