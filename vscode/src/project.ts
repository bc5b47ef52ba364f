import * as path from "node:path";
import * as vscode from "vscode";
import { Connection, type Loss, type Peer } from "./connection";
import { explain } from "./losses";
import { notify } from "./notices";
import { type Message, type Offer, PROTOCOL, type StudioState } from "./protocol";
import { Runs } from "./runs";
import { chosenSettings } from "./settings";
import { Tree } from "./tree";

const TYPING_MS = 150;
const MOVE_PAUSE_MS = 10 * 60_000;
const NO_TESTS = "No tests here. For projects in subfolders, set troupe.projects.";

/** What the projects of a window share. */
export interface Window {
  controller: vscode.TestController;
  output: vscode.OutputChannel;
  settingNames: string[];
  /** Called when a project's profiles or Studio state may have changed. */
  changed(): void;
}

/** One folder of tests, and the daemon's session for it. */
export class Project implements Peer {
  readonly tree: Tree;
  readonly runs: Runs;
  offers: Offer[] = [];
  studio: StudioState | undefined;
  private connection: Connection | undefined;
  /** The specs of an earlier session that this one has yet to mention. */
  private unconfirmed = new Set<string>();
  private isReady = false;
  private lastMove = 0;
  private readonly onReady: (() => void)[] = [];
  private readonly onListed: (() => void)[] = [];
  private readonly typing = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly window: Window,
    readonly folder: vscode.Uri,
  ) {
    this.tree = new Tree(window.controller, folder, path.basename(folder.fsPath));
    this.runs = new Runs(window.controller, this.tree, (request) => this.connection?.send(request));
    this.restart();
  }

  restart(): void {
    this.disconnect("Troupe was restarted before this run ended.");
    this.unconfirmed = this.tree.specIds();
    this.tree.root.busy = true;
    this.connection = new Connection(this.folder, this);
    const settings = chosenSettings(this.folder, this.window.settingNames);
    this.connection.send({ kind: "open", protocol: PROTOCOL, settings });
  }

  /** Resolves once the tree is complete, or the session is lost. */
  refresh(): Promise<void> {
    if (this.connection) {
      this.connection.send({ kind: "refresh" });
    } else {
      this.restart();
    }
    return new Promise((resolve) => this.onListed.push(resolve));
  }

  /** Resolves to whether a run can start. A new session must first list the tests that an earlier one showed. */
  async ready(): Promise<boolean> {
    if (!this.connection) {
      this.restart();
    }
    if (!this.isReady) {
      await new Promise<void>((resolve) => this.onReady.push(resolve));
    }
    return this.isReady;
  }

  /** Whether a run of everything involves this project. One whose profiles are unknown has to say why. */
  takesPart(profile: string): boolean {
    return this.offers.some(({ id }) => id === profile) || this.tree.root.error !== undefined;
  }

  resumeWatching(): void {
    if (this.isReady) {
      this.runs.resume();
    }
    this.reviveWatching();
  }

  /** A continuous run has no daemon to see a save once its session is lost. */
  reviveWatching(): void {
    if (!this.connection && this.runs.hasContinuous) {
      this.restart();
    }
  }

  edited(document: vscode.TextDocument): void {
    const spec = this.tree.specAt(document.uri);
    if (spec !== undefined) {
      const settle = () => {
        const isUnsaved = document.isDirty && !document.isClosed;
        this.typing.delete(spec.id);
        if (spec.follows) {
          this.connection?.send({ kind: "edit", path: spec.id, text: isUnsaved ? document.getText() : undefined });
        }
        if (spec.follows || !isUnsaved) {
          this.tree.restoreLines(spec.id);
        }
      };
      clearTimeout(this.typing.get(spec.id));
      this.typing.set(spec.id, setTimeout(settle, TYPING_MS));
    }
  }

  receive(message: Message): void {
    switch (message.kind) {
      case "rejected":
        this.log(message.reason + "\n");
        break;
      case "outdated":
        void this.move();
        break;
      case "listing":
        this.offers = message.profiles;
        this.show(true, message.problems.join("\n"));
        this.catchUp();
        break;
      case "listed":
        this.unconfirmed.forEach((spec) => this.tree.remove(spec));
        this.unconfirmed.clear();
        this.offers = message.profiles;
        this.tree.root.description = this.offers.length + message.problems.length === 0 ? NO_TESTS : "";
        this.catchUp();
        this.settle(message.problems.join("\n"));
        break;
      case "spec":
        this.unconfirmed.delete(message.id);
        this.tree.draw(message);
        break;
      case "found":
        this.tree.add(message.spec, message.nodes);
        break;
      case "removed":
        this.tree.remove(message.id);
        break;
      case "stale":
        this.tree.outdate(message.ids);
        break;
      case "studio":
        this.studio = message;
        this.window.changed();
        break;
      case "began":
        this.runs.adopt(message.run, message.of, message.debugged);
        break;
      case "output":
        this.log(message.text);
        this.runs.show(message);
        break;
      default:
        if ("run" in message) {
          this.runs.show(message);
        }
    }
  }

  log(text: string): void {
    this.window.output.append(text);
  }

  lose(loss: Loss): void {
    const { text, actions } = explain(loss, () => this.restart());
    this.log(text + "\n");
    this.disconnect(text);
    this.settle(text);
    notify("error", text, actions);
  }

  dispose(): void {
    this.disconnect("The project was closed before this run ended.");
    this.tree.dispose();
  }

  /** Two windows with different builds would take the daemon from each other for ever, hence the pause. */
  private async move(): Promise<void> {
    if (Date.now() - this.lastMove > MOVE_PAUSE_MS) {
      this.lastMove = Date.now();
      await this.runs.idle();
      if (this.connection) {
        this.restart();
      }
    } else {
      const text = "A Troupe of another build, time zone or umask has taken over. Its runs will not show here.";
      notify("warning", text, { Restart: () => this.restart() });
    }
  }

  /** Tells a new session, once, what went on in the window before it. */
  private catchUp(): void {
    if (!this.isReady && this.unconfirmed.size === 0) {
      this.isReady = true;
      this.onReady.splice(0).forEach((waiting) => waiting());
      this.runs.resume();
      vscode.workspace.textDocuments.filter((document) => document.isDirty).forEach((dirty) => this.edited(dirty));
    }
  }

  private disconnect(reason: string): void {
    // Nobody will tell of the saves from now on.
    this.tree.outdate([""]);
    this.connection?.close();
    this.connection = undefined;
    this.isReady = false;
    this.studio = undefined;
    this.runs.abandon(reason);
    [...this.onReady.splice(0), ...this.onListed.splice(0)].forEach((waiting) => waiting());
  }

  private show(isBusy: boolean, problem: string): void {
    this.tree.root.busy = isBusy;
    this.tree.root.error = problem || undefined;
    this.window.changed();
  }

  private settle(problem: string): void {
    this.show(false, problem);
    this.onListed.splice(0).forEach((waiting) => waiting());
  }
}
