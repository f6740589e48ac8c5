// Native controls, built from what `controls.py` describes. They hold no value of their own:
// each tells Python what was done to it, and shows what the next frame says.
import { heedAim } from "./aim.js";
import { heedFinger } from "./finger.js";
import { isShortcut, keys } from "./keys.js";
import { apart, assign, make, write } from "./painter.js";

const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const EDITING = /^(Arrow.*|Home|End|Backspace|Delete)$/;

export function button(parent, text, onPress, attributes = {}) {
  const node = make("button", { type: "button", ...attributes }, parent);
  write(node, text);
  node.addEventListener("click", onPress);
  keys(node, (event) => ["Enter", " "].includes(event.key) && !event.shiftKey && !isShortcut(event));
  return node;
}

function nudge(event, act) {
  event.preventDefault();
  act({ kind: "nudge", by: STEPS[event.key] * (event.shiftKey ? 10 : 1) });
  return true;
}

function numberBox(parent, { label, width }, act) {
  const name = `${label}: type a value`;
  const plain = { autocomplete: "off", spellcheck: false, enterkeyhint: "done" };
  const place = make("div", { class: "ll-number" }, parent);
  const box = make("input", { type: "text", "aria-label": name, ...plain }, apart(place));
  let text = "";
  let edited = false;

  function show(value) {
    text = value;
    // It only grows, or the track would shift under the hand.
    width = Math.max(width, text.length);
    assign(place, { style: `--characters:${width}` });
    if (edited || box.value === text) return;
    box.value = text;
    if (box.matches(":focus")) box.select();
  }

  function take() {
    if (!edited) return;
    edited = false;
    if (box.value.trim()) act({ kind: "type", text: box.value.trim() });
    else show(text);
  }

  // Until it is edited the number stays selected, so that what is typed replaces it.
  box.addEventListener("focus", () => box.select());
  box.addEventListener("mousedown", (event) => {
    if (edited || event.button) return;
    event.preventDefault();
    box.focus({ preventScroll: true });
    box.select();
  });
  box.addEventListener("input", () => (edited = true));
  box.addEventListener("blur", take);
  // A new value counts as a new selection, which every editor in a notebook would stop to examine.
  box.addEventListener("selectionchange", (event) => event.stopPropagation());
  // JupyterLab cancels Enter's `beforeinput`, so there is no `change` event to wait for.
  keys(box, (event) => {
    const { key } = event;
    // With Shift or Ctrl too: a notebook would run the cell again, and so start the view afresh.
    if (key === "Enter") {
      take();
      box.select();
      event.preventDefault();
      return true;
    }
    if (key === "Escape" && edited) {
      edited = false;
      show(text);
      event.preventDefault(); // Or a slide show would end.
      return true;
    }
    if (isShortcut(event)) return EDITING.test(key) || /^[acvxyz]$/i.test(key);
    if (key === "ArrowUp" || key === "ArrowDown") {
      take();
      return nudge(event, act);
    }
    return key.length === 1 || EDITING.test(key);
  });
  return { box, show };
}

// `act` is told what was done, and `foresee` the place that a click or a tap is about to choose.
export function slider(parent, control, act, foresee) {
  const row = make("div", { class: "ll-slider" }, parent);
  write(make("span", { "aria-hidden": true }, row), control.label);
  const rail = apart(make("div", { class: "ll-track" }, row));
  const track = make("input", { type: "range", "aria-label": control.label, ...control.track }, rail);
  const number = numberBox(row, control, act);
  let before = null;
  let shown = null;

  function slide(place) {
    // A finger's drag leaves the focus where it was, and a number box would keep the keyboard up.
    if (document.activeElement !== track) track.focus({ preventScroll: true, focusVisible: false });
    track.value = shown = place;
    act({ kind: "slide", place });
  }
  const isTouched = heedFinger(track, slide, foresee);
  const asAimed = heedAim(track, foresee);
  track.addEventListener("input", () => {
    if (before !== null) track.value = before;
    else if (isTouched()) track.value = shown;
    else slide(asAimed(track.valueAsNumber));
  });
  keys(track, (event) => {
    // A clicker's keys are the host's, which would ignore them if we prevented their default.
    if (event.key.startsWith("Page")) {
      before = track.value;
      setTimeout(() => (before = null));
    } else before = null;
    if (isShortcut(event)) return false;
    if (event.key in STEPS) return nudge(event, act);
    // To a notebook, a digit would be an order to turn this cell into a heading.
    if (/^[-\d.]$/.test(event.key)) number.box.focus();
    return /^([-\d.]|Home|End)$/.test(event.key);
  });

  // While the hand is ahead of Python, the thumb stays with the hand.
  return ({ place, text }, pending) => {
    if (!pending("slide")) track.value = shown = place;
    if (!pending("type")) number.show(text);
    assign(track, { "aria-valuetext": text });
  };
}

function toggle(parent, { label }, act) {
  const row = make("label", {}, parent);
  const box = make("input", { type: "checkbox" }, row);
  row.append(label);
  box.addEventListener("change", () => act({ kind: "choose", value: box.checked }));
  keys(box, (event) => event.key === " " && !isShortcut(event));
  return (value, pending) => pending("choose") || (box.checked = value);
}

function choice(parent, { label, options }, act) {
  const row = make("label", {}, parent);
  row.append(label);
  const list = make("select", { "aria-label": label }, row);
  for (const option of options) list.add(new Option(option, option));
  list.addEventListener("change", () => act({ kind: "choose", value: list.value }));
  keys(list, (event) => {
    if (event.key === "Enter") return !event.shiftKey && !isShortcut(event);
    return !isShortcut(event) && (event.key.length === 1 || EDITING.test(event.key));
  });
  return (value, pending) => pending("choose") || list.value === value || (list.value = value);
}

// Each builds a control, and returns a function that makes it show a value.
export const BUILDERS = { slider, toggle, choice };
