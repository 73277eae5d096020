// Stands in for Jupyter on a plain page. Module scripts run in page order, so the first unclaimed element is ours.
{
  const el = document.querySelector("[data-gridlib-state]");
  const state = JSON.parse(el.dataset.gridlibState);
  delete el.dataset.gridlibState;
  const events = new EventTarget();
  const model = {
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
  render({ model, el });
}
