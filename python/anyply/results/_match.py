"""The result of `match`. Each `_low` and `_high` ends a 95% interval, and is None if that is open."""

from typing import Literal

from ._base import Result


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
