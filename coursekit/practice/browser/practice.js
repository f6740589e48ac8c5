// A set of questions, in a notebook or a page. Python writes the markup and makes every decision:
// see `session.py`. This sends what was typed, shows the reply, and looks after the focus.
import { guardKeys, isShortcut, keys } from "../../views/browser/keys.js";

const PATIENCE_MS = 3000;
const [OPENING_MS, SETTLING_MS, LOOK_EVERY_MS] = [15_000, 1500, 250];
const IF_SILENT = "Python has not answered yet. If a cell is running, this is waiting for it.";
const IF_GONE = "Python has stopped. Run the cells again, from the top.";
const SKELETON = `<div class="ll-body"></div><div class="ll-actions"></div>
  <div class="ll-working" tabindex="-1" hidden></div>
  <p class="ll-trouble" role="alert"></p><p class="ll-aloud" role="status"></p>`;

function typedIn(part) {
  return part.querySelector("[type=text], :checked")?.value ?? "";
}

function fillIn(part, text) {
  for (const input of part.querySelectorAll("input")) {
    if (input.type === "radio") input.checked = input.value === text;
    else input.value = text;
  }
}

function showVerdict(part, { outcome = "", html = "" } = {}) {
  part.dataset.outcome = outcome;
  part.querySelector(".ll-verdict").innerHTML = html;
  (part.querySelector("[type=text]") ?? part).ariaInvalid = ["wrong", "follows"].includes(outcome);
}

// A wrong answer that matches no known mistake comes with its one word, and nothing after that.
function addNextStep(part, workingButton) {
  const said = part.querySelector(".ll-verdict");
  const isBare = said.lastElementChild?.matches("strong") && !said.lastChild.data?.trim();
  if (part.dataset.outcome !== "wrong" || !isBare) return;
  said.append(
    workingButton
      ? `Go through your steps and try again, or choose “${workingButton}” to find where they part from ours.`
      : "Compare your steps with the working below, and try again.",
  );
}

// What is too wide says so, and is a stop for Tab, so that the arrow keys can scroll it.
function markWhatScrolls(root) {
  for (const block of root.querySelectorAll(".ll-wide")) {
    const scrolls = block.scrollWidth > block.clientWidth;
    block.toggleAttribute("data-scrolls", scrolls);
    block.tabIndex = scrolls ? 0 : -1;
  }
}

// Jupyter opens a link to a notebook in its own window only if it has rendered the link itself.
// It has done so for the same link in the example, which lies hidden in the output before.
function followLink(event) {
  const link = event.target.closest("a[data-skill]");
  if (!link) return;
  const twin = link
    .closest(".jp-OutputArea")
    ?.querySelector(`.ll-example [data-skill="${link.dataset.skill}"]`);
  if (twin) {
    event.preventDefault();
    twin.click();
    clickAgainOnceOpen(twin, decodeURIComponent(link.hash.slice(1)));
  } else if (link.pathname !== location.pathname) link.target = "_blank"; // The sitting goes on here.
}

// JupyterLab cannot find a heading in a notebook that it is only just opening.
async function clickAgainOnceOpen(twin, heading) {
  const name = CSS.escape(heading);
  const selector = `.jp-NotebookPanel:not(.lm-mod-hidden) :is([id="${name}"], [data-jupyter-id="${name}"])`;
  for (let waited = 0; waited < OPENING_MS; waited += LOOK_EVERY_MS) {
    await new Promise((done) => setTimeout(done, LOOK_EVERY_MS));
    const found = document.querySelector(selector);
    // Nor can it ever find one whose name has to be encoded, such as one with a % in it.
    if (found) return twin.hash === `#${heading}` ? twin.click() : scrollWhileCellsSettle(found);
  }
}

// Cells take their true heights only as they come into sight, which moves the heading.
async function scrollWhileCellsSettle(heading) {
  for (let waited = 0; waited < SETTLING_MS; waited += LOOK_EVERY_MS) {
    heading.scrollIntoView();
    await new Promise((done) => setTimeout(done, LOOK_EVERY_MS));
  }
}

// `transport` has send(messages) and listen(onFrames, onGone), as a view's has. A host that keeps
// what is typed hears of it through `onDraft(typed)`, and hands it back as `setup.draft`.
export function mount(root, setup, transport) {
  root.classList.add("ll-practice", "tex2jax_ignore", "mathjax_ignore");
  // A form keeps these radio buttons apart from those of a second view of the same output.
  const form = root.appendChild(document.createElement("form"));
  form.innerHTML = SKELETON;
  const [body, actions, working, trouble, aloud] = form.children;
  const parts = () => [...body.querySelectorAll(".ll-part")];
  const allTyped = () => Object.fromEntries(parts().map((part) => [part.dataset.part, typedIn(part)]));
  const buttonFor = (kind) => actions.querySelector(`[data-kind=${kind}]`);
  let [turn, asked, doubt, gone] = [null, null, null, false];

  function send(kind) {
    // One thing at a time, or a double click on Next would skip a question. Once a reply is
    // overdue it may have been lost, and a repeat is harmless, since it names the same turn.
    if (gone || (doubt && asked.kind !== "show")) return;
    asked = { kind, turn, typed: allTyped(), id: Math.random() };
    if (kind !== "show") {
      root.dataset.waiting = true;
      doubt = setTimeout(() => ([doubt, trouble.textContent] = [null, IF_SILENT]), PATIENCE_MS);
    }
    try {
      transport.send([asked]);
    } catch {
      stop();
    }
  }

  function stop() {
    gone = true;
    clearTimeout(doubt);
    trouble.textContent = IF_GONE;
  }

  function hear(frame) {
    if (frame.id !== asked?.id) return; // It is for another window.
    clearTimeout(doubt);
    const { kind } = asked;
    [asked, doubt] = [null, null];
    // Whoever has gone on to something else keeps their place.
    const isHere = root.contains(document.activeElement) || document.activeElement === document.body;
    show(frame);
    if (kind !== "show" && isHere) leadOn(kind, frame);
    root.dataset.waiting = false;
  }

  function show(frame, typed = frame.typed) {
    if (frame.body) {
      body.innerHTML = frame.body;
      for (const part of parts()) fillIn(part, typed?.[part.dataset.part] ?? "");
      aloud.textContent = "";
    }
    root.dataset.turn = turn = frame.turn;
    for (const part of parts()) {
      // A verdict is about the text that was checked, and may have been overtaken by typing.
      const isCurrent = frame.isSolved || frame.typed?.[part.dataset.part] === typedIn(part);
      if (frame.isSolved) fillIn(part, frame.typed[part.dataset.part]);
      showVerdict(part, isCurrent ? frame.verdicts?.[part.dataset.part] : {});
      addNextStep(part, frame.buttons.working);
      for (const input of part.querySelectorAll("input")) {
        input.readOnly = Boolean(frame.isSolved);
        input.disabled = input.readOnly && input.type === "radio" && !input.checked;
      }
    }
    if (frame.body || working.hidden) working.innerHTML = frame.working ?? "";
    working.hidden = !working.firstChild;
    if (trouble.innerHTML !== frame.notice) trouble.innerHTML = frame.notice;
    showButtons(frame.buttons);
    markWhatScrolls(root);
  }

  function showButtons(labels) {
    const buttons = Object.entries(labels).map(([kind, label]) => {
      const button = buttonFor(kind) ?? document.createElement("button");
      Object.assign(button, { type: "button", textContent: label });
      button.dataset.kind = kind;
      // Buttons change places as a question is answered, so a second click could hit another.
      button.onclick = ({ detail }) => detail < 2 && send(kind);
      return button;
    });
    actions.replaceChildren(...buttons);
  }

  function leadOn(kind, frame) {
    const heading = body.querySelector(".ll-heading");
    if (frame.body) {
      // On a phone, the keyboard would cover a question that has not been read yet.
      const box = matchMedia("(pointer: coarse)").matches ? null : body.querySelector("input");
      (box ?? heading).focus({ preventScroll: true });
      for (const end of [actions, heading]) end.scrollIntoView({ block: "nearest", behavior: "instant" });
      if (box) say([heading, body.querySelector(".ll-given")]);
    } else if (kind === "working") {
      working.focus({ preventScroll: true });
      working.scrollIntoView({ block: "nearest", behavior: "instant" });
    } else {
      const open = parts().find((part) => part.dataset.outcome !== "right");
      const next = open?.querySelector(":checked") ?? open?.querySelector("input");
      (next ?? actions.firstChild).focus({ preventScroll: true });
      (open ?? actions).scrollIntoView({ block: "nearest", behavior: "instant" });
      say(parts().flatMap((part) => [part.firstChild, part.lastChild]));
    }
  }

  // A screen reader speaks this as it changes, even to the same words.
  function say(nodes) {
    const words = nodes.flatMap((node) => [
      node.innerText,
      ...[...node.querySelectorAll("img")].map(({ alt }) => alt),
    ]);
    aloud.replaceChildren(words.join(" "));
  }

  function onEnter(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.repeat) return event.preventDefault(); // A key that is held down must not race on.
    if (!event.target.matches("input")) return;
    event.preventDefault();
    if (buttonFor("check")) send("check");
    else actions.firstChild.focus();
  }

  // On a button, Jupyter would take a letter as a command, and X would cut the cell.
  const isOurs = (event) => event.key === "Enter" || !(isShortcut(event) || event.key === "Escape");
  form.addEventListener("focusin", ({ target }) => keys(target, isOurs));
  form.addEventListener("keydown", onEnter, true);
  form.addEventListener("input", ({ target }) => showVerdict(target.closest(".ll-part")));
  form.addEventListener("input", () => transport.onDraft?.(allTyped()));
  form.addEventListener("click", followLink);
  form.onsubmit = (event) => event.preventDefault();

  // A mark changes the height, which must not happen while sizes are being reported.
  const resizing = new ResizeObserver(() => requestAnimationFrame(() => markWhatScrolls(root)));
  resizing.observe(root);
  const unguard = guardKeys(root);
  const unlisten = transport.listen((frames) => frames.forEach(hear), stop);
  show(setup.frame, setup.draft ?? setup.frame.typed);
  root.dataset.ready = "";
  send("show"); // Jupyter makes a widget anew when its cell is moved, and the set may have gone on.
  return () => {
    clearTimeout(doubt);
    resizing.disconnect();
    unguard();
    unlisten();
  };
}
