"""The results of `compare`, `tree`, `review` and `tune`, each with a picture."""

import base64
from collections.abc import Iterator
from dataclasses import field
from typing import Any, Literal

from ._base import Move, Result, html_table
from ._search import Score


class Drawn(Result):
    """A result that a notebook shows with its picture."""

    svg: str = field(default="", repr=False, compare=False)
    """The picture, to write to a file."""

    def _repr_html_(self) -> str:
        # An image can run no script, so a notebook keeps it. A wide tree scrolls.
        source = f"data:image/svg+xml;base64,{base64.b64encode(self.svg.encode()).decode()}"
        image = f'<img alt="{type(self).__name__}" style="max-width:none" src="{source}">'
        return self._tables() + (f'<div style="overflow:auto">{image}</div>' if self.svg else "")

    def _tables(self) -> str:
        return super()._repr_html_()


class ComparedSearch(Result):
    """One player's searches to one depth."""

    game: str
    name: str
    player: str
    target_depth: int
    depth: int
    """The least that a search reached."""
    positions: int
    nodes: int
    seconds: float
    best: Move | None = None
    """With one position, as is `score`."""
    score: Score | None = None
    branching_factor: float
    cutoffs: int | None = None
    """With `stats`, as are those below."""
    first_move_share: float | None = None
    table_hits: int | None = None
    minimal_nodes: int | None = None
    times_minimal: float | None = None


class Comparison(Drawn):
    """Its table is `rows`. Its picture plots nodes and time against depth."""

    _table = "rows"

    rows: list[ComparedSearch]
    left_out: int
    """The records of the file that could not be used."""

    def _repr_html_(self) -> str:
        has_curves = len({row.target_depth for row in self.rows}) > 1
        return super()._repr_html_() if has_curves else self._tables()

    def _tables(self) -> str:
        hidden = ("game", "player", "target_depth", "positions")
        return html_table(
            [{k: it for k, it in row._items() if k not in hidden} for row in self.rows]
        )


class Node(Result):
    """A position in a search's tree. Every score is for the side to move at the root."""

    move: Move | None = None
    role: Literal["max", "min", "chance"]
    value: str
    utility: float
    """The value as an expected result, from -1 to 1."""
    bound: Literal["exact", "lower", "upper"]
    window: list[str]
    """Alpha and beta."""
    source: Literal["end", "horizon", "table", "moves"]
    odds: list[int] | None = None
    """For a roll: its weight, and that of all rolls."""
    visits: int | None = None
    """In Monte Carlo search, as are the next three. `utility` is then their average result."""
    own: list[float] | None = None
    """How many of them went on to no child, and their average result."""
    prior: float | None = None
    proven: float | None = None
    """Its true value, from -1 to 1, where that is known."""
    nodes: int
    """All that were searched below it, drawn or not."""
    skipped: list[Move]
    """The moves that were pruned."""
    children: list["Node"]

    def _walk(self, path: list[Any]) -> Iterator[dict[str, Any]]:
        yield {"path": path} | {name: it for name, it in self._items() if name != "children"}
        for child in self.children:
            yield from child._walk([*path, child.move])


class SearchTree(Drawn):
    """What one search did. In a game, its table has a row for each node, with the `path` there."""

    name: str
    value: float | None = None
    """Of a tree of values. A game has a `score`."""
    score: Score | None = None
    best: Move
    """In a tree of values, the number of the root's best child, from 1."""
    nodes: int
    leaves: int | None = None
    pruned: list[int] | None = None
    """The numbers of the leaves that were not looked at, from 1."""
    root: Node | None = None

    def _rows(self, table: str | None = None) -> list[Any]:
        return list(self.root._walk([])) if self.root and not table else super()._rows(table)

    def _tables(self) -> str:
        return html_table([{name: it for name, it in self._items() if name != "root"}])


class Mark(Result):
    """A bad move, and the line that was better."""

    ply: int
    """From 1."""
    mark: Literal["inaccuracy", "mistake", "blunder"]
    missed_mate: bool
    """Whether it let a quick win slip."""
    better: list[Move]
    better_score: Score


class Review(Drawn):
    """Its table has a row for each move. Its picture plots the first side's expected score."""

    moves: list[Move]
    scores: list[Score]
    """Of each move, for the side that made it."""
    marks: list[Mark]
    accuracy: dict[str, float | None]
    """In percent, by the name of the side."""
    average_loss: dict[str, float | None]
    line: int
    tags: dict[str, str]

    def _rows(self, table: str | None = None) -> list[Any]:
        if table:
            return super()._rows(table)
        marks = {it.ply: {"mark": it.mark, "better": it.better} for it in self.marks}
        return [
            {"ply": ply, "move": move, "score": score, "mark": None, "better": None}
            | marks.get(ply, {})
            for ply, (move, score) in enumerate(zip(self.moves, self.scores, strict=True), 1)
        ]

    def _tables(self) -> str:
        sides = [
            {"side": side, "accuracy": it, "average_loss": self.average_loss[side]}
            for side, it in self.accuracy.items()
        ]
        return html_table(sides) + html_table([row for row in self._rows() if row["mark"]])


class Tuning(Drawn):
    """Its table has a row for each of `params`. Its picture plots how they changed."""

    games: int
    seconds: float
    params: dict[str, int]

    def _rows(self, table: str | None = None) -> list[Any]:
        rows = [{"name": name, "value": value} for name, value in self.params.items()]
        return super()._rows(table) if table else rows

    def _tables(self) -> str:
        return html_table([{"games": self.games, "seconds": self.seconds}]) + html_table(
            self._rows()
        )
