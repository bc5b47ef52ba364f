import type { ChildProcess } from "node:child_process";
import * as os from "node:os";
import * as path from "node:path";
import spawn from "cross-spawn";
import * as vscode from "vscode";
import { locate, PROGRAM_FILE } from "./locate";

/** The Troupe of a project: an absolute path, or a name to look for on PATH. */
export function program(project: vscode.Uri): string {
  const written = vscode.workspace.getConfiguration("troupe", project).get("path", "").trim();
  if (written === "") {
    const bundled = path.join(__dirname, PROGRAM_FILE);
    return locate({ project: project.fsPath, home: os.homedir(), env: process.env, bundled });
  }
  const folder = (vscode.workspace.getWorkspaceFolder(project)?.uri ?? project).fsPath;
  const expanded = written.replace(/^~(?=[\\/])/, () => os.homedir()).replace("${workspaceFolder}", () => folder);
  return /[\\/]/.test(expanded) ? path.resolve(folder, expanded) : expanded;
}

export function startTroupe(project: vscode.Uri, args: string[]): ChildProcess {
  return spawn(asInTerminal(program(project)), args, { cwd: asInTerminal(project.fsPath), windowsHide: true });
}

/** VS Code writes a drive letter in lower case. Studio's plugin would take `c:` and `C:` for two projects. */
export function asInTerminal(file: string): string {
  return file.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}
