// A small chart of one value for each frame of a flipbook, with a line at the frame on show.
import { element } from "./dom.js";
import { PALETTE } from "./palette.js";

const AREA = { left: 44, right: 308, top: 10, bottom: 150 };
const DASHES = ["", "7 4", "2 3", "9 3 2 3"];

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export class Plot {
  constructor(series, steps) {
    const all = Object.values(series).flat();
    const [low, high] = [Math.min(0, ...all), Math.max(0, ...all)];
    this.along = (index) => AREA.left + ((AREA.right - AREA.left) * index) / (steps.length - 1 || 1);
    this.up = (value) => AREA.bottom - ((AREA.bottom - AREA.top) * (value - low)) / (high - low || 1);
    this.now = svg("path", { class: "gridlib-now", d: `M0 ${AREA.top - 6}V${AREA.bottom}` });
    this.lines = Object.entries(series).map(([name, values], index) => this.#line(name, values, index));
    const text = (words, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, words);
    const chart = svg(
      "svg",
      { viewBox: "0 0 320 172", "aria-hidden": "true" },
      svg("path", { d: `M${AREA.left} ${AREA.top}V${AREA.bottom}H${AREA.right}` }),
      ...[low, high].map((value) => text(rounded(value), AREA.left - 7, this.up(value) + 4, "end")),
      text(steps[0], AREA.left, AREA.bottom + 18, "start"),
      text(steps.at(-1), AREA.right, AREA.bottom + 18, "end"),
      this.now,
      ...this.lines.flatMap(({ path, dot }) => [path, dot]),
    );
    const keys = element("div", { className: "gridlib-legend" }, ...this.lines.map(({ key }) => key));
    this.element = element("div", { className: "gridlib-plot" }, keys, chart);
  }

  #line(name, values, index) {
    const colour = `color-mix(in srgb, ${PALETTE.series[index % 4]} 80%, var(--gridlib-text))`;
    const pen = { style: `stroke: ${colour}`, "stroke-dasharray": DASHES[index % 4], class: "gridlib-series" };
    const points = values.map((value, at) => `${this.along(at)},${this.up(value)}`).join(" ");
    const reading = element("output");
    const sample = svg("svg", { width: 24, height: 8 }, svg("path", { ...pen, d: "M0 4H24" }));
    const [path, dot] = [svg("polyline", { ...pen, points }), svg("circle", { r: 5, style: `fill: ${colour}` })];
    return { name, values, path, dot, reading, key: element("span", {}, sample, reading) };
  }

  show(index) {
    this.now.setAttribute("transform", `translate(${this.along(index)})`);
    for (const { name, values, dot, reading } of this.lines) {
      const at = Math.min(index, values.length - 1);
      dot.setAttribute("transform", `translate(${this.along(at)} ${this.up(values[at])})`);
      reading.textContent = `${name}: ${rounded(values[at])}`;
    }
  }
}

const rounded = (value) => Number(value).toLocaleString("en", { maximumFractionDigits: 3 });
