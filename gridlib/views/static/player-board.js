// The grid of a run: its marks, the neighbour being looked at, and a second table's values in the corners.
import { element } from "./dom.js";
import { GridView } from "./grid.js";
import { legend } from "./marks.js";
import { PALETTE } from "./palette.js";
import { wrappedCell } from "./player-timeline.js";

const ROOM_FOR_NOTES = 22; // pixels
const MOST_SPOKEN = 64; // cells

export class Board extends GridView {
  show(timeline, { look, marked }) {
    const { board } = timeline.run;
    const { cells, visited, focus, frontier, notes } = timeline.state;
    const [rows, columns] = [board.length, board[0].length];
    const inside = (cell) => cell?.length && cell[0] >= 0 && cell[0] < rows && cell[1] >= 0 && cell[1] < columns;
    const labels = board.map((row, at) => row.map((value, column) => cells.get(at * columns + column) ?? value));
    const [current, neighbour] = [focus.get("current"), focus.get("look")];
    const isNear = neighbour?.every((at, axis) => Math.abs(at - current[axis]) <= 1);
    const isMarked = String(current) === String(marked);
    const values = rows * columns <= MOST_SPOKEN ? `: ${labels.map((row) => row.join(" ")).join(" / ")}` : "";
    this.notes = notes;
    this.draw({
      look,
      labels,
      grid: labels.map((row, at) => row.map((value, column) => (Number.isFinite(value) ? value : board[at][column]))),
      visited: [...visited.keys()].map((key) => [Math.floor(key / columns), key % columns]),
      frontier: [...frontier.values()].map((item) => item.slice(1)).filter(inside),
      current: [current].filter((cell) => inside(cell) && !isMarked),
      marked: [marked, wrappedCell(timeline)].filter(inside),
      arrows: isNear ? [[current, neighbour]] : [],
      alt: `The grid, ${rows} by ${columns} cells, with ${visited.size} visited and ${frontier.size} waiting${values}`,
    });
  }

  repaint() {
    super.repaint();
    if (!this.notes?.size || this.cell < ROOM_FOR_NOTES) return;
    const { cell, margin } = this;
    const pen = this.canvas.getContext("2d");
    const size = Math.max(10, cell * 0.3);
    pen.setTransform(this.sharpness, 0, 0, this.sharpness, 0, 0);
    Object.assign(pen, { font: `600 ${size}px system-ui, sans-serif`, textAlign: "right", textBaseline: "bottom" });
    pen.globalAlpha = 1;
    for (const [key, text] of this.notes) {
      const [bottom, right] = [Math.floor(key / this.shape[1]), key % this.shape[1]].map((at) => margin + (at + 1) * cell);
      const width = Math.min(cell - 4, pen.measureText(text).width);
      pen.fillStyle = PALETTE.colours.text;
      pen.fillRect(right - width - 4, bottom - size - 1, width + 4, size + 1);
      pen.fillStyle = PALETTE.colours.page;
      pen.fillText(text, right - 2, bottom, width);
    }
  }
}

/** A key to the marks that this run uses, in the program's own words where it has any. */
export function boardKey(timeline) {
  const names = timeline.ever("names");
  const focus = timeline.ever("focus");
  const words = {
    current: focus.has("current") && "current",
    frontier: names.has("frontier") && `in the ${names.get("frontier")[0]}`,
    visited: timeline.ever("visited").size && "visited",
  };
  const used = Object.keys(words).filter((mark) => words[mark]);
  const key = legend(used);
  used.forEach((mark, at) => (key.children[at].lastChild.textContent = words[mark]));
  if (focus.has("look")) key.append(element("span", {}, "→ looking at"));
  if (timeline.ever("notes").size) {
    key.append(element("span", {}, element("b", { className: "gridlib-note" }, "n"), names.get("notes")));
  }
  return key;
}
