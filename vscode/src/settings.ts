import * as path from "node:path";
import * as vscode from "vscode";

export function projectsIn(folder: vscode.WorkspaceFolder): vscode.Uri[] {
  const written = vscode.workspace.getConfiguration("troupe", folder).get<string[]>("projects", []);
  return written.map((project) => vscode.Uri.file(path.resolve(folder.uri.fsPath, project)));
}

/** Those of `names` that the user has set at any level. The daemon knows the defaults. */
export function chosenSettings(project: vscode.Uri, names: string[]): Record<string, unknown> {
  const settings = vscode.workspace.getConfiguration(undefined, project);
  const isSet = (name: string) => {
    const levels = settings.inspect(name);
    return (levels?.workspaceFolderValue ?? levels?.workspaceValue ?? levels?.globalValue ?? null) !== null;
  };
  return Object.fromEntries(names.filter(isSet).map((name) => [name, settings.get(name)]));
}
