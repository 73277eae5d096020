// The parts of the player that are text: the code, the queues, the variables, the output and the words.
import { element } from "./dom.js";
import { _ } from "./language.js";

const MOST_CHIPS = 24;
const LONG_VALUE = 24; // characters

/** The listing. A click on a line calls `onLine` with its index. */
export function codePanel(timeline, onLine) {
  const { listing, suspect } = timeline.run;
  const lines = listing.map(([number, pieces], index) => {
    const onclick = () => getSelection().isCollapsed && onLine(index);
    const [[tag, first] = ["", ""], ...others] = pieces;
    const start = first.trimStart();
    return element(
      "div",
      { onclick },
      element("span", { className: "gridlib-number" }, String(number || "")),
      element("span", { className: "gridlib-indent" }, first.slice(0, first.length - start.length)),
      ...[[tag, start], ...others].map(([tag, text]) => (["b", "i"].includes(tag) ? element(tag, {}, text) : text)),
    );
  });
  lines[suspect]?.classList.add("gridlib-suspect");
  lines[suspect]?.append(element("em", {}, _("← look here")));
  const box = element("div", { className: "gridlib-code", role: "group", tabIndex: 0, ariaLabel: _("The code") });
  box.title = _("Click a line to go to the next time that it runs");
  box.append(element("div", {}, ...lines));
  let running;
  function update() {
    running?.removeAttribute("aria-current");
    running = lines[timeline.step.line];
    running?.setAttribute("aria-current", "step");
    const inView = running ?? (timeline.position ? undefined : lines[suspect]);
    if (!inView) return;
    const [top, slack] = [inView.offsetTop - box.scrollTop, 2 * inView.offsetHeight];
    if (top < slack / 2 || top > box.clientHeight - slack) box.scrollTop += top - box.clientHeight / 2;
  }
  return { element: box, update };
}

function heading(kind, values) {
  if (kind === "calls") return _("Open calls of {name}: {count}, newest first", values);
  if (!values.count) return _("{name}: empty", values);
  if (kind === "queue") return _("{name}: {count} waiting, front first", values);
  if (kind === "stack") return _("{name}: {count} waiting, top first", values);
  if (kind === "heap") return _("{name}: {count} waiting, smallest first", values);
  return _("{name}: {count} waiting, in no order", values);
}

/** Each queue under its own name. The next entry out comes first, for a stack or a heap too. */
export function frontiersPanel(timeline) {
  const { frontiers, listing } = timeline.run;
  // Code with no while loop is rarely a search, so nobody misses a queue there.
  const maySearch = listing.some(([, pieces]) => pieces.some(([tag, text]) => tag === "b" && text === "while"));
  const boxes = frontiers.map(() => element("div", { className: "gridlib-frontier" }));
  const remark = element("div", { className: "gridlib-remark" }, _("No queue or stack of cells was found in this run."));
  function update() {
    boxes.forEach((box, number) => {
      const name = timeline.part("names").get(number);
      const entries = timeline.list(`frontier ${number}`);
      const kind = timeline.part("unordered").has(number) ? "bag" : frontiers[number];
      const chips = entries.slice(0, MOST_CHIPS).map(([text]) => element("code", {}, text));
      const words = name ? heading(kind, { name, count: entries.length }) : "\u00a0";
      box.replaceChildren(element("span", {}, words), element("div", {}, ...chips));
    });
  }
  return { element: element("div", {}, ...(boxes.length || !maySearch ? boxes : [remark])), update };
}

/** A long value in pieces that are shown whole or not at all: the items of a list, or the rows of a table. */
function itemsOf(text) {
  const items = text.split(/[)\]], /.test(text) ? /(?<=[)\]], )/ : /(?<=, )/);
  if (items.length > 1 && text.endsWith("…")) items[items.length - 1] = "…";
  return items.map((item) => element("b", { className: "gridlib-item" }, item));
}

/** What changes comes first. Constants and long values go last, where they push nothing out of sight. */
export function variablesPanel(timeline) {
  const box = element("div", { className: "gridlib-variables", role: "group", tabIndex: 0, ariaLabel: _("Variables") });
  const order = new Map([...new Map(timeline.ever("variables")).keys()].map((name, at) => [name, at]));
  const constants = new Set(timeline.run.constants);
  const rank = ([name, text]) => (2 * constants.has(name) + (text.length > LONG_VALUE)) * order.size + order.get(name);
  function update() {
    const changed = new Set(timeline.step.edits.map(([part, name]) => part === "variables" && name));
    const variables = [...timeline.part("variables")].sort((one, other) => rank(one) - rank(other));
    const style = (name) => (changed.has(name) ? "gridlib-changed" : constants.has(name) ? "gridlib-constant" : "");
    const value = (text) => (text.length > LONG_VALUE ? itemsOf(text) : [element("b", {}, text)]);
    const entry = ([name, text]) => element("code", { className: style(name), title: text }, `${name} = `, ...value(text));
    box.replaceChildren(...variables.map(entry));
  }
  return { element: box, update };
}

export function printedPanel(timeline) {
  const box = element("pre", { className: "gridlib-printed", role: "group", tabIndex: 0, ariaLabel: _("Printed output") });
  box.dataset.empty = _("Nothing printed yet");
  box.hidden = !timeline.ever("printed").length;
  function update() {
    box.textContent = timeline.list("printed").join("");
    box.scrollTop = box.scrollHeight;
  }
  return { element: box, update };
}

/** What the step did, or else its line of code. */
export function stepWords(timeline) {
  const { line, words } = timeline.step;
  if (timeline.position === timeline.last || line < 0) return words;
  const [number, pieces] = timeline.run.listing[line];
  return _("Line {number}: {words}", { number, words: words || pieces.map(([, text]) => text).join("").trim() });
}
