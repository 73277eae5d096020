// A lesson's page: each cell that checks something gets an editor, and players and painters get Python.
import { element } from "../../../../views/static/dom.js";
import { _, ngettext } from "../../../../views/static/language.js";
import { pageModel } from "../../../../views/static/page-model.js";
import { render as painter } from "../../../../views/static/painter.js";
import { Bench } from "./bench.js";
import { Draft, runButton } from "./draft.js";
import { downloadButton, entries } from "./work.js";

const CHECK = /^%%(check|stress)\b *([^\s#]*)|^(?:\w+ = )?gridlib\.(exercise|break_it|check|stress)\(\s*["']?([^"',]+)["']?,\s*(\w*)/m;

/** Work is stored under a lesson's name without its number, so that it stays when lessons are renumbered. */
const folderOf = (address) => `lesson/${decodeURIComponent(new URL(address).pathname).replace(/^.*\/[\d-]*|\.html$/g, "")}/`;
const sourceOf = (cell) => cell.querySelector(".highlight pre")?.textContent.replace(/\n$/, "") ?? "";

/** The export holds a painter's state beside its still picture. */
function mountPainter(data) {
  const [output, el] = [data.closest(".output"), element("div", { className: "live" })];
  const model = pageModel(JSON.parse(data.textContent), el);
  output.replaceChildren(el, element("div", { className: "still" }, ...output.querySelectorAll(".picture")));
  painter({ model, el });
}

export function openLesson() {
  const [cells, drafts, folder] = [[...document.querySelectorAll(".cell.code")], new Map(), folderOf(location.href)];
  const textOf = (cell) => drafts.get(cell)?.text ?? sourceOf(cell);
  const given = cells.map(sourceOf);
  for (const [index, cell] of cells.entries()) {
    const workOf = (texts) => ({ source: texts[index], earlier: texts.slice(0, index), given });
    // Until a cell is run, its widgets are those that the lesson's own code makes.
    const bench = new Bench(cell, workOf(given));
    cell.append(bench.element);
    const check = given[index].match(CHECK);
    if (!check && !cell.matches(".exercise")) continue;

    function run() {
      const work = workOf(cells.map(textOf));
      for (const output of cell.querySelectorAll(".output, .folded")) output.remove();
      bench.onVerdict = (passed) => draft.note(passed, work.source);
      bench.run(work);
    }

    // The name comes from what the cell checks, so it stays when a new export moves the cell or changes its text.
    let name = folder + (check?.slice(1).filter(Boolean).join("/") ?? "exercise");
    while ([...drafts.values()].some((other) => other.name === name)) name += "+";
    const draft = new Draft({ name, title: titleOf(cell), starter: given[index], onRun: run });
    drafts.set(cell, draft);
    bench.controls.prepend(runButton(run));
    bench.controls.append(draft.tools);
    for (const note of cell.querySelectorAll(".needs-kernel")) note.remove();
    cell.querySelector(".highlight").before(draft.element, bench.element);
    cell.classList.add("editable");
  }
  document.querySelectorAll("script.painter").forEach(mountPainter);
  document.querySelector("header .links")?.append(downloadButton());
  showLeftovers(entries(folder).filter(([name]) => ![...drafts.values()].some((draft) => draft.name === name)));
}

function titleOf(cell) {
  const headings = [...document.querySelectorAll("main :is(h1, h2, h3)")];
  const above = headings.filter((heading) => heading.compareDocumentPosition(cell) & Node.DOCUMENT_POSITION_FOLLOWING);
  return [...new Set([above[0], above.at(-1)])].map((heading) => heading?.textContent ?? document.title).join(" · ");
}

function showLeftovers(pairs) {
  if (!pairs.length) return;
  const pieces = pairs.flatMap(([, { title, text }]) => [element("p", {}, String(title)), element("pre", {}, text)]);
  const summary = element("summary", {}, _("Your work on exercises that this lesson no longer has"));
  document.querySelector("main").prepend(element("details", { className: "leftovers" }, summary, ...pieces));
}

export function showProgress() {
  for (const link of document.querySelectorAll(".path h2 a")) {
    const count = entries(folderOf(link.href)).filter(([, { state }]) => state === "passed").length;
    const words = ngettext("You have passed {count} check.", "You have passed {count} checks.", count);
    if (count) link.parentElement.after(element("p", { className: "passed" }, words));
  }
}
