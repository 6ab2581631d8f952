"""Reads the keywords that are times."""

import numbers
import re
from datetime import timedelta

from . import _native

_UNITS = {"seconds": 1, "minutes": 60}


def search_time(time: int | str | timedelta | None) -> str | None:
    """The keyword `time`, as the commands take it. Only a whole number may go without a unit."""
    if isinstance(time, timedelta):
        return f"{time.total_seconds():.6f}s"
    is_whole = isinstance(time, numbers.Integral) and not isinstance(time, bool)
    if is_whole or isinstance(time, str) and re.search(r"^[\s\d_]*$|[^\W\d]\s*$", time):
        return str(time)
    if time is None:
        return None
    raise ValueError(
        f'time={time!r} has no unit: write time="{time}s" for seconds, a datetime.timedelta, '
        "or a whole number of milliseconds"
    )


def in_unit(unit: str, time: float | str | timedelta, keyword: str | None = None) -> float:
    """The keyword `seconds` or `minutes`, whose name is the unit of a bare number, or another."""
    if isinstance(time, timedelta):
        return time.total_seconds() / _UNITS[unit]
    if not isinstance(time, str):
        return time
    if (seconds := _native.seconds(time, _UNITS[unit])) is None:
        raise ValueError(
            f'{keyword or unit}={time!r} is no time: write a number, or one such as "30s"'
        )
    return seconds / _UNITS[unit]
