import * as vscode from "vscode";
import { Commands } from "./commands";
import { registerDebugger } from "./debugging";
import { Explorer } from "./explorer";
import { command, notify } from "./notices";
import { StudioStatus } from "./studio";

interface Manifest {
  contributes: { configuration: { properties: Record<string, unknown> }[] };
}

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel("Troupe");
  const studio = new StudioStatus(context.workspaceState);
  const settingNames = (context.extension.packageJSON as Manifest).contributes.configuration
    .flatMap((section) => Object.keys(section.properties))
    .filter((name) => name.startsWith("lunit."));

  let explorer: Explorer | undefined;
  const start = () => {
    explorer = new Explorer(output, settingNames, studio);
    context.subscriptions.push(explorer);
  };
  const commands = new Commands(output, () => {
    const projects = explorer?.all().map((project) => project.folder) ?? [];
    return projects.length > 0 ? projects : (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri);
  });
  const register = (name: string, act: (trusted: Explorer, items: vscode.TestItem[]) => unknown) =>
    vscode.commands.registerCommand(`troupe.${name}`, (...items: vscode.TestItem[]) =>
      explorer ? act(explorer, items) : askForTrust(),
    );

  context.subscriptions.push(
    output,
    studio,
    registerDebugger(),
    vscode.workspace.onDidGrantWorkspaceTrust(start),
    vscode.commands.registerCommand("troupe.showOutput", () => output.show()),
    register("refresh", (trusted) => trusted.refresh()),
    register("updateSnapshots", (trusted, items) =>
      trusted.profiles.updateSnapshots(items.length > 0 ? items : undefined),
    ),
    register("installPlugin", () => commands.installPlugin()),
    register("studioStatus", () => studio.explain()),
    register("showCommandLine", () => commands.showCommandLine()),
    register("addAgentInstructions", () => commands.addAgentInstructions()),
  );
  if (vscode.workspace.isTrusted) {
    start();
  } else {
    askForTrust();
  }
}

/** Even listing tests runs the project's code. */
function askForTrust(): void {
  notify("warning", "Troupe runs nothing in a workspace that you have not trusted.", {
    "Manage Workspace Trust": command("workbench.trust.manage"),
  });
}
