"""Mark a class's notebooks, from a folder or from a zip as Canvas or Moodle downloads it."""

import argparse
import io
import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def seconds(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError(text)
    return float(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("LESSON", help="such as 04 or project_heights")
    parser.add_argument("SUBMISSIONS", type=Path, help="a folder or a zip")
    parser.add_argument("OUT", type=Path, help="a folder for the marks and the feedback")
    parser.add_argument(
        "--assignment", metavar="NAME", help="its name in Canvas; by default, the lesson's title"
    )
    parser.add_argument(
        "--seconds", type=seconds, default=20, help="the limit for one statement or check (20)"
    )
    parser.add_argument(
        "--allow-unsandboxed",
        action="store_true",
        help="where there is no sandbox, run students' code without asking",
    )
    given = parser.parse_args()

    if not all(map(find_spec, ["anywidget", "jupyterlab", "sklearn", "statsmodels"])):
        if not PYTHON.exists() or Path(sys.prefix).resolve() == VENV.resolve():
            sys.exit("The course is not installed. Run: python start.py --no-lab")
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the Python that we start.
        return subprocess.call([PYTHON, __file__, *sys.argv[1:]])

    sys.path.insert(0, str(ROOT))  # The checks that go with these lessons, whatever is installed.
    from marking import MarkingError
    from marking.command import mark_class

    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every console can show every name.
        sys.stdout.reconfigure(errors="replace")
    try:
        mark_class(
            given.LESSON,
            given.SUBMISSIONS,
            given.OUT,
            consent=given.allow_unsandboxed,
            seconds=given.seconds,
            column=given.assignment,
        )
    except MarkingError as error:
        sys.exit(str(error))
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("\nStopped before the marking was finished.")
