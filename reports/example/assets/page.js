// What every page does: it pins the headings of tables, marks pixels, and unfolds for printing.
"use strict";

// A picture is never shown flatter or narrower than this, so that a single row can be seen.
const MOST_ASPECT = 5;

// A table that fits keeps its heading at the top of the window. A wider one scrolls in a box of its own.
const tableWatcher = new ResizeObserver((entries) => {
  for (const { target: box } of entries) {
    const fits = box.querySelector("table").offsetWidth <= box.offsetWidth;
    requestAnimationFrame(() => {
      box.classList.toggle("fits", fits);
      box.tabIndex = fits ? -1 : 0;
    });
  }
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

let unfoldedForPrint = [];
addEventListener("beforeprint", () => {
  unfoldedForPrint = [...document.querySelectorAll("details:not([open], .folded)")];
  unfoldedForPrint.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => unfoldedForPrint.forEach((details) => (details.open = false)));
addEventListener("load", unfoldTarget);
addEventListener("hashchange", unfoldTarget);
document.querySelectorAll(".scroll").forEach((box) => tableWatcher.observe(box));
document.querySelectorAll(".frame").forEach(markPixel);
