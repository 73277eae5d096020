// Shift+Enter and its like run a cell from inside a widget too, even from a text box that keeps its keys.
const WIDGET = ".gridlib, .gridlib-explorer";

export function runFromWidgets(currentLesson) {
  // The cell whose widget was clicked last, and the cell after it if the reader had got there before the click.
  let clicked = {};

  function onClick({ target }) {
    const notebook = target.closest?.(WIDGET) && currentLesson()?.content;
    const cell = notebook?.widgets.find(({ node }) => node.contains(target));
    if (cell && cell === clicked.cell && cell === notebook.activeCell) return;
    const next = notebook?.widgets[notebook.widgets.indexOf(cell) + 1];
    clicked = { cell, next: next === notebook?.activeCell ? next : undefined };
  }

  function onKey(event) {
    const { key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
    const notebook = key === "Enter" && (shiftKey || ctrlKey || metaKey || altKey) && currentLesson()?.content;
    // While an input method composes, Enter only ends the syllable. macOS then sends the key once more.
    if (!notebook?.activeCell || event.isComposing) return;
    const { activeCell } = notebook;
    // A button that is disabled or replaced leaves the focus to the page.
    const followsAClick = activeCell === clicked.cell && [document.body, activeCell.node].includes(target);
    if (!followsAClick && !(activeCell.node.contains(target) && target.closest(WIDGET))) return;
    event.preventDefault();
    event.stopPropagation();
    // Using a widget must not cost the reader their place, nor their painting.
    const needsRunning = activeCell.model.isDirty || activeCell.node.querySelector(".gridlib-notice:not(:empty)");
    if (shiftKey && activeCell === clicked.cell && clicked.next && !needsRunning) notebook.activeCellIndex++;
    clicked = {};
    notebook.activeCell.node.focus({ preventScroll: true });
    notebook.activeCell.node.dispatchEvent(new KeyboardEvent("keydown", event));
  }

  addEventListener("pointerdown", onClick, true);
  addEventListener("keydown", onKey, true);
}
