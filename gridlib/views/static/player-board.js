// The grids of a run: the board, and each other table under its own name.
import { element } from "./dom.js";
import { GridView } from "./grid.js";
import { _ } from "./language.js";
import { sampleOf } from "./marks.js";
import { cellOf } from "./player-timeline.js";

const MOST_SPOKEN = 64; // cells
const LONGEST_ARROW = 2; // cells: a knight's move
const NEVER = 1e6; // A number this large stands for "not reached", and would leave no colours for the others.

/** What decides a cell's colour. A word, such as None, has none of its own. */
const shade = (value) => (Math.abs(value) >= NEVER || (typeof value === "string" && [...value].length !== 1) ? 0 : value);

export class Board extends GridView {
  /** Draw one panel of the run. `rows` replace its values, for an input that has not been run yet. */
  show(timeline, panel, { look, marked, rows = timeline.rows(panel) }) {
    this.canvas.hidden = !rows.length;
    if (!rows.length) return;
    const shape = [rows.length, rows[0].length];
    const isAligned = String(timeline.part("panels").get(0)?.slice(1)) === String(shape);
    const inside = (cell) => isAligned && cell?.every((at, axis) => at >= 0 && at < shape[axis]);
    const { current, look: neighbour, wrapped } = Object.fromEntries(timeline.part("focus"));
    const [layer, frontiers] = timeline.run.panels[panel];
    const entries = frontiers.flatMap((number) => timeline.list(`frontier ${number}`));
    const waiting = entries.filter(([, cell, state]) => inside(cell) && (layer === null || layer === state));
    const visited = [...timeline.part(`marks ${panel}`).keys()].map(cellOf);
    const isNear = !panel && neighbour?.every((at, axis) => Math.abs(at - current[axis]) <= LONGEST_ARROW);
    const counts = { rows: shape[0], columns: shape[1], visited: visited.length, waiting: waiting.length };
    const values = rows.map((row) => row.join(" ")).join(" / ");
    this.draw({
      look,
      labels: rows.map((row) => row.map((value) => (value >= NEVER ? Number(value).toExponential(0) : value))),
      grid: rows.map((row) => row.map((value) => (panel ? 0 : shade(value)))),
      visited,
      frontier: waiting.map(([, cell]) => cell),
      current: [current].filter((cell) => inside(cell) && layer === null && String(cell) !== String(marked)),
      marked: [marked, wrapped].filter(inside),
      arrows: isNear ? [[current, neighbour]] : [],
      alt:
        shape[0] * shape[1] <= MOST_SPOKEN
          ? _("{rows} by {columns} cells, with {visited} visited and {waiting} waiting: {values}", { ...counts, values })
          : _("{rows} by {columns} cells, with {visited} visited and {waiting} waiting", counts),
    });
  }
}

/** The size of the largest grid that a panel ever shows. */
export function largest(timeline, panel) {
  const shapes = timeline.ever("panels").filter(([key]) => key === panel);
  return [1, 2].map((axis) => Math.max(0, ...shapes.map(([, shown]) => shown[axis])));
}

/** The program's other tables, side by side. Each keeps its room while it does not exist. */
export function tablesPanel(timeline) {
  const panels = [...new Set(timeline.ever("panels").map(([panel]) => panel))].filter(Boolean).sort((a, b) => a - b);
  const tables = panels.map((panel) => {
    const [rows, columns] = largest(timeline, panel);
    const cell = Math.max(Math.min(26, 300 / Math.max(rows, columns)), 3);
    const board = new Board({ height: 20 + rows * cell });
    const title = element("div", { className: "gridlib-title" });
    const box = element("div", {}, title, board.element);
    Object.assign(box.style, { width: `${Math.max(130, 20 + columns * cell)}px`, height: `${40 + rows * cell}px` });
    return { panel, board, title, box };
  });
  function update() {
    for (const { panel, board, title } of tables) {
      title.textContent = title.title = timeline.part("panels").get(panel)?.[0] ?? "";
      board.show(timeline, panel, { look: "ink" });
    }
  }
  const box = element("div", { className: "gridlib-tables", hidden: !tables.length }, ...tables.map(({ box }) => box));
  return { element: box, update, destroy: () => tables.forEach(({ board }) => board.destroy()) };
}

function waitingWords(kinds) {
  const words = {
    queue: _("in the queue"),
    stack: _("on the stack"),
    heap: _("in the heap"),
    calls: _("in an open call"),
  };
  return (new Set(kinds).size === 1 && words[kinds[0]]) || _("waiting");
}

/** A key to the marks that this run uses. It names the table that the visited marks come from. */
export function keyPanel(timeline) {
  const focus = new Set(timeline.ever("focus").map(([name]) => name));
  const { frontiers } = timeline.run;
  const words = {
    current: focus.has("current") && _("current"),
    frontier: frontiers.length && waitingWords(frontiers),
    visited: timeline.ever("marks 0").length && _("visited"),
  };
  const used = Object.keys(words).filter((mark) => words[mark]);
  const texts = Object.fromEntries(used.map((mark) => [mark, new Text(words[mark])]));
  const entries = used.map((mark) => element("span", {}, sampleOf(mark), texts[mark]));
  const key = element("div", { className: "gridlib-legend" }, ...entries);
  if (focus.has("look")) key.append(element("span", {}, _("→ looking at")));
  function update() {
    const name = timeline.part("names").get("marks");
    const isPlain = [undefined, "visited", timeline.part("panels").get(0)?.[0]].includes(name);
    if (texts.visited) texts.visited.textContent = isPlain ? words.visited : _("visited ({name})", { name });
  }
  return { element: key, update };
}
