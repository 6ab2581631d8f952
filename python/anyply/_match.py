"""`match` and `play`: whole games between players."""

from datetime import timedelta
from typing import Any

from ._commands import FilePath, _given, _run
from ._fingerprint import fingerprints
from ._game import Evaluator, Hooks
from ._model import Model
from ._source import AnyGame, Moves, source_of
from .results import MatchResult, Result
from .results._base import Move


def match(
    game: AnyGame,
    *players: str | Model,
    moves: Moves = (),
    games: int | None = None,
    tc: str | timedelta | None = None,
    opening_plies: int | None = None,
    openings: FilePath | None = None,
    max_plies: int | None = None,
    sprt: tuple[float, float] | str | None = None,
    adjudicate: bool = False,
    jobs: int | None = None,
    seed: int | None = None,
    out: FilePath | None = None,
    force: bool = False,
    evaluate: Evaluator | None = None,
    progress: bool = True,
) -> MatchResult:
    """Plays `games` (100) between each two `players`, in pairs with the sides swapped.

    Each of the result's `pairs` has `wins`, `draws`, `losses`, `score` and `elo`, for its player
    `a` against `b`. With the folder `out`, the games are saved and the match can be resumed,
    but only with the same rules, `evaluate` and models.

    With more than two seats, the players fill them in every rotation of each deal. Each of the
    result's `players` has its mean `payoff`, with `payoff_low` and `payoff_high`.
    """
    source = source_of(game, evaluate, moves)
    models = [player for player in players if isinstance(player, Model)]
    options = _given(
        games=games,
        tc=tc.total_seconds() if isinstance(tc, timedelta) else tc,
        opening_plies=opening_plies,
        openings=openings,
        max_plies=max_plies,
        sprt=sprt if sprt is None or isinstance(sprt, str) else ",".join(map(str, sprt)),
        adjudicate=adjudicate,
        jobs=1 if jobs is None and (models or isinstance(source, Hooks)) else jobs,
        seed=seed,
        out=out,
        force=force,
    )
    options["players"] = [
        f'model:index={models.index(it)},name="{it.name}"' if isinstance(it, Model) else it
        for it in players
    ]
    if out is None:
        return _run(MatchResult, "match", source, options, progress, models)
    with fingerprints(source, models) as taken:
        return _run(MatchResult, "match", source, options | {"depends_on": taken}, progress, models)


def play(
    game: AnyGame,
    *players: str,
    first: str | None = None,
    second: str | None = None,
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
    """
    options = _given(
        players=players, first=first, second=second, level=level, seed=seed, save=save, force=force
    )
    return _run(_Played, "play", source_of(game, evaluate, moves), options, False).moves


class _Played(Result):
    moves: list[Move]
