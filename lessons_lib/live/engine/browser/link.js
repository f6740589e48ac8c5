// Messages to Python. Only one is in flight, and a newer drag replaces a waiting one,
// so a fast drag leaves no backlog.

const PATIENCE_MS = 4000;
const GONE = "Python has stopped, so this picture cannot move. Run the cells again, from the top.";
const SILENT = "Python is not answering. If no cell is running, run the cells again, from the top.";

export function connect(model, onNotice) {
  const waiting = [];
  let flying = null;
  let timer = null;
  let gone = false;

  function sendNext() {
    if (flying || gone || !waiting.length) return;
    flying = waiting.shift();
    // Another tab can show the same view, so replies are matched by id.
    flying.id = Math.random();
    timer = setTimeout(() => onNotice(SILENT), PATIENCE_MS);
    model.send({ ...flying.message, id: flying.id });
  }

  function stop() {
    gone = true;
    clearTimeout(timer);
    onNotice(GONE);
  }

  model.on("msg:custom", (packed) => {
    const reply = JSON.parse(packed);
    if (reply.id !== flying?.id) return;
    const { then } = flying;
    flying = null;
    clearTimeout(timer);
    onNotice("");
    sendNext();
    then?.(reply);
  });
  model.on("comm_live_update", stop);
  // JupyterLab tells widgets of a restart, but not of a shutdown or a change of kernel.
  const kernelId = () => model.widget_manager?.kernel?.id;
  const first = kernelId();
  const watch = setInterval(() => kernelId() !== first && stop(), 1000);

  return {
    send(message, then) {
      const last = waiting.at(-1)?.message;
      const outdated = last?.kind === message.kind && last.key === message.key;
      if (outdated && message.kind !== "click") waiting.pop();
      waiting.push({ message, then });
      sendNext();
    },
    expects: (kind) => [flying, ...waiting].some((entry) => entry?.message.kind === kind),
    close() {
      clearInterval(watch);
      clearTimeout(timer);
    },
  };
}
