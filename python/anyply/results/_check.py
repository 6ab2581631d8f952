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

    def __str__(self) -> str:
        lines = [it for it in (self.moves, self.other_moves) if it is not None]
        places = [" ".join(map(str, line)) or "none" for line in lines]
        return f"{self.problem}\n  moves: {'; and '.join(places)}\n  fix: {self.fix}"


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

    def __str__(self) -> str:
        verdict = "passed" if self.sound else "failed"
        kinds = {"fault": self.faults, "warning": self.warnings, "note": self.notes}
        lines = [f"{kind}: {it}" for kind, found in kinds.items() for it in found]  # type: ignore[attr-defined]
        return "\n".join(
            [f"{self.game} {verdict} the check, in {self.positions:,} positions", *lines]
        )
