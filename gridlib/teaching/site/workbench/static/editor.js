// CodeMirror, set up for Python. codemirror.py supplies the packages.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** `onChange` gets the text after each edit. Shift+Enter and Ctrl+Enter call `onRun`, as in Jupyter. */
export function makeEditor({ text, label, isPython, onChange, onRun }) {
  const run = () => (onRun(), true);
  const keys = [
    { key: "Shift-Enter", run },
    { key: "Mod-Enter", run },
    ...(isPython ? [{ key: "Tab", run: indentMore, shift: indentLess }] : []),
  ];
  const extensions = [
    lineNumbers(),
    history(),
    highlightSpecialChars(),
    keymap.of([...keys, ...defaultKeymap, ...historyKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
    isPython ? [python(), indentUnit.of("    "), indentOnInput(), bracketMatching(), syntaxHighlighting(classHighlighter)] : [],
  ];
  const view = new EditorView({ state: EditorState.create({ doc: text, extensions }) });
  return {
    element: view.dom,
    get text() {
      return view.state.doc.toString();
    },
    /** This is an edit like any other, so Undo takes it back. */
    set text(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    indent: (isMore) => ((isMore ? indentMore : indentLess)(view), view.focus()),
    destroy: () => view.destroy(),
  };
}
