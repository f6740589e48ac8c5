// What the theme lacks: unfolding every answer, printing on white, and fitting a narrow screen.

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".ll-unfold")) return;
  const open = target.toggleAttribute("data-open");
  for (const folded of document.querySelectorAll("article details")) folded.open = open;
  target.textContent = open ? "Fold every answer" : "Unfold every answer";
});

// On a phone a side bar covers the page, and would stay open after a link to a place in that page.
document.addEventListener("click", ({ target }) => target.closest("a[href*='#']")?.closest("dialog")?.close());

{
  const page = document.documentElement.dataset;
  let theme;
  addEventListener("beforeprint", () => ([theme, page.theme] = [page.theme, "light"]));
  addEventListener("afterprint", () => (page.theme = theme));
}

// On a phone the header leaves as the page is read, and comes back on a swipe the other way.
// It also makes way for a view, whose picture is pinned in its place.
{
  const LEAST_SWIPE = 12;
  let [turnedAt, isGoingDown] = [0, false];
  addEventListener("scroll", () => {
    if (Math.abs(scrollY - turnedAt) > LEAST_SWIPE) [turnedAt, isGoingDown] = [scrollY, scrollY > turnedAt];
    const height = document.querySelector(".bd-header-article")?.offsetHeight;
    const views = [...document.querySelectorAll(".ll-view")].map((view) => view.getBoundingClientRect());
    const meetsAView = views.some(({ top, bottom }) => top < height && bottom > 0);
    document.documentElement.toggleAttribute("data-header-away", scrollY > height && (isGoingDown || meetsAView));
  });
}

// Turning a phone changes the height of everything. What was in the middle of the screen stays there.
{
  const page = document.documentElement;
  let [width, place] = [page.clientWidth, null];

  function notePlace() {
    const node = document.elementFromPoint(width / 2, innerHeight / 2)?.closest("article *");
    // A view's own parts are made afresh when its layout changes.
    const part = node?.closest("ll-live") ?? node;
    const box = part?.getBoundingClientRect();
    place = part && { part, share: (innerHeight / 2 - box.top) / box.height };
  }

  addEventListener("scroll", () => page.clientWidth === width && notePlace());
  addEventListener("resize", () => {
    if (page.clientWidth === width) return;
    width = page.clientWidth;
    if (!place?.part.isConnected) return;
    const { top, height } = place.part.getBoundingClientRect();
    scrollBy({ top: top + place.share * height - innerHeight / 2, behavior: "instant" });
  });
}

const SMALLEST_EQUATION = 0.6;

function shrinkToFit(equation) {
  equation.style.fontSize = "";
  const share = equation.clientWidth / equation.scrollWidth;
  if (share < 1) equation.style.fontSize = `${Math.max(0.98 * share, SMALLEST_EQUATION)}em`;
}

// A browser would let a line start with the comma that follows a symbol.
function holdPunctuation(symbol) {
  const next = symbol.nextSibling;
  if (!(next instanceof Text && /^[,.;:?)]/.test(next.data))) return;
  next.splitText(1);
  const together = document.createElement("span");
  together.style.whiteSpace = "nowrap";
  symbol.before(together);
  together.append(symbol, next);
}

// A box can start to overflow when the window narrows, or when its answer is unfolded.
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  document.querySelectorAll("article span.math").forEach(holdPunctuation);
  const watcher = new ResizeObserver((changes) => {
    for (const { target: box } of changes) {
      if (box.matches(".math")) shrinkToFit(box);
      // What scrolls must be within reach of the keyboard.
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  });
  const boxes = "pre, div.math, .ll-output, .pst-scrollable-table-container";
  for (const box of document.querySelectorAll(`article :is(${boxes})`)) watcher.observe(box);
  document.documentElement.dataset.ready = "";
});
