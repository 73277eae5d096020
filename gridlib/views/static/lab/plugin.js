// What gridlib adds to JupyterLab. It leaves alone any notebook that does not mention gridlib.
import { followLanguage } from "./language.js";
import { keepQuestionsShut } from "./questions.js";
import { runFromWidgets } from "./running.js";
import { presentWell } from "./slides.js";

function activate(app) {
  const { shell } = app;
  const currentLesson = () => {
    const panel = shell.currentWidget;
    const cells = panel?.content?.widgets ?? [];
    return cells.some((cell) => cell.model?.sharedModel?.source?.includes("gridlib")) ? panel : null;
  };
  followLanguage(shell);
  describePictures(shell);
  keepQuestionsShut(currentLesson, app);
  runFromWidgets(currentLesson);
  presentWell(currentLesson, app);
}

/** JupyterLab draws a PNG with no alt text, even where the output's metadata has one. */
function describePictures(shell) {
  const seen = new WeakSet();
  new MutationObserver(() => {
    for (const image of document.querySelectorAll(".jp-RenderedImage > img:not([alt])")) {
      if (seen.has(image)) continue;
      seen.add(image);
      const cells = [...shell.widgets("main")].flatMap((panel) => panel.content?.widgets ?? []);
      const outputs = cells.find((cell) => cell.node.contains(image))?.model?.outputs?.toJSON() ?? [];
      const output = outputs.find(({ data }) => data?.["image/png"] && image.src.endsWith(data["image/png"]));
      const alt = output?.metadata["image/png"]?.alt;
      if (alt) image.alt = alt;
    }
  }).observe(document.body, { childList: true, subtree: true });
}

export const plugin = { id: "gridlib:lessons", autoStart: true, activate };
