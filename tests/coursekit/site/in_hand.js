// Use every control of a view on a phone's screen, and return what a person would find wrong.
async (view) => {
  const [FINGER, SHORTEST_TRACK, SMALLEST_TEXT, SCROLL_STEP] = [44, 160, 11.5, 16];
  const faults = new Set();
  const all = (selector) => [...view.querySelectorAll(selector)];
  const boxOf = (node) => node.getBoundingClientRect();
  const nameOf = (node) => (node.ariaLabel ?? node.textContent).slice(0, 40);
  function scroll(top) {
    scrollTo({ top, behavior: "instant" });
    view.dispatchEvent(new Event("scroll")); // Or the signs would wait for the next frame.
  }
  const svg = view.querySelector(".ll-stage > svg");
  const controls = all(".ll-controls :is(button, label, [type=range], [type=text])");
  const words = view.querySelector(".ll-words");
  const reset = view.querySelector(".ll-controls > button:last-child");

  async function settled() {
    do await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    while (view.dataset.waiting === "true");
  }

  function use(node) {
    const tell = (target, type) => target.dispatchEvent(new Event(type, { bubbles: true }));
    const list = node.querySelector("select");
    if (node.type === "range") {
      const [low, high] = [Number(node.min), Number(node.max)];
      node.value = low + (high - low) * (node.value > (low + high) / 2 ? 0.1 : 0.9);
      tell(node, "input");
    } else if (list) {
      list.selectedIndex = (list.selectedIndex + 1) % list.length;
      tell(list, "change");
    } else if (node.dataset.grab) {
      for (const key of ["ArrowRight", "ArrowUp"]) {
        node.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: true }));
      }
    } else (node.control ?? node).click();
  }

  // Each mark, and how far down the picture it starts and ends, within its panel.
  function marks() {
    const scale = svg.getScreenCTM().a;
    const entry = (mark) => {
      const [{ y, height }, panel] = [mark.getBBox(), mark.parentNode.viewBox.baseVal];
      const ends = [y, y + height].map((end) => Math.min(Math.max(end, panel.y), panel.y + panel.height));
      return [mark.outerHTML, ends.map((end) => end * scale)];
    };
    return new Map(all("[data-mark]").map(entry));
  }

  function whatChanged(before, after) {
    const isInBoth = ([markup]) => before.has(markup) && after.has(markup);
    const ends = [...before, ...after].filter((mark) => !isInBoth(mark)).flatMap(([, both]) => both);
    return ends.length ? [Math.min(...ends), Math.max(...ends)] : [];
  }

  // `node` is on the screen at these heights, and nothing lies over it.
  function shows(node, heights) {
    const { left, width } = boxOf(node);
    return heights.every((y) => node.contains(document.elementFromPoint(left + width / 2, y)));
  }

  const showsWhole = (node) => shows(node, [boxOf(node).top + 2, boxOf(node).bottom - 2]);

  // Only the picture and the edges of the screen may hide any of a control.
  function isUnderSomething(node) {
    const { top, bottom } = boxOf(node);
    const [from, to] = [Math.max(top, boxOf(svg).bottom, 0) + 2, Math.min(bottom, innerHeight) - 2];
    return from < to && !shows(node, [from, to]);
  }

  function noteMoves(before, cause) {
    controls.forEach((control, i) => {
      const [was, now] = [before[i], boxOf(control)];
      const moved = Math.max(Math.abs(now.top - was.top), Math.abs(now.left - was.left));
      // A number box widens to the left when its number needs the room.
      const widened = control.type === "text" && now.top === was.top && now.right === was.right;
      if (moved > 1 && !widened) faults.add(`${nameOf(control)} moves with ${cause}`);
    });
  }

  function noteSizes() {
    if (svg.getAttribute("font-size") * svg.getScreenCTM().a < SMALLEST_TEXT) faults.add("small text");
    for (const control of controls) {
      const { width, height, right } = boxOf(control);
      const isSmall = height < FINGER - 0.1 || width < (control.type === "range" ? SHORTEST_TRACK : FINGER);
      if (isSmall || right > innerWidth) faults.add(`${nameOf(control)} is ${width} by ${height}`);
    }
  }

  // Try every way in which the page can be scrolled, from the view's coming into sight to its leaving.
  function noteSight(changes) {
    const [start, from, to] = [scrollY, boxOf(view).top - innerHeight, boxOf(view).bottom];
    const unusable = new Set(changes.keys());
    const rowOf = (node) => Math.round(boxOf(node).bottom);
    const rows = [...new Set(controls.map(rowOf))].sort((one, other) => one - other);
    const firstTwoRows = controls.filter((node) => rows.indexOf(rowOf(node)) < 2);
    let [together, isReadable] = [false, false];
    for (let by = from; by < to; by += SCROLL_STEP) {
      scroll(start + by);
      for (const [node, changed] of changes) {
        const { top, bottom } = boxOf(node);
        const isHandle = Boolean(node.dataset.grab);
        if (!isHandle && !shows(node, [(top + bottom) / 2])) continue;
        const heights = isHandle ? [...changed, (top + bottom) / 2 - boxOf(svg).top] : changed;
        const isInSight = shows(svg.parentNode, heights.map((y) => boxOf(svg).top + within(y)));
        if (isInSight && (isHandle || showsWhole(node))) unusable.delete(node);
        // A handle is part of the picture, and so can be scrolled half out of sight with it.
        if (!isInSight && !isHandle) faults.add(`${nameOf(node)} can be used unseen`);
        if (!isHandle && isUnderSomething(node)) faults.add(`something lies over ${nameOf(node)}`);
      }
      if (shows(svg.parentNode, [boxOf(svg).bottom - 2]) && boxOf(words).bottom > 0) {
        if (boxOf(words).top < boxOf(svg).bottom) faults.add("the picture lies over the sentence");
      }
      together ||= firstTwoRows.every(showsWhole);
      isReadable ||= [svg.parentNode, reset, words].every(showsWhole);
    }
    if (!isReadable) faults.add("the whole sentence is never in sight with the picture and a control");
    if (!together) faults.add("two rows of controls are never in sight together");
    for (const node of unusable) faults.add(`${nameOf(node)} is never in sight with what it changes`);
    scroll(start);
  }
  const within = (y) => Math.min(Math.max(y, 1), boxOf(svg).height - 1);

  scroll(scrollY + boxOf(view).top);
  reset.click();
  await settled();
  const [changes, places] = [new Map(), controls.map(boxOf)];
  const handles = all("[data-grab]");
  // Play shows the steps of its track, and a number box the values of its own.
  const others = controls.filter((node) => !node.matches("[type=text], .ll-timeline > :first-child"));
  for (const node of [...new Set([handles[0], handles.at(-1), ...others])].filter(Boolean)) {
    const before = marks();
    use(node);
    await settled();
    changes.set(node, whatChanged(before, marks()));
    noteMoves(places, nameOf(node));
    noteSizes();
  }
  if (![...changes.values()].flat().length) faults.add("nothing changed");
  for (const node of controls.filter((control) => !changes.has(control))) {
    changes.set(node, changes.get(node.closest(".ll-slider, .ll-timeline").querySelector("[type=range]")));
  }
  noteSight(new Map([...changes].filter(([node]) => node.isConnected)));

  const more = words.appendChild(new Text(" And the sentence grows.".repeat(20)));
  for (let frame = 0; frame < 3; frame++) await settled();
  noteMoves(places, "the sentence");
  more.remove();
  return [...faults];
}
