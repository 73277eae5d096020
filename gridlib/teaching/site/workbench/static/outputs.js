// What a run displays: text, reports and widgets. The widgets' scripts are the page's own.
import { element } from "../../../../views/static/dom.js";
import { render as nextSteps } from "../../../../views/static/next-steps.js";
import { pageModel } from "../../../../views/static/page-model.js";
import { render as painter } from "../../../../views/static/painter.js";
import { Panels } from "../../../../views/static/panels.js";
import { render as player } from "../../../../views/static/player.js";
import { plainCopy } from "./markup.js";

function scenes({ model, el }) {
  const panels = new Panels();
  const title = element("div", { className: "gridlib-title" }, String(model.get("title")));
  el.append(element("div", { className: "gridlib gridlib-lesson" }, title, panels.element));
  panels.draw(model.get("scenes"));
  return () => panels.destroy();
}

const WIDGETS = new Map(Object.entries({ NextSteps: nextSteps, Painter: painter, Player: player, Scenes: scenes }));

export class Outputs {
  element = element("div", { className: "results" });
  /** The model of each widget, by its index. */
  models = [];
  #places = new Map();
  #isStale = false;

  clear() {
    for (const place of this.#places.values()) place.destroy();
    this.#places.clear();
    [this.models, this.#isStale] = [[], false];
    this.element.replaceChildren();
  }

  /** Take a message from Python. */
  show(message) {
    // When a run starts again, a report that is on screen stays until the new run has one.
    if (message.type === "again") this.#isStale = true;
    else if (this.#isStale && (message.html || message.widgets || !this.models.length)) this.clear();
    if (this.#isStale) return;
    if (message.type === "printed") this.#print(String(message.text));
    else if (message.type === "output") this.#display(message);
  }

  /** The run was stopped, so take away what says that it goes on. */
  interrupt() {
    for (const { box, isStatus } of this.#places.values()) if (isStatus) box.replaceChildren();
    for (const model of this.models) if (model?.get("hint") && !model.get("hint").change) model.receive({ changes: { hint: {} } });
  }

  #print(text) {
    if (!this.element.lastElementChild?.matches("pre")) this.element.append(element("pre"));
    this.element.lastElementChild.append(text);
  }

  #display({ place, text, html, widgets = [] }) {
    const old = this.#places.get(place);
    old?.destroy();
    const box = old?.box ?? this.element.appendChild(element("div"));
    box.replaceChildren(...(html ? plainCopy(html) : text ? [element("pre", {}, String(text))] : []));
    const destroyers = widgets.map(({ index, kind, state }) => {
      const el = box.appendChild(element("div"));
      // The page alone knows whether the change was asked for.
      const is_change_shown = this.models[Number(index)]?.get("is_change_shown");
      const model = (this.models[Number(index)] = pageModel({ ...state, is_change_shown }, el));
      return WIDGETS.get(kind)({ model, el });
    });
    this.#places.set(place, { box, isStatus: old?.isStatus ?? text === "", destroy: () => destroyers.forEach((destroy) => destroy()) });
  }
}
