import { duration, element } from "./drawing.js";

const AXIS_STEPS = 2;

const OUTCOMES = {
  passed: "passed",
  failed: "failed",
  killed: "mutant killed",
  survived: "mutant survived",
  repeated: "run again",
  running: "running",
  ended: "no verdict",
  lost: "lost or cancelled",
  starting: "starting up",
};

// One lane for each slot, over the whole of a run.
export function timelineOf(run) {
  if (!run.timeline.length) {
    return [element("p", { className: "faint" }, "No block of this run has been on a node.")];
  }
  const length = Math.max(run.ended - run.began, 1);
  const share = (ms) => `${((100 * ms) / length).toFixed(2)}%`;

  function bar(span) {
    const others = span.blocks > 1 ? ` and ${span.blocks - 1} more` : "";
    const took = span.ended - span.began;
    const title = `${span.label}${others}: ${OUTCOMES[span.outcome]}, ${duration(took)} on ${span.worker}`;
    const name = took > length / 12 && !others ? span.label.split(", ")[0].split("/").pop() : "";
    const made = element("div", { className: `block ${span.outcome}`, title }, name);
    // A bar is wider than its time if that is very short, and must still end inside its lane.
    made.style.left = `min(${share(span.began - run.began)}, 100% - var(--least))`;
    made.style.width = share(took);
    return made;
  }

  const lanes = [...Map.groupBy(run.timeline, (span) => span.worker)]
    .sort(([left], [right]) => left.localeCompare(right, "en", { numeric: true }))
    .flatMap(([worker, spans]) => [
      element(
        "div",
        { className: "worker", title: worker },
        ...worker.split(/(?=\/)/).map((part) => element("span", {}, part)),
      ),
      element("div", { className: "lane" }, ...spans.map(bar)),
    ]);
  const ticks = Array.from({ length: AXIS_STEPS + 1 }, (_, step) =>
    element("span", {}, step ? duration((length * step) / AXIS_STEPS) : "0"),
  );
  const legend = Object.entries(OUTCOMES)
    .filter(([outcome]) => run.timeline.some((span) => span.outcome === outcome))
    .map(([outcome, words]) => element("li", { className: outcome }, words));
  return [
    element("ul", { className: "legend" }, ...legend),
    element("div", { className: "lanes" }, ...lanes, element("div", { className: "axis" }, ...ticks)),
  ];
}
