"""Copy the course into a folder of your own, and open it in JupyterLab."""

import argparse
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
        name = original.relative_to(course)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            copy = (folder / name).open("xb")
        except FileExistsError:
            kept.append(name)
            continue
        try:
            with copy:
                copy.write(original.read_bytes())
        except BaseException:
            (folder / name).unlink()  # Or half a notebook would be kept for ever.
            raise
        copied.append(name)
    return copied, kept


def lab_arguments(folder: Path) -> list[str]:
    """Jupyter's own defaults stay on: a token, and this computer alone."""
    arguments = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    # In a container the only user is often root, and Jupyter would refuse to start.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [*arguments, "--allow-root"] if is_root else arguments


def main() -> None:
    parser = argparse.ArgumentParser(prog="regression-lessons", description=__doc__)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path.home() / "my-regression-lessons",
        metavar="FOLDER",
        help="where your work is kept (default: %(default)s)",
    )
    parser.add_argument("--no-lab", action="store_true", help="copy, but do not open JupyterLab")
    arguments = parser.parse_args()
    folder = arguments.folder.expanduser().resolve()
    try:
        copied, kept = copy_course(folder)
    except OSError as error:
        sys.exit(f"Could not copy the course to {folder}: {error}. Name a folder you can write to.")

    print(f"Your course is in {folder}. Copied {count(len(copied), 'notebook')}.")
    if kept:
        print("Kept as you left them:", *(f"  {name.as_posix()}" for name in kept), sep="\n")
        print("For a fresh copy of a lesson, rename yours and run this again.")
    if not arguments.no_lab:
        from jupyterlab.labapp import LabApp

        print("Opening JupyterLab. To stop it, press Ctrl+C twice here.", flush=True)
        LabApp.launch_instance(lab_arguments(folder))


if __name__ == "__main__":
    main()
