// The options of a question on a slide.

/** One option shows at a time. This follows clicks, since "toggle" events come too late. */
export function closeOtherOptions({ target }) {
  const option = target.closest?.("summary")?.parentElement;
  for (const other of option?.parentElement.querySelectorAll(":scope > details") ?? []) other.open &&= other === option;
}

/** What was opened in a rehearsal, or for an earlier class, must not be on show when its slide comes. */
export function closeOptions(box) {
  for (const option of box.querySelectorAll("details[open]")) option.open = false;
}
