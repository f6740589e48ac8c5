// What a finger means is not known when it lands: it may tap, drag or scroll the page.

// In pixels. A finger that strays less than this has not moved.
const WOBBLE = 8;
const DOUBLE_TAP_MS = 400;

const strayed = (from, to) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > WOBBLE;

// A browser moves a track's thumb as soon as it is touched. The function that this returns is given
// each such place, and tells whether to hold it back. `slide` gets it later, unless the page scrolls.
// `foresee` gets the first at once, so that a tap's answer is ready when the finger lifts.
export function heedFinger(track, slide, foresee) {
  let landed = null; // The event that began a touch which has not yet proved to be ours.
  let held = null;

  function accept() {
    if (landed && held !== null) slide(held);
    landed = null;
  }

  track.addEventListener("pointerdown", (event) => {
    landed = event.pointerType === "touch" ? event : null;
    held = null;
  });
  track.addEventListener("pointermove", (event) => {
    if (!landed || !strayed(landed, event)) return;
    if (Math.abs(event.clientX - landed.clientX) > Math.abs(event.clientY - landed.clientY)) accept();
  });
  // Once the page scrolls there is no `pointerup`, but there is still an end to the touch.
  track.addEventListener("pointerup", (event) => landed && !strayed(landed, event) && accept());
  for (const end of ["touchend", "touchcancel"]) track.addEventListener(end, () => (landed = null));

  return (place) => {
    if (landed && held === null) foresee(place);
    held = place;
    return landed !== null;
  };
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
