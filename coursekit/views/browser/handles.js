// Dragging, by pointer or arrow keys. What is grabbed moves at once, with what it carries.
import { doubleTaps } from "./finger.js";
import { isShortcut, keys } from "./keys.js";
import { assign, make, steadied } from "./painter.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CURSORS = { x: "ew-resize", y: "ns-resize", xy: "move" };
const REACH = 18;
// On a phone this makes a target 44 pixels across.
const FINGER_REACH = 27;
// In a drag, a distant Python is asked this often for the rates at which marks are carried.
const CARRY_EVERY_MS = 150;

// Move the grabbed handle to `at`, and the marks it carries by the rates that Python sent.
function carry(shapes, { key, at }, carries = {}) {
  const handle = shapes.find((shape) => shape.key === key);
  if (!handle?.pieces.length) return shapes;
  const moves = { x: at[0] - handle.pieces[0][0], y: at[1] - handle.pieces[0][1] };
  return shapes.map((shape) => {
    if (shape === handle) return { ...shape, pieces: [at] };
    let { pieces } = shape;
    for (const [axis, carried] of Object.entries(carries)) {
      const rates = carried[shape.key];
      if (!rates || rates.length !== pieces.length) continue;
      // An arrow has more points than its tail and tip: the rest are its head.
      const rate = (i, j) => rates[i][j] ?? rates[i][rates[i].length - 2 + (j % 2)];
      pieces = pieces.map((piece, i) => piece.map((value, j) => value + moves[axis] * rate(i, j)));
    }
    // The painter passes over a shape that it has already seen.
    return pieces === shape.pieces ? shape : { ...shape, pieces };
  });
}

export function handles(svg, boxes, { link, send, repaint, onTouch, clickable }) {
  const layer = make("g", {}, steadied(svg));
  const targets = new Map();
  let present = [];
  let grab = null;
  let dragged = false;
  let pressed = null;
  let asked = 0;

  function pointer(event) {
    const point = new DOMPoint(event.clientX, event.clientY);
    const { x, y } = point.matrixTransform(svg.getScreenCTM().inverse());
    return [x, y];
  }

  // Targets overlap where points are crowded, so the nearest one wins.
  function nearest([x, y]) {
    const distance = ({ pieces }) => Math.hypot(pieces[0][0] - x, pieces[0][1] - y);
    return present.reduce((best, shape) => (distance(shape) < distance(best) ? shape : best));
  }

  function letGo() {
    if (!grab || grab.offset || link.expects(({ kind }) => kind === "drag")) return;
    grab = null;
    repaint();
  }

  function moveTo(shape, [x, y]) {
    const [left, top, width, height] = boxes[shape.panel];
    const at = [...shape.pieces[0]];
    if (shape.handle.along !== "y") at[0] = Math.min(Math.max(x, left), left + width);
    if (shape.handle.along !== "x") at[1] = Math.min(Math.max(y, top), top + height);
    grab = { ...grab, key: shape.key, at };
    const due = link.isFar && performance.now() - asked > CARRY_EVERY_MS;
    if (due) asked = performance.now();
    send({ kind: "drag", key: shape.key, at, ...(due && { carry: true }) }, letGo);
    repaint();
  }

  function remove(shape) {
    if (shape.handle.removable) send({ kind: "remove", key: shape.key });
  }

  layer.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    event.preventDefault();
    onTouch();
    const [x, y] = pointer(event);
    const { key, pieces } = nearest([x, y]);
    grab = { key, at: pieces[0], offset: [pieces[0][0] - x, pieces[0][1] - y] };
    dragged = true;
    layer.setPointerCapture(event.pointerId);
    targets.get(key).focus({ preventScroll: true, focusVisible: false });
  });
  layer.addEventListener("pointermove", (event) => {
    const shape = grab?.offset && present.find(({ key }) => key === grab.key);
    if (shape) moveTo(shape, pointer(event).map((value, i) => value + grab.offset[i]));
  });
  layer.addEventListener("lostpointercapture", () => {
    if (grab) grab.offset = null;
    letGo();
  });
  // Or a finger on a handle would scroll the page.
  layer.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  const removeNearest = (event) => remove(nearest(pointer(event)));
  layer.addEventListener("dblclick", removeNearest);
  // A finger makes no `dblclick` here, since its touch is cancelled.
  doubleTaps(layer, (event) => nearest(pointer(event)).key, removeNearest);

  function press(event) {
    const shape = present.find(({ key }) => key === event.target.dataset.grab);
    const arrow = ARROWS[event.key];
    const removes = shape?.handle.removable && ["Delete", "Backspace"].includes(event.key);
    if (!shape || !(arrow || removes) || isShortcut(event)) return false;
    event.preventDefault();
    onTouch();
    const from = grab?.key === shape.key ? grab.at : shape.pieces[0];
    if (removes) remove(shape);
    else moveTo(shape, from.map((value, i) => value + arrow[i] * (event.shiftKey ? 20 : 4)));
    return true;
  }

  // A notebook may scroll as its cell takes the focus, so a click counts where it began.
  svg.addEventListener("pointerdown", (event) => ([dragged, pressed] = [false, pointer(event)]), true);
  svg.addEventListener("click", (event) => {
    const at = pressed ?? pointer(event);
    const panel = boxes.findIndex((box) => isInside(at, box));
    if (dragged || !clickable(panel)) return;
    onTouch();
    send({ kind: "click", panel, at });
  });

  function isInside([x, y], [left, top, width, height]) {
    return x >= left - 1 && x <= left + width + 1 && y >= top - 1 && y <= top + height + 1;
  }

  // Returns the shapes as they should be painted, and puts a target over each handle.
  return (shapes, carries) => {
    if (grab) shapes = carry(shapes, grab, carries[grab.key]);
    present = shapes.filter(
      ({ handle, pieces, panel }) => handle && pieces.length && isInside(pieces[0], boxes[panel]),
    );
    for (const { key, handle, pieces } of present) {
      if (!targets.has(key)) {
        // Points that can be removed come in crowds, and a finger needs gaps in which to add one.
        const isLarge = !handle.removable && matchMedia("(pointer: coarse)").matches;
        const fixed = { r: isLarge ? FINGER_REACH : REACH, tabindex: 0, role: "application", "data-grab": key };
        targets.set(key, make("circle", { ...fixed, cursor: CURSORS[handle.along] }, layer));
        keys(targets.get(key), press);
      }
      const how = `Arrow keys move it${handle.removable ? "; Delete removes it" : ""}.`;
      const [cx, cy] = pieces[0];
      assign(targets.get(key), { cx, cy, "aria-label": `${handle.name}. ${how}` });
    }
    for (const [key, target] of targets) {
      if (present.some((shape) => shape.key === key)) continue;
      // Focus must stay in the view: JupyterLab reads stray keys as commands.
      if (target === document.activeElement) (target.previousSibling ?? target.nextSibling)?.focus();
      target.remove();
      targets.delete(key);
    }
    return shapes;
  };
}
