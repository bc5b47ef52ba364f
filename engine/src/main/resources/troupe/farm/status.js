// Draws /v1/status, and one run from /v1/history: the one in the address, or else the latest.
import { ago, duration, element, fill } from "./drawing.js";
import { timelineOf } from "./timeline.js";

const REFRESH_MS = 1000;
const UNKNOWN_TOKEN = 401;
const NOT_FOUND = 404;
const VERDICTS = { unknown: "no verdict", judged: "mutants" };

let shown = null;
let timer = null;

function sum(items, key) {
  return items.reduce((total, item) => total + item[key], 0);
}

function badge(verdict) {
  const made = element("span", { className: "badge" }, VERDICTS[verdict] ?? verdict);
  made.dataset.verdict = verdict;
  return made;
}

function countsOf(counts) {
  return Object.entries(counts)
    .map(([word, count]) => `${count}\u00a0${word}`)
    .join(", ");
}

function row(id, ...cells) {
  return element("tr", { id }, ...cells.map((cell) => element("td", {}, cell)));
}

function drawTable(id, rows, ifEmpty) {
  const empty = element("tr", {}, element("td", { className: "faint", colSpan: 6 }, ifEmpty));
  fill(id, rows.length ? rows : [empty]);
}

function drawTotals({ nodes, lost, runs, store }) {
  const totals = {
    Nodes: nodes.length + (lost.length ? ` + ${lost.length} lost` : ""),
    "Slots busy": `${sum(nodes, "busy")} of ${sum(nodes, "slots")}`,
    "Open runs": runs.length,
    "Blocks queued": sum(runs, "queued"),
    "Store used": `${Math.round((100 * store.bytes) / store.limit)}%`,
  };
  fill(
    "totals",
    Object.entries(totals).map(([name, value]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, value)),
    ),
  );
}

function drawRuns({ runs, recent, now }, chosen) {
  function runRow(run, verdict, counts, took, when) {
    const link = element("a", { href: `#${run.id}` }, run.project);
    const made = row(`run-${run.id}`, badge(verdict), link, counts, when, duration(took), run.holder);
    made.className = run.id === chosen ? "chosen" : "";
    return made;
  }
  const open = runs.toReversed().map((run) => {
    const counts = countsOf({ ended: run.ended, running: run.running, queued: run.queued });
    return runRow(run, "running", counts, now - run.began, "");
  });
  const finished = recent
    .filter((run) => !runs.some(({ id }) => id === run.id))
    .map((run) =>
      runRow(run, run.verdict, countsOf(run.counts), run.ended - run.began, ago(now - run.ended)),
    );
  drawTable("runs", [...open, ...finished], "No run yet. In a project: troupe --farm-only");
}

function drawNodes({ nodes, lost, now }) {
  const gone = lost.map(({ name, address, since, reason }) => {
    const state = element("span", {}, badge("lost"), ` ${ago(now - since)}: ${reason}`);
    return row(`node-${name}`, name, state, "", address, "");
  });
  const present = nodes.map(({ name, address, busy, slots, backends, labels }) =>
    row(`node-${name}`, name, `${busy} of ${slots} busy`, backends.join(", "), address, labels.join(", ")),
  );
  drawTable("nodes", [...gone, ...present], "No node has joined. Start one with: troupe farm join node.toml");
}

function findingOf({ title, place, text }) {
  return element(
    "li",
    {},
    element("strong", {}, title),
    " ",
    element("span", { className: "faint" }, place),
    ...(text ? [element("pre", {}, text)] : []),
  );
}

function partsOf(run) {
  const { verdict, counts, findings, omitted, slowest } = run.summary;
  const facts = [countsOf(counts), duration(run.ended - run.began), run.holder, new Date(run.began).toLocaleString()];
  const more = omitted ? [element("li", { className: "faint" }, `and ${omitted} more, in the client's report`)] : [];
  const times = slowest.map(({ label, micros }) => row("", label, duration(micros / 1000)));
  return [
    element("h2", {}, badge(verdict), " ", run.project),
    element("p", { className: "faint" }, facts.filter(Boolean).join(" · ")),
    element("ul", { className: "findings" }, ...findings.map(findingOf), ...more),
    element("h3", {}, "Blocks by slot"),
    ...timelineOf(run),
    ...(times.length ? [element("h3", {}, "Slowest specs"), element("table", { className: "slowest" }, ...times)] : []),
  ];
}

async function ask(path) {
  const response = await fetch(`${location.origin}/v1/${path}`, {
    headers: { "Troupe-Page": "1" },
    signal: AbortSignal.timeout(10 * REFRESH_MS),
  });
  const body = await response.json();
  if (!response.ok) throw Object.assign(new Error(body.error), { status: response.status });
  return body;
}

// A newer run does not take the place of one whose text is being selected.
function choose({ runs, recent }) {
  const selection = getSelection();
  const isInUse = !selection.isCollapsed && document.getElementById("run").contains(selection.anchorNode);
  return location.hash.slice(1) || (isInUse && shown?.id) || (runs.at(-1) ?? recent[0])?.id;
}

async function drawRun(id) {
  if (!id || (id === shown?.id && shown.summary.verdict !== "running")) return;
  try {
    shown = await ask(`history/${encodeURIComponent(id)}`);
    fill("run", partsOf(shown));
  } catch (problem) {
    if (problem.status !== NOT_FOUND) throw problem;
    shown = null;
    fill("run", [element("p", { className: "faint" }, "The farm no longer keeps this run.")]);
  }
}

function say(className, text) {
  fill("connection", [element("span", { className }, text)]);
}

async function refresh() {
  try {
    const farm = await ask("status");
    const chosen = choose(farm);
    drawTotals(farm);
    drawRuns(farm, chosen);
    drawNodes(farm);
    await drawRun(chosen);
    say("faint", `Live, version ${farm.version}`);
  } catch (problem) {
    if (problem.status === UNKNOWN_TOKEN) {
      say("stale", "Signed out: this token is no longer valid. Reload the page to give another.");
      return;
    }
    say("stale", `Out of date: ${problem.message}`);
  }
  clearTimeout(timer);
  timer = setTimeout(refresh, REFRESH_MS);
}

addEventListener("hashchange", refresh);
// A phone has no tooltips.
addEventListener("click", ({ target }) => {
  fill("tapped", target.matches(".block, .worker span") ? [new Text(target.closest("[title]").title)] : []);
});
refresh();
