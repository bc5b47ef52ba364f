import * as vscode from "vscode";
import { Profiles } from "./profiles";
import { Project, type Window } from "./project";
import { projectsIn } from "./settings";
import type { StudioStatus } from "./studio";

/** A folder with none of these is some other kind of project, for which no process is started. */
const SIGNS = "{troupe.toml,lest.toml,*.project.json,node_modules/@rbxts/lunit/package.json}";
const MEMBERS = "**/{troupe.toml,lest.toml}";
const SPECS = "**/*.{spec,test}.{luau,lua}";

/** The Testing view's side of every project in the window. It exists only in a trusted workspace. */
export class Explorer implements Window {
  readonly controller = vscode.tests.createTestController("troupe", "Troupe");
  readonly profiles = new Profiles(this.controller, () => this.all());
  private readonly projects = new Map<string, Project>();
  private readonly subscriptions: { dispose(): unknown }[];

  constructor(
    readonly output: vscode.OutputChannel,
    readonly settingNames: string[],
    private readonly studio: StudioStatus,
  ) {
    const edited = (document: vscode.TextDocument) => this.projects.forEach((project) => project.edited(document));
    const signs = vscode.workspace.createFileSystemWatcher("**/*.{toml,json,luau,lua}", false, true, true);
    this.controller.refreshHandler = () => this.refresh();
    this.controller.resolveHandler = (file) => this.projects.forEach(({ tree }) => file && tree.open(file));
    this.subscriptions = [
      this.controller,
      signs,
      signs.onDidCreate(
        (file) =>
          /(troupe|lest)\.toml$|\.(spec|test)\.luau?$/.test(file.path) && this.isUnclaimed(file) && this.findProjects(),
      ),
      vscode.workspace.onDidChangeTextDocument((change) => edited(change.document)),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        // The first edit since a save is also told as a change with no content.
        if (document.isDirty && contentChanges.length === 0) {
          this.projects.forEach(({ tree }) => tree.outdate(document.uri));
        }
      }),
      vscode.workspace.onDidSaveTextDocument(edited),
      vscode.workspace.onDidSaveTextDocument(() => this.projects.forEach((project) => project.resumeWatching())),
      vscode.workspace.onDidCloseTextDocument(edited),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.findProjects()),
      vscode.workspace.onDidChangeConfiguration((change) => this.reconfigure(change)),
    ];
    void this.findProjects();
  }

  all(): Project[] {
    return [...this.projects.values()];
  }

  async refresh(): Promise<void> {
    await Promise.all([...this.all().map((project) => project.refresh()), this.findProjects()]);
  }

  changed(): void {
    this.profiles.update();
    this.studio.update(this.all().flatMap((project) => project.studio ?? []));
  }

  dispose(): void {
    this.projects.forEach((project) => project.dispose());
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private isUnclaimed(file: vscode.Uri): boolean {
    return !this.all().some(({ folder }) => file.path.startsWith(folder.path + "/"));
  }

  private async reconfigure(change: vscode.ConfigurationChangeEvent): Promise<void> {
    for (const project of this.all()) {
      if (["troupe.path", "lunit"].some((section) => change.affectsConfiguration(section, project.folder))) {
        project.restart();
      }
    }
    if (change.affectsConfiguration("troupe.projects")) {
      await this.findProjects();
    }
  }

  private async findProjects(): Promise<void> {
    const found = (await Promise.all((vscode.workspace.workspaceFolders ?? []).map(projectsOf))).flat();
    const wanted = new Map(found.map((folder) => [folder.toString(), folder]));
    for (const [key, project] of this.projects) {
      if (!wanted.has(key)) {
        project.dispose();
        this.projects.delete(key);
      }
    }
    for (const [key, folder] of wanted) {
      if (!this.projects.has(key)) {
        this.projects.set(key, new Project(this, folder));
      }
    }
    this.changed();
  }
}

async function projectsOf(folder: vscode.WorkspaceFolder): Promise<vscode.Uri[]> {
  const named = projectsIn(folder);
  const has = async (glob: string, exclude: string | null) =>
    (await vscode.workspace.findFiles(new vscode.RelativePattern(folder, glob), exclude, 1)).length > 0;
  if (named.length > 0) {
    return named;
  }
  const holds = (glob: string) => has(glob, "**/node_modules/**");
  return (await has(SIGNS, null)) || (await holds(SPECS)) || (await holds(MEMBERS)) ? [folder.uri] : [];
}
