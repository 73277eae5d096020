// Stands in for Jupyter on a plain page. It follows a widget's own script, which defines `render`.
function mountAll(kind) {
  for (const el of document.querySelectorAll(`[data-gridlib-kind="${kind}"]`)) {
    const state = JSON.parse(el.textContent);
    delete el.dataset.gridlibKind;
    el.replaceChildren();
    render({ model: standaloneModel(state), el });
  }
}

function standaloneModel(state) {
  const events = new EventTarget();
  return {
    standalone: true,
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
    on: (name, listener) => events.addEventListener(name, listener),
    off: (name, listener) => events.removeEventListener(name, listener),
    save_changes() {},
    send() {},
  };
}
