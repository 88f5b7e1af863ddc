// The records of rows.js, and what both the list and an opened check need to show one.
// Text from records only ever becomes text nodes.
"use strict";

// Each details-N.js puts its records here.
const DETAILS = [];

const records = RUN.rows.map(([point, aspect, device, outcome], row) => ({
  row,
  id: `${RUN.points[point]}/${RUN.aspects[aspect]}`,
  op: RUN.operations[point],
  caseId: RUN.cases[point],
  device: RUN.devices[device],
  outcome: RUN.outcomes[outcome],
}));

const isFailure = (outcome) => !["pass", "measured", "skip"].includes(outcome.status);
const failsTheRun = (outcome) => ["failure", "new_failure", "worse_failure"].includes(outcome.meaning);
const isKnown = (outcome) => ["known_bug", "known_failure", "formality"].includes(outcome.meaning);

// The address holds the whole state, so every view has a link.
const currentState = () => new URLSearchParams(location.hash.slice(1));

function addressOf(record) {
  const state = currentState();
  state.delete("check");
  state.delete("on");
  if (record) {
    state.set("check", record.id);
    state.set("on", record.device.key);
  }
  return `#${state}`;
}

// Resolves to null if the file is missing.
async function loadDetail(record) {
  const number = Math.floor(record.row / RUN.rows_per_file);
  if (!DETAILS[number]) {
    await new Promise((done) => {
      document.head.append(element("script", { src: `assets/details-${number}.js`, onload: done, onerror: done }));
    });
  }
  return DETAILS[number] ? (DETAILS[number][record.row % RUN.rows_per_file] ?? {}) : null;
}

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children.flat(Infinity).filter((child) => child));
  return node;
}

// What stands between backticks becomes code.
function prose(text) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

function idCode(id) {
  return element("code", {}, id.split(/(?<=\/)/).map((part) => [part, element("wbr")]));
}

function statusTag(outcome) {
  const tag = (tone, mark) => element("span", { className: `tag ${tone}` }, `${mark} ${outcome.status}`);
  if (outcome.meaning === "waived") return tag("warn", "! waived");
  if (isKnown(outcome)) return tag("warn", "! known");
  if (isFailure(outcome)) return tag("bad", { new_failure: "✗ new", worse_failure: "✗ worse" }[outcome.meaning] ?? "✗");
  if (outcome.status === "pass") return tag("good", "✓");
  return tag("", outcome.status === "skip" ? "–" : "~");
}
