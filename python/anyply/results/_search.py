"""The results of `analyse` and `solve`."""

from typing import Literal

from ._base import Move, Result


class Score(Result):
    """Unless it is a distance to a win or a loss, it has a `value` to sort by."""

    value: int | None = None
    """In points; 100 is a small, clear edge."""
    win_in: int | None = None
    """In plies, as is `loss_in`."""
    loss_in: int | None = None
    margin: int | None = None
    """The lead at the end of a game of points."""
    known: Literal["win", "loss"] | None = None
    """What a tablebase says."""

    def __str__(self) -> str:
        if self.value is None:
            return f"loss in {self.loss_in}" if self.win_in is None else f"win in {self.win_in}"
        if self.known:
            return f"known {self.known}"
        return f"{self.value:+}" if self.margin is None else f"margin {self.margin:+}"


class Line(Result):
    """A move, and the play that is expected to follow it."""

    pv: list[Move]
    score: Score
    visits: int | None = None
    """How often Monte Carlo search tried the move."""
    payoff: float | None = None
    """With payoffs, what the seat expects after the move."""
    probability: float | None = None
    """With payoffs, how often the player chooses the move here."""


class TablebaseMove(Result):
    """What a tablebase says of a move, for the side that makes it."""

    move: Move
    result: Literal["win", "draw", "loss"]
    distance: int | None = None


class Analysis(Result):
    """What a search found, for the side to move. Its table is `lines`."""

    _table = "lines"

    best: Move
    score: Score
    pv: list[Move]
    """The expected play, starting with `best`."""
    proven: bool
    """Whether `score` is the game's exact value."""
    payoff: float | None = None
    probability: float | None = None
    algorithm: str | None = None
    depth: int
    nodes: int
    seconds: float
    lines: list[Line]
    """The best line, and then any others that were asked for."""
    table: list[TablebaseMove]

    @property
    def visits(self) -> dict[Move, int] | None:
        """How often Monte Carlo search tried the first move of each of `lines`."""
        return {line.pv[0]: line.visits for line in self.lines if line.visits is not None} or None


class Mate(Result):
    """A first move that wins in time."""

    best: Move
    pv: list[Move]


class Solution(Result):
    """What is proven of a position, the moves that mate, or an equilibrium."""

    position: str | None = None
    result: Literal["win", "draw", "loss"] | None = None
    """For the side to move. None if a limit came first."""
    plies: int | None = None
    margin: int | None = None
    best: Move | None = None
    pv: list[Move] | None = None
    lower: Score | None = None
    """What the value is proven to be at least, as `upper` is at most."""
    upper: Score | None = None

    mate: int | None = None
    solutions: list[Mate] | None = None
    complete: bool | None = None
    """Whether every other move is proven not to mate in time."""

    game: str | None = None
    value: float | None = None
    """Of an equilibrium, for seat 0."""
    values: list[float] | None = None
    exploitability: float | None = None
    nash_conv: float | None = None
    gains: list[float] | None = None
    """What each seat would gain by a best response."""
    information_states: int | None = None
    histories: int | None = None
    algorithm: str | None = None
    iterations: int | None = None
    target: float | None = None
    converged: bool | None = None
    player: str | None = None
    samples: int | None = None

    nodes: int | None = None
    seconds: float
