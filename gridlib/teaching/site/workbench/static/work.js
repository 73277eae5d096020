// The learner's work, in the browser's own storage. Each text is one entry, so two tabs can share the rest.
import { element } from "../../../../views/static/dom.js";
import { _ } from "../../../../views/static/language.js";

const PREFIX = "gridlib-work/";
/** What the browser would not store. It still goes into a download. */
const unsaved = new Map();

/** An entry has `title` and `text`, and perhaps `starter`, `language` and `state`. */
export function read(name) {
  try {
    const entry = unsaved.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name));
    return typeof entry?.text === "string" ? entry : undefined;
  } catch {
    return undefined;
  }
}

/** Whether it could be stored. */
export function write(name, entry) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(entry));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, entry);
  }
  return !unsaved.has(name);
}

/** Each entry whose name starts so, as a pair of its name and itself. */
export function entries(start = "") {
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {} // The browser allows no storage.
  const names = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  const pairs = [...names].filter((name) => name.startsWith(start)).map((name) => [name, read(name)]);
  return pairs.filter(([, entry]) => entry).sort(([, a], [, b]) => String(a.title).localeCompare(b.title, undefined, { numeric: true }));
}

/** Call `listener` whenever another tab changes this entry, until `signal` aborts. */
export function follow(name, listener, signal) {
  addEventListener("storage", ({ key }) => key === PREFIX + name && listener(), { signal });
}

export const stateWords = (state) => ({ passed: _("passed"), tried: _("tried") })[state] ?? "";

/** A button that saves all the work as one Python file, with a heading for each piece. */
export function downloadButton() {
  function download() {
    const pieces = entries().map(([, { title, state, text }]) => {
      const heading = state ? _("{title} ({state})", { title, state: stateWords(state) }) : title;
      return `# %% ${heading}\n${text.trimEnd()}\n`;
    });
    const text = pieces.join("\n\n") || `# ${_("You have written nothing yet.")}\n`;
    const href = URL.createObjectURL(new Blob([text], { type: "text/x-python;charset=utf-8" }));
    element("a", { href, download: "gridlib-work.py" }).click();
  }
  return element("button", { type: "button", className: "download", onclick: download }, _("Download my work"));
}

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
