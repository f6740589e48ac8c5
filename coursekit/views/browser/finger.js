// What a finger means is not known when it lands: it may tap, drag or scroll the page.
import { placeAt } from "./track.js";

// In pixels. A finger that strays less than this has not moved.
const WOBBLE = 8;
// Along a track, less will do.
const LEAST_SLIDE = 4;
const DOUBLE_TAP_MS = 400;

const strayed = (from, to, pixels = WOBBLE) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > pixels;

// We follow a finger along a track ourselves. A browser would move the thumb under one that is only
// starting to scroll, and would ignore a short drag. `foresee` is told the place where it lands.
// The function that this returns tells whether a finger is on the track.
export function heedFinger(track, slide, foresee) {
  let landed = null; // The event that began the touch.
  let isSliding = false;

  const goesAlong = (event) => Math.abs(event.clientX - landed.clientX) > Math.abs(event.clientY - landed.clientY);

  track.addEventListener("pointerdown", (event) => {
    landed = event.pointerType === "touch" ? event : null;
    isSliding = false;
    if (landed) foresee(placeAt(track, landed.offsetX));
  });
  track.addEventListener("pointermove", (event) => {
    if (!landed) return;
    isSliding ||= strayed(landed, event, LEAST_SLIDE) && goesAlong(event);
    if (isSliding) slide(placeAt(track, event.offsetX));
  });
  // Once the page scrolls there is no `pointerup`, but there is still an end to the touch.
  track.addEventListener("pointerup", (event) => {
    if (landed && !isSliding && !strayed(landed, event)) slide(placeAt(track, landed.offsetX));
  });
  for (const end of ["touchend", "touchcancel"]) {
    track.addEventListener(end, (event) => {
      landed = null;
      if (event.cancelable) event.preventDefault(); // Or a tap would come again, as a click.
    });
  }

  return () => landed !== null;
}

// Call `act` after two taps on one thing, which `nameOf` names. A tap and then a drag is not that.
export function doubleTaps(node, nameOf, act) {
  let landed = null;
  let last = null;

  node.addEventListener("pointerdown", (event) => (landed = event.pointerType === "touch" ? event : null));
  node.addEventListener("pointermove", (event) => {
    if (landed && strayed(landed, event)) landed = last = null;
  });
  node.addEventListener("pointerup", (event) => {
    if (!landed) return;
    const name = nameOf(event);
    const isSecond = last?.name === name && event.timeStamp - last.time < DOUBLE_TAP_MS;
    last = isSecond ? null : { name, time: event.timeStamp };
    if (isSecond) act(event);
  });
}
