import * as vscode from "vscode";

/** Those of `names` that the user has set at any level. The daemon knows the defaults. */
export function chosenSettings(project: vscode.Uri, names: string[]): Record<string, unknown> {
  const settings = vscode.workspace.getConfiguration(undefined, project);
  const isSet = (name: string) => {
    const levels = settings.inspect(name);
    return (levels?.workspaceFolderValue ?? levels?.workspaceValue ?? levels?.globalValue ?? null) !== null;
  };
  return Object.fromEntries(names.filter(isSet).map((name) => [name, settings.get(name)]));
}
