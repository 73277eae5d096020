// The parts of the player that are text: the code, the queue, the variables, the output and the words.
import { element } from "./dom.js";
import { wrappedCell } from "./player-timeline.js";

const TOKEN = new RegExp(
  String.raw`(#.*|"[^"]*"|'[^']*'|\b(?:and|break|class|continue|def|elif|else|except|False|for|from|global|if|` +
    String.raw`import|in|is|lambda|None|nonlocal|not|or|pass|raise|return|True|try|while|with|yield)\b)`,
);
const MOST_CHIPS = 24;

function coloured(text) {
  return text.split(TOKEN).map((piece, at) => {
    if (at % 2 === 0) return piece;
    return element(/^\w/.test(piece) ? "b" : "i", {}, piece);
  });
}

/** The listing. A click on a line calls `onLine` with its index. */
export function codePanel(timeline, onLine) {
  const lines = timeline.run.listing.map(([number, text], index) => {
    const onclick = () => getSelection().isCollapsed && onLine(index);
    const code = text.trimStart();
    const indent = element("span", { className: "gridlib-indent" }, text.slice(0, text.length - code.length));
    return element("div", { onclick }, element("span", { className: "gridlib-number" }, String(number || "")), indent, ...coloured(code));
  });
  const box = element("div", { className: "gridlib-code", role: "group", tabIndex: 0, ariaLabel: "The code" });
  box.title = "Click a line to go to the next time that it runs";
  box.append(element("div", {}, ...lines));
  let running;
  function update() {
    running?.removeAttribute("aria-current");
    running = lines[timeline.step.line];
    if (!running) return;
    running.ariaCurrent = "step";
    const [top, slack] = [running.offsetTop - box.scrollTop, 2 * running.offsetHeight];
    if (top < slack / 2 || top > box.clientHeight - slack) box.scrollTop += top - box.clientHeight / 2;
  }
  return { element: box, update };
}

/** The next item out always comes first, for a stack as for a queue. */
export function frontierPanel(timeline) {
  const box = element("div", { className: "gridlib-frontier" });
  const first = timeline.ever("names").get("frontier");
  box.hidden = !first;
  function update() {
    if (!first) return;
    const [kind, name] = timeline.state.names.get("frontier") ?? first;
    const items = timeline.ranked("frontier");
    if (kind !== "queue") items.reverse();
    const order = items.length ? `${items.length}, ${kind === "queue" ? "front" : "top"} first` : "empty";
    const heading = `${kind}${name === kind || kind === "call stack" ? "" : ` ${name}`}: ${order}`;
    const chips = items.slice(0, MOST_CHIPS).map(([text]) => element("code", {}, text));
    box.replaceChildren(element("span", {}, heading), element("div", {}, ...chips));
  }
  return { element: box, update };
}

export function variablesPanel(timeline) {
  const box = element("div", { className: "gridlib-variables", role: "group", tabIndex: 0, ariaLabel: "Variables" });
  const order = new Map([...timeline.ever("variables").keys()].map((name, at) => [name, at]));
  function update() {
    const changed = new Set(timeline.step.edits.map(([part, name]) => part === "variables" && name));
    const variables = [...timeline.state.variables].sort(([one], [other]) => order.get(one) - order.get(other));
    // Long values go last, where they push nothing out of sight.
    variables.sort(([, one], [, other]) => (one.length > 24) - (other.length > 24));
    const entry = ([name, text]) =>
      element("code", { className: changed.has(name) ? "gridlib-changed" : "" }, `${name} = `, element("b", {}, text));
    box.replaceChildren(...variables.map(entry));
  }
  return { element: box, update };
}

export function printedPanel(timeline) {
  const box = element("pre", { className: "gridlib-printed", role: "group", tabIndex: 0, ariaLabel: "Printed output" });
  box.hidden = !timeline.ever("printed").size;
  function update() {
    box.textContent = timeline.ranked("printed").join("");
    box.scrollTop = box.scrollHeight;
  }
  return { element: box, update };
}

/** What the step did, in words. */
export function stepWords(timeline) {
  const { line, words, edits } = timeline.step;
  if (timeline.position === timeline.last) return words;
  const [number, text] = timeline.run.listing[line];
  const place = `Line ${number}: `;
  const { focus, names } = timeline.state;
  const [cell, wrapped] = [focus.get("look") ?? focus.get("current"), wrappedCell(timeline)];
  if (wrapped) return `${place}(${cell.join(", ")}) wraps round to cell (${wrapped.join(", ")}). ${words ?? ""}`;
  if (words) return place + words;
  if (/^\s*def /.test(text) && edits.some(([, key]) => key === "function")) {
    return `${place}${names.get("function")} is called.`;
  }
  const set = edits.filter(([part, , value]) => part === "variables" && value !== null);
  if (set.length && set.length <= 3) return `${place}${set.map(([, name, value]) => `${name} = ${value}`).join(", ")}`;
  if (!cell) return place + text.trim();
  const { board } = timeline.run;
  const isOutside = board[cell[0]]?.[cell[1]] === undefined;
  return `${place}Looking at (${cell.join(", ")})${isOutside ? ", which is outside the grid" : ""}.`;
}
