// Draws /v1/status. Names come from clients, so they only ever become text nodes and attributes.
"use strict";

const REFRESH_MS = 1000;
const WINDOW_MS = 60_000;
const AXIS_STEPS = 4;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function fill(id, children) {
  document.getElementById(id).replaceChildren(...children);
}

function sum(items, key) {
  return items.reduce((total, item) => total + item[key], 0);
}

function duration(ms) {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

function drawTotals({ nodes, runs, store }) {
  const totals = {
    Nodes: nodes.length,
    "Slots busy": `${sum(nodes, "busy")} of ${sum(nodes, "slots")}`,
    Runs: runs.length,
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

function drawTable(id, rows, ifEmpty) {
  const cells = rows.length
    ? rows.map((row) => row.map((value) => element("td", {}, value)))
    : [[element("td", { className: "empty", colSpan: 6 }, ifEmpty)]];
  fill(id, cells.map((row) => element("tr", {}, ...row)));
}

// The window ends with the latest block, so a finished run stays in view.
function drawTimeline({ timeline, now }) {
  if (!timeline.length) {
    fill("timeline", [element("p", { className: "empty" }, "No block has run yet.")]);
    return;
  }
  const end = Math.max(...timeline.map((span) => span.ended));
  const spans = timeline.filter((span) => span.ended >= end - WINDOW_MS);
  const start = Math.max(end - WINDOW_MS, Math.min(...spans.map((span) => span.began)));
  const percent = (ms) => `${(100 * ms) / Math.max(end - start, 1)}%`;

  function block(span) {
    const title = `${span.label}: ${span.outcome}, ${duration(span.ended - span.began)}`;
    const began = Math.max(span.began, start);
    const isWide = span.ended - began > (end - start) / 25;
    const name = isWide ? span.label.split("/").pop() : "";
    const bar = element("div", { className: `block ${span.outcome}`, title }, name);
    bar.style.left = percent(began - start);
    bar.style.width = percent(span.ended - began);
    return bar;
  }

  const lanes = [...Map.groupBy(spans, (span) => span.worker)]
    .sort(([left], [right]) => left.localeCompare(right, "en", { numeric: true }))
    .flatMap(([worker, own]) => [
      element("div", {}, worker),
      element("div", { className: "lane" }, ...own.map(block)),
    ]);
  const ticks = Array.from({ length: AXIS_STEPS + 1 }, (_, step) => {
    const age = now - start - ((end - start) * step) / AXIS_STEPS;
    return element("span", {}, age < 100 ? "now" : `${duration(age)} ago`);
  });
  fill("timeline", [...lanes, element("div", { className: "axis" }, ...ticks)]);
}

function draw(farm) {
  drawTotals(farm);
  drawTable(
    "runs",
    farm.runs.map((run) => [
      run.project,
      run.holder,
      duration(farm.now - run.began),
      run.queued,
      run.running,
      run.ended,
    ]),
    "No run is open.",
  );
  drawTable(
    "nodes",
    farm.nodes.map((node) => [
      node.name,
      node.address,
      `${node.busy} of ${node.slots}`,
      node.backends.join(", "),
      node.labels.join(", "),
    ]),
    "No node has joined. Start one with: troupe farm join node.toml",
  );
  drawTimeline(farm);
}

async function refresh() {
  const connection = document.getElementById("connection");
  try {
    const response = await fetch(`${location.origin}/v1/status`, {
      signal: AbortSignal.timeout(10 * REFRESH_MS),
    });
    const body = await response.json();
    if (!response.ok) throw new Error(body.error);
    draw(body);
    connection.textContent = `Live, version ${body.version}`;
    connection.className = "";
  } catch (problem) {
    connection.textContent = `Out of date: ${problem.message}`;
    connection.className = "stale";
  }
  setTimeout(refresh, REFRESH_MS);
}

refresh();
