// practice.html: check a program of one's own against a problem, or against a reference.
import { _ } from "../../../../views/static/language.js";
import { Bench } from "./bench.js";
import { Draft, button, runButton } from "./draft.js";
import { forget } from "./python.js";
import { downloadButton, read, stateWords } from "./work.js";

const STRESS = "stress";
const LONGEST_LINK = 60_000; // characters
const $ = (id) => document.getElementById(id);

export function openPractice() {
  const [choice, bench] = [$("problem"), new Bench($("bench"))];
  let [drafts, isLinked] = [{}, false];

  /** The address holds the problem, and in a link also the texts. It is all after the #, which no server gets. */
  function open() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const wanted = fields.get("problem") ?? choice.value;
    const option = [...choice.options].find(({ value }) => value === wanted) ?? choice.options[0];
    if (isLinked) forget(); // A stranger's program may have changed the judge.
    isLinked = fields.has("source");
    option.selected = true;
    $("unknown").hidden = option.value === wanted;
    $("linked").hidden = !isLinked;
    for (const statement of document.querySelectorAll("[data-problem]")) statement.hidden = statement.dataset.problem !== choice.value;
    bench.clear();
    for (const draft of Object.values(drafts)) draft.destroy();
    const folder = isLinked ? `link/${checksum(location.hash)}` : "practice";
    const parts = choice.value === STRESS ? ["source", "reference", "samples"] : ["source"];
    drafts = Object.fromEntries(parts.map((part) => [part, draftOf(part, folder, (isLinked && fields.get(part)) || "")]));
    bench.controls.querySelector(".tools")?.remove();
    bench.controls.append(drafts.source.tools);
    $("link").hidden = true;
    markProgress();
  }

  function draftOf(part, folder, starter) {
    const values = { problem: choice.value, part: $(`${part}-heading`).textContent };
    const title = isLinked ? _("From a link, {problem}: {part}", values) : _("Practice, {problem}: {part}", values);
    const name = `${folder}/${choice.value}/${part}`;
    const draft = new Draft({ name, title, starter: starter.replace(/\r\n?/g, "\n"), isPython: part !== "samples", onRun: run });
    $(part).replaceChildren(draft.element);
    return draft;
  }

  function run() {
    const { source, reference, samples } = drafts;
    const text = source.text;
    bench.clear();
    if (Object.values(drafts).some((draft) => !draft.text.trim())) {
      bench.error.textContent = reference ? _("Fill in the reference, a sample and your program first.") : _("Write or paste your program first.");
      return;
    }
    bench.onVerdict = (passed) => reference || (source.note(passed, text), markProgress());
    const pasted = samples?.text.split(/^\s*-{3,}\s*$/m).filter((sample) => sample.trim());
    bench.run(reference ? { source: text, reference: reference.text, samples: pasted } : { source: text, problem: choice.value });
  }

  function markProgress() {
    for (const option of choice.options) {
      const title = (option.dataset.title ??= option.text);
      const state = stateWords(read(`practice/${option.value}/source`)?.state);
      option.text = state ? _("{title} ({state})", { title, state }) : title;
    }
  }

  async function share() {
    const texts = Object.entries(drafts).map(([part, draft]) => [part, draft.text]);
    // Chat programs take a last full stop or star for no part of a link, so the problem comes last.
    const link = new URL(`#${new URLSearchParams([...texts, ["problem", choice.value]])}`.replaceAll("*", "%2A"), location.href).href;
    const [field, words] = [$("link").querySelector("input"), $("link").querySelector("span")];
    $("link").hidden = false;
    field.hidden = link.length > LONGEST_LINK;
    if (field.hidden) return void (words.textContent = _("This is too long for a link. Send the text itself."));
    field.value = link;
    field.select();
    words.textContent = _("Copy this link. It holds the problem and your code.");
    try {
      await navigator.clipboard.writeText(link);
      words.textContent = _("The link is copied. It holds the problem and your code.");
    } catch {} // A page without HTTPS has no clipboard.
  }

  const choose = () => (location.hash = new URLSearchParams({ problem: choice.value }));
  choice.onchange = choose;
  addEventListener("hashchange", open);
  $("linked").append(" ", button(_("Back to my own work"), choose));
  bench.controls.prepend(runButton(run), button(_("Make a link"), share));
  bench.controls.after($("link"));
  $("bench").append(bench.element);
  document.querySelector("header .links").append(downloadButton());
  open();
}

function checksum(text) {
  return [...text].reduce((sum, letter) => (sum * 131 + letter.codePointAt(0)) % 2 ** 44, 0).toString(36);
}
