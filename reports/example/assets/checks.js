// The page of checks. The address holds the whole state, so every view has a link.
// Text from records only ever becomes text nodes.
"use strict";

const PAGE_ROWS = 200;
const form = document.getElementById("filters");
let shownRows = PAGE_ROWS;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

function recordOf(code) {
  if (code <= 0) return code ? RECORDS.details[-code - 1] : null;
  const [status, meaning, reason] = RECORDS.outcomes[code - 1];
  return { status, meaning, reason };
}

const checks = RECORDS.rows.map(([stem, tail, ...codes]) => {
  const id = RECORDS.stems[stem] + tail;
  return { id, op: id.replace(/^bench\//, "").split("/")[0], records: codes.map(recordOf) };
});

const isFailure = (record) => !["pass", "measured", "skip"].includes(record.status);

function tag(record) {
  const [tone, mark] =
    record.meaning === "waived" ? ["warn", "! waived"]
    : isFailure(record) ? ["bad", record.meaning === "new_failure" ? "✗ new" : "✗"]
    : record.status === "pass" ? ["good", "✓"]
    : ["", record.status === "skip" ? "–" : "~"];
  return element("span", { className: `tag ${tone}` }, `${mark} ${record.status}`);
}

function linkTo(check, column, ...children) {
  const state = new URLSearchParams(location.hash.slice(1));
  state.set("check", check.id);
  state.set("on", RECORDS.devices[column].key);
  return element("a", { href: `#${state}`, className: "bare" }, ...children);
}

function showList(state) {
  for (const field of form.elements) {
    if (field.value !== (state.get(field.name) ?? "")) field.value = state.get(field.name) ?? "";
  }
  const { search, op, device, status } = Object.fromEntries(new FormData(form));
  const words = search.toLowerCase().split(/\s+/);
  const columns = [...RECORDS.devices.keys()].filter((i) => !device || RECORDS.devices[i].key === device);
  const hasStatus = (record) =>
    !status || record.status === status || record.meaning === status || (status === "failing" && isFailure(record));
  const hasWords = (check, record) => words.every((word) => `${check.id} ${record.reason}`.toLowerCase().includes(word));
  const matching = checks.filter((check) => (!op || check.op === op) &&
    columns.some((i) => check.records[i] && hasStatus(check.records[i]) && hasWords(check, check.records[i])));

  const cell = (check, i) => element("td", {}, check.records[i] && linkTo(check, i, tag(check.records[i])));
  document.getElementById("table").replaceChildren(
    element("tr", {}, columns.map((i) => element("th", {}, RECORDS.devices[i].key)), element("th", {}, "Check")),
    ...matching.slice(0, shownRows).map((check) =>
      element("tr", {}, columns.map((i) => cell(check, i)), element("td", {}, element("code", {}, check.id)))));
  document.getElementById("count").textContent = `${matching.length} of ${checks.length} checks match`;
  document.getElementById("more").hidden = matching.length <= shownRows;
}

// Three pictures that zoom and scroll together, centred on the first wrong value.
function comparison(pictures, first) {
  const [left, top] = pictures[0].origin;
  const zoom = element("input", { type: "range", min: 1, max: 48, value: 1 });
  const position = element("span", { className: "quiet" });
  const images = pictures.map((picture) => element("img", { src: `images/${picture.file}`, alt: picture.role }));
  const panes = images.map((image) => element("div", { className: "pane" }, image));
  zoom.oninput = () => {
    for (const image of images) image.style.width = `${images[0].naturalWidth * zoom.value}px`;
    panes[0].scrollTo((first.x - left) * zoom.value - panes[0].clientWidth / 2, (first.y - top) * zoom.value - panes[0].clientHeight / 2);
  };
  images[0].onload = () => {
    zoom.value = Math.max(1, Math.floor(panes[0].clientWidth / Math.max(images[0].naturalWidth, images[0].naturalHeight)));
    zoom.oninput();
  };
  for (const pane of panes) {
    pane.onscroll = () => panes.forEach((other) => other.scrollTo(pane.scrollLeft, pane.scrollTop));
    pane.firstChild.onmousemove = (event) => {
      position.textContent = ` x=${left + Math.floor(event.offsetX / zoom.value)} y=${top + Math.floor(event.offsetY / zoom.value)}`;
    };
  }
  return [
    element("p", {}, element("label", {}, "Zoom ", zoom), position),
    element("div", { className: "panes" }, panes.map((pane, i) => element("figure", {}, element("figcaption", {}, pictures[i].role), pane))),
    element("p", { className: "quiet" }, "In the difference, bright yellow is wrong, dark blue is within the bound, and black is equal. Magenta is NaN."),
  ];
}

function values(failure) {
  const cell = (value) => value.actual === null ? element("td", {}, value.expected)
    : element("td", { className: "bad" }, element("b", {}, `✗ ${value.actual}`), element("br"), `not ${value.expected}`);
  return element("div", { className: "scroll" }, element("table", { className: "values" },
    element("tr", {}, element("th"), failure.nearby[0].map((value) => element("th", {}, `x=${value.x}`))),
    failure.nearby.map((row) => element("tr", {}, element("th", {}, `y=${row[0].y}`), row.map(cell)))));
}

function showDetail(check, column, state) {
  const record = check.records[column], device = RECORDS.devices[column];
  const pictures = record.pictures ?? [], compared = pictures.filter((picture) => picture.role !== "result");
  const section = (title, ...body) => [element("h2", {}, title), ...body.flat()];
  const quoted = `'${check.id.replaceAll("'", "'\\''")}'`;
  const rerun = check.id.startsWith("bench/") ? device.rerun.replace(" run ", " bench ") : device.rerun;
  state.delete("check");
  state.delete("on");
  document.getElementById("detail").replaceChildren(element("div", {},
    element("p", {}, element("a", { href: `#${state}` }, "← All checks")),
    element("h1", {}, element("code", {}, check.id)),
    element("p", {}, tag(record), ` on ${device.key}`, record.phase && `, in the ${record.phase} phase`),
    record.reason && element("p", { className: "card" }, record.reason),
    record.meaning === "waived" && element("p", { className: "card warn" }, `Waived: ${record.waiver.reason}`),
    compared.length > 0 && section(`Stage “${record.failure.stage}”`, comparison(compared, record.failure.first)),
    record.failure?.nearby.length > 0 && section(`Values around the first wrong one, in channel ${record.failure.first.channel}`, values(record.failure)),
    pictures.filter((picture) => picture.role === "result").map((picture) => element("img", { src: `images/${picture.file}`, alt: "The result" })),
    section("On every device", record.agreement && element("p", {}, element("b", {}, record.agreement)),
      element("p", {}, check.records.flatMap((other, i) => other ? [linkTo(check, i, tag(other), ` ${RECORDS.devices[i].key}`), " "] : []))),
    record.ran_before && section("Checks that ran before it in the same worker", element("pre", {}, record.ran_before.join("\n"))),
    record.log && section("Build log and driver output", element("pre", {}, record.log)),
    section("Run it again", element("pre", {}, `${rerun} ${quoted}`))));
  scrollTo(0, 0);
}

function show() {
  const state = new URLSearchParams(location.hash.slice(1));
  const check = checks.find((candidate) => candidate.id === state.get("check"));
  const column = RECORDS.devices.findIndex((device) => device.key === state.get("on"));
  const isOpen = Boolean(check?.records[column]);
  document.getElementById("detail").hidden = !isOpen;
  document.getElementById("list").hidden = isOpen;
  if (isOpen) showDetail(check, column, state);
  else showList(state);
}

form.op.append(...[...new Set(checks.map((check) => check.op))].map((op) => new Option(op)));
form.device.append(...RECORDS.devices.map((device) => new Option(device.key)));
form.onsubmit = (event) => event.preventDefault();
form.oninput = () => {
  shownRows = PAGE_ROWS;
  history.replaceState(null, "", `#${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`);
  show();
};
document.getElementById("more").onclick = () => {
  shownRows *= 3;
  show();
};
addEventListener("hashchange", show);
show();
