"""Tell from the names of the files whose each one is."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import PurePosixPath

# lastfirst[_LATE]_USERID_FILEID_original, or without the name when marking is anonymous.
_CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<anonymous>anon_[^\W_]+)|(?P<name>\w*?)(?:_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?P<upload>[1-9]\d*_|(?:text|link)\.html$)"
)
# The number is a participant's, for this assignment only. It is no user's id.
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<number>\d+)_assignsubmission_")
_COPY = re.compile(r"(?:-\d+| ?\(\d+\)|-Copy\d+| - Copy| copy)$")
_COURSE_FOLDERS = {"my-regression-lessons", "notebooks", "..", "/"}


@dataclass(frozen=True)
class Student:
    name: str
    canvas_id: str = ""
    number: str = ""  # tells apart two of one name
    upload: int = field(default=0, compare=False)  # Canvas numbers files as they arrive


def identify(
    paths: Collection[PurePosixPath], notebooks: Collection[PurePosixPath]
) -> dict[PurePosixPath, Student]:
    """`notebooks` are those of the paths that hold the lesson."""
    students = {path: student for path in paths if (student := _from_moodle(path))}
    canvas = {path: student for path in paths if (student := _from_canvas(path))}
    # A few names may have Canvas's form by chance, and a wrong id would misplace a mark.
    if not students and 2 * len(canvas) > len(paths):
        students = canvas
    rest = [path for path in paths if path not in students]
    return students | _from_folders(rest, set(notebooks))


def _from_moodle(path: PurePosixPath) -> Student | None:
    match = next(filter(None, map(_MOODLE.match, path.parts)), None)
    return match and Student(match["name"], number=match["number"])


def _from_canvas(path: PurePosixPath) -> Student | None:
    for part in path.parts:
        if (match := _CANVAS.match(part)) and PurePosixPath(part).suffix:
            name, user = match["anonymous"] or match["name"], match["id"] or ""
            upload = int(match["upload"][:-1]) if match["upload"].endswith("_") else 0
            if match["anonymous"] or name == name.lower():
                return Student(name or user, user, user, upload)
    return None


def _from_folders(
    paths: list[PurePosixPath], notebooks: set[PurePosixPath]
) -> dict[PurePosixPath, Student]:
    """A folder with one piece of work is a student's. Otherwise each file is."""
    places = {path: _folders(path) for path in paths}
    levels = zip(*places.values(), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    stems: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for path in notebooks.intersection(paths):
        stems[places[path]].add(path.stem)

    students = {}
    for path, place in places.items():
        folders, beside = place[shared:], stems[place]
        if folders and len({_original(stem, beside) for stem in beside}) <= 1:
            students[path] = Student("/".join(folders))
        else:
            students[path] = Student("/".join([*folders, _original(path.stem, beside)]))
    return students


def _folders(path: PurePosixPath) -> tuple[str, ...]:
    return tuple(p.removesuffix(".zip") for p in path.parts[:-1] if p not in _COURSE_FOLDERS)


def _original(stem: str, beside: set[str]) -> str:
    """ann-1 is a copy if ann is there too. But student-1 and student-2 are two people."""
    original = _COPY.sub("", stem)
    return original if original in beside else stem
