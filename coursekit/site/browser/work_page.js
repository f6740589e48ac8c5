// The page "Your work": save it, load it, and see how far it has got.
import { cellIn, lessonPage, progress } from "./progress.js";
import { add, addButton, Built } from "./shared.js";
import { addCarryOn, addSigns, counted, summary } from "./signs.js";
import { store } from "./store.js";
import { loadWork, Refused, saveWork } from "./work_file.js";

const NO_RECORD = "This browser's practice record is damaged, or comes from a newer version of the course";

export class WorkElement extends Built {
  build() {
    const buttons = add(this, "p", "", { class: "ll-buttons" });
    const chooser = add(this, "input", "", { type: "file", accept: ".json,application/json", hidden: "" });
    addButton(buttons, "Save my work to a file", () => this.#save());
    addButton(buttons, "Load work from a file", () => chooser.click());
    chooser.onchange = async () => {
      if (chooser.files.length) await this.#load(chooser.files[0]);
      chooser.value = ""; // So that the same file can be chosen again.
    };
    this.notice = add(this, "div", "", { class: "ll-notice", role: "status" });
    this.list = add(this, "div");
    this.#showProgress();
    store.addEventListener("change", () => this.#showProgress());
  }

  #say(...sentences) {
    this.notice.replaceChildren();
    add(this.notice, "p", sentences.filter(Boolean).join(" "));
  }

  #save() {
    const { name, hasRecord } = saveWork();
    const cells = counted(store.items().size, "cell");
    this.#say(
      `Look for ${name} in your downloads.`,
      `It has ${cells}${hasRecord ? " and your practice record" : ""}.`,
      !hasRecord && `${NO_RECORD}, so it is left out.`,
    );
  }

  async #load(file) {
    let report;
    try {
      report = await loadWork(file);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return this.#say(`“${file.name}” was not loaded, and nothing has changed.`, error.message);
    }
    const { differ, here, elsewhere, skills, isRecordUnreadable } = report;
    const practice = isRecordUnreadable
      ? `${NO_RECORD}, so the file's was not added to it.`
      : `Its practice record, of ${counted(skills, "skill")}, is joined to this browser's.`;
    this.#say(
      `Loaded ${counted(report.new.length + differ.length, "cell")} from “${file.name}”, and ran nothing.`,
      here && `This browser had ${here} of its cells already.`,
      elsewhere && `This site has no lesson for ${elsewhere} of them, but a file that you save will include those.`,
      skills && practice,
    );
    if (!differ.length) return;
    add(this.notice, "p", "These cells differ, so both versions are kept, with the file's beneath yours:");
    const list = add(this.notice, "ul");
    for (const [name, key] of differ.map((path) => path.split("/"))) {
      const title = COURSE_OUTLINE.find((lesson) => lesson.name === name)?.title ?? name;
      const link = add(add(list, "li"), "a", `${title}: `, { href: cellIn(name, key) });
      add(link, "code", store.items(`${name}/`).get(key).text.trim().split("\n")[0].slice(0, 60));
    }
  }

  #showProgress() {
    const now = progress();
    this.list.replaceChildren();
    add(this.list, "p", summary(now));
    addCarryOn(add(this.list, "p", "", { class: "ll-buttons" }), now);
    const lessons = add(this.list, "ul", "", { class: "ll-lessons" });
    for (const lesson of now.lessons.filter(({ states, due }) => states.length || due)) {
      const link = add(add(lessons, "li"), "a", "", { href: lessonPage(lesson.name) });
      add(link, "span", lesson.title + (lesson.optional ? " (optional)" : ""));
      addSigns(link, lesson);
    }
  }
}
