"""Fill a learner's folder, without ever losing their work."""

import json
import os
from pathlib import Path

from lessons_lib.course.bundled import bundled_folder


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


def is_damaged(path: Path) -> bool:
    try:
        return "cells" not in json.loads(path.read_bytes())
    except (OSError, TypeError, ValueError):
        return True
