"""The folder of results. Only a file that is still as this command left it is ever replaced."""

import hashlib
import json
import os
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath

from marking import MarkingError

RECORD = ".marking.json"


@dataclass
class Record:
    lesson: str
    # Kept, so that marking again gives the same marks.
    seed: int = field(default_factory=lambda: 1 + secrets.randbelow(10**9))
    files: dict[str, str] = field(default_factory=dict)  # the hash of each, as written


def open_folder(out: Path, lesson: str) -> Record:
    """Make the folder, and find out now whether it can be written to."""
    try:
        record = Record(**json.loads((out / RECORD).read_bytes()))
    except (OSError, TypeError, ValueError):
        record = Record(lesson)
    if record.files and record.lesson != lesson:
        raise MarkingError(f"{out} holds the marks of {record.lesson}. Name another folder.")
    record.lesson = lesson
    try:
        (out / "feedback").mkdir(parents=True, exist_ok=True)
        _save(out, record)
    except OSError as error:
        raise MarkingError(f"Cannot write to {out}: {error.strerror}. Name another.") from None
    return record


def write(out: Path, record: Record, files: dict[str, bytes]) -> dict[str, str]:
    """Return the files that were kept as they were, each with the name of its new version."""
    kept = {}
    try:
        for wanted, content in files.items():
            name = PurePosixPath(wanted)
            while not _is_free(out / name, record.files.get(str(name)), content):
                name = name.with_suffix(f".new{name.suffix}")
                kept[wanted] = str(name)
            _write_whole(out / name, content)
            record.files[str(name)] = _hash(content)
    except OSError as error:
        raise MarkingError(
            f"Cannot write {out / name}: {error.strerror}. If it is open, close it and mark again."
        ) from None
    finally:
        _save(out, record)
    return kept


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_free(path: Path, as_written: str | None, content: bytes) -> bool:
    if not path.is_file() or path.is_symlink():
        return not os.path.lexists(path)
    return _hash(path.read_bytes()) in (as_written, _hash(content))


def _save(out: Path, record: Record) -> None:
    _write_whole(out / RECORD, json.dumps(asdict(record), indent=1).encode())


def _write_whole(path: Path, content: bytes) -> None:
    part = path.with_name(f".{os.getpid()}.part")
    try:
        part.write_bytes(content)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
