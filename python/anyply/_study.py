"""`compare`, `tree`, `review` and `tune`: the commands that study a search or a game."""

import json
import os
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any

from . import _native
from ._commands import FilePath, _given, _plain, _run
from ._console import Console, in_keywords
from ._game import Evaluator, needs_gil
from ._source import AnyGame, Moves, source_of
from ._time import in_unit, search_time
from .results import Comparison, Review, SearchTree, Tuning


def compare(
    game: AnyGame,
    *players: str,
    depth: int | range | str,
    moves: Moves = (),
    stats: bool = False,
    sample: int | None = None,
    seed: int | None = None,
    file: FilePath | None = None,
    eval: str | None = None,
    evaluate: Evaluator | None = None,
    nodes: int | str | None = None,
    time: int | str | timedelta | None = None,
    patience: float | str | timedelta = 10,
    progress: bool = True,
) -> Comparison:
    """Searches a position with each of `players`, and gives their nodes and times as `rows`.

    By default each player adds one technique, from minimax to the engine. With `range(1, 7)` or
    `"1..6"` as `depth`, the growth is plotted, and a search is left out once it would take over
    `patience` seconds. `stats` counts cutoffs too. `sample` adds up so many random positions, and
    `file` those in it.
    """
    if isinstance(depth, range):
        if not depth or depth.step != 1:
            raise ValueError(f"depth={depth} must rise in steps of one, as range(1, 7) does")
        depth = f"{depth[0]}..{depth[-1]}"
    if file is not None and sample is not None:
        raise ValueError("give `file` or `sample`, not both")
    options = _given(depth=depth, players=players, stats=stats, sample=sample, seed=seed, file=file)
    options |= _given(
        eval=eval, nodes=nodes, time=search_time(time), patience=in_unit("seconds", patience)
    )
    return _run(Comparison, "compare", source_of(game, evaluate, moves), options, progress)


def tree(
    game: AnyGame | Sequence[Any],
    method: str = "alphabeta",
    *,
    depth: int | None = None,
    moves: Moves = (),
    playouts: int | None = None,
    eval: str | None = None,
    evaluate: Evaluator | None = None,
    min: bool = False,
    right_to_left: bool = False,
) -> SearchTree:
    """Draws what a search looks at, and what it prunes: `best`, `nodes`, `root` and `svg`.

    `method` is `"minimax"`, `"alphabeta"`, `"ordering"`, `"table"` or `"mcts"`, with so many
    `playouts` (100). The search is `depth` (3) plies deep; as many are drawn as fit in 400 nodes.

    In place of a game it takes a textbook's leaves, as in `[[3, 12, 8], [2, 4, 6]]`, and gives
    their `value` and those that are `pruned`. There `min` lets the minimiser move first.
    """
    options = _given(method=method, depth=depth, playouts=playouts, eval=eval)
    options |= _given(min=min, right_to_left=right_to_left)
    if not isinstance(game, Sequence) or isinstance(game, str) and game.lstrip()[:1].isalpha():
        return _run(SearchTree, "tree", source_of(game, evaluate, moves), options, False)
    if evaluate or list(moves):
        raise TypeError("`moves` and `evaluate` are for a game, not a tree of values")
    leaves = game if isinstance(game, str) else json.dumps(game, default=_plain)
    with Console(False) as console:
        try:
            found = _native.exercise(leaves, json.dumps(options, default=_plain), console)
        except _native.InputError as error:
            raise ValueError(in_keywords(str(error))) from None
    return SearchTree._read(json.loads(found))


def review(
    game: AnyGame,
    player: str = "engine",
    *,
    moves: Moves = (),
    time: int | str | timedelta | None = None,
    depth: int | None = None,
    nodes: int | str | None = None,
    evaluate: Evaluator | None = None,
    progress: bool = True,
) -> Review:
    """Scores each move of a game of two sides, and `marks` the mistakes.

    The moves are a position's own history, and then `moves`; so give a game of your own at its
    start. With no limit, the engine takes 200 ms for each. A choice before a roll is judged by
    all that could have been rolled.
    """
    options = _given(player=player, time=search_time(time), depth=depth, nodes=nodes)
    return _run(Review, "review", source_of(game, evaluate, moves), options, progress)


def tune(
    game: AnyGame,
    out: FilePath,
    *,
    minutes: float | str | timedelta = 5,
    player: str | None = None,
    tc: str | timedelta | None = None,
    openings: FilePath | None = None,
    opening_plies: int | None = None,
    adjudicate: bool = False,
    jobs: int | None = None,
    seed: int | None = None,
    force: bool = False,
    evaluate: Evaluator | None = None,
    progress: bool = True,
) -> Tuning:
    """Tunes the search by self-play, and writes parameters for the player `f"engine:params={out}"`.

    `player` is the engine to tune, by default `"engine:nodes=5000"`. An interrupted run goes on
    where it stopped.
    """
    source = source_of(game, evaluate)
    options = _given(
        out=out,
        minutes=in_unit("minutes", minutes),
        player=player,
        tc=tc.total_seconds() if isinstance(tc, timedelta) else tc,
        openings=openings,
        opening_plies=opening_plies,
        adjudicate=adjudicate,
        jobs=1 if jobs is None and needs_gil(source) else jobs,
        seed=seed,
        force=force,
    )
    tuning = _run(Tuning, "tune", source, options, progress)
    if (plot := Path(f"{os.fspath(out)}.svg")).is_file():
        tuning.svg = plot.read_text("utf-8")
    return tuning
