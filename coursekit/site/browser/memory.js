// What a tab remembers of a page through a reload: the visitor's place in it, and not their work.
// Another edition of the page starts afresh, as does any page where storage is refused.

function itemFor(what) {
  const edition = document.querySelector("meta[name=ll-page]")?.dataset.edition;
  return JSON.stringify([location.pathname, edition, what]);
}

export function recall(what) {
  try {
    return JSON.parse(sessionStorage.getItem(itemFor(what)));
  } catch {
    return null;
  }
}

export function remember(what, value) {
  try {
    sessionStorage.setItem(itemFor(what), JSON.stringify(value));
  } catch {
    // It is then forgotten.
  }
}

// Hints, answers and quiz options stay unfolded. A fold in a cell's output comes and goes with that.
export function rememberFolds() {
  addEventListener("DOMContentLoaded", () => {
    const folds = [...document.querySelectorAll("article details:not(.ll-output *)")];
    const wereOpen = recall("folds") ?? [];
    for (const [place, fold] of folds.entries()) {
      fold.open ||= wereOpen[place];
      fold.addEventListener("toggle", () => remember("folds", folds.map(({ open }) => open)));
    }
  });
}
