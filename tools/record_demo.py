"""Record lesson 04's view in JupyterLab, for the README."""

import io

from PIL import Image

import lab
from lesson_source import NOTEBOOKS, ROOT, lessons

FRAME_MS = 110
# Every stop of the timeline at first, where most happens, and then every third.
STOPS = [*range(24), *range(24, 100, 3)]


def main() -> None:
    frames = []
    with (
        lab.jupyterlab(NOTEBOOKS) as server,
        lab.chromium() as browser,
        lab.opened(browser, server, lessons("04")[0].learner_path.name) as notebook,
    ):
        view = notebook.run_all()[0]
        scrubber = view.locator(".ll-timeline [type=range]")
        last = int(scrubber.get_attribute("max") or 0)
        for rate, stops in [(0.17, [*(s for s in STOPS if s < last), last]), (0.19, range(22))]:
            lab.type_value(view, "rate", rate)
            for stop in stops:
                scrubber.fill(str(stop))
                scrubber.blur()
                view.page.wait_for_timeout(400)
                frames.append(Image.open(io.BytesIO(view.screenshot())).convert("RGB"))
            frames += frames[-1:] * 12
    # One palette for all the frames lets the file store only what changes.
    palette = frames[len(STOPS) // 2].quantize(128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    path = ROOT / "docs/pictures/descent.gif"
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
