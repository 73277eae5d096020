// An editor whose text is saved as it is typed. Nothing but the learner replaces that text.
import { element } from "../../../../views/static/dom.js";
import { _ } from "../../../../views/static/language.js";
import { follow, read, stateWords, write } from "./work.js";

const [{ makeEditor } = {}] = (await globalThis.gridlibEditor) ?? [];
const LANGUAGE = document.documentElement.lang;

export class Draft {
  #listening = new AbortController();

  /** `name` is its place in the storage, and `starter` the text before any edit. */
  constructor({ name, title, starter, isPython = true, onRun }) {
    Object.assign(this, { name, title, starter });
    const onChange = (text) => text !== read(name)?.text && this.#save({});
    this.editor = makeEditor({ text: read(name)?.text ?? starter, label: title, isPython, onChange, onRun });
    this.notice = element("p", { className: "notice", role: "status" });
    this.badge = element("span", { className: "badge" });
    this.reset = button(_("Start again"), () => this.#startAgain());
    // A tablet's keyboard has no Tab key.
    const indents = [button("⇤", () => this.editor.indent(false), _("Indent less")), button("⇥", () => this.editor.indent(true), _("Indent more"))];
    this.tools = element("span", { className: "tools" }, this.badge, element("span", { className: "indents", hidden: !isPython }, ...indents), this.reset);
    this.element = element("div", { className: "draft" }, this.notice, this.editor.element);
    follow(name, () => this.#takeStored(), this.#listening.signal);
    // A page that comes back from the browser's history has heard of no change meanwhile.
    addEventListener("pageshow", () => this.#takeStored(), { signal: this.#listening.signal });
    this.#show();
  }

  get text() {
    return this.editor.text;
  }

  /** A pass stays, whatever is tried after it. To run the code as it was given is no attempt. */
  note(passed, text) {
    if (text !== this.starter) this.#save({ state: passed || read(this.name)?.state === "passed" ? "passed" : "tried" });
  }

  destroy() {
    this.#listening.abort();
    this.editor.destroy();
  }

  #save(changes) {
    const entry = { starter: this.starter, language: LANGUAGE, ...read(this.name), title: this.title, text: this.text };
    this.isUnsaved = !write(this.name, { ...entry, ...changes });
    this.#show();
  }

  #takeStored() {
    const text = read(this.name)?.text;
    if (text !== undefined && text !== this.text) this.editor.text = text;
    this.#show();
  }

  #startAgain() {
    if (!confirm(_("Replace your text with the one that was given? Undo in the editor brings yours back."))) return;
    this.editor.text = this.starter;
    this.#save({ starter: this.starter, language: LANGUAGE });
  }

  #show() {
    const { starter = this.starter, language, state } = read(this.name) ?? {};
    const isOutdated = language === LANGUAGE && starter !== this.starter && this.text !== this.starter;
    const words = this.isUnsaved
      ? _("This browser does not store your work. Download it before you leave the page.")
      : isOutdated
        ? _("The given code has changed since you wrote this. Your code is kept. Start again to see the new version.")
        : "";
    if (this.notice.textContent !== words) this.notice.textContent = words;
    this.badge.textContent = stateWords(state);
    this.badge.dataset.state = state ?? "";
    this.element.classList.toggle("changed", this.text !== this.starter);
    this.reset.hidden = this.text === this.starter || !this.starter;
  }
}

export function button(words, onclick, ariaLabel = null) {
  return element("button", { type: "button", onclick, ariaLabel }, words);
}

export function runButton(onclick) {
  return Object.assign(button(_("Run"), onclick), { className: "run", title: _("Shift+Enter runs the code. To leave the editor by keyboard, press Escape and then Tab.") });
}
