import * as vscode from "vscode";
import { debugRun } from "./debugging";
import { notify, SHOW_OUTPUT } from "./notices";
import type { Request, RunMessage, RunOptions } from "./protocol";
import { RunView } from "./runView";
import type { Tree } from "./tree";

interface Continuous {
  request: vscode.TestRunRequest;
  options: RunOptions;
  /** The view shows it as on until the user turns it off, whether or not a daemon has it. */
  isWatching: boolean;
}

/** The runs of one project that are under way, whoever started them. */
export class Runs {
  private readonly views = new Map<string, RunView>();
  private readonly continuous = new Map<string, Continuous>();
  /** The runs whose debugger has yet to begin, and how to follow each when it does. */
  private readonly debugged = new Set<(id: string) => void>();
  private lastId = 0;

  constructor(
    private readonly controller: vscode.TestController,
    private readonly tree: Tree,
    private readonly send: (request: Request) => void,
  ) {}

  /** Resolves when this project's part in `run` is over. */
  async start(options: RunOptions, run: vscode.TestRun): Promise<void> {
    const id = String(++this.lastId);
    const view = this.follow(id, run);
    this.send({ kind: "run", run: id, ...options });
    complain(await view.ended);
    if (view.launch && !run.token.isCancellationRequested) {
      await this.debug(view.launch, run);
    }
  }

  get hasContinuous(): boolean {
    return this.continuous.size > 0;
  }

  /** Adds a continuous run, which `resume` starts. */
  watch(options: RunOptions, request: vscode.TestRunRequest, stop: vscode.CancellationToken): void {
    const id = String(++this.lastId);
    this.continuous.set(id, { request, options, isWatching: false });
    stop.onCancellationRequested(() => {
      this.continuous.delete(id);
      this.send({ kind: "cancel", run: id });
    });
  }

  /** Starts the continuous runs that are new, have stopped by themselves, or belonged to an earlier daemon. */
  resume(): void {
    for (const [run, wanted] of this.continuous) {
      if (!wanted.isWatching) {
        wanted.isWatching = true;
        this.send({ kind: "run", run, ...wanted.options });
      }
    }
  }

  /** Shows a run that the daemon announced. */
  adopt(id: string, of: string | undefined, isDebugged: boolean): void {
    const [follow] = isDebugged ? this.debugged : [];
    if (follow) {
      this.debugged.delete(follow);
      follow(id);
      return;
    }
    const request = this.continuous.get(of ?? "")?.request ?? new vscode.TestRunRequest([this.tree.root]);
    // Such a run is not the user's click, so it must not open a panel or take the focus.
    const quiet = new vscode.TestRunRequest(
      request.include,
      request.exclude,
      request.profile,
      request.continuous,
      true,
    );
    const starter = isDebugged ? "Debugger" : "Command line";
    const run = this.controller.createTestRun(quiet, of === undefined ? starter : undefined);
    void this.follow(id, run).ended.then(() => run.end());
  }

  show(message: RunMessage): void {
    const stopped = this.continuous.get(message.run);
    if (message.kind === "ended" && stopped && message.exit === 0) {
      // The row that had its switch is gone.
      this.continuous.delete(message.run);
      void vscode.commands.executeCommand("vscode.stopContinuousTestRun", stopped.request.include ?? []);
      notify("information", "The continuous run has ended, because what it watched was renamed or removed.");
    } else if (message.kind === "ended" && stopped) {
      stopped.isWatching = false;
      complain(message.problems.map((problem) => `${problem} The next save starts it again.`));
    }
    this.views.get(message.run)?.show(message);
  }

  async idle(): Promise<void> {
    while (this.views.size > 0) {
      await Promise.all([...this.views.values()].map((view) => view.ended));
    }
  }

  abandon(reason: string): void {
    this.views.forEach((view) => view.abandon(reason));
    this.continuous.forEach((wanted) => (wanted.isWatching = false));
  }

  /** The debugger's run comes to this session as somebody else's, and is shown in `run`. */
  private async debug(args: string[], run: vscode.TestRun): Promise<void> {
    let view: RunView | undefined;
    const follow = (id: string) => (view = this.follow(id, run));
    this.debugged.add(follow);
    await debugRun(this.tree.folder, args, run).finally(() => this.debugged.delete(follow));
    await view?.ended;
  }

  private follow(id: string, run: vscode.TestRun): RunView {
    const stop = run.token.onCancellationRequested(() => this.send({ kind: "cancel", run: id }));
    const view = new RunView(run, this.tree);
    this.views.set(id, view);
    void view.ended.then(() => {
      stop.dispose();
      this.views.delete(id);
    });
    return view;
  }
}

function complain([problem]: string[]): void {
  if (problem !== undefined) {
    notify("error", `Troupe: ${problem}`, SHOW_OUTPUT);
  }
}
