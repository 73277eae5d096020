// The plug-in's own messages. The server extension, saving.py, puts their translations in the page:
// those of each language under its code, and those of the server's own language under "".
const { gridlibTranslations = {} } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
let language = "";

export const _ = (message) => gridlibTranslations[language]?.[message]?.[0] ?? message;

/** Speak the language in the current notebook's metadata, and have the browser set its text in that language. */
export function followLanguage(shell) {
  async function follow() {
    await shell.currentWidget?.context?.ready;
    const panel = shell.currentWidget;
    language = panel?.model?.getMetadata?.("gridlib")?.language ?? "";
    if (language) panel.node.lang = language;
  }
  shell.currentChanged?.connect(follow);
  follow();
}
