// The source of a question or a solution holds every answer, so it opens only when that is asked for by name.
import { _ } from "./language.js";

const EDIT = "gridlib:edit-question";
// These commands put a cell's source on show, in a cell that is a question no longer.
const RETYPES = /^notebook:change-cell-to-(code|raw|heading)/;
const MERGES = /^notebook:merge-cell/;

export function keepQuestionsShut(currentLesson, { commands, contextMenu }) {
  const unlocked = new WeakSet();
  const isLocked = (cell) =>
    cell?.model?.type === "markdown" && cell.model.sharedModel.source.includes("<details") && !unlocked.has(cell);

  /** Enter, a double click, an arrow key from the cell above and a search all end here. */
  function shutAgain(cell) {
    if (cell.rendered || !isLocked(cell)) return;
    queueMicrotask(() => {
      if (cell.parent.activeCell === cell) cell.parent.mode = "command";
      cell.rendered = true;
    });
  }

  function watchCells() {
    for (const cell of currentLesson()?.content.widgets ?? []) {
      if (cell.rendered === false) unlocked.add(cell); // Its author is writing it.
      cell.renderedChanged?.connect(shutAgain); // A second connection is ignored.
    }
  }

  /** Keep from JupyterLab the keys that open an option, and those that would turn a question into something else. */
  function guardKeys(event) {
    const notebook = currentLesson()?.content;
    if (!notebook?.node.contains(event.target) || event.target.closest(":read-write, .gridlib, .gridlib-explorer")) return;
    const keystroke = commands.constructor.keystrokeForKeydownEvent(event);
    const runs = (kind) => commands.keyBindings.some(({ keys, command }) => keys[0] === keystroke && kind.test(command));
    const selected = notebook.selectedCells;
    const neighbours = [-1, 1].map((step) => notebook.widgets[notebook.activeCellIndex + step]);
    if (["Enter", "Space"].includes(keystroke) && event.target.matches("summary")) event.stopPropagation();
    if (runs(RETYPES) && selected.some(isLocked)) event.stopPropagation();
    if (runs(MERGES) && [...selected, ...neighbours].some(isLocked)) event.stopPropagation();
  }

  for (const type of ["keydown", "pointerdown"]) addEventListener(type, watchCells, true);
  addEventListener("keydown", guardKeys, true);
  commands.addCommand(EDIT, {
    label: () => _("Edit This Cell, with Its Answers"),
    isVisible: () => isLocked(currentLesson()?.content.activeCell),
    execute() {
      const cell = currentLesson().content.activeCell;
      unlocked.add(cell);
      cell.rendered = false;
      requestAnimationFrame(() => cell.editor.focus());
    },
  });
  contextMenu.addItem({ command: EDIT, selector: ".jp-Notebook .jp-MarkdownCell", rank: 0 });
}
