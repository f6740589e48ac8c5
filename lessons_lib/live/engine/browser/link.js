// Messages to Python, each answered by a frame. Several may be on their way at once, so a distant
// kernel keeps up with a drag. None is sent faster than Python answers, so there is no backlog.

const PATIENCE_MS = 4000;
// How much later than usual a reply may be before we take it that messages are queueing.
const SLACK_MS = 35;
const LEAST_GAP_MS = 10;
// These come in streams, so a newer one takes the place of one that is still waiting.
const MOVES = ["drag", "slide", "nudge"];
const GONE = "Python has stopped, so this picture cannot move. Run the cells again, from the top.";
const SILENT = "Python is not answering. If no cell is running, run the cells again, from the top.";

// `transport` has send(message) and listen(onFrame, onGone), whatever is at its other end.
export function connect(transport, { onFrame, onNotice }) {
  const waiting = [];
  const flying = [];
  let quickest = Infinity; // The shortest round trip so far.
  let took = PATIENCE_MS; // What Python spent on its latest drawing.
  let sent = -Infinity;
  let retry = null;
  let doubt = null;
  let gone = false;

  function sendNext() {
    clearTimeout(retry);
    if (gone || !waiting.length) return;
    const now = performance.now();
    if (flying.length) {
      const late = now - flying[0].sent > quickest + took + SLACK_MS;
      // A reply can be lost for good, so even then we try again in the end.
      const pause = sent + (late ? PATIENCE_MS : Math.max(took, LEAST_GAP_MS)) - now;
      if (pause > 0) return void (retry = setTimeout(sendNext, pause));
    }
    // Another tab can show the same view, so replies are matched by id.
    const entry = { ...waiting.shift(), id: Math.random(), sent: (sent = now) };
    flying.push(entry);
    try {
      transport.send({ ...entry.message, id: entry.id });
    } catch {
      return stop();
    }
    sendNext();
  }

  // Nobody is waiting for a "show", which stays unanswered for as long as other cells run.
  function watch() {
    if (gone || ![...flying, ...waiting].some(({ message }) => message.kind !== "show")) return;
    doubt ??= setTimeout(() => onNotice(SILENT), PATIENCE_MS);
  }

  function stop() {
    gone = true;
    clearTimeout(doubt);
    onNotice(GONE);
  }

  const unlisten = transport.listen((frame) => {
    const entry = flying.splice(0, flying.findIndex(({ id }) => id === frame.id) + 1).pop();
    if (entry) {
      quickest = Math.min(quickest, performance.now() - entry.sent - frame.took);
      if (MOVES.includes(entry.message.kind)) took = frame.took;
    }
    clearTimeout(doubt);
    doubt = null;
    watch();
    onNotice("");
    sendNext();
    entry?.then?.(frame);
    onFrame(frame);
  }, stop);

  return {
    send(message, then) {
      const last = waiting.at(-1)?.message;
      const same = ["kind", "key", "name"].every((part) => last?.[part] === message[part]);
      if (same && MOVES.includes(message.kind)) {
        waiting.pop();
        message = { ...last, ...message };
        if (message.by) message.by += last.by;
      }
      waiting.push({ message, then });
      watch();
      sendNext();
    },
    expects: (test) => [...flying, ...waiting].some(({ message }) => test(message)),
    close() {
      gone = true;
      clearTimeout(doubt);
      unlisten();
    },
  };
}
