// The place below some code: Run and Stop, what Python is doing, and the results.
import { element } from "../../../../views/static/dom.js";
import { _ } from "../../../../views/static/language.js";
import { Outputs } from "./outputs.js";
import { ask } from "./python.js";

let benches = 0;
/** The run that has its verdict and only looks for the line. It gives way to any new run. */
let searching;

export class Bench {
  /** Hears whether the code of the last run passed. */
  onVerdict = () => {};
  outputs = new Outputs();
  #cell = String(benches++);
  #requests = new Set();
  #waiting = new Map();

  /** `host` holds the widgets that talk to Python. Until the first run, they are the ones that `work` makes. */
  constructor(host, work) {
    this.work = work;
    this.stopButton = element("button", { type: "button", hidden: true, onclick: () => this.stop(_("Stopped.")) }, _("Stop"));
    this.bar = element("progress", { hidden: true, ariaLabel: _("Loading Python ...") });
    this.status = element("span", { className: "status", role: "status" });
    this.controls = element("div", { className: "controls" }, this.stopButton, this.bar, this.status);
    this.error = element("pre", { className: "error", role: "alert" });
    this.element = element("div", { className: "bench" }, this.controls, this.outputs.element, this.error);
    host.addEventListener("gridlib-message", ({ target, detail: { model, message } }) => {
      const exported = [...host.querySelectorAll(".live")].indexOf(target.closest(".live"));
      this.#tell(exported < 0 ? this.outputs.models.indexOf(model) : exported, model, message);
    });
  }

  run(work) {
    this.clear();
    searching?.abort();
    this.work = work;
    return this.#ask({}, (message, request) => {
      if (message.type !== "verdict") return;
      searching = request;
      this.onVerdict(message.passed === true);
    });
  }

  clear() {
    this.stop();
    this.outputs.clear();
    this.error.textContent = "";
  }

  stop(words = "") {
    for (const request of this.#requests) request.abort();
    this.#requests.clear();
    this.#say(words);
  }

  /** One message of a widget is on its way at a time. Of the strokes made meanwhile, only the last counts. */
  async #tell(widget, model, message) {
    const isBusy = this.#waiting.has(model);
    this.#waiting.set(model, message);
    if (isBusy) return;
    for (let next; (next = this.#waiting.get(model)); ) {
      this.#waiting.set(model, null);
      this.error.textContent = "";
      const isAnswered = await this.#ask({ widget, message: next }, () => {}, model);
      if (!isAnswered) model.receive({ content: { error: _("Python gave no answer.") } });
    }
    this.#waiting.delete(model);
  }

  /** Whether the request came to its end with no error. */
  async #ask(fields, listener, model) {
    const request = new AbortController();
    let hasFailed = false;
    const hear = (message) => {
      if (message.type === "status") this.#say(message.text, message.share);
      else if (message.type === "error") [hasFailed, this.error.textContent] = [true, String(message.text)];
      else if (message.type === "widget") (message.index === fields.widget ? model : this.outputs.models[message.index])?.receive(message);
      else if (!(model && message.type === "again")) this.outputs.show(message);
      listener(message, request);
    };
    if (!model) request.signal.onabort = () => this.outputs.interrupt();
    this.#requests.add(request);
    await ask({ cell: this.#cell, work: this.work, ...fields }, hear, request.signal);
    request.signal.onabort = null;
    if (this.#requests.delete(request)) this.#say(this.#requests.size ? this.status.textContent : "");
    return !hasFailed && !request.signal.aborted;
  }

  #say(words, share) {
    this.element.ariaBusy = String(this.#requests.size > 0);
    this.stopButton.hidden = !this.#requests.size;
    if (this.status.textContent !== words) this.status.textContent = words;
    this.bar.hidden = share === undefined;
    this.bar.value = share ?? 0;
  }
}
