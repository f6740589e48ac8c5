"""Find the learner's file and read its bytes. Nothing here writes, or uses the network."""

import difflib
import os
from pathlib import Path

from lessons_lib.tables.report import TableError, some

MOST_BYTES = 200_000_000
_ENDINGS = {".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xlsm", ".xls", ".ods"}


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise TableError('The path must be the name of a file, in quotes, such as "sales.csv".')
    if "://" in str(path):
        raise TableError("That is a web address. Download the file, and give its name.")
    file = Path(os.path.expanduser(path))
    try:
        if not file.is_file():
            raise TableError(_not_found(file))
        refuse_if_large(file.stat().st_size, f"{file.name!r} is")
        return file.read_bytes()
    except OSError as error:
        raise TableError(
            f"{file.name!r} could not be opened ({error.strerror}). If another program has it "
            "open, close that and try again."
        ) from None


def refuse_if_large(size: int, subject: str) -> None:
    if size > MOST_BYTES:
        raise TableError(
            f"{subject} {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:,.0f} MB. "
            "Save a copy with fewer rows or columns."
        )


def _not_found(file: Path) -> str:
    folder = file if file.is_dir() else file.parent
    names = sorted(p.name for p in folder.glob("*") if p.suffix.lower() in _ENDINGS)
    near = [name for name in names if Path(name).stem.lower() == file.stem.lower()]
    near = near or difflib.get_close_matches(file.name, names)
    said = f"{str(file)!r} is a folder." if file.is_dir() else f"There is no file {str(file)!r}."
    if near:
        return f"{said} Did you mean {' or '.join(map(repr, near))}? Give the whole name."
    there = f" The tables in that folder are {some(map(repr, names), 12)}." if names else ""
    return (
        f"{said}{there} Drag your file into JupyterLab's file browser, beside this notebook, "
        "and give its name with its ending."
    )
