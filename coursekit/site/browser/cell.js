// The buttons under a cell's code, and what they do. No code is run that the visitor has not asked to run.
import { answers } from "./answers.js";
import { codeOf, isSame, standingResult, stands, withResult } from "./earning.js";
import { hindrance } from "./hindrance.js";
import { foldedAway, freshOutput, keptOutput, printedOutput, resultOf } from "./output.js";
import { python } from "./python.js";
import { add, addButton, Built, fromTop } from "./shared.js";
import { store } from "./store.js";
import { inTab } from "./memory.js";
import { followWithViews, ViewCell } from "./view_cell.js";
import { saveWork } from "./work_file.js";

const UNSAVED = {
  refused: "This browser will not keep your answer: its storage is full or blocked.",
  newer: "A newer version of the course saved this cell, so this page will not keep your answer.",
};
const NEW_CELL = "Python and NumPy work here. Plots and pandas do not.";
const LAPSED = "Code that this uses has changed. Run it again.";
const STOP_AFTER_MS = 700; // Or the second half of a double click on Run would press Stop.

let preparing = null;

export class RunElement extends Built {
  #running = false;
  #editor;
  #lessonsOutput;
  #fresh = null; // The last run in this page: its `result`, and its `output`.
  #showing;
  #discarded = null; // What Start again took away.

  build({ key, starter, yours }) {
    this.dataset.key = key;
    this.parentElement.id = `cell-${key}`;
    this.classList.add("ll-bar", "no-search");
    const code = this.previousElementSibling.querySelector("pre");
    const press = () => (yours ? this.view.run() : this.#press());
    this.button = addButton(this, "Run", press, { class: "ll-primary" });
    this.status = add(this, "span");
    if (yours) return void (this.view = new ViewCell(this, code));

    this.text = answers.get(key)?.text ?? starter;
    this.#discarded = inTab.recall(["discarded", key]);
    // At its right height from the start, though the editor comes later.
    if (this.text !== starter || !starter) code.textContent = `${this.text}\n`;
    // The output in the page is that of the lesson's own code. It has yet to be read.
    this.toggleAttribute("data-stale", this.text !== starter);
    this.rescue = addButton(this, "Save to a file", saveWork);
    this.again = addButton(this, "", () => (this.isAdded ? this.onRemove() : this.#startAgain()), { class: "ll-away" });
    this.#describe();
    store.addEventListener("change", () => this.isConnected && this.#follow());
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => this.#follow());
    else this.#follow();

    this.ready = import(fromTop(FILES.editor)).then(
      ({ edit }) => {
        this.#editor = edit(code, this.text, {
          label: `Code of ${this.settings.label}. Shift+Enter runs it. Escape, then Tab, leaves it.`,
          isNumbered: !this.settings.isDerivation, // Its check numbers the steps, and not the lines.
          whenEmpty: this.isAdded ? NEW_CELL : "",
          onRun: () => this.#run(),
          onChange: (text) => this.#keep(text),
          onFocus: () => (preparing ??= python.ask("prepare").catch(() => {})),
        });
      },
      () => (this.status.textContent = "The editor did not load. Reload the page."),
    );
  }

  get isAdded() {
    return Boolean(this.settings.isAdded);
  }

  async edit() {
    await this.ready;
    this.#editor?.focus();
  }

  // The work has changed: in this cell or another, and in this tab or another.
  #follow() {
    const text = answers.get(this.settings.key)?.text ?? this.settings.starter;
    if (text !== this.text) {
      this.text = text;
      this.#editor?.replace(text);
    }
    if (this.#running) return;
    this.#describe();
    this.#showOutput();
  }

  #describe() {
    const { key } = this.settings;
    const [item, unsaved] = [answers.get(key), answers.whyUnsaved(key)];
    if (item && this.#discarded) this.#keepForUndo(null);
    this.again.hidden = !item && this.#discarded === null;
    if (this.isAdded) this.again.textContent = "Remove";
    else this.again.textContent = item ? "Start again" : "Undo";
    this.rescue.hidden = !unsaved;
    this.toggleAttribute("data-unsaved", Boolean(unsaved));
    this.status.classList.toggle("ll-notice", Boolean(unsaved));
    if (unsaved) this.status.textContent = UNSAVED[unsaved];
    else if (item?.aside) this.status.textContent = "Your file's version. Later cells use it only if you run it.";
    else if (item?.loaded) this.status.textContent = "From a file. It has not been run here.";
    else if (this.#lapsedPass()) this.status.textContent = LAPSED;
    else if (item) this.status.textContent = item.text ? "Saved in this browser." : "A cell for your own code.";
    else this.status.textContent = "You can edit this cell.";
  }

  // A pass that this very code earned, with other code in the cells that it uses.
  #lapsedPass() {
    const { key } = this.settings;
    const items = answers.items();
    const item = items.get(key);
    if (!item || standingResult(item, items)) return null;
    const isByThisCode = ({ earnedBy }) => stands({ earnedBy: earnedBy.filter((cell) => cell.key === key) }, items);
    return [item.result, item.lastPass].find((result) => result?.passed.length && isByThisCode(result));
  }

  // Another right answer above must not cost the visitor a pass below.
  async #checkAgainWhatUses(key) {
    for (const cell of document.querySelectorAll(".ll-edit > ll-run")) {
      const usesIt = cell.#lapsedPass()?.earnedBy.some((each) => each.key === key);
      const { loaded, aside } = answers.get(cell.settings.key) ?? {};
      if (usesIt && !loaded && !aside && !cell.#running) await cell.#check();
    }
  }

  #showOutput() {
    const output = this.nextElementSibling;
    if (!output) return;
    this.#lessonsOutput ??= [...output.childNodes];
    const items = answers.items();
    const [item, fresh] = [items.get(this.settings.key), this.#fresh];
    const kept = standingResult(item, items);
    const show = (which, make) => {
      if (which !== this.#showing) output.replaceChildren(...make());
      this.#showing = which;
    };
    if (stands(fresh?.result, items)) show(fresh.output, () => [fresh.output]);
    else if (kept) show(JSON.stringify(kept), () => [keptOutput(kept)]);
    else if (!item || item.likeLessons) show("the lesson's", () => this.#lessonsOutput);
    else if (fresh?.isAdvice) show(fresh, () => [foldedAway(fresh.output)]);
    else show("nothing", () => []);
    this.toggleAttribute("data-stale", false);
  }

  #keep(text) {
    if (text === this.text) return;
    this.text = text;
    const { key, starter } = this.settings;
    const isLessons = text === starter && !this.isAdded;
    // To undo Start again brings back the verdict too.
    const earlier = this.#discarded ?? {};
    if (isLessons) this.#keepForUndo(answers.get(key) ?? null);
    const likeLessons = (!this.isAdded && isSame(text, starter)) || undefined;
    answers.change(key, { ...earlier, text: isLessons ? undefined : text, likeLessons, at: Date.now(), loaded: undefined });
  }

  #keepForUndo(item) {
    this.#discarded = item;
    inTab.remember(["discarded", this.settings.key], item);
  }

  #startAgain() {
    this.#editor?.replace(this.#discarded?.text ?? this.settings.starter);
    this.#editor?.focus();
  }

  #press() {
    if (!this.#running) this.#run();
    else if (this.button.hasAttribute("data-stops")) python.stop("You stopped it.", false);
  }

  #offerStop(isOffered) {
    this.button.toggleAttribute("data-stops", isOffered);
    this.button.textContent = isOffered ? "Stop" : "Run";
  }

  async #run() {
    if (this.#running) return;
    const { key } = this.settings;
    if (answers.get(key)) answers.change(key, { at: Date.now(), loaded: undefined, aside: undefined });
    const { hasRun, result } = await this.#check();
    // A verdict below the edge of the screen would go unseen.
    if (this.parentElement.matches(":focus-within")) this.nextElementSibling.scrollIntoView({ block: "nearest" });
    if (!hasRun) return;
    followWithViews(key);
    if (result.passed.length) this.#checkAgainWhatUses(key);
  }

  async #check() {
    const [{ key }, output] = [this.settings, this.nextElementSibling];
    this.#running = output.ariaBusy = true;
    this.status.textContent = python.state === "ready" ? "Running…" : "Waiting for Python to start…";
    const offer = setTimeout(() => this.#offerStop(true), STOP_AFTER_MS);
    this.#fresh = await this.#outcome();
    const item = answers.get(key);
    if (this.#fresh.hasRun && item) answers.change(key, withResult(item, this.#fresh.result, answers.items()));
    clearTimeout(offer);
    this.#offerStop(false);
    this.#running = output.ariaBusy = false;
    this.#follow();
    return this.#fresh;
  }

  async #outcome() {
    // The visitor may type on while it runs.
    const [{ key }, items] = [this.settings, answers.items()];
    try {
      const reply = await python.ask("run", { key, answers: answers.onScreen() });
      const earnedBy = codeOf([key, ...reply.restsOn], items);
      const notice = hindrance(reply, () => this.#run());
      if (notice) return { result: { earnedBy }, output: notice };
      const isAdvice = reply.verdicts.length > 0 && reply.passed.length === 0;
      return { result: resultOf(reply, earnedBy), output: freshOutput(reply), hasRun: true, isAdvice };
    } catch ({ message, printed }) {
      const output = printedOutput(printed);
      add(output, "p", `This cell did not finish. ${message}`, { class: "ll-notice" });
      return { result: { earnedBy: codeOf([key], items) }, output, isAdvice: true };
    }
  }
}
