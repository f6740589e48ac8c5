// Play, pause, step and scrub. Python sends the whole film once, and it plays here.
import { assign, make, write } from "./painter.js";

const STOPS_PER_SECOND = 8;

// A frame names the shapes that are unchanged since the frame before.
function unpack(frames) {
  const latest = new Map();
  return frames.map((frame) => {
    for (const shape of frame.shapes) if (shape.key) latest.set(shape.key, shape);
    return { ...frame, shapes: frame.shapes.map((shape) => latest.get(shape.key ?? shape)) };
  });
}

// One piece, a share `t` of the way to its next state: it slides, or it grows along itself.
function glidePiece(from, to, t, isLine) {
  if (from.length === to.length) return from.map((value, i) => value + t * (to[i] - value));
  if (!isLine || to.length < from.length) return from;
  const reached = (from.length + t * (to.length - from.length)) / 2 - 1;
  const i = 2 * Math.floor(reached);
  const tip = [i, i + 1].map((j) => to[j] + (reached % 1) * (to[j + 2] - to[j]));
  return [...to.slice(0, i + 2), ...tip];
}

function between(frame, next, t) {
  const shapes = frame.shapes.map((shape) => {
    const to = next.shapes.find(({ key }) => key === shape.key);
    if (!shape.glide || to === shape || to?.pieces.length !== shape.pieces.length) return shape;
    const glide = (piece, i) => glidePiece(piece, to.pieces[i], t, shape.kind === "line");
    return { ...shape, pieces: shape.pieces.map(glide) };
  });
  return { ...frame, shapes };
}

export function timeline(parent, { first, last, label, stops, autoplay }, { link, live, repaint }) {
  const row = make("div", { class: "ll-timeline" }, parent);
  const button = (text, name) => {
    const node = make("button", { class: "jupyter-button", "aria-label": name }, row);
    write(node, text);
    return node;
  };
  const play = button("Play", "Play");
  const back = button("−1", `${label}: back one`);
  const forward = button("+1", `${label}: forward one`);
  const end = stops.length - 1;
  const scrubber = make("input", { type: "range", max: end, "aria-label": `${label}: scrub` }, row);
  const caption = make("label", {}, row);
  write(caption, label);
  const box = make("input", { type: "number", min: first, max: last }, caption);
  box.style.width = `${String(last).length + 4}ch`;

  let film = null;
  let local = null; // The frame on show, while the browser is ahead of Python.
  let step = live().step;
  let playing = false;
  let position = 0;
  let clock = null;
  let request = null;

  const stopAt = (step) => stops.findLastIndex((stop) => stop <= step);
  const fresh = () => film?.edition === live().edition;

  function fetchFilm() {
    if (fresh() || link.expects("film")) return;
    link.send({ kind: "film" }, (reply) => {
      if (!reply.film) return pause();
      film = { edition: reply.edition, frames: unpack(reply.film) };
    });
  }

  function setPlaying(value) {
    playing = value;
    clock = null;
    cancelAnimationFrame(request);
    if (playing) request = requestAnimationFrame(tick);
    write(play, playing ? "Pause" : "Play");
    assign(play, { "aria-label": play.textContent });
  }

  function goTo(target) {
    setPlaying(false);
    step = Math.min(Math.max(Math.round(target), first), last);
    local = fresh() ? (film.frames[stops.indexOf(step)] ?? local) : null;
    link.send({ kind: "step", step }, () => {
      if (!playing && !link.expects("step")) local = null;
      repaint();
    });
    repaint();
  }

  function pause() {
    if (playing) goTo(step);
  }

  function tick(now) {
    request = requestAnimationFrame(tick);
    fetchFilm();
    if (!film) return;
    position += (Math.min(now - (clock ?? now), 100) / 1000) * STOPS_PER_SECOND;
    clock = now;
    if (position >= end) return goTo(last);
    const i = Math.floor(position);
    local = between(film.frames[i], film.frames[i + 1], position - i);
    step = stops[i];
    repaint(true);
  }

  function start() {
    position = step >= last ? 0 : stopAt(step);
    if (!fresh()) film = null;
    setPlaying(true);
  }

  play.addEventListener("click", () => (playing ? pause() : start()));
  back.addEventListener("click", () => goTo(step - 1));
  forward.addEventListener("click", () => goTo(step + 1));
  scrubber.addEventListener("pointerdown", fetchFilm);
  scrubber.addEventListener("input", () => goTo(stops[scrubber.valueAsNumber]));
  box.addEventListener("focus", pause);
  box.addEventListener("change", () => goTo(box.value === "" ? step : box.valueAsNumber));
  if (autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    // Wait until there is someone to see it.
    const watcher = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        watcher.disconnect();
        if (!playing && step === last) start();
      },
      { threshold: 0.5 },
    );
    watcher.observe(parent);
  }

  let shown = null;
  return {
    pause,
    playing: () => playing,
    stop() {
      setPlaying(false);
      local = null;
    },
    // Returns the frame to paint, and brings the controls up to it.
    frame() {
      if (!local && !playing && !link.expects("step")) step = live().step;
      if (shown !== step || (box !== document.activeElement && box.valueAsNumber !== step)) {
        box.value = shown = step;
        scrubber.value = stopAt(step);
        assign(scrubber, { "aria-valuetext": `${label} ${step}` });
      }
      return local ?? live();
    },
  };
}
