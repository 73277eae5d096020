// Below a report: the line to look at, the change for those who ask, and the button that replays the code.
import { element, keepKeys } from "./dom.js";
import { watchKernel } from "./kernel.js";
import { _ } from "./language.js";

/** A line of the change, with a mark round the words in which it differs from its other version. */
function marked(code, other) {
  const [ours, theirs] = [code, other].map((text) => text.match(/[\p{L}\p{N}_]+|[<>=!]+|./gu) ?? []);
  const shorter = Math.min(ours.length, theirs.length);
  let [start, end] = [0, 0];
  while (start < shorter && ours[start] === theirs[start]) start++;
  while (start + end < shorter && ours.at(-1 - end) === theirs.at(-1 - end)) end++;
  const part = (from, to) => ours.slice(from, to).join("");
  return [part(0, start), element("mark", {}, part(start, ours.length - end)), part(ours.length - end)];
}

/** Each `Row` of report_words.py is a block of its own, so that a long one wraps clear of the line numbers. */
function listing(rows) {
  const isOneLineChanged = rows.map(([, , kind]) => kind).join() === "removed,added";
  const blocks = rows.map(([margin, code, kind], index) => {
    const parts = isOneLineChanged ? marked(code, rows[1 - index][1]) : [code];
    return element("div", { className: kind && `gridlib-${kind}` }, margin, ...parts);
  });
  return element("div", { className: "gridlib-repair-lines" }, ...blocks);
}

export function render({ model, el }) {
  const hint = element("div", { className: "gridlib-repair", role: "status" });
  const button = element("button", { onclick: askForReplay });
  const error = element("div", { className: "gridlib-error", role: "alert" });
  const kernel = watchKernel(model, () => (button.disabled = true));

  function askForReplay() {
    if (kernel.isGone) return;
    [button.disabled, error.textContent] = [true, ""];
    kernel.setWaiting(true);
    model.send({});
  }

  function show() {
    const { headline = "", lines, change } = model.get("hint");
    hint.replaceChildren(element(change ? "strong" : "span", {}, headline));
    hint.hidden = !headline;
    if (change) {
      const summary = element("summary", {}, _("Show the change"));
      // The replay draws this widget afresh, so the model remembers that the change was asked for.
      const details = element("details", { open: model.get("is_change_shown") }, summary, listing(change));
      details.ontoggle = () => model.set("is_change_shown", details.open);
      hint.append(listing(lines), details);
    }
    button.textContent = model.get("label");
    button.hidden = !model.get("label");
    if (button.hidden) kernel.setWaiting(false);
  }

  const root = element("div", { className: "gridlib gridlib-button" }, kernel.notice, hint, button, error);
  keepKeys(root);
  el.append(root);
  model.on("change:hint", show);
  model.on("change:label", show);
  model.on("msg:custom", (message) => {
    [button.disabled, error.textContent] = [false, message.error];
    kernel.setWaiting(false);
  });
  show();
  return kernel.destroy;
}
