// What makes a page live. It is loaded before the page's text, and each of these elements builds
// itself as it is read, so that nothing moves after the first paint.
import { GapElement } from "./added.js";
import { LessonElement } from "./lesson.js";
import { RunElement } from "./cell.js";
import { OfflineElement } from "./offline/element.js";
import { keepThisPage } from "./offline/visit.js";
import { PracticeElement } from "./practice.js";
import { followProgress } from "./signs.js";
import { rememberFolds } from "./memory.js";
import { LiveElement } from "./view.js";
import { WorkElement } from "./work_page.js";

customElements.define("ll-gap", GapElement);
customElements.define("ll-lesson", LessonElement);
customElements.define("ll-live", LiveElement);
customElements.define("ll-offline", OfflineElement);
customElements.define("ll-practice", PracticeElement);
customElements.define("ll-run", RunElement);
customElements.define("ll-work", WorkElement);

followProgress();
keepThisPage();
rememberFolds();
