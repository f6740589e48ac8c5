"""Read a column's different cells as dates. Day and month are never swapped cell by cell."""

from itertools import product
from typing import Any

import pandas as pd

from lessons_lib.tables.cells import DATE
from lessons_lib.tables.grid import spread

_CLEAR = ["%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%b %Y", "%B %Y"]
_ORDERS = {True: ["%d %m %Y", "%d %m %y"], False: ["%m %d %Y", "%m %d %y"]}
_TIMES = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]


def look_like_dates(cells: list[Any]) -> bool:
    sample = spread(cells)
    return 2 * sum(bool(DATE.fullmatch(str(cell))) for cell in sample) > len(sample)


def as_dates(cells: list[Any], dayfirst: bool | None) -> pd.Series | None:
    """Return each cell's date, or NaT. Return None if the order of day and month is open."""
    text = pd.Series(list(map(str, cells)), dtype=object)
    iso = text.where(text.str[4:5] == "-")
    dates = pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True).dt.tz_localize(None)
    dates = dates.astype("datetime64[us]")
    if dates.notna().all():
        return dates
    rest = text[dates.isna()].str.replace(r"[-/., ]+", " ", regex=True)
    orders = [True, False] if dayfirst is None else [dayfirst]
    tried = [_parse(rest, _CLEAR + _ORDERS[order]) for order in orders]
    one, other = tried[0], tried[-1]
    if one.count() == other.count() and not one.equals(other):
        return None
    return dates.fillna(max(tried, key=lambda parsed: parsed.count()))


def _parse(text: pd.Series, days: list[str]) -> pd.Series:
    dates = pd.Series(pd.NaT, index=text.index, dtype="datetime64[us]")
    times = _TIMES if text.str.contains(":", regex=False).any() else [""]
    for day, time in product(days, times):
        left = text[dates.isna()]
        # A form that fits none of a sample is not worth trying on every row.
        if pd.to_datetime(spread(left.tolist()), format=day + time, errors="coerce").notna().any():
            dates = dates.fillna(pd.to_datetime(left, format=day + time, errors="coerce"))
    return dates
