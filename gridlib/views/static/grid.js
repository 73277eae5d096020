// Draws a scene (see scene.py) on a canvas, with as much detail as its cells have room for.
import { channels, gridImage, textColour, tint } from "./colours.js";
import { asList, followCursor } from "./cursor.js";
import { element } from "./dom.js";
import { _ } from "./language.js";
import { MARKS, drawArrows, drawMark } from "./marks.js";
import { PALETTE } from "./palette.js";

// Lengths in CSS pixels.
const ROOM_FOR_SHAPES = 7;
const ROOM_FOR_NUMBERS = 15;
const NUMBERS_MARGIN = 20;
const LARGEST_CELL = 48;
const SMALL_TYPE = 14; // On a slide at 1920 by 1080, this is over 20 pixels.

export class GridView {
  /**
   * `onCursor(cell)` makes the grid pointable. `onPaint(grid)` makes it paintable, but where `locked(row, column)`.
   * `values` are the numbers or symbols to paint with: a list, or a range as `{ start, step, length }`.
   */
  constructor({ height = 320, values = [0, 1], onCursor, onPaint, locked } = {}) {
    Object.assign(this, { height, values: asList(values), onCursor, onPaint, locked, cursor: null });
    this.canvas = element("canvas", { role: "img" });
    this.announcer = element("span", { className: "gridlib-unseen", ariaLive: "polite" });
    this.element = element("div", { className: "gridlib-grid" }, this.canvas, this.announcer);
    if (onCursor || onPaint) {
      Object.assign(this.canvas, { tabIndex: 0, role: "application", className: onPaint ? "gridlib-paint" : "" });
      followCursor(this);
    }
    this.observer = new ResizeObserver(() => {
      if (this.element.clientWidth !== this.room) requestAnimationFrame(() => this.repaint());
    });
    this.observer.observe(this.element);
    // A slide that is being fitted must know the new size at once.
    this.element.addEventListener("resize", () => {
      if (!this.shape?.[1]) return;
      this.#resize();
      cancelAnimationFrame(this.frame);
      this.frame = requestAnimationFrame(() => this.repaint());
    });
    // The row and column numbers take their colour from JupyterLab's theme, or from the system's.
    this.labTheme = new MutationObserver(() => this.repaint());
    this.labTheme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
    this.systemTheme = Object.assign(matchMedia("(prefers-color-scheme: dark)"), { onchange: () => this.repaint() });
  }

  destroy() {
    this.observer.disconnect();
    this.labTheme.disconnect();
    this.systemTheme.onchange = null;
  }

  draw(scene) {
    const { grid } = (this.scene = scene);
    const [rows, columns] = (this.shape = [grid.length, grid[0]?.length ?? 0]);
    if (this.cursor?.some((at, axis) => at >= this.shape[axis])) this.cursor = [0, 0];
    this.canvas.ariaLabel = scene.alt ?? _("A grid of {rows} by {columns} cells", { rows, columns });
    this.repaint();
  }

  /** The most width that a grid can use. */
  widthFor(grid) {
    return NUMBERS_MARGIN + grid[0].length * Math.min(LARGEST_CELL, this.height / grid.length);
  }

  /** The cell under a pointer event, which may lie outside the grid. */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientY - top, clientX - left].map((at) => Math.floor((at / this.#magnification() - this.margin) / this.cell));
  }

  repaint() {
    if (!this.shape?.[1]) return;
    const [rows, columns] = this.shape;
    this.#resize();
    const pen = this.#pen();
    const image = this.#colours();
    const pixels = new OffscreenCanvas(columns, rows);
    pixels.getContext("2d").putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = this.cell * this.sharpness < 1;
    pen.drawImage(pixels, 0, 0);
    this.#rule(pen);
    if (this.cell >= ROOM_FOR_SHAPES) {
      for (const name of MARKS) drawMark(pen, name, this.scene[name]);
      drawArrows(pen, this.scene.arrows ?? []);
    } else this.#frame(pen, this.scene.current, PALETTE.colours.current);
    if (this.cursor && this.canvas.matches(":focus, :hover")) this.#frame(pen, [this.cursor], PALETTE.colours.text);
    if (this.margin) this.#write(pen, image);
  }

  /** How much larger the canvas is on the screen than in the layout, as on a slide. */
  #magnification() {
    return this.canvas.getBoundingClientRect().width / this.size[1] || 1;
  }

  /** Size the canvas to the room that there is. */
  #resize() {
    const [rows, columns] = this.shape;
    this.room = this.element.clientWidth;
    const room = this.room || 600;
    const cellWith = (margin) => Math.min(LARGEST_CELL, (room - margin) / columns, (this.height - margin) / rows);
    this.margin = cellWith(NUMBERS_MARGIN) >= ROOM_FOR_NUMBERS ? NUMBERS_MARGIN : 0;
    const exact = cellWith(this.margin);
    this.cell = exact >= 4 ? Math.floor(exact) : exact;
    this.element.dataset.numberedCell = this.margin && this.cell; // for a slide, which must not crowd the numbers
    const [height, width] = (this.size = this.shape.map((cells) => Math.ceil(this.margin + cells * this.cell)));
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
  }

  /** Clear the canvas, and give a pen whose unit is a cell. */
  #pen() {
    this.sharpness = devicePixelRatio * this.#magnification();
    [this.canvas.height, this.canvas.width] = this.size.map((length) => Math.round(length * this.sharpness));
    const pen = this.canvas.getContext("2d");
    const [scale, shift] = [this.cell * this.sharpness, this.margin * this.sharpness];
    pen.setTransform(scale, 0, 0, scale, shift, shift);
    return pen;
  }

  #colours() {
    const image = gridImage(this.scene.grid, this.scene.look ?? "ink");
    for (const name of this.cell < ROOM_FOR_SHAPES ? MARKS : ["visited"]) {
      const [colour, share] = [channels(PALETTE.colours[name]), name === "visited" ? 0.45 : 1];
      for (const [row, column] of this.scene[name] ?? []) tint(image, row * image.width + column, colour, share);
    }
    return image;
  }

  #rule(pen) {
    const [rows, columns] = this.shape;
    const pixel = 1 / this.cell;
    if (this.cell >= ROOM_FOR_SHAPES) {
      pen.fillStyle = `${PALETTE.colours.line}66`;
      for (let row = 1; row < rows; row++) pen.fillRect(0, row, columns, pixel);
      for (let column = 1; column < columns; column++) pen.fillRect(column, 0, pixel, rows);
    }
    Object.assign(pen, { strokeStyle: PALETTE.colours.line, lineWidth: pixel });
    pen.strokeRect(pixel / 2, pixel / 2, columns - pixel, rows - pixel);
  }

  /** A frame round cells that can be seen however small they are. */
  #frame(pen, cells, colour) {
    const size = Math.max(1, 9 / this.cell);
    for (const [row, column] of cells ?? []) {
      for (const [strokeStyle, pixels] of [[PALETTE.colours.page, 4], [colour, 2]]) {
        Object.assign(pen, { strokeStyle, lineWidth: pixels / this.cell });
        pen.strokeRect(column + (1 - size) / 2, row + (1 - size) / 2, size, size);
      }
    }
  }

  #write(pen, image) {
    const { cell, margin, scene } = this;
    const [rows, columns] = this.shape;
    const middle = (at) => margin + (at + 0.5) * cell;
    pen.setTransform(this.sharpness, 0, 0, this.sharpness, 0, 0);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle: getComputedStyle(this.canvas).color });
    pen.font = `${SMALL_TYPE}px system-ui, sans-serif`;
    for (let row = 0; row < rows; row++) pen.fillText(row, margin / 2 - 1, middle(row) + 1);
    const stride = Math.ceil((pen.measureText(columns - 1).width + 4) / cell); // so that the numbers do not touch
    for (let column = 0; column < columns; column += stride) pen.fillText(column, middle(column), margin / 2);
    if (scene.values === false) return;
    pen.font = `${Math.max(SMALL_TYPE, cell * 0.48)}px system-ui, sans-serif`;
    (scene.labels ?? scene.grid).forEach((cells, row) => {
      cells.forEach((value, column) => {
        if (scene.look === "regions" && value === 0) return;
        const text = String(typeof value === "number" ? Number(value.toFixed(2)) : value);
        pen.fillStyle = textColour(image, row * columns + column);
        pen.globalAlpha = text === "0" ? 0.8 : 1;
        pen.fillText(text, middle(column), middle(row) + 1, cell * 0.85);
      });
    });
  }
}
