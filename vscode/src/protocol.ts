// The messages of docs/reference/protocols.md. Lines count from 1, and 0 is unknown.

export const PROTOCOL = 1;

export interface RunOptions {
  profile: string;
  include: string[];
  exclude: string[];
  coverage: boolean;
  update: boolean;
  continuous: boolean;
  debug: boolean;
}

export type Request =
  | { kind: "open"; protocol: number; settings: Record<string, unknown> }
  | { kind: "refresh" }
  | { kind: "edit"; path: string; text?: string }
  | ({ kind: "run"; run: string } & RunOptions)
  | { kind: "cancel"; run: string };

export interface Offer {
  id: string;
  label: string;
  continuous: boolean;
  coverage: boolean;
}

export interface TreeNode {
  id: string;
  parent: string;
  label: string;
  description?: string;
  line: number;
  tags?: string[];
  profiles?: string[];
}

export interface Spec {
  id: string;
  label: string;
  profiles: string[];
  follows: boolean;
  error?: string;
  nodes: TreeNode[];
}

export interface Finding {
  text: string;
  path: string;
  line: number;
  expected?: string;
  received?: string;
  frames?: { label: string; path?: string; line: number }[];
}

export interface StudioState {
  connected: boolean;
  details: string[];
  needsPlugin: boolean;
}

/** How often each line, each way through a choice, and each function of a file ran. */
export interface FileHits {
  hits: Record<string, number>;
  branches: { line: number; label: string; hits: number }[];
  functions: { line: number; name: string; hits: number }[];
}

export type RunMessage = { run: string } & (
  | { kind: "queued"; ids: string[] }
  | { kind: "running"; id: string }
  | {
      kind: "result";
      id: string;
      status: "passed" | "skipped" | "failed" | "errored";
      ms?: number;
      findings?: Finding[];
    }
  | { kind: "output"; id?: string; text: string }
  | ({ kind: "coverage"; path: string } & FileHits)
  | { kind: "launch"; args: string[] }
  | { kind: "ended"; exit: number; problems: string[]; unfinished: boolean }
);

export type Message =
  | { kind: "hello"; protocol: number; version: string }
  | { kind: "rejected"; reason: string }
  | { kind: "outdated" }
  | { kind: "listing" | "listed"; profiles: Offer[]; problems: string[] }
  | ({ kind: "spec" } & Spec)
  | { kind: "found"; spec: string; nodes: TreeNode[] }
  | { kind: "removed"; id: string }
  | { kind: "stale"; ids: string[] }
  | ({ kind: "studio" } & StudioState)
  | { kind: "began"; run: string; of?: string; debugged: boolean }
  | RunMessage;
