// Scenes side by side, each between its title and its caption.
import { element } from "./dom.js";
import { GridView } from "./grid.js";

export class Panel {
  constructor(options) {
    this.view = new GridView(options);
    this.title = element("div", { className: "gridlib-title" });
    this.caption = element("div", { className: "gridlib-caption", ariaLive: "polite" });
    this.element = element("div", { className: "gridlib-panel" }, this.title, this.view.element, this.caption);
  }

  draw(scene) {
    this.title.textContent = scene.title;
    if (this.caption.textContent !== scene.caption) this.caption.textContent = scene.caption;
    this.view.draw(scene);
  }
}

export class Panels {
  constructor() {
    this.panels = [];
    this.element = element("div", { className: "gridlib-panels" });
  }

  draw(scenes) {
    for (const spare of this.panels.splice(scenes.length)) {
      spare.view.destroy();
      spare.element.remove();
    }
    while (this.panels.length < scenes.length) {
      this.panels.push(new Panel());
      this.element.append(this.panels.at(-1).element);
    }
    // Banners go one above another, as in pictures.py, unless there is room for them side by side.
    const stacked = scenes.every(({ grid }) => grid[0].length > Math.max(24, 2.5 * grid.length));
    const height = stacked ? Math.max(120, Math.min(320, 380 / scenes.length)) : 320;
    scenes.forEach((scene, index) => {
      const panel = this.panels[index];
      panel.view.height = height;
      const width = `${Math.max(260, panel.view.widthFor(scene.grid))}px`;
      Object.assign(panel.element.style, { maxWidth: stacked ? "" : width, flexBasis: stacked ? width : "" });
      panel.draw(scene);
    });
  }

  destroy() {
    this.draw([]);
  }
}
