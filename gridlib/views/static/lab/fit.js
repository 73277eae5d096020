// A slide is laid out at 1280 by 720 and then magnified, in JupyterLab and on the exported site alike.
// At the least type and zoom, all writing still has 20 pixels on a screen of 1920 by 1080.
const [WIDTH, HEIGHT] = [1280, 720];
const TYPE = { least: 17, most: 28 }; // pixels
const ZOOM = { least: 1, usual: 1.3, most: 2 }; // of pictures and widgets
const ZOOM_STEPS = 20;
const ROOMY_CELL = 21; // pixels. A widget that is zoomed has less width for its grids.

export function magnify() {
  document.body.style.setProperty("--gridlib-magnification", Math.min(innerWidth / WIDTH, innerHeight / HEIGHT));
}

/** Make the type as large as the box allows, and then let pictures and widgets fill the room that is left. */
export function fit(box) {
  const grids = [...box.querySelectorAll(".gridlib-grid")];
  const cellsWith = (type, zoom) => {
    box.style.setProperty("--gridlib-type", `${type}px`);
    box.style.setProperty("--gridlib-zoom", zoom);
    for (const grid of grids) grid.dispatchEvent(new Event("resize"));
    return grids.map((grid) => Math.min(ROOMY_CELL, grid.dataset.numberedCell));
  };
  const unzoomed = cellsWith(TYPE.least, ZOOM.least);
  const fitsWith = (type, zoom) => {
    if (cellsWith(type, zoom).some((cell, at) => cell < unzoomed[at])) return false;
    const restore = openLongestOptions(box);
    const fits = !overflows(box);
    restore();
    return fits;
  };
  const types = TYPE.most - TYPE.least;
  const zoomBeside = (step) => ZOOM.least + ((ZOOM.usual - ZOOM.least) * step) / types;
  const step = highest(types, (step) => fitsWith(TYPE.least + step, zoomBeside(step)));
  const zoomAt = (more) => zoomBeside(step) + ((ZOOM.most - zoomBeside(step)) * more) / ZOOM_STEPS;
  highest(ZOOM_STEPS, (more) => fitsWith(TYPE.least + step, zoomAt(more)));
}

/** For a cell that has changed its size. While a widget is in use, the slide keeps still if it can. */
export function refit(box) {
  if (overflows(box) || !box.querySelector(":is(.gridlib, .gridlib-explorer):is(:focus-within, :active)")) fit(box);
}

export function overflows(box) {
  const parts = [box, ...box.querySelectorAll(".highlight pre, .output, .output > pre, .gridlib-tables, .cm-scroller, .jp-OutputArea-output")];
  return box.scrollHeight > box.clientHeight + 1 || parts.some((part) => part.scrollWidth > part.clientWidth + 1);
}

/** The highest step that passes, or else 0. It is also the last one to be tried. */
function highest(most, passes) {
  if (passes(most)) return most;
  let [low, high] = [0, most];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  passes(low);
  return low;
}

/** Room is kept for the longest answer, so that nothing moves when one opens. Returns what undoes this. */
function openLongestOptions(box) {
  const options = [...box.querySelectorAll("details")].filter((option) => option.checkVisibility());
  const wereOpen = options.map((option) => option.open);
  for (const option of options) option.open = true;
  const longestFirst = options.toSorted((one, other) => other.offsetHeight - one.offsetHeight);
  for (const option of options) option.open = option === longestFirst.find((one) => one.parentElement === option.parentElement);
  return () => options.forEach((option, at) => (option.open = wereOpen[at]));
}
