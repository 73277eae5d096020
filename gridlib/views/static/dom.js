/** An element with the given properties. Children that are strings stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Shift+Enter and its like run a cell, and no widget may take them. */
export const isForTheHost = ({ key, shiftKey, ctrlKey, metaKey, altKey }) =>
  ctrlKey || metaKey || key === "Escape" || key === "Tab" || (key === "Enter" && (shiftKey || altKey));

/** The key, but the Latin letter on it while a Korean input method would give ㄹ or "Process" for F. */
export const latinKey = ({ key, code }) => (/^(Process|\p{Script=Hangul})$/u.test(key) ? code.replace(/^(Key|Digit)/, "").toLowerCase() : key);

/** Keep plain keys inside `root`, or JupyterLab would take them as commands and a slide show would turn. */
export function keepKeys(root) {
  root.addEventListener("keydown", (event) => {
    if (!isForTheHost(event)) event.stopPropagation();
  });
}
