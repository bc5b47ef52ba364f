import * as vscode from "vscode";
import type { FileHits, Finding, RunMessage } from "./protocol";
import { asTerminal } from "./text";
import type { Tree } from "./tree";

// VS Code redraws every row above a test that leaves the queue or gains a duration, which freezes
// it in a large run. Past this many tests, the queue and the shortest durations are not shown.
const MANY_TESTS = 300;
const NOTABLE_MS = 50;

const UNFINISHED = "The run was stopped before it had finished.";

const lineCounts = new WeakMap<vscode.FileCoverage, vscode.FileCoverageDetail[]>();

export function detailsOf(file: vscode.FileCoverage): vscode.FileCoverageDetail[] {
  return lineCounts.get(file) ?? [];
}

/** Shows one project's part in a run of the Testing view. */
export class RunView {
  private end: (problems: string[]) => void = () => undefined;
  /** Resolves to the reasons, besides tests, that the run failed. */
  readonly ended = new Promise<string[]>((resolve) => (this.end = resolve));
  /** The arguments for the debugger, once the daemon has answered a run that is to be debugged. */
  launch: string[] | undefined;
  private verdicts = 0;
  private readonly waiting = new Set<vscode.TestItem>();

  constructor(
    private readonly run: vscode.TestRun,
    private readonly tree: Tree,
  ) {}

  show(message: RunMessage): void {
    const item = "id" in message && message.id !== undefined ? this.tree.item(message.id) : undefined;
    switch (message.kind) {
      case "queued":
        for (const queued of message.ids.flatMap((id) => this.tree.item(id) ?? [])) {
          this.waiting.add(queued);
        }
        if (!this.isLarge) {
          this.waiting.forEach((queued) => this.run.enqueued(queued));
        }
        break;
      case "running":
        if (item) {
          this.waiting.add(item);
          this.run.started(item);
        }
        break;
      case "result":
        // A failure must show even if its test is not in the tree, as in a file that has yet to be listed.
        if (item !== undefined || message.findings !== undefined) {
          this.settle(item ?? this.tree.root, message);
        }
        break;
      case "output":
        this.run.appendOutput(asTerminal(message.text), undefined, item);
        break;
      case "coverage":
        this.cover(message.path, message);
        break;
      case "launch":
        this.launch = message.args;
        break;
      case "ended":
        this.blame(message.unfinished ? [...message.problems, UNFINISHED] : message.problems);
        this.end(message.problems);
    }
  }

  /** Ends a run that the daemon never will. */
  abandon(reason: string): void {
    this.waiting.forEach((item) => this.run.errored(item, new vscode.TestMessage(reason)));
    this.run.appendOutput(asTerminal(reason + "\n"));
    this.blame([reason]);
    this.end([]);
  }

  /** A run that fails and reaches no test, as when a compile does, would leave the whole tree green. */
  private blame(problems: string[]): void {
    if (problems.length > 0) {
      this.run.errored(this.tree.root, new vscode.TestMessage(problems.join("\n")));
    }
  }

  private get isLarge(): boolean {
    return this.verdicts + this.waiting.size > MANY_TESTS;
  }

  private settle(item: vscode.TestItem, { status, ms, findings }: RunMessage & { kind: "result" }): void {
    this.waiting.delete(item);
    if (item.parent && this.waiting.delete(item.parent)) {
      // What was queued as a test has turned out to be the group of its rows.
      this.run.skipped(item.parent);
    }
    this.verdicts++;
    const duration = this.isLarge && (ms ?? 0) < NOTABLE_MS ? undefined : ms;
    if (status === "skipped") {
      this.run.skipped(item);
    } else if (status === "passed") {
      this.run.passed(item, duration);
    } else {
      this.run[status](item, findings?.map((finding) => this.explain(finding)) ?? [], duration);
    }
  }

  private explain({ text, path, line, expected, received, frames }: Finding): vscode.TestMessage {
    const message =
      expected === undefined || received === undefined
        ? new vscode.TestMessage(text)
        : vscode.TestMessage.diff(text, expected, received);
    message.location = new vscode.Location(this.tree.uriOf(path), startOf(line));
    message.stackTrace = frames?.map((frame) =>
      frame.path === undefined
        ? new vscode.TestMessageStackFrame(frame.label)
        : new vscode.TestMessageStackFrame(frame.label, this.tree.uriOf(frame.path), startOf(frame.line)),
    );
    return message;
  }

  private cover(path: string, { hits, branches, functions }: FileHits): void {
    const lines = Object.entries(hits).map(
      ([line, count]) => new vscode.StatementCoverage(count, startOf(Number(line))),
    );
    // A choice inside a long statement is on a later line than the statement, which holds it.
    let holder = 0;
    for (const branch of [...branches].sort((left, right) => left.line - right.line)) {
      while ((lines[holder + 1]?.location as vscode.Position | undefined)?.isBeforeOrEqual(startOf(branch.line))) {
        holder++;
      }
      lines[holder]?.branches.push(new vscode.BranchCoverage(branch.hits, startOf(branch.line), branch.label));
    }
    const details = [
      ...lines,
      ...functions.map((each) => new vscode.DeclarationCoverage(each.name, each.hits, startOf(each.line))),
    ];
    const file = vscode.FileCoverage.fromDetails(this.tree.uriOf(path), details);
    lineCounts.set(file, details);
    this.run.addCoverage(file);
  }
}

function startOf(line: number): vscode.Position {
  return new vscode.Position(Math.max(line - 1, 0), 0);
}
