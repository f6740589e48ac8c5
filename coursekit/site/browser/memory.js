// What is remembered of a page: the visitor's place in it, and not their work.
// Another edition of the page starts afresh, as does any page where storage is refused.

const edition = () => document.querySelector("meta[name=ll-page]")?.dataset.edition;
const nameFor = (what) => JSON.stringify([location.pathname, what]);

// Where storage is refused, even to ask for it throws. So `storage` is a function.
const memoryIn = (storage) => ({
  recall(what) {
    try {
      const kept = JSON.parse(storage().getItem(nameFor(what)));
      return kept.edition === edition() ? kept.value : null;
    } catch {
      return null;
    }
  },
  remember(what, value) {
    try {
      if (value) storage().setItem(nameFor(what), JSON.stringify({ edition: edition(), value }));
      else storage().removeItem(nameFor(what));
    } catch {
      // It is then forgotten.
    }
  },
});

// What would give an answer away on another day, or to the next class, lasts only as long as the tab.
export const inTab = memoryIn(() => sessionStorage);
export const inBrowser = memoryIn(() => localStorage);

// Hints, answers and quiz options stay unfolded. A fold in a cell's output comes and goes with that.
export function rememberFolds() {
  addEventListener("DOMContentLoaded", () => {
    const folds = [...document.querySelectorAll("article details:not(.ll-output *)")];
    const wereOpen = inTab.recall("folds") ?? [];
    for (const [place, fold] of folds.entries()) {
      fold.open ||= wereOpen[place];
      fold.addEventListener("toggle", () => inTab.remember("folds", folds.map(({ open }) => open)));
    }
  });
}
