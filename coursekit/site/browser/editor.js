// CodeMirror, in the place and the colours of a block of code.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// The classes of Pygments, which the theme colours for the light and for the dark.
const COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: "c1" },
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.number, class: "mi" },
  { tag: tags.string, class: "s2" },
  { tag: [tags.operator, tags.derefOperator], class: "o" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

export function edit(block, text, { label, isNumbered, whenEmpty, onRun, onChange, onFocus }) {
  const run = () => (onRun(), true);
  const view = new EditorView({
    doc: text,
    extensions: [
      keymap.of(["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run }))),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      history(),
      lineNumbers({ formatNumber: (line) => (isNumbered ? `${line}` : "") }),
      placeholder(whenEmpty),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(COLOURS),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: 0 }),
      EditorView.domEventObservers({ focus: onFocus }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(`${state.doc}`)),
    ],
  });
  block.replaceWith(view.dom);
  return {
    replace(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
    },
    focus: () => view.focus(),
  };
}
