// One opened check.
"use strict";

const PROBE = "process/release_and_exit/plain/default";

const section = (title, ...body) => [element("h2", {}, title), body];
const quiet = (...text) => element("p", { className: "quiet" }, text);

// A built-in function's output has a channel for each lane of a vector.
const channelName = (record, channel) => `${record.op === "builtin" ? "lane" : "channel"} ${channel}`;

// Pictures that zoom and scroll together, centred on the first wrong value.
function comparedPictures(record, pictures, first) {
  const [left, top] = pictures[0].origin;
  const zoom = element("input", { type: "range", min: 1, max: 16, step: 0.5, value: 1 });
  const position = element("span", { className: "quiet" });
  const panes = pictures.map((picture) => {
    const image = element("img", { src: `images/${picture.file}`, alt: picture.role });
    image.onmousemove = (event) => {
      const x = left + Math.floor((event.offsetX * image.naturalWidth) / image.clientWidth);
      const y = top + Math.floor((event.offsetY * image.naturalHeight) / image.clientHeight);
      position.textContent = ` x=${x} y=${y}`;
    };
    const frame = element("span", { className: "frame" }, image);
    Object.assign(frame.dataset, { x: first.x - left, y: first.y - top });
    markPixel(frame);
    return element("div", { className: "pane" }, frame);
  });
  zoom.oninput = () => {
    panes.forEach((pane) => pane.style.setProperty("--zoom", zoom.value));
    const [pane] = panes;
    const image = pane.querySelector("img");
    const x = ((first.x - left + 0.5) * image.clientWidth) / image.naturalWidth;
    const y = ((first.y - top + 0.5) * image.clientHeight) / image.naturalHeight;
    pane.scrollTo(x - pane.clientWidth / 2, y - pane.clientHeight / 2);
  };
  for (const pane of panes) {
    pane.onscroll = () => panes.forEach((other) => other.scrollTo(pane.scrollLeft, pane.scrollTop));
  }
  const caption = ({ role, channel }) => (channel ? `${role}, ${channelName(record, channel)}` : role);
  const figures = panes.map((pane, i) => element("figure", {}, element("figcaption", {}, caption(pictures[i])), pane));
  return [
    element("p", { className: "no-print" }, element("label", {}, "Zoom ", zoom), position),
    element("div", { className: "panes" }, figures),
    quiet(
      `The ring marks the first wrong pixel, at x=${first.x} y=${first.y}. `,
      "In the difference, yellow is wrong, dark blue is within the bound, and black is equal. Magenta is NaN.",
    ),
  ];
}

function stageSection(record, { failure, pictures = [] }) {
  if (!failure?.first) return [];
  const compared = pictures.filter((picture) => picture.role !== "result");
  const absence = record.id.startsWith("bench/")
    ? "A check that comes with a timing keeps no pictures."
    : "This run left out the pictures of this failure. The command under “Run it again” makes a report that has them.";
  const body = compared.length > 0 ? comparedPictures(record, compared, failure.first) : quiet(absence);
  return section(prose(`The stage \`${failure.stage}\``), body);
}

function valuesSection(record, { failure }) {
  if (!failure?.nearby.length) return [];
  const cell = ({ expected, actual }) =>
    actual === null
      ? element("td", {}, expected)
      : element("td", { className: "bad" }, element("b", {}, `✗ ${actual}`), element("br"), `not ${expected}`);
  const heading = element("tr", {}, element("th"), failure.nearby[0].map(({ x }) => element("th", {}, `x=${x}`)));
  const rows = failure.nearby.map((row) => element("tr", {}, element("th", {}, `y=${row[0].y}`), row.map(cell)));
  const table = element("table", { className: "values" }, element("thead", {}, heading), element("tbody", {}, rows));
  const box = element("div", { className: "scroll" }, table);
  tableWatcher.observe(box);
  return section(`Values around the first wrong one, in ${channelName(record, failure.first.channel)}`, box);
}

function resultSection(record, { pictures = [] }) {
  const result = pictures.find((picture) => picture.role === "result");
  if (!result) return [];
  const title = isFailure(record.outcome) ? "The result of this failed check" : "The result";
  return section(title, element("img", { src: `images/${result.file}`, alt: title }));
}

function baselineText(record, { change }) {
  if (change) return prose(change);
  if (RUN.new_devices.includes(record.device.key)) return "it does not have this device";
  if (record.outcome.meaning === "known_failure") return "it failed there in the same way";
  return "no change";
}

function facts(record, detail) {
  const fact = (name, ...text) => [element("dt", {}, name), element("dd", {}, text)];
  const group = RUN.lists[detail.group];
  const sameCheck = records.filter((other) => other.id === record.id);
  const onDevice = (other) => [
    element("a", { href: addressOf(other), className: "bare part" }, statusTag(other.outcome), ` ${other.device.key}`),
    " ",
  ];
  return element("dl", {},
    group && fact("Its group", prose(group.title), " ",
      element("a", { href: `#list=${detail.group}`, className: "no-print" }, `List all ${group.rows.length}`)),
    detail.accuracy && fact("Accuracy", prose(detail.accuracy)),
    RUN.baseline_date && fact(`Baseline of ${RUN.baseline_date.slice(0, 10)}`, baselineText(record, detail)),
    (sameCheck.length > 1 || detail.agreement) &&
      fact("Other devices", element("p", {}, detail.agreement), sameCheck.length > 1 && sameCheck.map(onDevice)));
}

function quoted(word) {
  const isPowerShell = RUN.devices[0].rerun.shell === "powershell";
  const escaped = isPowerShell ? word.replace(/['\u2018-\u201b]/g, "$&$&") : word.replaceAll("'", "'\\''");
  return /^[\w./=-]+$/.test(word) ? word : `'${escaped}'`;
}

function rerunCommand(record, { ran_before = [] }) {
  const { run, bench } = record.device.rerun;
  if (record.id.startsWith("bench/")) {
    const size = record.id.split("/").at(-3).replace("size=", "");
    return `clconform bench ${bench} --size ${quoted(size)} --filter ${quoted(record.id)}`;
  }
  // The probe comes with every run, so any one check will do.
  const isOrdinary = (other) => other.device === record.device && other.id !== PROBE && !other.id.startsWith("bench/");
  const last = record.id === PROBE ? records.find(isOrdinary)?.id : record.id;
  const earlier = ran_before.filter((id) => id !== last);
  const filters = [...new Set([...earlier, last])].filter((id) => id).map((id) => ` --filter ${quoted(id)}`);
  return `clconform run ${run}${earlier.length > 0 ? " --jobs 1" : ""}${filters.join("")}`;
}

function shrinkCommand(record) {
  const canShrink = record.device.key !== "reference" && record.id !== PROBE && !record.id.startsWith("bench/");
  if (!canShrink || !isFailure(record.outcome)) return null;
  const path = decodeURIComponent(new URL(".", location).pathname).replace(/^\/(?=\w:)/, "");
  const folder = location.protocol === "file:" ? quoted(path) : "RUN_FOLDER";
  return `clconform shrink ${folder} ${quoted(record.id)} ${record.device.rerun.shrink} --out shrunk`;
}

function commandBox(id, command) {
  const text = element("pre", { id }, command);
  const button = element("button", { type: "button", ariaLive: "polite" }, "Copy");
  button.onclick = async () => {
    getSelection().selectAllChildren(text);
    // A page that is served without https has no clipboard object.
    const copied = await navigator.clipboard?.writeText(command).then(() => true, () => false);
    button.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
  };
  button.onblur = () => (button.textContent = "Copy");
  return element("div", { className: "command" }, text, button);
}

function commandsSection(record, detail) {
  // The application's command is not stored, since it may hold a password.
  if (record.op === "application") return section("Run it again", quiet("Repeat the clconform recheck that made this report."));
  const shrink = shrinkCommand(record);
  return section("Run it again",
    quiet("Paths are relative to the folder in which the run was started."),
    detail.ran_before && quiet("One worker first runs the checks that ran before it, in the same order."),
    commandBox("rerun", rerunCommand(record, detail)),
    shrink && element("div", { className: "no-print" },
      element("p", {}, "Cut it down to a small case and a C program:"), commandBox("shrink", shrink)));
}

// `neighbours` holds the records before and after it in the list, if there are any.
function detailView(record, loaded, neighbours) {
  const detail = loaded ?? {};
  const { outcome } = record;
  const step = (other, id, text) => other && element("a", { href: addressOf(other), id }, text);
  return element("div", {},
    element("p", { className: "steps no-print" },
      element("a", { href: addressOf(null), id: "back" }, "← The list"),
      step(neighbours.previous, "previous", "Previous"),
      step(neighbours.next, "next", "Next")),
    element("h1", { tabIndex: -1 }, idCode(record.id)),
    element("p", {}, statusTag(outcome), ` on ${record.device.key}`, detail.phase && `, in the ${detail.phase} phase`),
    !loaded && element("p", { className: "card warn" }, "Details are missing: the folder “assets” is not whole."),
    outcome.reason && element("p", { className: "card" }, prose(outcome.reason)),
    outcome.notes.map((note) => element("p", { className: "card warn" }, prose(note))),
    facts(record, detail),
    stageSection(record, detail),
    valuesSection(record, detail),
    resultSection(record, detail),
    detail.ran_before && section("What ran before it in the same worker", element("pre", {}, detail.ran_before.join("\n"))),
    detail.log && section("Build log and driver output", element("pre", {}, detail.log)),
    commandsSection(record, detail));
}
