"""Find the learner's file and decode it. Nothing here writes, or uses the network."""

import difflib
import os
import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

from lessons_lib.tables import workbook
from lessons_lib.tables.grid import Grid
from lessons_lib.tables.options import Options
from lessons_lib.tables.report import TableError, refuse_past
from lessons_lib.wording import some

_ENDINGS = {".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xlsm", ".xls", ".ods"}
_RECODE = 'pass its encoding, such as encoding="windows-1250", or save it as "CSV UTF-8".'


def open_grid(path: str | os.PathLike[str], options: Options, notes: list[str]) -> Grid:
    raw = _read_bytes(path)
    if raw.startswith(workbook.SIGNATURES):
        sheet, raw = workbook.as_text(raw, options.sheet, notes)
        return Grid(raw, options, notes, sheet)
    raw = _as_utf8(raw, options.encoding, notes)
    if re.match(rb'(?i)\s*(<!doctype|<html|<\?xml|%pdf|[\[\s]*\{\s*")', raw):
        raise TableError("This is a web page or a document, not a table. Save it as CSV.")
    return Grid(raw, options, notes)


def _as_utf8(raw: bytes, encoding: str | None, notes: list[str]) -> bytes:
    try:
        if encoding or len(raw) < 4:  # Too short for a table, and for the library.
            return raw.decode(encoding or "utf-8").removeprefix("\ufeff").encode()
    except (LookupError, TypeError, UnicodeError):
        raise TableError(f"This file is not in {encoding or 'UTF-8'}. Please {_RECODE}") from None
    decoded = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"])
    text, used = decoded.unicode_markup or "", decoded.original_encoding
    guessed = used not in ("utf-8", decoded.detector.sniffed_encoding)
    # No Western word has four accented letters running, so a guess that gives them is wrong.
    if decoded.contains_replacement_characters or (guessed and re.search(r"[^\t-~\xa0]{4}", text)):
        raise TableError(f"Read as {used}, this file is garbled. Please {_RECODE}")
    if guessed:
        notes.append(f"Decoded as {used}. If its letters look wrong, {_RECODE}")
    return decoded.detector.markup if used == "utf-8" else text.encode()


def _read_bytes(path: str | os.PathLike[str]) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise TableError('The path must be the name of a file, in quotes, such as "sales.csv".')
    if "://" in str(path):
        raise TableError("That is a web address. Download the file, and give its name.")
    file = Path(os.path.expanduser(path))
    try:
        if not file.is_file():
            raise TableError(f"There is no file {str(file)!r}. {_not_found(file)}")
        refuse_past("MB", file.stat().st_size / 1e6, f"{file.name!r} has")
        return file.read_bytes()
    except OSError as error:
        advice = "If another program has it open, close that and try again."
        raise TableError(f"Could not open {file.name!r} ({error.strerror}). {advice}") from None


def _not_found(file: Path) -> str:
    folder = file if file.is_dir() else file.parent
    names = sorted(p.name for p in folder.glob("*") if p.suffix.lower() in _ENDINGS)
    if near := sorted(difflib.get_close_matches(file.name, names)):
        return f"Did you mean {' or '.join(map(repr, near))}? Give the whole name."
    there = f"The tables in that folder are {some(map(repr, names), 12)}. " if names else ""
    return f"{there}Drag your file into JupyterLab's file browser, beside this notebook."
