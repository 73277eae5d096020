/** An element with the given properties. Children that are strings stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Keep plain keys inside `root`, or JupyterLab would take them as commands and a slide show would turn. */
export function keepKeys(root) {
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("keydown", (event) => {
    const isForTheHost = event.ctrlKey || event.metaKey || event.key === "Escape" || event.key === "Tab";
    if (!isForTheHost) event.stopPropagation();
  });
}
