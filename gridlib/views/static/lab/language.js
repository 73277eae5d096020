// The plug-in's own messages. The server extension, saving.py, puts their translations in the page:
// those of each language under its code, and those of the server's own language under "".
const { gridlibTranslations = {} } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
let language = "";

export const _ = (message) => gridlibTranslations[language]?.[message]?.[0] ?? message;

/** Speak the language that the current notebook chooses, and have the browser set its text in that language. */
export function followLanguage(shell) {
  async function follow() {
    await shell.currentWidget?.context?.ready;
    const panel = shell.currentWidget;
    const code = [...(panel?.model?.cells ?? [])].filter(({ type }) => type === "code");
    const choice = code.map((cell) => cell.sharedModel.source).join("\n").match(/^gridlib\.set_language\("(\w+)"\)/m);
    language = choice?.[1] ?? "";
    if (choice) panel.node.lang = language;
  }
  shell.currentChanged?.connect(follow);
  follow();
}
