"""Fill a learner's folder and keep it up to date, without ever losing their work."""

import json
import os
import shutil
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from lessons_lib.course import saved
from lessons_lib.course.bundled import bundled_folder
from lessons_lib.course.merging import merged

BACKUPS = "backups"


@dataclass
class Changes:
    """What became of each notebook that was not already up to date."""

    copied: list[Path] = field(default_factory=list)
    replaced: list[Path] = field(default_factory=list)  # They held no work.
    merged: dict[Path, int] = field(default_factory=dict)  # With how many cells are new or changed.
    left: dict[Path, str] = field(default_factory=dict)  # With the reason, and what to do.


def update_course(folder: Path) -> Changes:
    course, changes = bundled_folder("notebooks"), Changes()
    for original in [*sorted(course.glob("*.ipynb")), *sorted(course.glob("solutions/*.ipynb"))]:
        name, content = original.relative_to(course), original.read_bytes()
        if not _update(folder, name, content, changes):
            beside = name.with_stem(f"{name.stem}_new")
            changes.left[name] = f"its cells cannot be told from yours. Today's is {beside.name}"
            if not _update(folder, beside, content, changes):
                changes.left[name] = "its cells cannot be told from yours. Rename it for a new copy"
    return changes


def _update(folder: Path, name: Path, content: bytes, changes: Changes) -> bool:
    """Return False if the file is a notebook, but not one that we can merge."""
    path = folder / name
    if path.is_symlink() or (path.exists() and not os.access(path, os.R_OK | os.W_OK)):
        changes.left[name] = "it is a link, or is locked"
        return True
    try:
        old = path.read_bytes() if path.exists() else b""
        # A file that is only the start of ours was cut short, and has nothing of the learner's.
        if content.startswith(old):
            if old != content:
                _write_whole(path, content)
                changes.copied.append(name)
            return True
        theirs, today = saved.read(old), saved.read(content)
    except (IsADirectoryError, ValueError):
        changes.left[name] = "it is damaged, and will not open. Rename it for a new copy"
        return True

    version = saved.version_of([cell.text for cell in today.cells if cell.id != saved.COVER])
    if theirs.ours.get("edition") == "homework" or _is_current(theirs, today, version):
        return True
    if all(cell.untouched for cell in theirs.cells) and theirs.was_run <= today.was_run:
        _write_whole(path, content)
        changes.replaced.append(name)
        return True
    cells = merged(theirs.cells, today.cells)
    if cells is None:
        return False
    if [(c["id"], "".join(c["source"])) for c in cells] != [(c.id, c.text) for c in theirs.cells]:
        stem = f"{name.stem}_{date.today()}_{saved.id_for(repr(old))[:6]}"
        _write_whole(folder / BACKUPS / name.with_stem(stem), old)
        metadata = theirs.saved["metadata"] | {saved.OURS: {"version": version}}
        text = json.dumps(
            theirs.saved | {"cells": cells, "metadata": metadata}, indent=1, ensure_ascii=False
        )
        _write_whole(path, f"{text}\n".encode(errors="backslashreplace"))
        changes.merged[name] = len({c.id for c in today.cells} - {c.id for c in theirs.cells})
    return True


def _is_current(theirs: saved.Notebook, today: saved.Notebook, version: str) -> bool:
    """In a notebook of today's version, a cell that is missing or moved is the learner's doing."""
    ids = {cell.id for cell in today.cells}
    outdated = any(cell.shipped and cell.id not in ids for cell in theirs.cells)
    return theirs.ours.get("version") == version and not outdated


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
        if path.exists():  # Its time says when the learner last worked on it.
            shutil.copystat(path, part)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
