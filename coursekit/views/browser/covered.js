// On a phone the picture and the sentence stay put, and controls scroll out of sight beneath them.
// This marks whichever of the two covers a control, and `view_in_hand.css` shows a sign there.
import { assign } from "./painter.js";

// Less than this, in pixels, leaves enough of a control to see and use.
const SLIVER = 16;

// Returns a function that stops watching.
export function markWhatCovers(picture, controls, sentence) {
  function look() {
    const [above, between, below] = [picture, controls, sentence].map((node) => node.getBoundingClientRect());
    assign(picture, { "data-covers": above.bottom - between.top > SLIVER });
    assign(sentence, { "data-covers": between.bottom - below.top > SLIVER });
  }

  // Scroll until the start or the end of `node` is clear of both.
  function uncover(node, block) {
    node.style.scrollMarginBlock = `${picture.offsetHeight}px ${sentence.offsetHeight + 8}px`;
    node.scrollIntoView({ block });
    node.style.scrollMarginBlock = "";
  }

  // A sign belongs to the part that covers, and is all of it that lies outside its box.
  picture.addEventListener("click", ({ target, offsetY }) => {
    if (target === picture && offsetY >= picture.offsetHeight) uncover(controls, "start");
  });
  sentence.addEventListener("click", ({ target, offsetY }) => {
    if (target === sentence && offsetY <= 0) uncover(controls, "end");
  });

  const sizes = new ResizeObserver(() => {
    look();
    // A sentence that grows must not hide the box that is being typed in.
    const box = controls.querySelector("[type=text]:focus");
    if (box && overlap(box, sentence)) uncover(box, "end");
  });
  sizes.observe(sentence);
  // A notebook scrolls in a box of its own, whose events do not bubble.
  addEventListener("scroll", look, { capture: true, passive: true });
  return () => {
    sizes.disconnect();
    removeEventListener("scroll", look, { capture: true });
  };
}

function overlap(...nodes) {
  const [one, other] = nodes.map((node) => node.getBoundingClientRect());
  return one.bottom > other.top && one.top < other.bottom;
}
