// What a cell shows: straight from a run, or from the store.
import { harmlessCopy } from "./kept_markup.js";
import { add } from "./shared.js";

const MOST_KEPT = 4000; // Characters of each text, since a browser stores only a few million.
const MOST_MARKUP = 40_000; // Markup cannot be cut, so a longer verdict is kept as text alone.

const cut = (text) => (text.length > MOST_KEPT ? `${text.slice(0, MOST_KEPT)}\n… Run the cell to see the rest.` : text);

export function resultOf({ text, passed, verdicts, markup }, earnedBy) {
  const kept = verdicts.map(({ state, message }) => ({ state, message: cut(message) }));
  return { text: cut(text), passed, verdicts: kept, markup: markup.length > MOST_MARKUP ? "" : markup, earnedBy };
}

export function printedOutput(text) {
  const box = add(null, "div");
  if (text) add(box, "pre", text, { tabindex: 0, "data-lines": text.trimEnd().split("\n").length });
  return box;
}

export function freshOutput({ text, markup }) {
  const box = printedOutput(text);
  if (markup) add(box, "div").innerHTML = markup;
  return box;
}

export function keptOutput({ text, verdicts, markup }) {
  const box = printedOutput(text);
  if (markup) {
    add(box, "div", "", { class: "ll-copy mathjax_ignore" }).append(...harmlessCopy(markup));
    return box;
  }
  for (const { state, message } of verdicts) {
    const verdict = add(box, "div", "", { class: "ll-kept mathjax_ignore", "data-state": state });
    const opening = message.indexOf(".") + 1;
    add(verdict, "strong", message.slice(0, opening));
    // What lies between backticks is code.
    for (const [place, part] of message.slice(opening).split(/`([^`\n]+)`/).entries()) {
      add(verdict, place % 2 ? "code" : "span", part);
    }
  }
  return box;
}

// Advice is still of use while the code is being mended.
export function foldedAway(output) {
  const fold = add(null, "details", "", { class: "ll-earlier" });
  add(fold, "summary", "What it showed before the code changed");
  fold.append(output.cloneNode(true));
  return fold;
}
