"""The result of `check`."""

from ._base import Move, Result


class Fault(Result):
    """Something wrong with a game, and the `moves` that show it."""

    kind: str
    part: str
    problem: str
    moves: list[Move]
    other_moves: list[Move] | None = None
    """The way to a second position, where the fault lies between two."""
    fix: str


class Checked(Result):
    """What `check` found. Its table is `faults`."""

    _table = "faults"

    game: str
    sound: bool
    positions: int
    games: int
    passed: list[str]
    faults: list[Fault]
    warnings: list[Fault]
    notes: list[str]
    undeclared_history: Fault | None = None
