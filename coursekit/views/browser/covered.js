// On a phone the picture stays put, and controls scroll out of sight beneath it.
// This marks a picture that covers a control, and `view_in_hand.css` shows a sign on it.
import { assign } from "./painter.js";

// Less than this, in pixels, leaves enough of a control to see and use.
const SLIVER = 16;

// Returns a function that stops watching.
export function markWhatCovers(picture, controls) {
  function look() {
    const [over, under] = [picture.getBoundingClientRect(), controls.getBoundingClientRect()];
    const overlap = Math.min(over.bottom - under.top, over.right - under.left);
    assign(picture, { "data-covers": overlap > SLIVER });
  }

  // A tap on the sign comes from the picture's outer box. One on the drawing comes from within.
  picture.addEventListener("click", ({ target }) => {
    if (target !== picture || picture.dataset.covers !== "true") return;
    // A page keeps room at its top for a header, which has left while a view is there.
    const forHeader = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
    controls.style.scrollMarginTop = `${picture.offsetHeight - forHeader}px`;
    controls.scrollIntoView({ block: "start" });
    controls.style.scrollMarginTop = "";
  });

  // A notebook scrolls in a box of its own, whose events do not bubble.
  addEventListener("scroll", look, { capture: true, passive: true });
  return () => removeEventListener("scroll", look, { capture: true });
}
