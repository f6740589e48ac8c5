// A view in a page: the notebook's script, with the page's Python at the other end.
import { mount } from "../../views/browser/view.js";
import { answers } from "./answers.js";
import { playback } from "./playback.js";
import { python } from "./python.js";
import { add, addButton, Built, fromTop } from "./shared.js";
import { inTab } from "./memory.js";

// On a phone that is held sideways, the narrow picture stands beside its controls: see views.css.
const NARROW = matchMedia("screen and ((max-width: 600px) or ((max-height: 500px) and (orientation: landscape)))");
const UPRIGHT = matchMedia("(orientation: portrait)");
const NEEDS_PYTHON = ".ll-controls > :not(.ll-timeline), .ll-timeline :is(.ll-number, [aria-label$=one])";
const ADDRESS_EVERY_MS = 350; // Safari refuses more than 100 changes in 30 seconds.
const AFTER_THE_FRAME_MS = 25; // Storing the values can wait until they have been shown.

const layout = () => (NARROW.matches ? "narrow" : "wide");

export class LiveElement extends Built {
  // The view's values, as in an address. They outlast Python, a reload and a change of layout.
  #address = "";
  // The visitor's code, once they have asked for it to be run.
  #answers = {};
  #near = false;
  #awake = false;
  #broken = false;
  #turn = 0; // An opening that a later one has overtaken is dropped.
  #end;
  #playback;
  #reply; // To the latest message.
  #writing;

  build({ key, alone, yours }) {
    this.root = add(this, "div");
    const bar = add(this, "div", "", { class: "ll-bar no-search" });
    this.meter = add(bar, "progress", "", { "aria-label": "Starting Python" });
    this.status = add(bar, "span");
    this.remark = add(this, "p", "", { class: "ll-notice", role: "alert" });
    if (alone) {
      if (yours.some((name) => name in answers.runnable())) {
        addButton(bar, "Run my code", () => this.run({ keepValues: true }));
      }
      const share = async () => {
        const page = await this.#pageAsShown();
        (await import(fromTop(FILES.share))).share(page, document.title);
      };
      addButton(bar, "Share", share, { class: "ll-away" });
      // The address bar is written now and then, so a reload may have come before the latest values.
      const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
      this.#address = (wasReloaded && inTab.recall(key)) || location.hash.slice(1);
      addEventListener("pagehide", () => inTab.remember(key, this.#writing && this.#address));
      addEventListener("hashchange", () => this.#open(location.hash.slice(1)));
    } else {
      this.#address = inTab.recall(key) ?? "";
      // The page may be left while its latest values are still waiting to be stored.
      addEventListener("pagehide", () => this.#writing && inTab.remember(key, this.#address));
      this.link = add(bar, "a", "Open by itself", { class: "ll-away", href: this.#page() });
      this.link.onclick = async (event) => {
        const page = this.#pageAsShown();
        if (event.ctrlKey || event.metaKey || event.shiftKey) return; // It opens elsewhere.
        event.preventDefault();
        location.assign(await page);
      };
    }
    this.dataset.key = key;
    this.#standBy();

    python.addEventListener("progress", () => this.#report());
    python.addEventListener("change", () => {
      if (python.state === "failed") this.#doWithout();
      else if (python.state !== "ready") this.#setAwake(false);
      else if (this.#near) this.#wake();
    });
    NARROW.addEventListener("change", async () => {
      if (matchMedia("print").matches) return;
      const wasInSight = inSight;
      await this.#pause();
      this.#standBy();
      if (this.#near) this.#wake();
      // Every picture above has changed its height.
      if (wasInSight) requestAnimationFrame(() => this.#bringIntoSight());
    });
    // A phone is turned to see a view better.
    UPRIGHT.addEventListener("change", () => inSight && requestAnimationFrame(() => this.#bringIntoSight()));
    let inSight = false;
    new IntersectionObserver((entries) => (inSight = entries.at(-1).isIntersecting), {
      rootMargin: "-50% 0px",
    }).observe(this);
    // Making a view takes Python a moment, so those in sight come first.
    new IntersectionObserver(
      (entries) => {
        this.#near = entries.at(-1).isIntersecting;
        if (this.#near && !this.#awake) this.#wake();
      },
      { rootMargin: "100% 0px" },
    ).observe(this);
  }

  // Make the view afresh, as running its cell in a notebook does. Resolves to whether it is then awake.
  async run({ keepValues }) {
    this.#answers = this.settings.yours.length ? answers.runnable() : {};
    await this.#open(keepValues ? this.#address : "");
    return this.#awake;
  }

  #open(address) {
    this.#address = address;
    this.#broken = false;
    if (python.state === "failed") return this.#doWithout();
    if (python.state !== "ready") return this.#standBy();
    this.#playback = null;
    return this.#wake();
  }

  #standBy() {
    const setup = this.settings.setups[layout()];
    this.#turn++;
    // A recorded drag is only for a page without Python, which could not carry on from one.
    const drags = python.state === "off" && setup.drags;
    this.toggleAttribute("data-drags", Boolean(drags));
    this.#playback = playback({ ...setup, drags });
    this.#show(setup);
    this.#setAwake(false);
  }

  #doWithout() {
    if (this.#address) {
      this.remark.textContent = "Without Python this shows the lesson's values, and not those chosen.";
    }
    this.#address = "";
    if (this.#playback) this.#setAwake(false);
    else this.#standBy();
  }

  async #wake() {
    if (python.state !== "ready" || this.#broken) return;
    const [turn, { key, setups }] = [++this.#turn, this.settings];
    const untouched = this.#playback && !this.#address && !Object.keys(this.#answers).length;
    try {
      const given = { key, layout: layout(), address: this.#address, answers: this.#answers };
      const setup = await python.ask("open", given);
      // The same view is on the screen already, and may be playing.
      const messages = untouched ? await this.#playback.handOver() : [];
      if (turn !== this.#turn) return;
      if (messages.length) this.#ask(messages);
      this.#playback = null;
      this.#awake = true;
      if (!untouched) this.#show({ ...setups[layout()], ...setup });
      this.#setAwake(true);
      this.#keep(setup.address);
      if (setup.remark || !untouched) this.remark.textContent = setup.remark;
    } catch (error) {
      this.#broken = untouched && error.caused;
      this.#giveUp(error);
    }
  }

  async #ask(messages) {
    try {
      const { frames, address } = await python.ask("answer", { key: this.settings.key, messages });
      this.#keep(address);
      return frames;
    } catch (error) {
      this.#giveUp(error);
      return [];
    }
  }

  // What has hung Python once must not be tried again unasked.
  #giveUp({ caused, message }) {
    if (!caused) return;
    this.#answers = {};
    this.#keep("");
    this.#standBy();
    this.remark.textContent = `This view has gone back to its start. ${message}`;
  }

  #show(setup) {
    const root = document.createElement("div");
    this.dataset.layout = layout();
    this.#end?.();
    this.root.replaceWith(root);
    this.root = root;
    let deliver;
    const send = async (messages) => {
      if (!this.#awake && messages.some(({ kind }) => kind === "reset")) this.#keep("");
      if (!this.#awake && !this.#playback) return;
      this.#reply = this.#playback ? this.#playback.answer(messages) : this.#ask(messages);
      deliver(await this.#reply);
      // Asking for a size lays the answer out now, while the display's next frame is still to come.
      root.getBoundingClientRect();
    };
    this.#end = mount(root, { ...setup, background: fromTop(setup.background) }, {
      gapMs: 0,
      ifSilent: "This is taking a while. If a cell is running, wait for it, or press its Stop.",
      send,
      listen(onFrames) {
        deliver = onFrames;
        return () => (deliver = () => {});
      },
    });
  }

  #setAwake(awake) {
    this.#awake = awake;
    this.toggleAttribute("data-awake", awake);
    // The film is of the view as the lesson opens it.
    const filmed = this.#playback && !this.#address;
    for (const part of this.root.querySelectorAll(NEEDS_PYTHON)) part.inert = !awake;
    for (const part of this.root.querySelectorAll(".ll-timeline")) part.inert = !awake && !filmed;
    this.#report();
  }

  #report() {
    const { setups } = this.settings;
    const failed = python.state === "failed" || this.#broken;
    this.meter.hidden = this.#awake || failed || python.state === "off";
    // The download is the part that can be measured. Starting up comes after it.
    if (python.progress < 0.97) this.meter.value = python.progress;
    else this.meter.removeAttribute("value");
    const stuck = setups.wide.film ? "only the playback works" : "this picture stands still";
    if (failed) this.status.textContent = `Python could not start, so ${stuck}.`;
    else if (this.meter.hidden) this.status.textContent = "";
    else this.status.textContent = `Starting Python${this.#address && ", to show the chosen values"}…`;
    this.toggleAttribute("data-other-values", Boolean(this.#address && this.#playback));
    this.toggleAttribute("data-failed", failed);
    this.toggleAttribute("data-starting", !this.meter.hidden && python.state === "starting");
  }

  #bringIntoSight() {
    const { top, height } = this.getBoundingClientRect();
    scrollBy({ top: top - Math.max(0, (innerHeight - height) / 2), behavior: "instant" });
  }

  #page(address = this.#address) {
    return fromTop(`views/${this.settings.key}.html`) + (address && `#${address}`);
  }

  // Playback runs ahead of the address, which hears of a step only when it pauses there.
  async #pause() {
    this.root.dispatchEvent(new Event("ll-pause"));
    for (let last; last !== this.#reply; ) await (last = this.#reply);
  }

  async #pageAsShown() {
    await this.#pause();
    return this.#page(this.#address || (this.#playback?.address() ?? ""));
  }

  #keep(address) {
    this.#address = address;
    this.#writing ??= setTimeout(() => {
      this.#writing = null;
      if (this.link) {
        this.link.href = this.#page();
        inTab.remember(this.settings.key, this.#address);
      } else history.replaceState(null, "", this.#address ? `#${this.#address}` : location.pathname);
    }, this.link ? AFTER_THE_FRAME_MS : ADDRESS_EVERY_MS);
  }
}
