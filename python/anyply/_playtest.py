"""`playtest`: a report for a game's designer."""

from collections.abc import Mapping
from concurrent.futures import Executor
from datetime import timedelta

from . import _native
from ._commands import FilePath, _given, _run
from ._game import Evaluator, Hooks, needs_gil
from ._match import _Assigned
from ._native import Position
from ._own import Own
from ._source import AnyGame, source_of
from ._time import in_unit
from ._workers import Workers
from .results import Playtest


def playtest(
    game: AnyGame | Mapping[str, AnyGame],
    *,
    minutes: float | str | timedelta = 5,
    out: FilePath | None = None,
    nodes: int | str | None = None,
    games: int | None = None,
    max_plies: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    seed: int | None = None,
    force: bool = False,
    evaluate: Evaluator | None = None,
    progress: bool = True,
) -> Playtest:
    """Measures whether a game is fair, whether it ends and whether skill matters.

    The result has `conclusions` in words, figures such as `seats`, `draws` and `plies`, and the
    page as `html`, which a notebook shows. With `out`, the page is written there, and an
    interrupted run goes on where it stopped.

    For `variants` side by side, give a name with ranges, as in `"hex:size=5..7"`, or a dict of
    games by name. The strongest player has the `nodes` a move that the minutes allow, and stops
    early after `games` (10,000). An `executor` plays `jobs` games at a time: by default as many
    as this machine has cores.
    """
    if isinstance(game, str):
        game = {name: name for name in _native.variants(game)}
    names, given = (list(game), list(game.values())) if isinstance(game, Mapping) else ([], [game])
    if not given:
        raise ValueError("a playtest takes at least one game")
    sources = [source_of(it, evaluate) for it in given]
    if jobs is None and not executor and any(map(needs_gil, sources)):
        jobs = 1
    options = _given(minutes=in_unit("minutes", minutes), out=out, nodes=nodes, games=games)
    options |= _given(max_plies=max_plies, jobs=jobs, seed=seed, force=force, names=names)
    workers = [Workers(executor, it, _work, None) for it in sources] if executor else []
    own = Own(variants=sources[1:], round_workers=workers)
    return _run(Playtest, "playtest", sources[0], options, progress, own)


def _work(source: Position | Hooks, _: None, learned: bytes, assignment: str) -> str:
    """A worker's part of a playtest."""
    own = Own(assignment=(learned, assignment))
    return _run(_Assigned, "playtest", source, {}, False, own).played
