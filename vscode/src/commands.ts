import * as vscode from "vscode";
import { command, notify, SHOW_OUTPUT } from "./notices";
import { program, startTroupe } from "./program";
import { chosenSettings } from "./settings";

const PORT = "lunit.studio.liveSync.port";

/** The commands that hand their work to Troupe's command line. */
export class Commands {
  constructor(
    private readonly output: vscode.OutputChannel,
    private readonly folders: () => vscode.Uri[],
  ) {}

  async installPlugin(): Promise<void> {
    const [folder] = this.folders();
    const port = folder && chosenSettings(folder, [PORT])[PORT];
    const range = typeof port === "number" ? ["--port", String(port)] : [];
    const said = folder && (await this.troupe(folder, "studio", "install", ...range));
    if (said !== undefined) {
      notify("information", said);
    }
  }

  async addAgentInstructions(): Promise<void> {
    const folder = await this.choose();
    const said = folder && (await this.troupe(folder, "agents"));
    if (folder && said !== undefined) {
      notify("information", said, { Open: command("vscode.open", vscode.Uri.joinPath(folder, "AGENTS.md")) });
    }
  }

  async showCommandLine(): Promise<void> {
    const folder = await this.choose();
    if (folder) {
      const line = `${quoted(program(folder))} run --reporter agent`;
      notify("information", `In ${folder.fsPath}, run: ${line}`, { Copy: () => vscode.env.clipboard.writeText(line) });
    }
  }

  private async choose(): Promise<vscode.Uri | undefined> {
    const folders = this.folders();
    const choices = folders.map((folder) => ({ label: vscode.workspace.asRelativePath(folder, true), folder }));
    return folders.length > 1
      ? (await vscode.window.showQuickPick(choices, { title: "Which project?" }))?.folder
      : folders[0];
  }

  /** Resolves to what the command printed or, having told the user that it failed, to nothing. */
  private async troupe(folder: vscode.Uri, ...args: string[]): Promise<string | undefined> {
    const child = startTroupe(folder, args);
    let said = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text: string) => (said += text));
    }
    child.on("error", (error) => (said += error.message));
    const code = await new Promise((resolve) => child.on("close", resolve));
    this.output.appendLine(said);
    if (code !== 0) {
      notify("error", `troupe ${args.join(" ")} failed: ${said.trim()}`, SHOW_OUTPUT);
    }
    return code === 0 ? said.trim() : undefined;
  }
}

/** For PowerShell on Windows, and for sh elsewhere. */
function quoted(path: string): string {
  if (process.platform === "win32") {
    return /^[\w.:\\/-]+$/.test(path) ? path : `& '${path.replaceAll("'", "''")}'`;
  }
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
