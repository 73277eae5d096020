// What is drawn over cells. Each mark has a shape of its own, so that colour is never the only sign.
// All lengths are in cells, with (0, 0) at the grid's top left corner.
import { element } from "./dom.js";
import { PALETTE } from "./palette.js";

export const MARKS = ["visited", "frontier", "marked", "current"];

function strokeWithHalo(pen, path, colour, halo, width, { dashes = [], haloWidth = width * 1.8 } = {}) {
  Object.assign(pen, { strokeStyle: halo, lineWidth: haloWidth });
  pen.stroke(path);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.setLineDash(dashes);
  pen.stroke(path);
  pen.setLineDash([]);
}

export function drawMark(pen, name, cells = []) {
  const { text, page, [name]: colour } = PALETTE.colours;
  const path = new Path2D();
  for (const [row, column] of cells) {
    if (name === "visited") {
      path.moveTo(column, row);
      path.lineTo(column + 0.3, row);
      path.lineTo(column, row + 0.3);
    } else if (name === "frontier") {
      path.moveTo(column + 0.905, row + 0.5);
      path.arc(column + 0.5, row + 0.5, 0.405, 0, 2 * Math.PI);
    } else path.rect(column + 0.07, row + 0.07, 0.86, 0.86);
  }
  if (name === "visited") {
    Object.assign(pen, { fillStyle: text, strokeStyle: page, lineWidth: 0.02 });
    pen.fill(path);
    pen.stroke(path);
  } else if (name === "frontier") {
    // On an amber cell, the dark edges are all that shows of the ring.
    strokeWithHalo(pen, path, colour, text, 0.08, { haloWidth: 0.185 });
  } else {
    const dashes = name === "marked" ? [0.15, 0.065] : [];
    strokeWithHalo(pen, path, colour, page, name === "current" ? 0.11 : 0.08, { dashes });
  }
}

/** Arrows bend, so that a long one does not hide the short ones along its way. One to itself is a ring. */
export function drawArrows(pen, arrows) {
  const [shafts, heads] = [new Path2D(), new Path2D()];
  const towards = (from, to, length, turn = 0) => {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]) + turn;
    return [from[0] + length * Math.cos(angle), from[1] + length * Math.sin(angle)];
  };
  for (const pair of arrows) {
    const [start, end] = pair.map(([row, column]) => [column + 0.5, row + 0.5]);
    const length = Math.hypot(end[0] - start[0], end[1] - start[1]);
    if (length === 0) {
      shafts.moveTo(start[0] + 0.3, start[1]);
      shafts.arc(...start, 0.3, 0, 2 * Math.PI);
      continue;
    }
    const bend = towards(start, end, length * 0.54, 0.38);
    const tip = towards(end, bend, 0.27);
    shafts.moveTo(...towards(start, bend, 0.15));
    shafts.quadraticCurveTo(...bend, ...towards(end, bend, 0.4));
    heads.moveTo(...tip);
    for (const turn of [-0.45, 0.45]) heads.lineTo(...towards(tip, bend, 0.22, turn));
    heads.closePath();
  }
  const { text, page } = PALETTE.colours;
  strokeWithHalo(pen, shafts, text, page, 0.05);
  strokeWithHalo(pen, heads, text, page, 0.03);
  pen.fillStyle = text;
  pen.fill(heads);
}

/** A mark as it looks on a cell, for a key. */
export function sampleOf(name) {
  const sample = element("canvas", { width: 48, height: 48, ariaHidden: "true" });
  const pen = sample.getContext("2d");
  pen.scale(48, 48);
  pen.fillStyle = PALETTE.looks.ink.colours[0];
  pen.fillRect(0, 0, 1, 1);
  pen.fillStyle = `${PALETTE.colours.visited}73`;
  if (name === "visited") pen.fillRect(0, 0, 1, 1);
  drawMark(pen, name, [[0, 0]]);
  return sample;
}
