// What every page does: it pins the headings of tables, marks pixels, keeps what was unfolded, and unfolds for printing.
"use strict";

// A picture is never shown flatter or narrower than this, so that a single row can be seen.
const MOST_ASPECT = 5;

// A table that fits keeps its heading at the top of the window. A wider one scrolls in a box of its own.
function fitTables(boxes) {
  const fitting = boxes.map((box) => box.querySelector("table").offsetWidth <= box.offsetWidth);
  boxes.forEach((box, index) => {
    box.classList.toggle("fits", fitting[index]);
    box.tabIndex = fitting[index] ? -1 : 0;
  });
}
const tableWatcher = new ResizeObserver((entries) => {
  requestAnimationFrame(() => fitTables(entries.map((entry) => entry.target)));
});

// Gives a frame the shape of its picture, and puts its ring on the pixel that it names.
function markPixel(frame) {
  const image = frame.querySelector("img");
  const place = () => {
    const { naturalWidth: width, naturalHeight: height } = image;
    frame.style.setProperty("--aspect", Math.min(Math.max(width / height, 1 / MOST_ASPECT), MOST_ASPECT));
    frame.style.setProperty("--x", `${(100 * (Number(frame.dataset.x) + 0.5)) / width}%`);
    frame.style.setProperty("--y", `${(100 * (Number(frame.dataset.y) + 0.5)) / height}%`);
    frame.style.setProperty("--pixel", `${100 / width}%`);
    frame.classList.add("marked");
  };
  if (image.naturalWidth) place();
  else image.addEventListener("load", place);
  // A run may have been passed on without its pictures.
  const drop = () => frame.closest(".thumbnails")?.remove();
  if (image.complete && !image.naturalWidth) drop();
  else image.addEventListener("error", drop);
}

function unfoldTarget() {
  document.querySelectorAll(":target details").forEach((details) => (details.open = true));
}

// After Back or a reload, the browser's scroll position is right only if the same parts are unfolded.
const folds = [...document.querySelectorAll("details")];
history.state?.unfolded?.forEach((isOpen, index) => folds[index]?.toggleAttribute("open", isOpen));
addEventListener("click", (event) => {
  if (!event.target.closest("summary, a")) return;
  const toggled = event.target.closest("a") ? null : event.target.closest("details");
  history.replaceState({ ...history.state, unfolded: folds.map((fold) => fold.open !== (fold === toggled)) }, "");
});

let unfoldedForPrint = [];
addEventListener("beforeprint", () => {
  unfoldedForPrint = [...document.querySelectorAll("details:not([open], .folded)")];
  unfoldedForPrint.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => unfoldedForPrint.forEach((details) => (details.open = false)));
addEventListener("load", unfoldTarget);
addEventListener("hashchange", unfoldTarget);
// At once, since a table that changed its height later would move the place that the browser has scrolled to.
const tables = [...document.querySelectorAll(".scroll")];
fitTables(tables);
tables.forEach((box) => tableWatcher.observe(box));
document.querySelectorAll(".frame").forEach(markPixel);
