"""Sort what was handed in into the notebooks to mark and the files that cannot be."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from marking.assignment import Assignment
from marking.files import File, files_in
from marking.notebooks import Cell, read_cells
from marking.students import Student, identify


@dataclass(frozen=True)
class Submission:
    path: PurePosixPath
    cells: list[Cell]
    problem: str = ""  # why it cannot be marked
    is_stray: bool = False  # it does not even claim to be this lesson
    digest: str = ""
    student: Student = Student("")  # noqa: RUF009


def gather(source: Path, out: Path, assignment: Assignment) -> list[Submission]:
    """A stray file is left out if its student also handed in the right notebook."""
    found = [_examine(file, assignment) for file in files_in(source, out)]
    paths = {each.path for each in found}
    found = [each for each in found if not _is_from_solutions(each.path, paths)]
    students = identify(
        [each.path for each in found], [each.path for each in found if not each.is_stray]
    )
    found = [replace(each, student=students[each.path]) for each in found]
    handed_in = {each.student for each in found if not each.problem}
    return [each for each in found if not (each.is_stray and each.student in handed_in)]


def _is_from_solutions(path: PurePosixPath, paths: set[PurePosixPath]) -> bool:
    """Someone who hands in their whole folder hands in our solved notebooks too."""
    return path.parent.name == "solutions" and path.parent.parent / path.name in paths


def _examine(file: File, assignment: Assignment) -> Submission:
    if file.problem:
        return Submission(file.path, [], file.problem, is_stray=not file.is_notebook)
    try:
        cells = read_cells(file.content)
    except ValueError as error:
        return Submission(file.path, [], str(error))
    if reason := assignment.why_not(cells):
        return Submission(file.path, [], reason, is_stray=True)
    code = [cell for cell in cells if cell.is_code]
    return Submission(file.path, code, digest=hashlib.sha256(file.content).hexdigest())
