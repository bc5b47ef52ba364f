import * as vscode from "vscode";
import type { Project } from "./project";
import type { Offer, RunOptions } from "./protocol";
import { detailsOf } from "./runView";
import { saveFiles } from "./saving";
import { profileTag } from "./tree";

type Manner = Pick<RunOptions, "profile" | "coverage" | "update" | "debug">;

const { Run, Coverage, Debug } = vscode.TestRunProfileKind;
const USUAL = "headless";

/** The run profiles that any project offers, and what a click on one does. */
export class Profiles {
  private readonly shown = new Map<string, vscode.TestRunProfile[]>();

  constructor(
    private readonly controller: vscode.TestController,
    private readonly projects: () => Project[],
  ) {}

  update(): void {
    const offers = new Map(this.projects().flatMap((project) => project.offers.map((offer) => [offer.id, offer])));
    for (const [id, profiles] of this.shown) {
      if (!offers.has(id)) {
        profiles.forEach((profile) => profile.dispose());
        this.shown.delete(id);
      }
    }
    for (const [id, offer] of offers) {
      if (!this.shown.has(id)) {
        const kinds = [Run, ...(offer.coverage ? [Coverage] : []), ...(id === USUAL ? [Debug] : [])];
        this.shown.set(
          id,
          kinds.map((kind) => this.create(offer, kind)),
        );
      }
    }
  }

  /** Runs `items`, or everything, with the default profile, and accepts the snapshots that they take. */
  async updateSnapshots(items: vscode.TestItem[] | undefined): Promise<void> {
    const all = [...this.shown].map(([id, [profile]]) => ({ id, profile }));
    const chosen = all.find(({ profile }) => profile?.isDefault) ?? all[0];
    if (chosen) {
      const request = new vscode.TestRunRequest(items, undefined, chosen.profile);
      await this.run({ profile: chosen.id, coverage: false, update: true, debug: false }, request);
    }
  }

  private create(offer: Offer, kind: vscode.TestRunProfileKind): vscode.TestRunProfile {
    const manner = { profile: offer.id, coverage: kind === Coverage, update: false, debug: kind === Debug };
    const profile = this.controller.createRunProfile(
      { [Run]: offer.label, [Coverage]: `${offer.label}, with coverage`, [Debug]: "Debug" }[kind],
      kind,
      (request, stop) => (request.continuous ? this.watch(manner, request, stop) : this.run(manner, request)),
      offer.id === USUAL,
      profileTag(offer.id),
      offer.continuous && kind === Run,
    );
    profile.loadDetailedCoverage = (_, file) => Promise.resolve(detailsOf(file));
    return profile;
  }

  private async run(manner: Manner, request: vscode.TestRunRequest): Promise<void> {
    const run = this.controller.createTestRun(request);
    const stopped = new Promise<false>((resolve) => run.token.onCancellationRequested(() => resolve(false)));
    // A save may rename the items, after which the tree no longer holds them.
    const parts = this.parts(manner, request);
    await saveFiles(run.token);
    await Promise.all(
      parts.map(async ([project, options]) => {
        const isReady = await Promise.race([project.ready(), stopped]);
        if (run.token.isCancellationRequested) {
          return;
        } else if (!isReady) {
          run.errored(project.tree.root, new vscode.TestMessage(project.tree.root.error ?? "Troupe did not start."));
        } else if (request.include || project.takesPart(manner.profile)) {
          await project.runs.start(options, run);
        }
      }),
    );
    run.end();
  }

  private watch(manner: Manner, request: vscode.TestRunRequest, stop: vscode.CancellationToken): void {
    for (const [project, options] of this.parts(manner, request)) {
      void project.ready().then(() => {
        if (!stop.isCancellationRequested && (request.include || project.takesPart(manner.profile))) {
          project.runs.watch(options, request, stop);
          project.resumeWatching();
        }
      });
    }
  }

  /** Splits a request among the projects that it touches. */
  private parts(manner: Manner, request: vscode.TestRunRequest): [Project, RunOptions][] {
    return this.projects().flatMap((project): [Project, RunOptions][] => {
      const { root } = project.tree;
      const idsIn = (items?: readonly vscode.TestItem[]) =>
        (items ?? []).filter((item) => project.tree.holds(item)).map((item) => item.id);
      const isWhole = request.include?.includes(root) ?? true;
      const include = isWhole ? [] : idsIn(request.include);
      const options = { ...manner, include, exclude: idsIn(request.exclude), continuous: request.continuous ?? false };
      return (isWhole || include.length > 0) && !request.exclude?.includes(root) ? [[project, options]] : [];
    });
  }
}
