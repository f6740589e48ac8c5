// What the theme lacks: unfolding every answer, printing on white, and scrolling by keyboard.

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".ll-unfold")) return;
  const open = target.toggleAttribute("data-open");
  for (const folded of document.querySelectorAll("article details")) folded.open = open;
  target.textContent = open ? "Fold every answer" : "Unfold every answer";
});

{
  const page = document.documentElement.dataset;
  let theme;
  addEventListener("beforeprint", () => ([theme, page.theme] = [page.theme, "light"]));
  addEventListener("afterprint", () => (page.theme = theme));
}

// A box can start to overflow when the window narrows, or when its answer is unfolded.
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  const watcher = new ResizeObserver((changes) => {
    for (const { target: box } of changes) {
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  });
  const boxes = "pre, div.math, .ll-output, .pst-scrollable-table-container";
  for (const box of document.querySelectorAll(`article :is(${boxes})`)) watcher.observe(box);
  document.documentElement.dataset.ready = "";
});
