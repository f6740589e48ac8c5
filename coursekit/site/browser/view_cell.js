// The cell that makes a view. Some views run the visitor's functions, which are named in `yours`.
import { answers } from "./answers.js";
import { codeOf, stands } from "./earning.js";
import { hindrance } from "./hindrance.js";
import { inTab } from "./memory.js";
import { python } from "./python.js";
import { store } from "./store.js";

const runningYours = [];

export class ViewCell {
  #bar;
  #shown = null; // Like a cell's result, it is `earnedBy` the code that the view was given.
  #notice = null;

  constructor(bar, code) {
    this.#bar = bar;
    code.tabIndex = -1;
    code.addEventListener("keydown", (event) => event.key === "Enter" && event.shiftKey && this.run());
    if (!bar.settings.yours.length) return;
    runningYours.push(this);
    store.addEventListener("change", () => this.#describe());
    this.#describe();
    const beforeReload = inTab.recall(this.#memoryName());
    if (beforeReload && stands(beforeReload, answers.items())) this.run(null, { keepValues: true });
  }

  #memoryName = () => `${this.#bar.settings.key} ran yours`;

  #describe() {
    const [{ yours }, items] = [this.#bar.settings, answers.items()];
    let said = "";
    if (this.#shown && !stands(this.#shown, items)) said = "Your code has changed. Press Run to use it here.";
    if (!this.#shown && yours.some((name) => items.has(name))) {
      said = `Press Run to use the ${yours.join(" and ")} that you wrote.`;
    }
    this.#bar.status.textContent = said;
  }

  // With `changed`, it is run only if it rests on the cell that has that key.
  async run(changed, { keepValues = false } = {}) {
    const { key, yours } = this.#bar.settings;
    if (yours.length) {
      // If Python is stopped or fails, the cell at fault or the view itself says so.
      const needs = await python.ask("needs", { key, answers: answers.onScreen() }).catch(() => null);
      if (!needs || (changed && !needs.restsOn.includes(changed))) return;
      this.#notice?.remove();
      this.#notice = hindrance(needs, () => this.run());
      if (this.#notice) return this.#bar.nextElementSibling.prepend(this.#notice);
      this.#shown = { earnedBy: codeOf(needs.restsOn, answers.items()) };
      this.#describe();
    }
    // Code that hangs the view must not be run again by a reload, so only a success is remembered.
    inTab.remember(this.#memoryName(), null);
    const hasOpened = await this.#bar.parentElement.querySelector("ll-live").run({ keepValues });
    if (hasOpened) inTab.remember(this.#memoryName(), this.#shown);
  }
}

export function followWithViews(key) {
  for (const view of runningYours) view.run(key);
}
