"""The tables that come with the course. `data/SOURCES.md` says where each is from."""

import pandas as pd

from lessons_lib.course.bundled import bundled_folder
from lessons_lib.wording import listing


def load(name: str) -> pd.DataFrame:
    """Return a fresh copy of a bundled table, such as "insurance" or "houses"."""
    tables = {path.stem: path for path in sorted(bundled_folder("data").glob("*.csv"))}
    key = str(name).strip().lower().removesuffix(".csv")
    if key not in tables:
        raise ValueError(
            f"No bundled table is called {name!r}. There are {listing(map(repr, tables))}. "
            "For a file of your own, use read_table."
        )
    return pd.read_csv(tables[key])
