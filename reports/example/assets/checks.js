// The list of checks, and going between it and an opened check.
"use strict";

const PAGE_ROWS = 200;
const MORE_ROWS = 400;
const form = document.getElementById("filters");
const byId = (id) => document.getElementById(id);

// The address that the rows were made for, and all records that match it.
let listedAddress = null;
let matching = [];
// Of those, the ones that have a row: from the index `first` up to `end`. Drawing thousands would freeze the page.
let shown = { first: 0, end: 0 };
// What the chosen list says of a record, by its row in the run.
let listNotes = new Map();
// The check that is open, and where the list stood when it was opened.
let opened = null;
let listScroll = 0;

function hasStatus(outcome, wanted) {
  if (wanted === "failed") return failsTheRun(outcome);
  if (wanted === "new") return ["new_failure", "worse_failure"].includes(outcome.meaning);
  if (wanted === "known") return isKnown(outcome);
  if (wanted === "failing") return isFailure(outcome);
  return !wanted || outcome.status === wanted || outcome.meaning === wanted;
}

function matchingRecords(state) {
  const { search = "", op, device, status, list, case: caseId } = Object.fromEntries(state);
  const words = search.toLowerCase().replaceAll("`", "").split(/\s+/).filter((word) => word);
  const hasWords = ({ id, outcome }) => {
    const text = `${id} ${outcome.reason} ${outcome.notes.join(" ")}`.toLowerCase().replaceAll("`", "");
    return words.every((word) => text.includes(word));
  };
  const candidates = list ? (RUN.lists[list]?.rows ?? []).map((row) => records[row]) : records;
  return candidates.filter((record) =>
    (!op || record.op === op) && (!caseId || record.caseId === caseId) && (!device || record.device.key === device) &&
    hasStatus(record.outcome, status) && (words.length === 0 || hasWords(record)));
}

function rowOf(record) {
  const { reason, notes } = record.outcome;
  return element("tr", {},
    element("td", {}, statusTag(record.outcome)),
    element("td", { className: "device" }, record.device.key),
    element("td", {},
      element("a", { href: addressOf(record) }, idCode(record.id)),
      listNotes.has(record.row) && element("p", { className: "reason" }, prose(listNotes.get(record.row))),
      reason && element("p", { className: "reason" }, prose(reason)),
      notes.map((note) => element("p", { className: "reason" }, prose(note)))));
}

function showRows(first, end) {
  const rows = byId("rows");
  const rowsOf = (from, to) => matching.slice(from, to).map(rowOf);
  if (rows.children.length > 0 && first <= shown.first && end >= shown.end) {
    rows.prepend(...rowsOf(first, shown.first));
    rows.append(...rowsOf(shown.end, end));
  } else {
    rows.replaceChildren(...rowsOf(first, end));
  }
  shown = { first, end: first + rows.children.length };
  const part = rows.children.length < matching.length ? `. Rows ${first + 1} to ${shown.end} are shown.` : "";
  byId("count").textContent = `${matching.length} of ${records.length} checks match${part}`;
  byId("earlier").hidden = first === 0;
  byId("more").hidden = shown.end >= matching.length;
  byId("table").hidden = rows.children.length === 0;
}

// Rows that are there already stay, and with them the reader's place.
function updateList(state) {
  if (listedAddress === addressOf(null)) return;
  listedAddress = addressOf(null);
  for (const field of form.elements) {
    const value = state.get(field.name) ?? "";
    if (field.value !== value) field.value = value;
  }
  const title = state.has("case") ? `The case \`${state.get("case")}\`.` : RUN.lists[state.get("list")]?.title;
  byId("chosen").hidden = !title;
  byId("chosen").replaceChildren(...prose(title ?? ""), element("a", { href: "#" }, "Show all checks"));
  const chosen = [...new FormData(form)].filter(([, value]) => value).map(([key, value]) => `${key}: ${value}`);
  byId("count").dataset.filters = chosen.length > 0 ? `(${chosen.join(", ")})` : "";
  const list = RUN.lists[state.get("list")];
  listNotes = new Map(list?.notes.map((note, index) => [list.rows[index], note]));
  matching = matchingRecords(state);
  byId("rows").replaceChildren();
  const { first = 0, end = PAGE_ROWS } = history.state?.shown ?? {};
  showRows(first, end);
}

// What the address names and this run lacks.
function complaint(state) {
  const { check, on, op, device, list } = Object.fromEntries(state);
  if (check) return `This run has no check \`${check}\`${on ? ` on \`${on}\`` : ""}.`;
  if (op && !RUN.operations.includes(op)) return `This run has no operation \`${op}\`.`;
  if (device && !RUN.devices.some(({ key }) => key === device)) return `This run has no device \`${device}\`.`;
  if (state.has("case") && !RUN.cases.includes(state.get("case"))) return "This run has no such case.";
  if (list && !RUN.lists[list]) return "This run has no such list: the link may be one into another report.";
  return "";
}

// The history keeps which rows are shown, so that Back and a reload come to the same place.
function focusRow(index) {
  if (index < shown.first || index >= shown.end) {
    const first = index - (index % PAGE_ROWS);
    showRows(first, first + PAGE_ROWS);
  }
  history.replaceState({ shown }, "");
  byId("rows").children[index - shown.first].querySelector("a").focus();
}

function showList(state, isSameList) {
  const closed = opened;
  opened = null;
  document.title = "Checks · clconform";
  byId("detail").hidden = true;
  byId("list").hidden = false;
  byId("notice").replaceChildren(...prose(complaint(state)));
  byId("notice").hidden = !complaint(state);
  if (!closed) return;
  scrollTo(0, isSameList ? listScroll : 0);
  const index = matching.indexOf(closed);
  if (index >= 0) focusRow(index);
  else form.search.focus();
}

async function showCheck(record) {
  if (!opened) listScroll = scrollY;
  opened = record;
  const detail = await loadDetail(record);
  if (opened !== record) return;
  const focusedStep = document.activeElement.closest("#previous, #next")?.id;
  const index = matching.indexOf(record);
  const neighbours = index < 0 ? {} : { previous: matching[index - 1], next: matching[index + 1] };
  document.title = `${record.id} · clconform`;
  byId("detail").replaceChildren(detailView(record, detail, neighbours));
  byId("list").hidden = true;
  byId("detail").hidden = false;
  (byId(focusedStep) ?? byId("detail").querySelector("h1")).focus();
  scrollTo(0, 0);
}

function show() {
  const state = currentState();
  const isSameList = listedAddress === addressOf(null);
  updateList(state);
  const { check, on } = Object.fromEntries(state);
  const record = check && records.find(({ id, device }) => id === check && (!on || device.key === on));
  if (record) showCheck(record);
  else showList(state, isSameList);
}

form.op.append(...[...new Set(RUN.operations)].sort().map((op) => new Option(op)));
form.device.append(...RUN.devices.map((device) => new Option(device.key)));
form.onsubmit = (event) => event.preventDefault();
form.oninput = () => {
  const state = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  for (const [key, value] of currentState()) {
    if (key === "list" || key === "case") state.set(key, value);
  }
  history.replaceState(null, "", `#${state}`);
  show();
};
byId("earlier").onclick = () => {
  const { first, end } = shown;
  showRows(Math.max(first - MORE_ROWS, 0), end);
  focusRow(first - 1);
};
byId("more").onclick = () => {
  const { first, end } = shown;
  showRows(first, end + MORE_ROWS);
  focusRow(end);
};
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && opened) location.hash = addressOf(null);
});
addEventListener("hashchange", show);
show();
