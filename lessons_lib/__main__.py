"""Copy the course into a folder of your own, and open it in JupyterLab."""

import argparse
import io
import json
import os
import sys
from pathlib import Path

from lessons_lib.bundled import bundled_folder
from lessons_lib.wording import count

FIRST_LESSON = "00_start_here.ipynb"


def copy_course(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy each notebook that is missing. Return those copied, and those kept as they were."""
    course = bundled_folder("notebooks")
    copied, kept = [], []
    for original in [*sorted(course.glob("*.ipynb")), *sorted(course.glob("solutions/*.ipynb"))]:
        name, content = original.relative_to(course), original.read_bytes()
        if _holds_work(folder / name, content):
            kept.append(name)
        else:
            _write_whole(folder / name, content)
            copied.append(name)
    return copied, kept


def _holds_work(path: Path, original: bytes) -> bool:
    """A file that is only the start of ours was cut short, and has nothing of the learner's."""
    if not path.is_file():
        return os.path.lexists(path)
    theirs = path.read_bytes()
    return theirs == original or not original.startswith(theirs)


def _write_whole(path: Path, content: bytes) -> None:
    """The file gets its name only once it is complete, whenever this program is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for left_over in path.parent.glob(f".{path.name}.*.part"):
        left_over.unlink(missing_ok=True)
    part = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with part.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def _is_damaged(path: Path) -> bool:
    try:
        return "cells" not in json.loads(path.read_bytes())
    except (OSError, TypeError, ValueError):
        return True


def lab_arguments(folder: Path) -> list[str]:
    """Jupyter's own defaults stay on: a token, and this computer alone."""
    arguments = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    # In a container the only user is often root, and Jupyter would refuse to start.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [*arguments, "--allow-root"] if is_root else arguments


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A console may lack the letters of a path.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(prog="regression-lessons", description=__doc__)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default="~/my-regression-lessons",
        metavar="FOLDER",
        help="where your work is kept (default: %(default)s)",
    )
    parser.add_argument("--no-lab", action="store_true", help="copy, but do not open JupyterLab")
    arguments = parser.parse_args()
    try:
        folder = arguments.folder.expanduser().resolve()
        copied, kept = copy_course(folder)
    except (OSError, RuntimeError) as error:  # An unknown ~user, or a loop of links.
        sys.exit(
            f"Could not copy the course to {arguments.folder}: {str(error).rstrip('.')}. "
            "Name a folder you can write to."
        )

    print(f"Your course is in {folder}. Copied {count(len(copied), 'notebook')}.")
    if kept:
        print("Kept as you left them:")
        for name in kept:
            print(
                f"  {name.as_posix()}" + " (damaged: it will not open)" * _is_damaged(folder / name)
            )
        print("For a fresh copy of a lesson, rename yours and run this again.")
    if not arguments.no_lab:
        from jupyterlab.labapp import LabApp

        print("Opening JupyterLab. To stop it, press Ctrl+C twice here.", flush=True)
        LabApp.launch_instance(lab_arguments(folder))


if __name__ == "__main__":
    main()
