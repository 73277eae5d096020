// Stands in for Jupyter on a plain page. standalone.py supplies the widget's own script as "./widget.js".
import { pageModel } from "./page-model.js";
import widget from "./widget.js";

export function mountAll(kind) {
  for (const el of document.querySelectorAll(`[data-gridlib-kind="${kind}"]`)) {
    const model = pageModel(JSON.parse(el.textContent), el);
    el.replaceChildren();
    widget.render({ model, el }).then(() => delete el.dataset.gridlibKind);
    el.dataset.gridlibKind = "loading";
  }
}
