// Play, pause, step and scrub. Python sends the whole film once, and it plays here.
import { button, slider } from "./controls.js";
import { make, write } from "./painter.js";

const STOPS_PER_SECOND = 8;

// The pieces of a large shape may come as bytes: see `_compact` in `session.py`.
function expanded(shape) {
  const { count, tenths } = shape.pieces ?? {};
  if (!tenths) return shape;
  const text = atob(tenths);
  const bytes = new DataView(new ArrayBuffer(text.length));
  for (let i = 0; i < text.length; i++) bytes.setUint8(i, text.charCodeAt(i));
  const pieces = Array.from({ length: count }, () => []);
  const size = text.length / count;
  for (let i = 0; i < text.length; i += 2) pieces[Math.floor(i / size)].push(bytes.getInt16(i, true) / 10);
  return { ...shape, pieces };
}

// A frame leaves out what is unchanged since the frame before: see `_shortened` in `session.py`.
export function unpack(frames) {
  const latest = new Map();
  return frames.map((frame) => {
    for (const shape of frame.shapes.filter(({ key }) => key)) {
      const news = expanded(shape);
      latest.set(shape.key, shape.kind ? news : { ...latest.get(shape.key), ...news });
    }
    return { ...frame, shapes: frame.shapes.flatMap((shape) => latest.get(shape.key ?? shape) ?? []) };
  });
}

// One piece, a share `t` of the way to its next state: it slides, or it grows along itself.
function glidePiece(from, to, t, isLine) {
  if (from.length === to.length) return from.map((value, i) => value + t * (to[i] - value));
  if (!isLine || to.length < from.length) return from;
  const reached = (from.length + t * (to.length - from.length)) / 2 - 1;
  // Rounding can take `reached` to the last point, beyond which there is nothing to head for.
  const i = Math.min(2 * Math.floor(reached), to.length - 4);
  const tip = [i, i + 1].map((j) => to[j] + (reached - i / 2) * (to[j + 2] - to[j]));
  return [...to.slice(0, i + 2), ...tip];
}

export function between(frame, next, t) {
  const shapes = frame.shapes.map((shape) => {
    const to = next.shapes.find(({ key }) => key === shape.key);
    if (!shape.glide || to === shape || to?.pieces.length !== shape.pieces.length) return shape;
    const glide = (piece, i) => glidePiece(piece, to.pieces[i], t, shape.kind === "line");
    return { ...shape, pieces: shape.pieces.map(glide) };
  });
  return { ...frame, shapes };
}

export function timeline(parent, control, { link, send, foresee, live, busy, repaint }) {
  const { label, autoplay, track } = control;
  const row = make("div", { class: "ll-timeline" }, parent);
  const play = button(row, "Play", () => (playing ? pause() : start()));
  for (const [text, by, way] of [["−1", -1, "back"], ["+1", 1, "forward"]]) {
    button(row, text, () => act({ kind: "nudge", by }), { "aria-label": `${text}: ${label}, ${way} one` });
  }
  const show = slider(row, control, act, (place) => fresh() || foresee("step", place));

  let film = null;
  let local = null; // The frame on show, while the browser is ahead of Python.
  let playing = false;
  let position = null; // In stops. It is null until playback is under way.
  let rewind = false;
  let clock = null;
  let request = null;

  const fresh = () => film?.edition === live().edition;

  const needsFilm = () => !fresh() && !busy();

  function fetchFilm() {
    link.send({ kind: "film" }, (reply) => {
      if (reply.film) film = { edition: reply.edition, frames: unpack(reply.film) };
    });
  }

  function setPlaying(value) {
    playing = value;
    position = clock = null;
    cancelAnimationFrame(request);
    if (playing) request = requestAnimationFrame(tick);
    write(play, playing ? "Pause" : "Play");
  }

  // The film has the frame for a place on the track, so that shows before Python answers.
  function slideTo(place) {
    setPlaying(false);
    const frame = (local = fresh() ? film.frames[place] : null);
    send({ kind: "slide", name: "step", place }, () => local === frame && (local = null));
    repaint(true);
  }

  function act(message) {
    if (message.kind === "slide") return slideTo(message.place);
    pause();
    send({ ...message, name: "step" });
  }

  function pause() {
    if (playing && local) slideTo(local.controls.step.place);
    else setPlaying(false);
  }

  function tick(now) {
    request = requestAnimationFrame(tick);
    if (needsFilm()) fetchFilm();
    if (position === null) {
      // A value that was typed just before Play must be in the film.
      if (!fresh() || busy()) return;
      const { place } = live().controls.step;
      position = rewind || place >= track.max ? 0 : place;
    }
    position += (Math.min(now - (clock ?? now), 100) / 1000) * STOPS_PER_SECOND;
    clock = now;
    if (position >= track.max) return slideTo(track.max);
    const i = Math.floor(position);
    local = between(film.frames[i], film.frames[i + 1], position - i);
    repaint(true);
  }

  function start(again = false) {
    rewind = again;
    setPlaying(true);
  }

  row.querySelector("[type=range]").addEventListener("pointerdown", ({ pointerType }) => {
    if (pointerType !== "touch") pause(); // A finger may only be starting to scroll.
    // The film spares a drag the wait for a distant Python. The click goes first: it needs one frame.
    if (link.isFar && needsFilm()) setTimeout(fetchFilm);
  });
  row.querySelector("[type=text]").addEventListener("focus", pause);
  if (autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    // Wait until there is someone to see it.
    const watcher = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        watcher.disconnect();
        if (!playing && live().controls.step.place === track.max) start();
      },
      { threshold: 0.5 },
    );
    watcher.observe(parent.parentElement);
  }

  return {
    show,
    pause,
    playing: () => playing,
    restart: () => playing && start(true),
    stop() {
      setPlaying(false);
      local = null;
    },
    frame: () => local,
  };
}
