// Stands in for a widget's Jupyter model on a plain page.
// A page that has Python hears the widget's messages as events, and answers through `receive`.
export function pageModel(state, el) {
  const events = new EventTarget();
  const tell = (message) => el.dispatchEvent(new CustomEvent("gridlib-message", { bubbles: true, detail: { model, message } }));
  const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));
  let unsaved = {};
  const model = {
    standalone: true,
    hasPython: Boolean(document.querySelector("#gridlib-python")),
    get: (name) => state[name],
    set(name, value) {
      state[name] = unsaved[name] = value;
      emit(`change:${name}`);
    },
    on: (name, listener) => events.addEventListener(name, ({ detail }) => listener(detail)),
    save_changes() {
      tell({ changes: unsaved });
      unsaved = {};
    },
    send: (content) => tell({ changes: {}, content }),
    receive({ changes = {}, content }) {
      state = { ...state, ...changes };
      for (const name of Object.keys(changes)) emit(`change:${name}`);
      if (content) emit("msg:custom", content);
    },
  };
  return model;
}
