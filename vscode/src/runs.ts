import * as vscode from "vscode";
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
  private lastId = 0;

  constructor(
    private readonly controller: vscode.TestController,
    private readonly tree: Tree,
    private readonly send: (request: Request) => void,
  ) {}

  /** Resolves when this project's part in `run` is over. */
  async start(options: RunOptions, run: vscode.TestRun): Promise<void> {
    const id = String(++this.lastId);
    const ended = this.follow(id, run);
    this.send({ kind: "run", run: id, ...options });
    complain(await ended);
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
  adopt(id: string, of: string | undefined): void {
    const request = this.continuous.get(of ?? "")?.request ?? new vscode.TestRunRequest([this.tree.root]);
    // Such a run is not the user's click, so it must not open a panel or take the focus.
    const quiet = new vscode.TestRunRequest(
      request.include,
      request.exclude,
      request.profile,
      request.continuous,
      true,
    );
    const run = this.controller.createTestRun(quiet, of === undefined ? "Command line" : undefined);
    void this.follow(id, run).then(() => run.end());
  }

  show(message: RunMessage): void {
    const stopped = this.continuous.get(message.run);
    if (message.kind === "ended" && stopped) {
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

  private follow(id: string, run: vscode.TestRun): Promise<string[]> {
    const stop = run.token.onCancellationRequested(() => this.send({ kind: "cancel", run: id }));
    const view = new RunView(run, this.tree);
    this.views.set(id, view);
    return view.ended.finally(() => {
      stop.dispose();
      this.views.delete(id);
    });
  }
}

function complain([problem]: string[]): void {
  if (problem !== undefined) {
    notify("error", `Troupe: ${problem}`, SHOW_OUTPUT);
  }
}
