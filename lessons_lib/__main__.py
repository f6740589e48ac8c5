"""Copy the course into a folder of your own, and open it in JupyterLab."""

import argparse
import io
import os
import sys
from pathlib import Path

from lessons_lib.course.folder import copy_course, is_damaged
from lessons_lib.wording import count

FIRST_LESSON = "00_start_here.ipynb"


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
                f"  {name.as_posix()}" + " (damaged: it will not open)" * is_damaged(folder / name)
            )
        print("For a fresh copy of a lesson, rename yours and run this again.")
    if not arguments.no_lab:
        from jupyterlab.labapp import LabApp

        print("Opening JupyterLab. To stop it, press Ctrl+C twice here.", flush=True)
        LabApp.launch_instance(lab_arguments(folder))


if __name__ == "__main__":
    main()
