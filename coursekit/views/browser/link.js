// Messages to Python, each answered by a frame. Several may be on their way at once, so a distant
// kernel keeps up with a drag. None is sent faster than Python answers, so there is no backlog.
import { unpack } from "./timeline.js";

const PATIENCE_MS = 4000;
// How much later than usual a reply may be before we take it that messages are queueing.
const SLACK_MS = 70;
const FRAME_MS = 1000 / 60;
const MOVES = ["drag", "slide", "nudge"];

// `transport` has send(messages) and listen(onFrames, onGone), whatever is at its other end. It also
// has what to say `ifGone` and `ifSilent`, and `gapMs`, the least time between parcels of moves.
export function connect(transport, { onFrame, onNotice }) {
  const { gapMs, ifGone, ifSilent } = transport;
  const [waiting, flying, arrived] = [[], [], []];
  let quickest = Infinity; // The shortest round trip of late.
  let took = PATIENCE_MS; // What Python spends on a move, of late.
  let [sent, moved] = [-Infinity, -Infinity];
  let [retry, doubt, turn] = [null, null, null];
  let gone = false;
  let heard = { shapes: [] }; // The latest frame. Python sends only the shapes that differ from it.

  // Beside a long round trip a longer gap is hardly felt, and it leaves the host more time to draw.
  const usualGap = () => Math.min(Math.max(gapMs, quickest / 2), 2 * gapMs);
  const mostInAParcel = () => Math.ceil(usualGap() / FRAME_MS);

  // When there is no room for a move, it takes the place of the one before.
  function mergeMoves(room) {
    while (waiting.length > room) {
      const [{ message: last }, { message, then }] = waiting.slice(-2);
      const isSame = ["kind", "key", "name"].every((part) => last[part] === message[part]);
      if (!isSame || !MOVES.includes(message.kind)) return;
      const merged = { ...last, ...message };
      if (message.kind === "nudge") merged.by += last.by;
      waiting.splice(-2, 2, { message: merged, then });
    }
  }

  function sendWaiting() {
    clearTimeout(retry);
    if (gone || !waiting.length) return;
    const now = performance.now();
    let gap = waiting.every(({ message }) => MOVES.includes(message.kind)) ? gapMs : 0;
    if (flying.length) {
      // A reply can be lost for good, so even when one is late we try again in the end.
      const late = now - flying[0].sent > quickest + SLACK_MS;
      // A hand that has stopped need not wait for its parcel to fill.
      const untilFull = Math.min(usualGap(), moved - sent + gapMs);
      gap = late ? PATIENCE_MS : Math.max(gapMs, untilFull, took);
    }
    if (now < sent + gap) return void (retry = setTimeout(sendWaiting, sent + gap - now));
    if (now - moved > 2 * FRAME_MS) mergeMoves(1); // Only where a hand has stopped will be shown.
    sent = now;
    // Another tab can show the same view, so replies are matched by id.
    const stamp = { sent, since: heard, hadNoQueue: !flying.length };
    const parcel = waiting.splice(0).map((entry) => ({ ...entry, ...stamp, id: Math.random() }));
    flying.push(...parcel);
    try {
      transport.send(parcel.map(({ message, id }) => ({ ...message, id, since: heard.id })));
    } catch {
      stop();
    }
  }

  // Nobody is waiting for a "show", which stays unanswered for as long as other cells run.
  function watch() {
    if (gone || [...flying, ...waiting].every(({ message }) => message.kind === "show")) return;
    doubt ??= setTimeout(() => onNotice(ifSilent), PATIENCE_MS);
  }

  function stop() {
    gone = true;
    clearTimeout(doubt);
    onNotice(ifGone);
  }

  function showNext() {
    // Frames take turns for as long as more are coming. The very last is shown at once.
    const moreAreComing = flying.length > 0 || waiting.length > 0;
    turn = arrived.length && moreAreComing ? requestAnimationFrame(showNext) : null;
    // Parcels come unevenly, so there is room for two: one that is early fills the wait for the next.
    const kept = moreAreComing ? 2 * mostInAParcel() : 0;
    for (const { message, frame, then } of arrived.splice(0, Math.max(1, arrived.length - kept))) {
      then?.(frame);
      onFrame(frame, message);
    }
  }

  const unlisten = transport.listen((frames) => {
    for (const frame of frames) {
      const entry = flying.splice(0, flying.findIndex(({ id }) => id === frame.id) + 1).pop();
      // The network may have slowed. A message with none of ours ahead of it measures it afresh.
      if (entry?.hadNoQueue) quickest = Infinity;
      if (entry) quickest = Math.min(quickest, performance.now() - entry.sent);
      // One slow frame may be chance, so the estimate rises by degrees.
      if (MOVES.includes(entry?.message.kind)) took = Math.min(frame.took, 1.5 * took + 1);
      heard = unpack([entry?.since ?? heard, frame]).pop();
      heard.ahead &&= heard.ahead.map((next) => unpack([heard, next]).pop());
      arrived.push({ message: {}, ...entry, frame: heard });
    }
    clearTimeout(doubt);
    doubt = null;
    watch();
    onNotice("");
    sendWaiting();
    if (turn === null && arrived.length === 1) showNext();
    else turn ??= requestAnimationFrame(showNext);
  }, stop);

  return {
    send(message, then) {
      moved = performance.now();
      waiting.push({ message, then });
      mergeMoves(Math.max(1, Math.min(Math.floor(usualGap() / took) || 0, mostInAParcel())));
      watch();
      sendWaiting();
    },
    isFar: gapMs > 0,
    expects: (test) => [...arrived, ...flying, ...waiting].some(({ message }) => test(message)),
    close() {
      gone = true;
      clearTimeout(doubt);
      unlisten();
    },
  };
}
