"""Practice in a notebook keeps its record in the learner's folder, beside their lessons."""

import errno
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from coursekit.course import lessons
from coursekit.learner_folder.whole_file import TRIES, ChangedMeanwhile, content_of, replace_whole
from coursekit.practice.record import Damaged

RECORD = "practice_record.json"
SOLUTIONS = "solutions"
# JupyterLab does not decode a heading's name in a link, so these signs must not be encoded.
# A % must be, or it refuses the link.
AS_THEY_ARE = "?:,;!'()/"


class Folder:
    to_start_again = "Rename that file to start a new one."
    to_review = "To review, run <code>ll.review()</code> in any cell."

    def __init__(self, start: str | Path) -> None:
        """Take the nearest folder with lessons in it: `start`, or else one above."""
        here = Path(start).expanduser().resolve()
        if not here.is_dir():
            raise ValueError(f"There is no folder {str(start)!r}. Name the one with your lessons.")
        places = (place for place in [here, *here.parents] if _is_a_course(place))
        self.folder = next(places, here.parent if here.name == SOLUTIONS else here)
        self.path = self.folder / RECORD

    @property
    def where(self) -> str:
        return f"`{self.path}`"

    def read(self) -> str:
        return _decoded(content_of(self.path))

    def change(self, changed: Callable[[str], str]) -> None:
        path = self.path.resolve()  # A link stays a link.
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "it is locked")
        for _ in range(TRIES):
            with suppress(ChangedMeanwhile):  # Another notebook was quicker.
                old = content_of(path)
                return replace_whole(path, old, changed(_decoded(old)).encode(), keep_time=False)
        raise OSError(errno.EBUSY, "another program keeps changing it")

    def link(self, notebook: str, heading: str) -> str:
        """Jupyter names a heading by its words, with hyphens between."""
        here = Path.cwd().resolve()
        way = Path()  # A solved notebook links to the other solved ones.
        if here != self.folder / SOLUTIONS:
            with suppress(ValueError):  # Windows has no way from one drive to another.
                way = Path(os.path.relpath(self.folder, here))
        anchor = heading.replace("`", "").replace(" ", "-")
        return f"{quote((way / notebook).as_posix())}.ipynb#{quote(anchor, safe=AS_THEY_ARE)}"


def _is_a_course(folder: Path) -> bool:
    """The solved notebooks are not the learner's work."""
    names = [RECORD, *(lesson.learner_path.name for lesson in lessons())]
    return folder.name != SOLUTIONS and any(os.path.exists(folder / name) for name in names)


def _decoded(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Damaged from error
