// Where on a slider's track a pointer is.

// In pixels. The thumb's middle stops half its width from each end. Browsers differ by a few.
const THUMB_WIDTH = 16;

export function placeAt(track, x) {
  const [low, high] = [Number(track.min), Number(track.max)];
  const share = (x - THUMB_WIDTH / 2) / (track.offsetWidth - THUMB_WIDTH);
  const place = low + Math.min(Math.max(share, 0), 1) * (high - low);
  return track.step === "any" ? place : Math.round(place);
}
