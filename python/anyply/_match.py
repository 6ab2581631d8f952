"""`match` and `play`: whole games between players."""

import contextlib
import math
from collections.abc import Sequence
from concurrent.futures import Executor
from datetime import timedelta
from typing import Any

from ._commands import FilePath, _given, _run
from ._console import warn
from ._entry import Lineup, Player
from ._fingerprint import fingerprints
from ._game import Evaluator, Hooks, needs_gil
from ._native import Position
from ._source import AnyGame, Moves, source_of
from ._time import in_unit
from ._workers import Workers
from .results import MatchResult, Result
from .results._base import Move


def match(
    game: AnyGame,
    *players: Player,
    moves: Moves = (),
    games: int | None = None,
    tc: str | timedelta | None = None,
    timeout: float | str | timedelta | None = None,
    isolate: bool = False,
    opening_plies: int | None = None,
    openings: FilePath | None = None,
    max_plies: int | None = None,
    sprt: tuple[float, float] | str | None = None,
    adjudicate: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    seed: int | None = None,
    out: FilePath | None = None,
    force: bool = False,
    evaluate: Evaluator | None = None,
    progress: bool = True,
) -> MatchResult:
    """Plays `games` (100) between each two `players`, in pairs with the sides swapped.

    A player is a string, a `Model`, an `Engine`, a function from a position to a move, an object with
    such a method `choose`, or a class of those. With secrets it is given its seat's `View`. One that
    raises, returns an illegal move, changes the position or is late loses that game. It is late once
    its clock has run out, or after `timeout` seconds for a move: 60 if there is no clock. With
    `isolate`, each has a process of its own, so that even a crash costs only a game.

    An `executor` plays the games, with the same results. They are all in the result's `records`.

    Each of the result's `pairs` has `wins`, `draws`, `losses`, `score` and `elo`, for its player
    `a` against `b`. With the folder `out`, the games are saved and the match can be resumed,
    but only with the same rules, `evaluate` and players.

    With more than two seats, the players fill them in every rotation of each deal. Each of the
    result's `players` has its mean `payoff`, with `payoff_low` and `payoff_high`.
    """
    source = source_of(game, evaluate, moves)
    limit = None if timeout is None else in_unit("seconds", timeout, "timeout")
    lineup = Lineup(source, players, limit, isolate)
    if executor and jobs is not None:
        raise TypeError(
            "the `executor` decides how many games are played at a time, and not `jobs`"
        )
    if lineup.entries and jobs not in (None, 1):
        warn("players in Python take one game at a time; an `executor` can play more")
    is_in_python = lineup.models or needs_gil(source)
    options = _given(
        games=games,
        tc=tc.total_seconds() if isinstance(tc, timedelta) else tc,
        opening_plies=opening_plies,
        openings=openings,
        max_plies=max_plies,
        sprt=sprt if sprt is None or isinstance(sprt, str) else ",".join(map(str, sprt)),
        adjudicate=adjudicate,
        jobs=1 if lineup.entries or jobs is None and is_in_python else jobs,
        seed=seed,
        out=out,
        force=force,
    )
    options["players"] = lineup.specs
    with contextlib.ExitStack() as stack:
        own = stack.enter_context(lineup).own()
        if out is not None:
            others = [entry.player for entry in lineup.entries]
            options["depends_on"] = stack.enter_context(fingerprints(source, lineup.models, others))
        if executor:
            settings = options | {"out": None}, players, limit, isolate
            own = own._replace(
                workers=stack.enter_context(Workers(executor, source, _work, settings))
            )
        return _run(MatchResult, "match", source, options | {"keeps_games": True}, progress, own)


class _Assigned(Result):
    played: str


def _work(
    source: Position | Hooks,
    settings: tuple[dict[str, object], Sequence[Player], float | None, bool],
    learned: bytes,
    assignment: str,
) -> str:
    """A worker's part of a match."""
    options, players, limit, isolate = settings
    with Lineup(source, players, limit, isolate) as lineup:
        own = lineup.own()._replace(assignment=(learned, assignment))
        return _run(_Assigned, "match", source, options, False, own).played


def play(
    game: AnyGame,
    *players: Player,
    first: Player | None = None,
    second: Player | None = None,
    moves: Moves = (),
    level: int | None = None,
    seed: int | None = None,
    save: FilePath | None = None,
    force: bool = False,
    evaluate: Evaluator | None = None,
) -> list[Any]:
    """Plays a game in the terminal or the notebook, and returns its moves. Type `help` in it.

    The `players` take the seats in order, but for those that `first` and `second` name. By default
    `"human"` has the first seat, and `"engine"` the rest. An unfinished game with secrets returns
    no moves, since they would show every hand.

    They may be any that `match` takes. Here they have no time limit, and a fault is an exception.
    """
    source = source_of(game, evaluate, moves)
    named: dict[str, Any] = _given(first=first, second=second)
    with Lineup(source, [*named.values(), *players], math.inf, raises=True) as lineup:
        options = _given(level=level, seed=seed, save=save, force=force)
        options |= dict(zip(named, lineup.specs, strict=False), players=lineup.specs[len(named) :])
        return _run(_Played, "play", source, options, False, lineup.own()).moves


class _Played(Result):
    moves: list[Move]
