import type { ChildProcess } from "node:child_process";
import * as os from "node:os";
import * as path from "node:path";
import spawn from "cross-spawn";
import * as vscode from "vscode";

/** The Troupe of a project: a name to look for on PATH, or an absolute path. */
export function program(project: vscode.Uri): string {
  const written = vscode.workspace.getConfiguration("troupe", project).get("path", "").trim() || "troupe";
  const folder = (vscode.workspace.getWorkspaceFolder(project)?.uri ?? project).fsPath;
  const expanded = written.replace(/^~(?=[\\/])/, () => os.homedir()).replace("${workspaceFolder}", () => folder);
  return /[\\/]/.test(expanded) ? path.resolve(folder, expanded) : expanded;
}

/** A window that was open during `troupe self install` has the old PATH, so that folder is added. */
export function startTroupe(project: vscode.Uri, args: string[]): ChildProcess {
  const key = Object.keys(process.env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
  const env = {
    ...process.env,
    [key]: [process.env[key], path.join(os.homedir(), ".troupe", "bin")].join(path.delimiter),
  };
  return spawn(asInTerminal(program(project)), args, { cwd: asInTerminal(project.fsPath), env, windowsHide: true });
}

/** VS Code writes a drive letter in lower case. Studio's plugin would take `c:` and `C:` for two projects. */
function asInTerminal(file: string): string {
  return file.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}
