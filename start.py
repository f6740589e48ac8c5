"""Install the course into `.venv`, then open it or test it.

    python start.py [FOLDER] [--no-lab]    copy the lessons to FOLDER and open them
    python start.py test [PYTEST OPTIONS]  run the tests

It needs Python alone, and the network only when something has to be installed.
"""

from __future__ import annotations  # An old Python must get as far as the check of its version.

import argparse
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PRESENTER = "lessons_lib/live/presenter/[a-z]*"
# Windows allows a path 259 characters, and JupyterLab's deepest file takes the rest.
LONGEST_ROOT = 97


def paths_are_limited() -> bool:
    if sys.platform != "win32":
        return False
    import ctypes

    # Windows answers in one byte. Before Windows 10 it does not know the question.
    return not getattr(ctypes.windll.ntdll, "RtlAreLongPathsEnabled", int)() & 0xFF


def install(extras: str) -> None:
    import tomllib  # After the check of Python's version.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    # pip copies the presenter, so a change to it needs a new installation.
    presenter = [path.read_text("utf-8") for path in sorted(ROOT.glob(PRESENTER))]
    wanted, stamp = json.dumps([str(ROOT), project, presenter]), VENV / f"installed{extras}.json"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if len(str(ROOT)) > LONGEST_ROOT and paths_are_limited():
        sys.exit(
            f"This folder's path has {len(str(ROOT))} characters, and Windows cannot install into "
            f"one of more than {LONGEST_ROOT}. Move the folder to a shorter path."
        )
    print(f"Installing into {VENV}. This takes a few minutes, once.", flush=True)
    usable = PYTHON.exists() and not subprocess.call([PYTHON, "-m", "pip", "--version"])
    if not usable and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "-e", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed; pip says why above. Check the network and try again.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or newer. This is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    if not testing:  # Answer --help, or a slip of the finger, before minutes of installing.
        parser = argparse.ArgumentParser(
            description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        parser.add_argument("FOLDER", nargs="?", help="by default, ~/my-regression-lessons")
        parser.add_argument("--no-lab", action="store_true", help="copy, but do not open them")
        parser.parse_args(arguments)
    elif {"-h", "--help"} & set(arguments):
        print(__doc__)
        return 0
    install("[test]" if testing else "")
    # Ctrl+C is for the program that we start, which shuts down in its own way.
    signal.signal(signal.SIGINT, lambda *_: None)
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "lessons_lib", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
