// Pointing at and painting the cells of a GridView, by mouse, finger or keyboard.
import { isForTheHost, latinKey } from "./dom.js";
import { _ } from "./language.js";

const ARROW_STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** A list of values as it is, or a range as something with the same `length`, `at` and `indexOf`. */
export function asList(values) {
  if (Array.isArray(values)) return values;
  const { start, step, length } = values;
  function indexOf(value) {
    const index = (value - start) / step;
    return typeof value === "number" && Number.isInteger(index) && index >= 0 && index < length ? index : -1;
  }
  return { length, indexOf, at: (index) => start + step * (index < 0 ? length + index : index) };
}

/** The value that a key paints: the next one, or the digit or symbol that was typed. */
function typedValue(view, event) {
  const key = latinKey(event);
  if (key === " " || key === "Enter") return cycled(view, 1);
  const meanings = [/^\d$/.test(key) ? Number(key) : event.key, key, key.toUpperCase(), key.toLowerCase()];
  return meanings.find((value) => view.values.indexOf(value) >= 0);
}

function cycled({ values, scene, cursor: [row, column] }, step) {
  return values.at((values.indexOf(scene.grid[row][column]) + step) % values.length);
}

/** In a grid that is only pointed at, a row's end leads to the next row, so that two keys reach every cell. */
function stepped({ cursor: [row, column], shape: [rows, columns], onPaint }, [down, right]) {
  if (down || onPaint) return [row + down, column + right];
  const index = Math.max(0, Math.min(rows * columns - 1, row * columns + column + right));
  return [Math.floor(index / columns), index % columns];
}

export function followCursor(view) {
  const { canvas } = view;
  const valueAt = ([row, column]) => view.scene.grid[row][column];
  let brush = null;

  function moveTo(wanted) {
    const cell = wanted.map((at, axis) => Math.max(0, Math.min(view.shape[axis] - 1, at)));
    if (String(cell) === String(view.cursor)) return;
    view.cursor = cell;
    view.onCursor?.(cell);
    view.repaint();
  }

  function paint(cells, value) {
    const changed = cells.filter((cell) => valueAt(cell) !== value && !view.locked?.(...cell));
    if (!view.onPaint || !changed.length) return;
    const grid = view.scene.grid.map((row) => Array.from(row));
    for (const [row, column] of changed) grid[row][column] = value;
    view.onPaint(grid);
  }

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    moveTo(view.cellAt(event));
    if (!view.onPaint) return;
    canvas.setPointerCapture(event.pointerId);
    brush = cycled(view, event.shiftKey ? -1 : 1);
    paint([view.cursor], brush);
  };
  canvas.onpointermove = (event) => {
    const from = view.cursor;
    moveTo(view.cellAt(event));
    if (brush !== null) paint(cellsBetween(from, view.cursor), brush);
  };
  canvas.onlostpointercapture = () => (brush = null);
  canvas.onfocus = () => (view.cursor ? view.repaint() : moveTo([0, 0]));
  canvas.onblur = canvas.onpointerleave = () => view.repaint();
  canvas.onkeydown = (event) => {
    if (isForTheHost(event)) return;
    const step = ARROW_STEPS[event.key];
    const value = view.onPaint ? typedValue(view, event) : undefined;
    if (step) moveTo(stepped(view, step));
    else if (value !== undefined) paint([view.cursor], value);
    else return;
    const [row, column] = view.cursor;
    view.announcer.textContent = _("Row {row}, column {column}: {value}", { row, column, value: valueAt(view.cursor) });
    event.preventDefault();
    event.stopPropagation();
  };
}

/** A quick drag skips cells; these are the ones on its line. */
function cellsBetween(from, to) {
  const steps = Math.max(1, ...to.map((at, axis) => Math.abs(at - from[axis])));
  const cellAfter = (step) => from.map((at, axis) => Math.round(at + ((to[axis] - at) * step) / steps));
  return Array.from({ length: steps }, (_, step) => cellAfter(step + 1));
}
