import * as path from "node:path";
import * as vscode from "vscode";
import { Pacer } from "./pacer";
import type { Spec, TreeNode } from "./protocol";
import { asLabel } from "./text";

/** The tag that offers a profile on an item. */
export function profileTag(profile: string): vscode.TestTag {
  return new vscode.TestTag(`profile.${profile}`);
}

interface Drawn {
  file: vscode.TestItem;
  profiles: string[];
  follows: boolean;
  nodes: Set<string>;
}

/** The items of one project: its root, the folders that lead to specs, and what they hold. */
export class Tree {
  readonly root: vscode.TestItem;
  private readonly items = new Map<string, vscode.TestItem>();
  private readonly specs = new Map<string, Drawn>();
  private readonly pacer = new Pacer();

  constructor(
    private readonly controller: vscode.TestController,
    readonly folder: vscode.Uri,
    name: string,
  ) {
    this.root = controller.createTestItem(folder.toString(), asLabel(name));
    // An error is drawn as a child, but an error alone gives its row no arrow with which to open it.
    this.root.canResolveChildren = true;
    controller.items.add(this.root);
  }

  item(id: string): vscode.TestItem | undefined {
    if (!this.items.has(id)) {
      this.pacer.finish();
    }
    return this.items.get(id);
  }

  holds(item: vscode.TestItem): boolean {
    return this.items.get(item.id) === item;
  }

  /** Draws the tests of a file that the user has opened, if they are still waiting their turn. */
  open(file: vscode.TestItem): void {
    this.pacer.hurry(file.id);
  }

  uriOf(file: string): vscode.Uri {
    return vscode.Uri.file(path.resolve(this.folder.fsPath, file));
  }

  specIds(): Set<string> {
    return new Set(this.specs.keys());
  }

  /** The spec at `uri`, and whether the daemon wants to hear its unsaved text. */
  specAt(uri: vscode.Uri): { id: string; follows: boolean } | undefined {
    const id = path.relative(this.folder.fsPath, uri.fsPath).replaceAll(path.sep, "/");
    const drawn = uri.scheme === "file" ? this.specs.get(id) : undefined;
    return drawn && { id, follows: drawn.follows };
  }

  /** Dims the verdicts of these items and of all beneath them. The project's id is empty. */
  outdate(ids: string[]): void {
    const items = ids.flatMap((id) => (id === "" ? this.root : (this.items.get(id) ?? [])));
    if (items.length > 0) {
      this.controller.invalidateTestResults(items);
    }
  }

  /**
   * VS Code moves gutter buttons with the text, so replacing many lines at once piles them up.
   * It puts them back when a range is set, even to what it was.
   */
  restoreLines(spec: string): void {
    const drawn = this.specs.get(spec);
    for (const id of drawn && !drawn.file.error ? drawn.nodes : []) {
      const item = this.items.get(id);
      if (item) {
        item.range = item.range?.with();
      }
    }
  }

  /** Items that are still there are kept, and with them their verdicts and whether they are open. */
  draw(spec: Spec): void {
    const parent = this.folderOf(spec.id);
    const file = this.place(spec.id, parent, spec.label, this.uriOf(spec.id));
    const nodes = this.specs.get(spec.id)?.nodes ?? new Set();
    const drawn = { file, profiles: spec.profiles, follows: spec.follows, nodes };
    file.error = spec.error;
    file.tags = spec.profiles.map(profileTag);
    offer(parent, file.tags);
    this.specs.set(spec.id, drawn);
    // A new session knows no tests in a spec that does not load, but the window still may.
    const isUnknown = spec.error !== undefined && spec.nodes.length === 0;
    const isDrawn = isUnknown || this.pacer.add(spec.id, spec.nodes.length, () => this.replaceNodes(drawn, spec.nodes));
    file.canResolveChildren = isUnknown || !isDrawn;
  }

  add(spec: string, nodes: TreeNode[]): void {
    const drawn = this.specs.get(spec);
    if (drawn !== undefined) {
      this.pacer.hurry(spec);
      this.addNodes(drawn, nodes);
    }
  }

  remove(spec: string): void {
    const drawn = this.specs.get(spec);
    let folder = drawn?.file.parent;
    this.pacer.forget(spec);
    this.drop(spec);
    drawn?.nodes.forEach((id) => this.items.delete(id));
    this.specs.delete(spec);
    while (folder?.parent && folder.children.size === 0) {
      const { id, parent } = folder;
      this.drop(id);
      folder = parent;
    }
  }

  dispose(): void {
    this.pacer.dispose();
    this.controller.items.delete(this.root.id);
  }

  private replaceNodes(drawn: Drawn, nodes: TreeNode[]): void {
    const stale = drawn.nodes;
    drawn.nodes = new Set();
    this.addNodes(drawn, nodes);
    for (const id of stale) {
      if (!drawn.nodes.has(id)) {
        this.drop(id);
      }
    }
  }

  private addNodes(drawn: Drawn, nodes: TreeNode[]): void {
    for (const node of nodes) {
      this.place(node.id, this.items.get(node.parent) ?? drawn.file, node.label, drawn.file.uri, (item) => {
        // VS Code does not hear of a description that becomes undefined.
        item.description = node.description ?? "";
        item.range = node.line > 0 ? new vscode.Range(node.line - 1, 0, node.line - 1, 0) : undefined;
        item.tags = [
          ...(node.profiles ?? drawn.profiles).map(profileTag),
          ...(node.tags ?? []).map((tag) => new vscode.TestTag(tag)),
        ];
      });
      drawn.nodes.add(node.id);
    }
  }

  private folderOf(child: string): vscode.TestItem {
    const id = path.posix.dirname(child);
    return id === "."
      ? this.root
      : this.place(id, this.folderOf(id), path.posix.basename(id), undefined, (item) => (item.sortText = id));
  }

  /** A new item is filled in before it joins the tree, so that the window hears of it only once. */
  private place(
    id: string,
    parent: vscode.TestItem,
    label: string,
    uri: vscode.Uri | undefined,
    fill?: (item: vscode.TestItem) => void,
  ): vscode.TestItem {
    const known = this.items.get(id);
    const item = known ?? this.controller.createTestItem(id, "", uri);
    item.label = asLabel(label);
    fill?.(item);
    if (known === undefined) {
      this.items.set(id, item);
      parent.children.add(item);
    }
    return item;
  }

  private drop(id: string): void {
    this.items.get(id)?.parent?.children.delete(id);
    this.items.delete(id);
  }
}

/** Offers the profiles of a spec on the items above it. */
function offer(item: vscode.TestItem | undefined, tags: readonly vscode.TestTag[]): void {
  if (item !== undefined) {
    item.tags = [...item.tags, ...tags.filter((tag) => !item.tags.some((had) => had.id === tag.id))];
    offer(item.parent, tags);
  }
}
