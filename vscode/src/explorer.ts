import * as vscode from "vscode";
import { projectsOf } from "./folders";
import { Profiles } from "./profiles";
import { Project, type Window } from "./project";
import type { StudioStatus } from "./studio";

/** The Testing view's side of every project in the window. It exists only in a trusted workspace. */
export class Explorer implements Window {
  readonly controller = vscode.tests.createTestController("troupe", "Troupe");
  readonly profiles = new Profiles(this.controller, () => this.all());
  private readonly projects = new Map<string, Project>();
  private lastSearch = 0;
  private readonly subscriptions: { dispose(): unknown }[];

  constructor(
    readonly output: vscode.OutputChannel,
    readonly settingNames: string[],
    private readonly studio: StudioStatus,
  ) {
    const edited = (document: vscode.TextDocument) => this.projects.forEach((project) => project.edited(document));
    const signs = vscode.workspace.createFileSystemWatcher("**/*.{toml,luau,lua,ts,tsx}", false, false, true);
    const saved = (file: vscode.Uri) => this.holders(file).forEach((project) => project.reviveWatching());
    this.controller.refreshHandler = () => this.refresh();
    this.controller.resolveHandler = (file) => this.projects.forEach(({ tree }) => file && tree.open(file));
    this.subscriptions = [
      this.controller,
      signs,
      signs.onDidCreate(
        (file) =>
          /(troupe|lest)\.toml$|\.(spec|test)\.luau?$/.test(file.path) &&
          this.holders(file).length === 0 &&
          this.findProjects(),
      ),
      signs.onDidCreate(saved),
      signs.onDidChange(saved),
      vscode.workspace.onDidChangeTextDocument((change) => edited(change.document)),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        // The first edit since a save is also told as a change with no content.
        if (document.isDirty && contentChanges.length === 0) {
          for (const { tree } of this.all()) {
            const spec = tree.specAt(document.uri);
            tree.outdate(spec ? [spec.id] : []);
          }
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

  private holders(file: vscode.Uri): Project[] {
    return this.all().filter(({ folder }) => file.path.startsWith(folder.path + "/"));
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
    const search = ++this.lastSearch;
    const found = (await Promise.all((vscode.workspace.workspaceFolders ?? []).map(projectsOf))).flat();
    if (search !== this.lastSearch) {
      // A later search, with newer settings, may have ended first.
      return;
    }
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
