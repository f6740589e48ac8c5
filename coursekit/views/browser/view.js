// A view: a background, marks over it, a sentence and controls. It relies on nothing in its host.
import { BUILDERS, button } from "./controls.js";
import { markWhatCovers } from "./covered.js";
import { handles } from "./handles.js";
import { guardKeys } from "./keys.js";
import { connect } from "./link.js";
import { apart, assign, make, painter, write } from "./painter.js";
import { timeline } from "./timeline.js";

const REST_MS = 250;
// The most of Python's time that goes on frames which may never be wanted.
const AHEAD_MS = 40;

const isSameMove = (one, other) => ["kind", "name", "by", "place"].every((part) => one[part] === other[part]);

// A box for text that grows when the words need it, and shrinks only when its width changes.
// Its size is otherwise fixed, so new words neither shift the controls nor lay out the page.
function sentence(parent, lines) {
  const box = make("div", { class: "ll-text", role: "status" }, parent);
  parent.style.setProperty("--lines", lines);
  const words = make("div", { class: "ll-words" }, apart(box));
  let widest = 0;
  let tallest = 0;
  new ResizeObserver(([{ contentRect }]) => {
    tallest = Math.max(contentRect.height, box.offsetWidth === widest ? tallest : 0);
    widest = box.offsetWidth;
    // Resizing from inside an observer would make the host's own observers report a loop.
    requestAnimationFrame(() => parent.style.setProperty("--tallest", `${tallest}px`));
  }).observe(words);
  return (text, problem, quiet) => {
    write(words, text.replaceAll(" = ", "\u00a0=\u00a0")); // A line must not end inside "b = 2".
    assign(box, { "data-problem": problem, "aria-live": quiet ? "off" : "polite" });
  };
}

// Build the view that `setup` describes inside `root`. Returns a function that ends it.
// A host can send `root` the events "ll-reset" and "ll-pause", which do what those buttons do.
export function mount(root, setup, transport) {
  const [width, height] = setup.size;
  root.classList.add("ll-view", "tex2jax_ignore", "mathjax_ignore");
  root.style.setProperty("--aspect", width / height);
  const pinned = make("div", { class: "ll-pinned" }, root);
  const stage = make("div", { class: "ll-stage" }, pinned);
  make("img", { src: setup.background, alt: setup.alt, width, height, draggable: false }, stage);
  const svg = make("svg", { viewBox: `0 0 ${width} ${height}`, "font-size": setup.textSize }, stage);
  const say = sentence(root, setup.lines);
  const row = make("div", { class: "ll-controls" }, root);
  const remark = make("div", { class: "ll-remark", role: "alert" }, root);

  let latest = setup.frame;
  let carries = latest.carries ?? {};
  let notice = "";
  let request = null;
  let rest = null;
  let took = 0; // What Python spends on one frame.
  const live = () => latest;
  const busy = () => link.expects(({ kind }) => kind !== "show");
  const isAllThatIsAwaited = ({ move }) => !link.expects((sent) => sent.kind !== "show" && !isSameMove(sent, move));

  const link = connect(transport, {
    onNotice(message) {
      if (notice !== message) repaint();
      notice = message;
    },
    onFrame(frame, asked) {
      carries = { ...carries, ...frame.carries };
      // A late "show" must not undo a step that is already on the screen. It may foresee that step.
      if (asked?.kind === "show" && busy()) return showAhead(frame.ahead?.find(isAllThatIsAwaited));
      latest = { ahead: asked?.kind === "show" ? latest.ahead : [], ...frame };
      if (frame.error) player?.stop();
      repaint(true);
      if (asked?.kind !== "show") root.dispatchEvent(new Event("answered"));
    },
  });

  // Send what the learner has done. What the handles carry is asked for once the hand rests.
  function send(message, then) {
    const ahead = !busy() && latest.ahead?.find(({ move }) => isSameMove(move, message));
    if (message.kind === "nudge" && !busy() && 2 * took < AHEAD_MS) {
      message = { ...message, ahead: [-1, 1].map((by) => ({ ...message, by })) };
    }
    link.send(message, (frame) => {
      took = frame.took / (1 + (message.ahead?.length ?? 0));
      write(remark, frame.remark ?? "");
      if (frame.remark) remark.scrollIntoView({ block: "nearest" });
      if (frame.shapes.some((shape) => shape.handle)) {
        clearTimeout(rest);
        rest = setTimeout(() => link.send({ kind: "show", carry: true }), REST_MS);
      }
      then?.(frame);
    });
    clearTimeout(rest);
    assign(root, { "data-waiting": true });
    showAhead(ahead);
  }

  // A frame that was worked out ahead stands in until Python answers the move itself.
  function showAhead(frame) {
    if (!frame) return;
    latest = { ...latest, ...frame, ahead: [] };
    repaint(true);
  }

  // Have the frame for a place on a track worked out now, so that a click there need not wait.
  function foresee(name, place) {
    if (took < AHEAD_MS) link.send({ kind: "show", ahead: [{ kind: "slide", name, place }] });
  }

  let player = null;
  const [shows, buttons] = [new Map(), new Map()];
  for (const control of setup.controls) {
    const { kind, name, label } = control;
    if (kind === "timeline") {
      player = timeline(row, control, { link, send, foresee, live, busy, repaint });
      shows.set(name, player.show);
    } else if (kind === "button") {
      const press = () => {
        send({ kind: "press", label });
        if (control.rewinds) player?.restart();
      };
      buttons.set(label, button(row, label, press));
    } else {
      const act = (message) => send({ ...message, name });
      shows.set(name, BUILDERS[kind](row, control, act, (place) => foresee(name, place)));
    }
  }
  const reset = () => (player?.stop(), send({ kind: "reset" }));
  button(row, "Reset", reset);
  root.addEventListener("ll-reset", reset);
  root.addEventListener("ll-pause", () => player?.pause());

  const paint = painter(svg, setup.panels);
  const withHandles = handles(svg, setup.panels, {
    link,
    send,
    repaint,
    onTouch: () => player?.pause(),
    clickable: (panel) => latest.clickable[panel],
  });

  function repaint(now = false) {
    if (!now) return void (request ??= requestAnimationFrame(() => repaint(true)));
    cancelAnimationFrame(request);
    request = null;
    const frame = player?.frame() ?? latest;
    const problem = notice || latest.error;
    paint(withHandles(frame.shapes, carries));
    say(problem || frame.text, Boolean(problem), player?.playing());
    assign(root, { "data-waiting": busy() });
    // One that was truly disabled would lose the focus, and JupyterLab would read keys as commands.
    for (const [label, node] of buttons) assign(node, { "aria-disabled": latest.spent.includes(label) });
    for (const [name, show] of shows) {
      const pending = (kind) => link.expects((sent) => sent.name === name && sent.kind === kind);
      show((name === "step" ? frame : latest).controls[name], pending);
    }
  }

  const freeKeys = guardKeys(root);
  const stopMarking = markWhatCovers(pinned, row);
  repaint(true);
  // After a reload of the page, Python's values are no longer those in `setup`.
  link.send({ kind: "show", carry: true });
  root.dataset.ready = true;
  return () => {
    player?.stop();
    clearTimeout(rest);
    link.close();
    freeKeys();
    stopMarking();
  };
}
