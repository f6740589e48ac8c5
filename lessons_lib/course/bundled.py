"""Find the folders that ship with the package."""

from pathlib import Path


def bundled_folder(name: str) -> Path:
    """Return `data` or `notebooks`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / name if (package / name).is_dir() else package.parent / name
