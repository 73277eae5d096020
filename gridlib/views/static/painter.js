import { element, keepKeys } from "./dom.js";
import { Panel } from "./panels.js";

function render({ model, el }) {
  const { title, look, highest, zero_border: zeroBorder, start } = model.get("settings");
  const onBorder = (row, column) => [0, start.length - 1].includes(row) || [0, start[0].length - 1].includes(column);
  const panel = new Panel({ height: 280, highest, onPaint: change, locked: zeroBorder ? onBorder : undefined });
  const code = element("input", { readOnly: true, ariaLabel: "The grid as text to copy", onfocus: () => code.select() });

  function change(grid) {
    model.set("grid", grid);
    model.save_changes();
  }

  function draw() {
    const [grid, verdict] = [model.get("grid"), model.get("verdict")];
    panel.draw({ grid, look, title, caption: verdict.error ?? verdict.words ?? "" });
    panel.caption.classList.toggle("gridlib-error", "error" in verdict);
    panel.caption.classList.toggle("gridlib-stale", String(verdict.grid) !== String(grid));
    code.value = grid.map((row) => row.join(grid.flat().some((value) => value > 9) ? " " : "")).join("/");
  }

  const mouse = highest > 1 ? "Click to raise a cell, Shift-click to lower it." : "Click or drag to paint.";
  const keys = `Or use the arrow keys, with Space or a digit.${zeroBorder ? " The border stays 0." : ""}`;
  const controls = element(
    "div",
    { className: "gridlib-controls" },
    element("button", { onclick: () => change(start.map((row) => row.map(() => 0))) }, "Clear"),
    element("button", { onclick: () => change(start) }, "Start again"),
    code,
  );
  const hint = element("div", { className: "gridlib-hint" }, `${mouse} ${keys}`);
  const root = element("div", { className: "gridlib gridlib-lesson gridlib-single" }, panel.element, controls, hint);
  keepKeys(root);
  el.append(root);
  model.on("change:grid", draw);
  model.on("change:verdict", draw);
  draw();
  return () => panel.view.destroy();
}
