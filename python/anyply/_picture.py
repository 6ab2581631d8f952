"""Lays out whatever a game shows of itself as rows of cells."""

from collections.abc import Collection, Mapping
from typing import Any

_CELL_TYPES = (int, float, type(None))


def rows_of(value: Any) -> list[list[object]]:
    """Each line of a text is a row, and so is each run of single values in a collection."""
    if isinstance(value, str):
        lines = value.splitlines()
        return [[*line.split()] if " " in line.strip() else [*line] for line in lines if line]
    if hasattr(value, "tolist"):
        value = value.tolist()
    if type(value) is list and value and _is_grid(value):
        return [row[:] for row in value]
    if isinstance(value, Mapping):
        value = value.values()
    elif isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    elif not isinstance(value, Collection):
        return [[value]]
    rows: list[list[object]] = [[]]
    for item in value:
        if isinstance(item, _CELL_TYPES) or _is_cell(item):
            rows[-1].append(item)
        else:
            rows += [*rows_of(item), []]
    return [row for row in rows if row]


def _is_grid(rows: list[Any]) -> bool:
    """The usual picture, told without a call for each cell: learning reads many thousands."""
    try:
        return all(type(row) is list and row for row in rows) and all(
            map(_is_cell, set().union(*rows))
        )
    except TypeError:
        return False


def _is_cell(item: object) -> bool:
    """A longer string is a row, as in `["x.o", "..x"]`."""
    return len(item) <= 2 if isinstance(item, str) else not isinstance(item, Collection)
