import type { ChildProcess } from "node:child_process";
import { existsSync } from "node:fs";
import * as readline from "node:readline";
import type * as vscode from "vscode";
import { program, startTroupe } from "./program";
import { type Message, PROTOCOL, type Request } from "./protocol";

const GREETING_MS = 60_000;
const MAX_KEPT_ERRORS = 2000;

export interface Loss {
  cause: "missing" | "misplaced" | "incompatible" | "stopped";
  detail: string;
}

export interface Peer {
  receive(message: Message): void;
  log(text: string): void;
  /** Called at most once, and never after `close`. */
  lose(loss: Loss): void;
}

/** One `troupe editor` process. */
export class Connection {
  private readonly program: string;
  private readonly child: ChildProcess;
  private readonly patience: NodeJS.Timeout;
  private isGreeted = false;
  private isOver = false;
  private errors = "";

  constructor(
    folder: vscode.Uri,
    private readonly peer: Peer,
  ) {
    this.program = program(folder);
    this.child = startTroupe(folder, ["editor"]);
    this.patience = setTimeout(() => this.lose("stopped", `${this.program} did not answer`), GREETING_MS);
    const { stdin, stdout, stderr } = this.child;
    // A write that fails means that the process has gone, which "close" reports.
    stdin?.on("error", () => undefined);
    stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.errors = (this.errors + text).slice(-MAX_KEPT_ERRORS);
      peer.log(text);
    });
    if (stdout) {
      readline.createInterface(stdout).on("line", (line) => this.read(line));
    }
    this.child.on("error", (error) =>
      existsSync(folder.fsPath) ? this.lose("missing", error.message) : this.lose("misplaced", folder.fsPath),
    );
    this.child.on("close", (code, signal) => {
      const detail = this.errors.trim() || `${this.program} ended with ${signal ?? `exit code ${code ?? 0}`}`;
      this.lose(this.isGreeted ? "stopped" : "incompatible", detail);
    });
  }

  send(request: Request): void {
    this.child.stdin?.write(JSON.stringify(request) + "\n");
  }

  /** The end of its input makes the daemon cancel this editor's runs. */
  close(): void {
    this.isOver = true;
    clearTimeout(this.patience);
    this.child.stdin?.end();
    if (!this.isGreeted) {
      this.child.kill();
    }
  }

  private read(line: string): void {
    const message = parse(line);
    if (this.isOver) {
      return;
    } else if (message === undefined) {
      this.peer.log(line + "\n");
    } else if (message.kind !== "hello") {
      this.peer.receive(message);
    } else if (message.protocol === PROTOCOL) {
      this.isGreeted = true;
      clearTimeout(this.patience);
    } else {
      const speaks = `speaks protocol ${message.protocol}, and this extension speaks ${PROTOCOL}`;
      this.lose("incompatible", `${this.program} is version ${message.version}, which ${speaks}`);
    }
  }

  private lose(cause: Loss["cause"], detail: string): void {
    if (!this.isOver) {
      this.close();
      this.peer.lose({ cause, detail });
    }
  }
}

/** A tool manager's shim may print lines of its own. */
function parse(line: string): Message | undefined {
  try {
    return line.startsWith("{") ? (JSON.parse(line) as Message) : undefined;
  } catch {
    return undefined;
  }
}
