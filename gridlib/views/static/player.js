// The player: one pane, or two with their first difference. Painting asks the kernel for a new recording.
import { element, keepKeys } from "./dom.js";
import { watchKernel } from "./kernel.js";
import { _ } from "./language.js";
import { Pane } from "./player-pane.js";

const REST = 400; // milliseconds without a stroke, after which a long run is recorded in full

export function render({ model, el }) {
  const settings = model.get("settings");
  const canPaint = (!model.standalone || model.hasPython) && Boolean(settings.canvas);
  let recording = JSON.parse(model.get("recording"));
  let isRunning = false;
  let unsent = null;
  let resting;

  const kernel = watchKernel(model, onKernelGone);
  const isPaired = recording.runs.length === 2;
  const panes = recording.runs.map(() => new Pane({ settings, isPaired, onPaint: canPaint ? paint : undefined }));
  const verdict = element("p", { role: "status" });
  const playBoth = () => panes.forEach((pane) => pane.controls.play());
  const banner = element(
    "div",
    { className: "gridlib-difference", hidden: !isPaired },
    verdict,
    element("button", { onclick: showDifference }, _("Show the difference")),
    element("button", { onclick: playBoth }, _("Play both")),
  );
  const restore = element("button", { onclick: () => paint(settings.canvas.grid), hidden: !canPaint }, _("Restore the grid"));
  const keys = element("span", {}, _("Keys: ← → line, ↑ ↓ change, Space play."));
  const invitation = element("span", { hidden: !canPaint }, _("Click a cell to change it, and the code runs again."));
  const root = element(
    "div",
    { className: `gridlib gridlib-player ${isPaired ? "gridlib-paired" : ""}` },
    canPaint ? kernel.notice : "",
    banner,
    element("div", { className: "gridlib-panes" }, ...panes.map((pane) => pane.element)),
    element("div", { className: "gridlib-hint" }, keys, invitation, restore),
  );

  function showDifference() {
    recording.difference?.steps.forEach((step, at) => panes[at].controls.goTo(step));
  }

  /** One run is asked for at a time. Strokes made meanwhile wait, and only the last grid is sent. */
  function paint(grid) {
    if (kernel.isGone) return;
    for (const pane of panes) pane.preview(grid, _("Running on the new grid…"));
    verdict.classList.add("gridlib-stale");
    root.ariaBusy = "true";
    clearTimeout(resting);
    unsent = isRunning ? grid : null;
    if (!isRunning) ask(grid, { is_quick: true });
  }

  function ask(grid, options) {
    isRunning = true;
    kernel.setWaiting(true);
    model.send({ grid, serial: recording.serial + 1, ...options });
  }

  function onRecording() {
    recording = JSON.parse(model.get("recording"));
    isRunning = false;
    if (unsent && !kernel.isGone) return paint(unsent);
    show();
    if (recording.is_quick && recording.runs.some((run) => run.is_cut)) {
      resting = setTimeout(() => ask(recording.grid, { is_quick: false }), REST);
    }
  }

  /** No new run is coming, so the last one goes back on screen, with the grid that it ran on. */
  function giveUp() {
    [isRunning, unsent] = [false, null];
    clearTimeout(resting);
    show();
  }

  function onError({ error }) {
    if (!error) return;
    giveUp();
    for (const pane of panes) pane.words.textContent = error;
  }

  function onKernelGone() {
    for (const pane of panes) pane.board.onPaint = undefined;
    restore.hidden = invitation.hidden = true;
    if (isRunning) giveUp();
  }

  function opening(pane, { ending }) {
    if (!recording.serial) return _("Nothing has run yet. What do you expect? Step through it, or press Play.");
    return pane.hasShownEnd ? _("On this grid: {ending}", { ending }) : _("It has run on this grid. Step through it, or press Play.");
  }

  function show() {
    const marked = recording.difference?.cell;
    panes.forEach((pane, at) => pane.load(recording.runs[at], { opening: opening(pane, recording.runs[at]), marked }));
    verdict.textContent = recording.difference?.words ?? "";
    verdict.classList.remove("gridlib-stale");
    restore.disabled = JSON.stringify(recording.grid) === JSON.stringify(settings.canvas?.grid);
    kernel.setWaiting(false);
    root.ariaBusy = "false";
    // After painting, the input stays on the board for the next stroke.
    if (!recording.serial) showDifference();
  }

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
    kernel.destroy();
    panes.forEach((pane) => pane.destroy());
  };
}
