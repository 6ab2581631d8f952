"""The commands of the `anyply` program, as functions. Their flags are keyword arguments."""

import json
import math
import os
from datetime import timedelta
from typing import Any, TypeVar

from . import _native
from ._check import advise_in_python, check_objects
from ._console import Console, in_keywords, warn
from ._game import Evaluator, Game, Hooks, needs_gil
from ._model import Model
from ._native import Position
from ._own import Own
from ._source import AnyGame, Moves, source_of, start_of
from ._time import in_unit, search_time
from .results import Analysis, Checked, Learned, Result, Solution, Training

_R = TypeVar("_R", bound=Result)

FilePath = str | os.PathLike[str]

_native.set_library(_native.__file__)


def analyse(
    game: AnyGame,
    player: str | Model = "engine",
    *,
    moves: Moves = (),
    time: int | str | timedelta | None = None,
    depth: int | None = None,
    nodes: int | str | None = None,
    lines: int | None = None,
    threads: int | None = None,
    hash: int | None = None,
    seed: int | None = None,
    evaluate: Evaluator | None = None,
    start: Game | None = None,
    progress: bool = True,
) -> Analysis:
    """Searches a position: `best`, `score`, `pv`, `proven`, `lines`, `depth` and `nodes`.

    `player` is a string such as `"mcts:nodes=20k"`, or a `Model`. `time` is whole milliseconds, a
    string such as `"2.5s"`, or a `timedelta`. With no limit, the engine takes a second. `evaluate`
    takes the place of a Python game's own method.

    `moves` are played first: the game's own, or their names. With secrets the search is for the seat
    to move, from what that seat has seen, and `best` is drawn from its mix by the `seed`.

    The engine uses what it has learned, and never waits for that: see `learn`. A Python game is
    learned from its `start`, which must be given here if the class takes arguments.
    """
    time = search_time(time)
    options = _given(
        time=time, depth=depth, nodes=nodes, lines=lines, threads=threads, hash=hash, seed=seed
    )
    source = source_of(game, evaluate, moves)
    if isinstance(player, Model):
        for keyword in (it for it in options if it != "lines"):
            raise TypeError(f"a model searches for its `simulations`, and takes no `{keyword}`")
        return _run(Analysis, "analyse", source, options, progress, Own(models=[player]))
    origin = start_of(game, start, evaluate)
    return _run(Analysis, "analyse", source, options | {"player": player}, progress, start=origin)


def solve(
    game: AnyGame,
    *,
    moves: Moves = (),
    weak: bool = False,
    mate: int | None = None,
    time: int | str | timedelta | None = None,
    nodes: int | str | None = None,
    threads: int | None = None,
    hash: int | None = None,
    exploitability: float | None = None,
    iterations: int | str | None = None,
    histories: int | str | None = None,
    strategy: FilePath | None = None,
    plot: FilePath | None = None,
    player: str | None = None,
    samples: int | None = None,
    force: bool = False,
    progress: bool = True,
) -> Solution:
    """Finds the exact value for the side to move: `result`, `plies` or `margin`, `best` and `pv`.

    `result` is `"win"`, `"loss"` or `"draw"`. If a limit comes first it is None, and `lower` and
    `upper` hold what was proven. `weak` proves only the result, which is quicker. With `mate`, it
    gives `solutions` instead: each first move that wins within so many moves.

    With secrets, payoffs or other than two seats it finds an equilibrium, to this `exploitability`
    or for so many `iterations`: `value` for seat 0, `values`, `exploitability` and
    `information_states`. It writes the `strategy` for the player `f"engine:strategy={strategy}"`,
    and a `plot` of the convergence as SVG. A game of more than so many `histories` is refused.
    With `player`, it measures that player's exploitability instead, over so many `samples`.
    """
    time = search_time(time)
    options = _given(weak=weak, mate=mate, time=time, nodes=nodes, threads=threads, hash=hash)
    options |= _given(
        exploitability=exploitability,
        iterations=iterations,
        histories=histories,
        strategy=strategy,
        plot=plot,
        player=player,
        samples=samples,
        force=force,
    )
    return _run(Solution, "solve", source_of(game, moves=moves), options, progress)


def learn(game: AnyGame, *, evaluate: Evaluator | None = None, progress: bool = True) -> Learned:
    """Has the engine learn a game now, as `match` and `play` do first, so that `analyse` gains too.

    It takes at most 10 seconds, once: the result is kept in the user's cache folder. Gives
    `learned`, `positions`, the trial's `wins`, `draws` and `losses`, `cut_short`, `file` and a
    `summary`.
    """
    return _run(Learned, "learn", source_of(game, evaluate), {}, progress)


def train(
    game: AnyGame,
    out: FilePath,
    *,
    minutes: float | str | timedelta = 5,
    start_from: FilePath | None = None,
    opening_plies: int | None = None,
    jobs: int | None = None,
    seed: int | None = None,
    force: bool = False,
    progress: bool = True,
) -> Training:
    """Learns the game by self-play, and writes weights for the player `f"engine:eval={out}"`.

    It goes on from the weights `start_from`, if given. An interrupted run goes on where it stopped.
    """
    source = source_of(game)
    options = _given(
        selfplay=True,
        out=out,
        minutes=in_unit("minutes", minutes),
        shared=_given(
            opening_plies=opening_plies,
            jobs=1 if jobs is None and needs_gil(source) else jobs,
            seed=seed,
            force=force,
        ),
        **{"from": start_from},
    )
    return _run(Training, "train", source, options, progress)


def check(
    game: AnyGame,
    *,
    moves: Moves = (),
    positions: int = 5000,
    seconds: float | str | timedelta = 20,
    seed: int = 0,
) -> Checked:
    """Looks for bugs in a game: `sound`, `faults`, `warnings` and `notes`.

    Each fault or warning has its `problem`, the `moves` that show it, and a `fix`.
    """
    source = source_of(game, moves=moves)
    options = _given(positions=positions, seconds=math.ceil(in_unit("seconds", seconds)), seed=seed)
    if isinstance(source, Position):
        return _run(Checked, "check", source, options, progress=False)
    if fault := check_objects(source, min(positions, 1000), seed):
        # The other checks rely on copies and on repeatable moves.
        return Checked(
            game=source.name,
            sound=False,
            positions=0,
            games=0,
            passed=[],
            faults=[fault],
            warnings=[],
            notes=[],
            undeclared_history=None,
        )
    source.is_checked, source.kept = True, None
    return advise_in_python(_run(Checked, "check", source, options, progress=False), source)


def _given(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}


def _plain(value: Any) -> object:
    """A path, or a number of NumPy's, as JSON takes it."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "item"):
        return value.item()
    raise TypeError(f"expected a number, a string or a path, not {type(value).__name__}")


def _run(
    kind: type[_R],
    operation: str,
    source: Position | Hooks,
    options: dict[str, object],
    progress: bool,
    own: Own | None = None,
    start: Position | Hooks | None = None,
) -> _R:
    text, own = json.dumps(options, default=_plain), own or Own()

    def run(console: Console) -> tuple[str, dict[str, Any] | None]:
        while True:
            try:
                return _native.run(operation, source, text, own, console, start)
            except _native.Reopen as error:
                # What was wrongly assumed of the game has been put right.
                if isinstance(error, _native.HasPayoffs):
                    games = [source, *own.variants]
                    two_sided = [it for it in games if isinstance(it, Hooks) and not it.general]
                    if not two_sided:
                        raise
                    for game in two_sided:
                        game.make_general()
                if operation == "play":
                    raise

    with Console(progress, prints=operation == "play") as console:
        try:
            result, moves = run(console)
        except _native.InputError as error:
            raise ValueError(in_keywords(str(error))) from None
    if isinstance(source, Hooks) and source.has_lost_fractions():
        warn(
            "scores are rounded to whole points, but `evaluate` gave only -1 to 1; multiply by 400"
        )
    return kind._read(json.loads(result), moves)
