"""What all results share: they are read from a command's JSON, and shown or converted."""

import dataclasses
import functools
import html
import types
import typing
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, dataclass_transform

if TYPE_CHECKING:
    import pandas

Move = Annotated[Any, "move"]
"""A Python game's own object for a move, and in a bundled game its name."""

Moves = Mapping[str, Any] | None
_Reader = Callable[[Any, Moves], Any]

# A notebook shows no more of a table, and of a list in a cell.
_SHOWN_ROWS = 200
_SHOWN_ITEMS = 12


@dataclass_transform(kw_only_default=True, field_specifiers=(dataclasses.field,))
class Result:
    """What a function found. Its attributes are the keys of the same command's `--json`.

    A value that is absent is None.
    """

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]
    # The list that holds the rows of its table.
    _table: ClassVar[str | None] = None

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(cls, kw_only=True, repr=False)

    @classmethod
    def _read(cls, data: Mapping[str, Any], moves: Moves = None) -> Self:
        """`moves` holds a Python game's own moves, by their names."""
        readers = _readers(cls)  # type: ignore[arg-type]
        return cls(**{key: readers.get(key, _as_it_is)(it, moves) for key, it in data.items()})

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as JSON takes it. A move that is no number, text or tuple becomes text."""
        return {name: _plain(value) for name, value in self._items()}

    def to_frame(self, table: str | None = None) -> "pandas.DataFrame":
        """A pandas frame of its main table, or of the list that `table` names, as in `"pairs"`.

        A result without a table gives one row.
        """
        import pandas

        return pandas.json_normalize([_plain(row) for row in self._rows(table)])

    def _rows(self, table: str | None = None) -> list[Any]:
        if (name := table or self._table) is None:
            return [self]
        tables = [name for name, value in self._items() if _is_table(value)]
        if name not in tables:
            choice = f"choose from {', '.join(tables)}" if tables else "it has none"
            raise ValueError(f"this {type(self).__name__} has no table {name!r}; {choice}")
        rows: list[Any] = getattr(self, name)
        return rows

    def _items(self) -> list[tuple[str, Any]]:
        """A field that is left out of `repr`, such as a drawing, is no data."""
        return [(it.name, getattr(self, it.name)) for it in dataclasses.fields(self) if it.repr]

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in self._items() if value is not None)
        return f"{type(self).__name__}({', '.join(given)})"

    def _repr_html_(self) -> str:
        summary = {name: it for name, it in self._items() if not _is_table(it)}
        rows = [row for row in self._rows() if row is not self]
        return html_table([summary]) + html_table(rows)


def html_table(rows: list[Any]) -> str:
    """Of results or dicts, without the columns that are empty."""
    shown = [dict(it._items()) if isinstance(it, Result) else it for it in rows[:_SHOWN_ROWS]]
    names = [it for it in (shown[0] if shown else ()) if any(_text(row[it]) for row in shown)]

    def line(tag: str, texts: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(it)}</{tag}>' for it in texts)}</tr>"

    lines = [line("td", [_text(row[name]) for name in names]) for row in shown]
    more = f"<p>and {len(rows) - len(shown):,} more</p>" if len(rows) > len(shown) else ""
    # The classes keep a notebook from reading text between dollar signs as a formula.
    start = '<table class="tex2jax_ignore mathjax_ignore">'
    return f"{start}{line('th', names)}{''.join(lines)}</table>{more}" if names else ""


def _text(value: object) -> str:
    if isinstance(value, list):
        return " ".join([*map(_text, value[:_SHOWN_ITEMS]), *["..."] * (len(value) > _SHOWN_ITEMS)])
    if isinstance(value, dict):
        return ", ".join(f"{name} {_text(it)}" for name, it in value.items())
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 100 else f"{value:,.0f}"
    if type(value) is int:
        return f"{value:,}"
    return "" if value is None else str(value)


def _is_table(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(it, Result) for it in value)


def _plain(value: Any) -> Any:
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, dict):
        return {name: _plain(it) for name, it in value.items()}
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_plain, value))
    return _plain(value.item()) if hasattr(value, "item") else str(value)


def _as_it_is(value: Any, moves: Moves) -> Any:
    return value


@functools.cache
def _readers(cls: type) -> dict[str, _Reader]:
    hints = typing.get_type_hints(cls, include_extras=True)
    return {name: _reader(hint) for name, hint in hints.items()}


def _reader(hint: Any) -> _Reader:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if hint == Move:
        return lambda name, moves: moves.get(name, name) if moves else name
    if origin in (types.UnionType, typing.Union):
        read = _reader(parts[0])
        return lambda value, moves: None if value is None else read(value, moves)
    if origin is list:
        read = _reader(parts[0])
        return lambda values, moves: [read(value, moves) for value in values]
    return hint._read if isinstance(hint, type) and issubclass(hint, Result) else _as_it_is
