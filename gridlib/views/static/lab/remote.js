// The keys of a slide show. A remote control has four buttons: forward (Page Down), back (Page Up),
// start (F5, and on many Escape at every second press) and blank (B or a full stop).
import { overflows } from "./fit.js";

const STEPS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
const TAKES_TEXT = ":read-write, .gridlib-paint";
const TAKES_KEYS = `${TAKES_TEXT}, .gridlib, .gridlib-explorer, .jupyter-widgets`;

const press = (target, key) => target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
const announce = (target, type) => target.dispatchEvent(new Event(type, { bubbles: true }));
const sideways = (target, step) => press(target, step > 0 ? "ArrowRight" : "ArrowLeft");

/** What the start button can take hold of: how forward and back move it, and what the blank button clicks. */
const CONTROLS = {
  ".gridlib-player": {
    // Forward by a change and back by a line, so that two buttons reach any step in a few presses.
    move: (player, step) => player.querySelectorAll(".gridlib-pane").forEach((pane) => press(pane, step > 0 ? "ArrowDown" : "ArrowLeft")),
    hint: "player",
    buttons: (player) => player.querySelectorAll(".gridlib-play"),
  },
  ".gridlib-lesson [type=range]": {
    move(slider, step) {
      slider.valueAsNumber += step;
      announce(slider, "input");
    },
    hint: "flipbook",
    buttons: (slider) => slider.parentElement.querySelectorAll(".gridlib-play"),
  },
  ".gridlib-explorer select": {
    move(menu, step) {
      menu.selectedIndex = Math.max(0, Math.min(menu.length - 1, menu.selectedIndex + step));
      announce(menu, "change");
    },
  },
  ".gridlib-explorer [type=checkbox]": { move: (box, step) => box.checked !== step > 0 && box.click() },
  ".gridlib-explorer [role=slider], canvas[role=application]:not(.gridlib-paint)": { move: sideways },
  ":has(> details)": {
    move(question, step) {
      const options = [...question.querySelectorAll(":scope > details > summary")];
      const at = options.indexOf(document.activeElement);
      options.at(at < 0 ? Math.min(step, 0) : (at + step) % options.length).focus({ preventScroll: true });
    },
    hint: "question",
    buttons: (question) => question.querySelectorAll("summary:focus"),
  },
};

export class Remote {
  #held = null;
  #taken = 0; // how many times the start button has taken hold of something on this slide

  /**
   * `show` has `box()`, the element that holds the slide; `focus()`; `turn(step)`; and `jump(index)`, where -1 is
   * the last slide. `hints` comes from `hintsIn`.
   */
  constructor(show, hints) {
    Object.assign(this, { show, hints });
    this.hint = Object.assign(document.createElement("div"), { className: "gridlib-remote-hint", role: "status" });
    this.blank = Object.assign(document.createElement("div"), { className: "gridlib-blank", hidden: true });
    this.blank.onclick = () => {
      this.blank.hidden = true;
      show.focus();
    };
    document.body.append(this.hint, this.blank);
    addEventListener("pointerdown", () => this.#release(), true);
  }

  /** Call this when the slide changes, or the show ends. */
  reset() {
    this.#release();
    this.#taken = 0;
    this.blank.hidden = true;
  }

  /** Call this for each key, before any widget sees it. */
  onKey(event) {
    if (!event.isTrusted || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.#actionOf(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  #actionOf({ key, code, shiftKey, target }) {
    const { show } = this;
    const step = key === " " && shiftKey ? -1 : STEPS[key];
    const isBlank = (code === "KeyB" || ["b", "B", "."].includes(key)) && !target.closest(TAKES_TEXT);
    const isForAButton = key === " " && target.matches("summary, button");
    if (!this.blank.hidden) return () => (this.blank.hidden = true);
    if (this.#held) {
      if (key === "F5" || key === "Escape") return () => (this.#release(), show.focus());
      if (step && key !== " ") return () => this.#held.move(this.#held.element, step);
      const buttons = isBlank ? [...(this.#held.buttons?.(this.#held.element) ?? [])] : [];
      if (buttons.length) return () => buttons.forEach((button) => button.click());
    }
    if (key === "F5") return () => this.#takeHold();
    if (isBlank) return () => (this.blank.hidden = false);
    if (step && key.startsWith("Page")) return () => show.turn(step);
    if (target.closest(TAKES_KEYS) || isForAButton) return;
    if (["ArrowUp", "ArrowDown"].includes(key) && [show.box(), document.documentElement].some(overflows)) return;
    if (step) return () => show.turn(step);
    return { Home: () => show.jump(0), End: () => show.jump(-1) }[key];
  }

  /** Each time, this takes the next thing on the slide. */
  #takeHold() {
    const isShown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    const elements = [...this.show.box().querySelectorAll(Object.keys(CONTROLS).join())].filter(isShown);
    if (!elements.length) return;
    const element = elements[this.#taken++ % elements.length];
    const control = CONTROLS[Object.keys(CONTROLS).find((selector) => element.matches(selector))];
    this.#held = { element, ...control };
    this.hint.textContent = this.hints()[control.hint ?? "control"];
    element.classList.add("gridlib-held");
    this.show.focus();
    (element.querySelector(".gridlib-pane") ?? element).focus({ preventScroll: true });
  }

  #release() {
    this.#held?.element.classList.remove("gridlib-held");
    this.#held = null;
    this.hint.textContent = "";
  }
}

/** The hints for a `Remote`. Each show has its own way to translate. */
export const hintsIn = (_) => () => ({
  question: _("Forward and back choose an option. B opens it. F5 or Esc goes back to the slides."),
  player: _("Forward: next change. Back: one line. B plays and pauses. F5 or Esc goes back to the slides."),
  flipbook: _("Forward and back step. B plays and pauses. F5 or Esc goes back to the slides."),
  control: _("Forward and back move this. F5 or Esc goes back to the slides."),
});
