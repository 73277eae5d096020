// The player: one pane, or two with their first difference. Painting asks the kernel for a new recording.
import { element, keepKeys } from "./dom.js";
import { Pane } from "./player-pane.js";

const REST = 400; // milliseconds without a stroke, after which a long run is recorded in full

function render({ model, el }) {
  const settings = model.get("settings");
  const canPaint = !model.standalone;
  let recording = JSON.parse(model.get("recording"));
  let isRunning = false;
  let unsent = null;
  let resting;

  const isPaired = recording.runs.length === 2;
  const panes = recording.runs.map(() => new Pane({ settings, isPaired, onPaint: canPaint ? paint : undefined }));
  const verdict = element("p", { role: "status" });
  const playBoth = () => panes.forEach((pane) => pane.controls.play());
  const banner = element(
    "div",
    { className: "gridlib-difference", hidden: !isPaired },
    verdict,
    element("button", { onclick: showDifference }, "Show the difference"),
    element("button", { onclick: playBoth }, "Play both"),
  );
  const restore = element("button", { onclick: () => paint(settings.grid) }, "Restore the grid");
  const keys = "Keys: ← → line, ↑ ↓ change, Space play.";
  const hint = element("span", {}, canPaint ? `${keys} Click a cell to change it, and the code runs again.` : keys);
  const root = element(
    "div",
    { className: `gridlib gridlib-player ${isPaired ? "gridlib-paired" : ""}` },
    banner,
    element("div", { className: "gridlib-panes" }, ...panes.map((pane) => pane.element)),
    element("div", { className: "gridlib-hint" }, hint, restore),
  );

  function showDifference() {
    recording.difference?.steps.forEach((step, at) => panes[at].controls.goTo(step));
  }

  /** One run is asked for at a time. Strokes made meanwhile wait, and only the last grid is sent. */
  function paint(grid) {
    for (const pane of panes) pane.preview(grid, "Running on the new grid…");
    root.ariaBusy = "true";
    clearTimeout(resting);
    unsent = isRunning ? grid : null;
    if (!isRunning) ask(grid, { is_quick: true });
  }

  function ask(grid, options) {
    isRunning = true;
    model.send({ grid, serial: recording.serial + 1, ...options });
  }

  function onRecording() {
    recording = JSON.parse(model.get("recording"));
    isRunning = false;
    if (unsent) return paint(unsent);
    show();
    if (recording.is_quick && recording.runs.some((run) => run.is_cut)) {
      resting = setTimeout(() => ask(recording.grid, { is_quick: false }), REST);
    }
  }

  function onError({ error }) {
    [isRunning, unsent] = [false, null];
    recording = JSON.parse(model.get("recording"));
    show();
    for (const pane of panes) pane.words.textContent = error;
  }

  function opening(pane, run) {
    if (!recording.serial) return "Nothing has run yet. What do you expect? Step through it, or press Play.";
    return pane.hasShownEnd ? `On this grid: ${run.ending}` : "It has run on this grid. Step through it, or press Play.";
  }

  function show() {
    const marked = recording.difference?.cell;
    panes.forEach((pane, at) => pane.load(recording.runs[at], { opening: opening(pane, recording.runs[at]), marked }));
    verdict.textContent = recording.difference?.words ?? "";
    restore.disabled = String(recording.grid) === String(settings.grid);
    root.ariaBusy = "false";
    // After painting, the input stays on the board for the next stroke.
    if (!recording.serial) showDifference();
  }

  restore.hidden = !canPaint;
  keepKeys(root);
  el.append(root);
  show();
  // A listing can scroll to its line only once it is on the page.
  const arrival = new ResizeObserver(() => panes.forEach((pane) => pane.panels[0].update()));
  arrival.observe(root);
  model.on("change:recording", onRecording);
  model.on("msg:custom", onError);
  return () => {
    clearTimeout(resting);
    arrival.disconnect();
    panes.forEach((pane) => pane.destroy());
  };
}
