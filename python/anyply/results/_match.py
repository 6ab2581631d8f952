"""The result of `match`. Each `_low` and `_high` ends a 95% interval, and is None if that is open."""

import dataclasses
from typing import Literal

from ._base import Move, Result
from ._search import Score


class Tally(Result):
    """Wins and losses. All is None in a match for payoffs."""

    wins: int | None = None
    draws: int | None = None
    losses: int | None = None
    score: float | None = None
    """From 0 to 1."""
    score_low: float | None = None
    score_high: float | None = None
    elo: float | None = None
    elo_error: float | None = None
    elo_low: float | None = None
    elo_high: float | None = None
    pentanomial: list[int] | None = None
    """The pairs of games that gave 0, 0.5, 1, 1.5 and 2 points."""


class _Names(Result):
    a: str
    b: str


class Pair(Tally, _Names):
    """How the player `a` did against `b`."""

    difference: float | None = None
    """Of their mean payoffs."""
    difference_low: float | None = None
    difference_high: float | None = None
    wins_by_side: list[int] | None = None
    endings: dict[str, int] | None = None
    plies: float | None = None


class MeanPayoff(Result):
    """Of a seat or a player."""

    name: str
    payoff: float | None = None
    payoff_low: float | None = None
    payoff_high: float | None = None


class Standing(Tally, MeanPayoff):
    """How a player did against all the others."""

    lead: float | None = None
    """In payoff, over the rest."""
    lead_low: float | None = None
    lead_high: float | None = None
    forfeits: int
    moves: int
    nodes: int
    seconds: float


class Sprt(Result):
    """A sequential test of whether the first player is `elo1` stronger, or only `elo0`."""

    elo0: float
    elo1: float
    model: str
    llr: float
    lower_bound: float
    bound: float
    verdict: Literal["H0", "H1"] | None = None


class Forfeit(Result):
    """A player that resigned, or lost a game by a fault."""

    seat: int
    player: str
    cause: str | None
    """One line, such as `raised KeyError: 3`."""
    traceback: str | None
    """Where its code raised, or where it was when its time ran out."""


class Record(Result):
    """A game of a match."""

    number: int
    """Its place in the schedule, from 1."""
    deal: int | None
    players: list[str]
    """The name of each seat's player."""
    winner: int | None
    """A seat. It is None after a draw, and in a game for `payoffs`."""
    margin: int | None
    payoffs: list[float] | None
    reason: str
    forfeits: list[Forfeit]
    start: str | None
    """The position before `moves`, in a bundled game that can write one."""
    moves: list[Move]
    """With the opening and the rolls. The next three have an item for each."""
    scores: list[Score | None]
    nodes: list[int]
    seconds: list[float]


class MatchResult(Result):
    """How a match stands. Its table is `players`."""

    _table = "players"

    game: str
    games: int
    resumed: int
    complete: bool
    deals: int
    endings: dict[str, int]
    plies: float
    """The mean length of a game."""
    seconds: float
    pairs: list[Pair]
    players: list[Standing]
    seats: list[MeanPayoff]
    sprt: Sprt | None = None
    records: list[Record]
    """The games by their numbers, with those of a folder that was resumed."""

    def __repr__(self) -> str:
        brief = Result.__repr__(dataclasses.replace(self, records=[]))
        return brief.replace("records=[])", f"records=[{len(self.records)} games])")
