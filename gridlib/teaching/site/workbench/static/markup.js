// A report comes as HTML from the sandbox, where a stranger's program may have written it.
// Only its text, its plain structure and its colours are copied into the page.
const TAGS = new Set("b br code div em i li ol p pre span strong table tbody td th thead tr ul".split(" "));
const STYLES = /^(background-color|border|color|display|font|margin|max-width|padding|text-|vertical-align)/;

export function plainCopy(html) {
  const inert = document.createElement("template");
  inert.innerHTML = html;
  return copies(inert.content);
}

function copies(parent) {
  return [...parent.childNodes].flatMap((node) => {
    if (node.nodeType === Node.TEXT_NODE) return [node.data];
    if (!(node instanceof HTMLElement && TAGS.has(node.localName))) return [];
    const copy = document.createElement(node.localName);
    for (const name of node.style) {
      const value = node.style.getPropertyValue(name);
      if (STYLES.test(name) && !name.includes("image")) copy.style.setProperty(name, value);
    }
    if (node.getAttribute("role") === "status") copy.role = "status";
    copy.append(...copies(node));
    return [copy];
  });
}
