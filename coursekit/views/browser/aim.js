// A mouse comes to rest on a track before it clicks there, which gives Python a head start.
import { placeAt } from "./track.js";

const RESTS_AFTER_MS = 25;
const TREMOR = 1; // In pixels.

// `foresee` is told each place that a mouse rests on. The function that this returns is given the
// place that the browser has moved the thumb to. After a click it returns the one that was foreseen.
export function heedAim(track, foresee) {
  let aim = null;
  let resting = null;
  let isPressed = false;

  function forget() {
    clearTimeout(resting);
    aim = null;
  }

  track.addEventListener("pointermove", ({ pointerType, buttons, offsetX }) => {
    isPressed = buttons > 0;
    if (aim && Math.abs(offsetX - aim.x) <= TREMOR) return;
    forget();
    if (pointerType === "touch" || isPressed) return;
    resting = setTimeout(() => {
      aim = { x: offsetX, place: placeAt(track, offsetX) };
      foresee(aim.place);
    }, RESTS_AFTER_MS);
  });
  track.addEventListener("pointerdown", ({ pointerType }) => {
    clearTimeout(resting);
    isPressed = pointerType !== "touch";
  });
  track.addEventListener("pointerup", () => (isPressed = false));
  track.addEventListener("pointerleave", forget);

  return (place) => (aim && isPressed ? aim.place : place);
}
