// The widget: a background, marks over it, a sentence, and perhaps a timeline.
import { handles } from "./handles.js";
import { connect } from "./link.js";
import { assign, make, painter, write } from "./painter.js";
import { tendSliders } from "./sliders.js";
import { timeline } from "./timeline.js";

// After Shift+Enter, JupyterLab keeps the next cell in place and pushes the view off the top.
function bringIntoSight(view) {
  const next = view.closest(".jp-Cell")?.nextElementSibling;
  const { top, bottom } = view.getBoundingClientRect();
  if (next?.matches(".jp-mod-active") && bottom > 0 && top < innerHeight) {
    view.scrollIntoView({ block: "nearest" });
  }
}

function render({ model, el }) {
  const setup = model.get("setup");
  let latest = JSON.parse(model.get("frame"));
  const live = () => latest;
  const [width, height] = setup.size;
  const root = make("div", { class: "ll-live", "data-lm-suppress-shortcuts": true }, el);
  const stage = make("div", { class: "ll-stage", style: `--aspect:${width / height}` }, root);
  make("img", { src: setup.background, alt: setup.alt, width, height, draggable: false }, stage);
  const svg = make("svg", { viewBox: `0 0 ${width} ${height}`, "font-size": setup.textSize }, stage);
  const text = make("div", { class: "ll-text tex2jax_ignore", role: "status" }, root);
  text.style.setProperty("--lines", setup.lines);

  let notice = "";
  let request = null;
  const link = connect(model, (message) => {
    if (notice !== message) repaint();
    notice = message;
  });
  const paint = painter(svg, setup.panels);
  const player = setup.timeline && timeline(root, setup.timeline, { link, live, repaint });
  const withHandles = handles(svg, setup.panels, {
    link,
    repaint,
    onTouch: () => player?.pause(),
    clickable: (panel) => live().clickable[panel],
  });

  function repaint(now = false) {
    if (!now) return void (request ??= requestAnimationFrame(() => repaint(true)));
    cancelAnimationFrame(request);
    request = null;
    const frame = player ? player.frame() : live();
    const problem = notice || live().error;
    paint(withHandles(frame.shapes));
    write(text, problem || frame.text);
    assign(text, { "data-problem": Boolean(problem), "aria-live": player?.playing() ? "off" : "polite" });
  }

  let rest = null;
  model.on("change:frame", () => {
    const before = latest;
    latest = JSON.parse(model.get("frame"));
    clearTimeout(rest);
    if (latest.hurried && latest.shapes.some((shape) => shape.handle)) {
      // What the handles carry is left out while a slider moves. Ask once it rests.
      for (const shape of latest.shapes) {
        shape.carries = before.shapes.find(({ key }) => key === shape.key)?.carries;
      }
      rest = setTimeout(() => link.send({ kind: "carry" }), 250);
    }
    if (live().pause || live().error) player?.stop();
    clearTimeout(doubt);
    // During a drag the pointer is asking for paints too, and one a frame is enough.
    repaint(!link.expects("drag"));
  });
  // A slider's message gets no reply, so ask whether Python is there if no frame follows.
  let doubt = null;
  const stopTending = tendSliders(el, model, setup.sliders, {
    onTouch() {
      clearTimeout(doubt);
      doubt = setTimeout(() => link.send({ kind: "ping" }), 500);
    },
    onReady: bringIntoSight,
  });
  repaint(true);

  return () => {
    player?.stop();
    clearTimeout(doubt);
    clearTimeout(rest);
    stopTending();
    link.close();
  };
}

export default { render };
