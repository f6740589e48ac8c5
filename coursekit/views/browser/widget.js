// A view as a notebook's widget. Python shows its still picture in the output just before.
// Practice joins this file to a `mount` of its own, and has an example in place of the picture.
import { mount } from "./view.js";

// A widget is built before it is put on the page, and only a custom element is told when it is.
if (!customElements.get("ll-view")) {
  customElements.define(
    "ll-view",
    class extends HTMLElement {
      connectedCallback() {
        this.onattach?.();
      }
    },
  );
}

// Hosts wrap their outputs differently, so climb until there is an output before this one.
function stillBefore(node) {
  for (; node; node = node.parentElement) {
    const before = node.previousElementSibling;
    if (before?.matches(".jp-Cell, ll-view") || before?.querySelector("ll-view")) return null;
    const still = before?.querySelector(".ll-still, .ll-example");
    if (still) return still;
  }
  return null;
}

// After Shift+Enter, JupyterLab keeps the next cell in place and pushes the view off the top.
function bringIntoSight(view) {
  if (!view.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active")) return;
  const { top, bottom } = view.getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) view.scrollIntoView({ block: "nearest" });
}

// JupyterLab's signs of a busy kernel would flicker a dozen times a second in a drag, and each change
// lays out its whole page. So copies stand in for them, until the drag has stopped for a moment.
const BUSY_SIGNS = ".jp-StatusBar-Left, .jp-Notebook-ExecutionIndicator";
const HELD_ALREADY = ".ll-held-sign, .ll-held-sign + *";
const STILL_FOR_MS = 400;
let [copies, busyIcon, stillUntil] = [[], null, null];

function holdBusySignsStill() {
  if (!copies.length) {
    for (const sign of document.querySelectorAll(`:is(${BUSY_SIGNS}):not(${HELD_ALREADY})`)) {
      const copy = sign.cloneNode(true);
      copy.classList.add("ll-held-sign");
      sign.before(copy);
      copies.push(copy);
    }
  }
  // The tab's icon is loaded afresh at each change. JupyterLab leaves it if it cannot find the busy one.
  busyIcon ??= document.head.querySelector('link.busy.favicon:not([rel="icon"])');
  busyIcon?.classList.remove("busy");
  clearTimeout(stillUntil);
  stillUntil = setTimeout(releaseBusySigns, STILL_FOR_MS);
}

function releaseBusySigns() {
  for (const copy of copies) copy.remove();
  busyIcon?.classList.add("busy");
  [copies, busyIcon] = [[], null];
}

function render({ model, el }) {
  const root = document.createElement("ll-view");
  const end = mount(root, JSON.parse(model.get("setup")), {
    // Jupyter redraws its own busy signs for each parcel, which costs more than our drawing does.
    // So the moves of a drag travel a few to a parcel, and their frames are shown in turn.
    gapMs: 40,
    ifGone: "Python has stopped, so this picture cannot move. Run the cells again, from the top.",
    ifSilent: "Python is not answering. If no cell is running, run the cells again, from the top.",
    send(messages) {
      model.send({ messages });
      if (messages.length > 1) holdBusySignsStill();
    },
    listen(onFrames, onGone) {
      const events = [
        [model.get("layout"), "msg:custom", (packed) => onFrames(JSON.parse(packed))],
        [model, "comm_live_update", onGone],
      ];
      for (const [source, ...event] of events) source.on(...event);
      return () => events.forEach(([source, ...event]) => source.off(...event));
    },
  });
  let still = null;
  root.onattach = () => {
    if (!still) setTimeout(bringIntoSight, 100, root);
    still = stillBefore(root);
    if (still) still.hidden = true;
  };
  el.append(root);
  return () => {
    end();
    root.remove();
    if (still) still.hidden = false;
  };
}

export default { render };
