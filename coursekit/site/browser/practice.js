// Practice in a page: the notebook's script, with the page's Python at the other end.
import { mount } from "../../practice/browser/practice.js";
import { python } from "./python.js";
import { add, Built } from "./shared.js";
import { store } from "./store.js";
import { inBrowser } from "./memory.js";

const NOT_KEPT = "This browser will not keep your results, so they last only while this page is open.";

export class PracticeElement extends Built {
  #sitting = null;
  #draft = null; // What is in the boxes, whether or not it has been checked.
  #near = false;
  #opened = false;

  build() {
    this.status = add(this, "p", "", { class: "ll-more no-search" });
    python.addEventListener("change", () => this.#open());
    // What is due may change until the visitor gets here, and the views above come first.
    new IntersectionObserver(
      (entries) => {
        this.#near = entries.at(-1).isIntersecting;
        this.#open();
      },
      { rootMargin: "200% 0px" },
    ).observe(this);
    this.#open();
  }

  async #open() {
    if (this.#opened) return;
    const failed = python.state === "failed";
    this.status.textContent = failed
      ? "Python could not start, so these questions cannot be marked."
      : "Starting Python, which will bring questions with your own numbers…";
    if (python.state !== "ready" || !this.#near) return;
    this.#opened = true;
    [this.#sitting, this.#draft] = inBrowser.recall(this.settings.questions) ?? [null, null];
    try {
      this.#show(await this.#ask({ kind: "show" }));
    } catch ({ message, caused }) {
      // What has hung Python once must not be tried again unasked.
      this.#opened = caused;
      this.status.textContent = `The questions could not be opened. ${message}`;
    }
  }

  #show(first) {
    let [deliver, last] = [null, first];
    const send = async ([message]) => {
      try {
        last = await this.#ask(message);
      } catch {
        last = { ...last, body: null, notice: "Python was stopped before it could answer. Try again." };
      }
      deliver([{ ...last, id: message.id }]);
    };
    this.status.remove();
    const listen = (onFrames) => ((deliver = onFrames), () => {});
    const onDraft = (typed) => {
      this.#draft = typed;
      this.#keepPlace();
    };
    const root = add(this, "div", "", { class: "no-search" });
    mount(root, { frame: first, draft: this.#draft }, { send, listen, onDraft });
    this.toggleAttribute("data-awake", true);
  }

  // A set that is finished or not begun is planned afresh, since other skills may be due by then.
  #keepPlace() {
    const { queue, number, is_counted } = this.#sitting;
    const isUnderWay = queue.length && (number > 1 || is_counted || this.#draft);
    inBrowser.remember(this.settings.questions, isUnderWay ? [this.#sitting, this.#draft] : null);
  }

  // The page holds the sitting, so the same message can be put to Python a second time.
  async #ask(message) {
    const [{ questions }, record] = [this.settings, store.record];
    const reply = await python.ask("practise", { questions, sitting: this.#sitting, record, message });
    if (reply.record !== record) {
      if (store.record !== record) return this.#ask(message); // Another tab has written meanwhile.
      store.record = reply.record;
    }
    if (reply.sitting.seed !== this.#sitting?.seed) this.#draft = null;
    this.#sitting = reply.sitting;
    this.#keepPlace();
    return store.isRecordSaved ? reply.frame : { ...reply.frame, notice: NOT_KEPT };
  }
}
