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

/** The items of one project: its root, a folder for each directory with specs, and what they hold. */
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

  /** The id of the spec at `uri`, if the daemon wants to hear its unsaved text. */
  followed(uri: vscode.Uri): string | undefined {
    const spec = this.specAt(uri);
    return spec?.follows ? spec.file.id : undefined;
  }

  /** Dims the verdicts of the spec at `uri`, if there is one. */
  outdate(uri: vscode.Uri): void {
    const spec = this.specAt(uri);
    if (spec) {
      this.controller.invalidateTestResults(spec.file);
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
    file.canResolveChildren = !this.pacer.add(spec.id, spec.nodes.length, () => this.replaceNodes(drawn, spec.nodes));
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
    const folder = drawn?.file.parent;
    this.pacer.forget(spec);
    this.drop(spec);
    drawn?.nodes.forEach((id) => this.items.delete(id));
    this.specs.delete(spec);
    if (folder?.children.size === 0) {
      this.drop(folder.id);
    }
  }

  dispose(): void {
    this.pacer.dispose();
    this.controller.items.delete(this.root.id);
  }

  private specAt(uri: vscode.Uri): Drawn | undefined {
    const id = path.relative(this.folder.fsPath, uri.fsPath).replaceAll(path.sep, "/");
    return uri.scheme === "file" ? this.specs.get(id) : undefined;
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

  private folderOf(spec: string): vscode.TestItem {
    const id = path.posix.dirname(spec);
    return id === "."
      ? this.root
      : this.place(id, this.root, path.posix.basename(id), undefined, (item) => {
          item.description = id.includes("/") ? id : undefined;
          item.sortText = id;
        });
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
