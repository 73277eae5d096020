// Lessons in jupyterlab-deck: one slide at any size of screen, and keys that turn it and edit nothing.
import { fit, magnify, refit } from "./fit.js";
import { _ } from "./language.js";
import { closeOptions, closeOtherOptions } from "./options.js";
import { Remote, hintsIn } from "./remote.js";

const PLACE = "gridlib:slide"; // in the tab's storage, which outlives a reload
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const typeOf = (cell) => cell.model.getMetadata("slideshow")?.slide_type;

export function presentWell(currentLesson, { commands, shell }) {
  for (const name of ["show.css", "slides.css"]) {
    document.head.append(make("link", { rel: "stylesheet", href: new URL(name, import.meta.url) }));
  }
  let show = null;
  const remote = new Remote(
    { box: () => show.box, focus: () => show.focus(), turn: (step) => show.turn(step), jump: (index) => show.jump(index) },
    hintsIn(_),
  );

  /** After a reload the deck starts by itself, maybe before its notebook has any cells. */
  async function follow() {
    await shell.currentWidget?.context?.ready;
    const panel = document.body.dataset.jpDeckMode === "presenting" ? currentLesson() : null;
    if (panel === (show?.panel ?? null)) return;
    show?.end();
    show = panel && new Show(panel, commands, remote);
  }
  new MutationObserver(follow).observe(document.body, { attributeFilter: ["data-jp-deck-mode"] });
  shell.currentChanged?.connect(follow);
}

class Show {
  #ended = new AbortController();
  #slide = -1;

  constructor(panel, commands, remote) {
    Object.assign(this, { panel, commands, remote, notebook: panel.content });
    // The "full" mode, the default of older versions, moves cells about and takes them off the page.
    const config = this.notebook.notebookConfig;
    if (config.windowingMode === "full") this.notebook.notebookConfig = { ...config, windowingMode: "none" };
    this.box = panel.node.querySelector(".jp-WindowedPanel-outer");
    this.box.classList.add("gridlib-slide");
    panel.node.dataset.gridlibLesson = document.body.dataset.gridlibShow = "";
    // Cells change size when the slide turns or an output arrives.
    this.growth = new ResizeObserver(() => requestAnimationFrame(() => this.#ended.signal.aborted || refit(this.box)));
    this.#addBar();
    this.#listen();
    for (const cell of this.notebook.widgets) if (cell.rendered === false) cell.rendered = true;
    magnify();
    this.#go(this.#firstCell());
    this.#onMove();
  }

  end() {
    this.#ended.abort();
    this.notebook.activeCellChanged.disconnect(this.#onMove, this);
    this.growth.disconnect();
    this.remote.reset();
    this.bar.remove();
    this.box.classList.remove("gridlib-slide");
    delete this.panel.node.dataset.gridlibLesson;
    delete document.body.dataset.gridlibShow;
    sessionStorage.removeItem(PLACE);
    if (this.notebook.isDisposed) return;
    requestAnimationFrame(() => this.notebook.scrollToItem(this.notebook.activeCellIndex, "top-center").catch(() => {}));
  }

  focus() {
    this.notebook.activeCell?.node.focus({ preventScroll: true });
  }

  /** The deck's own step goes cell by cell, so most presses would seem to do nothing. */
  turn(step) {
    const stops = this.#starts("slide", "subslide", "fragment");
    this.#go(stops[this.#placeIn(stops) + step]);
  }

  jump(index) {
    this.#go(this.#starts("slide", "subslide").at(index));
  }

  /** The indices of the cells of these types. The first cell on show starts a slide, whatever its type. */
  #starts(...types) {
    const shown = [...this.notebook.widgets.entries()].filter(([, cell]) => !["skip", "notes"].includes(typeOf(cell)));
    return shown.filter(([, cell], at) => !at || types.includes(typeOf(cell))).map(([index]) => index);
  }

  #placeIn(starts) {
    return Math.max(0, starts.findLastIndex((index) => index <= this.notebook.activeCellIndex));
  }

  /** Where the show was before a reload, or else the chosen cell's slide. Run All chooses the last cell. */
  #firstCell() {
    const { path, index } = JSON.parse(sessionStorage.getItem(PLACE)) ?? {};
    if (path === this.panel.context.path) return index;
    const starts = this.#starts("slide", "subslide");
    return starts[this.notebook.activeCellIndex === this.notebook.widgets.length - 1 ? 0 : this.#placeIn(starts)];
  }

  #go(index = this.notebook.activeCellIndex) {
    this.notebook.mode = "command";
    this.notebook.deselectAll();
    this.notebook.activeCellIndex = index;
    this.focus();
  }

  #onMove() {
    const starts = this.#starts("slide", "subslide");
    const slide = this.#placeIn(starts);
    sessionStorage.setItem(PLACE, JSON.stringify({ path: this.panel.context.path, index: this.notebook.activeCellIndex }));
    this.place.value = `${slide + 1} / ${starts.length}`;
    if (slide === this.#slide) return;
    this.#slide = slide;
    this.remote.reset();
    for (const { node, model, renderer } of this.notebook.widgets) {
      closeOptions(renderer?.node ?? node); // A Markdown cell's text may be off the page for now.
      this.growth.observe(node);
      node.toggleAttribute("data-gridlib-output-only", [model.getMetadata("tags")].flat().includes("output-only"));
    }
    // The deck has changed the cells by then, and nothing has been drawn.
    requestAnimationFrame(() => {
      fit(this.box);
      this.box.scrollTop = 0;
      if (document.activeElement === document.body) this.focus();
    });
  }

  #addBar() {
    const button = (textContent, title, action) => make("button", { textContent, title, ariaLabel: title, onclick: action });
    this.place = make("output");
    this.bar = make("nav", { className: "gridlib-bar", ariaLabel: _("Slides") });
    this.bar.onmousedown = (event) => event.preventDefault(); // The keys stay with the slide.
    this.bar.append(
      button("×", _("Leave the slides"), () => this.commands.execute("deck:stop")),
      button("‹", _("Previous slide"), () => this.turn(-1)),
      this.place,
      button("›", _("Next slide"), () => this.turn(1)),
    );
    document.body.append(this.bar);
  }

  #listen() {
    const { signal } = this.#ended;
    const isOurs = ({ target }) => target === document.body || [this.panel.node, this.bar].some((part) => part.contains(target));
    this.notebook.activeCellChanged.connect(this.#onMove, this);
    addEventListener("resize", () => (magnify(), fit(this.box)), { signal });
    addEventListener("click", closeOtherOptions, { signal, capture: true });
    addEventListener("keydown", (event) => isOurs(event) && this.#onKey(event), { signal, capture: true });
    // JupyterLab takes its keys from the document, and most of them insert, delete or change a cell.
    document.body.addEventListener("keydown", (event) => isOurs(event) && !isHarmless(event) && event.stopPropagation(), { signal });
  }

  #onKey(event) {
    this.remote.onKey(event);
    if (event.defaultPrevented || event.isComposing || event.key !== "Enter" || !(event.shiftKey || event.altKey)) return;
    // These would run the cell and move on, so that nobody saw its output. After the last cell they add one.
    event.preventDefault();
    event.stopPropagation();
    this.commands.execute("notebook:run-cell");
    const { widgets, activeCellIndex } = this.notebook;
    const next = widgets.findIndex((cell, at) => at > activeCellIndex && cell.hasClass("jp-deck-mod-visible"));
    if (next >= 0) this.#go(next);
  }
}

/** Typing in an editor, opening or running a cell, and saving. */
const isHarmless = ({ target, key, ctrlKey, metaKey }) =>
  target.matches(":read-write") || key === "Enter" || (key === "s" && (ctrlKey || metaKey));
