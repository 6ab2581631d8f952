"""Games of a model against itself, as arrays to train it on."""

from __future__ import annotations

import contextlib
import random
from concurrent.futures import Executor
from typing import TYPE_CHECKING, NamedTuple

from . import _native
from ._console import Console
from ._model import Model, _array
from ._source import AnyGame, source_of
from ._workers import Tasks, packed, unpacked

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MOST_BYTES = 1 << 31


class SelfPlayData(NamedTuple):
    """Arrays with a row for each position in which a side chose a move."""

    boards: NDArray[np.float32]
    policies: NDArray[np.float32]
    """Each move's share of the search's visits."""
    legal: NDArray[np.bool_]
    """Which places in the policy have a legal move."""
    values: NDArray[np.float32]
    """The game's result for the side to move: 1, 0 or -1."""


class _Group(NamedTuple):
    """Games whose positions share the model's batches."""

    games: int
    sampled_plies: int
    seed: int


def self_play(
    game: AnyGame,
    model: Model,
    games: int = 100,
    *,
    sampled_plies: int = 10,
    seed: int = 0,
    executor: Executor | None = None,
    progress: bool = True,
) -> SelfPlayData:
    """Lets `model` play itself, `model.batch` games at a time.

    For the first `sampled_plies` of a game, moves are drawn in proportion to their visits. A game
    of 1,000 plies is a draw. The same `seed` and model give the same games, also if an `executor`
    shares those groups of games among its workers.
    """
    if games < 0:
        raise ValueError(f"`games` is a number from 0, not {games}")
    source, firsts = source_of(game), range(0, games or 1, model.batch)
    # A network's rounding may depend on its batch, so the groups are the same with any workers.
    groups = (
        _Group(min(model.batch, games - first), sampled_plies, _seed_of(seed, first))
        for first in firsts
    )
    arrays = [bytearray() for _ in SelfPlayData._fields]
    with _Progress(progress, len(firsts)) as console:
        if executor:
            played = Tasks(executor, _work, (packed(source), model)).map(groups)
        else:
            played = (_native.self_play(source, model, *group, console) for group in groups)
        with contextlib.closing(played):
            for parts in played:
                for array, part in zip(arrays, parts, strict=True):
                    array += part
                if sum(map(len, arrays)) > _MOST_BYTES:
                    raise ValueError("the arrays would take over 2 GiB; play fewer games at a time")
                console.finish_group()
    boards, policies, legal, values = arrays
    actions = (model.encoding.actions,)
    return SelfPlayData(
        _array(boards, "float32", model.encoding.shape),
        _array(policies, "float32", actions),
        _array(legal, "bool", actions),
        _array(values, "float32", ()),
    )


def _seed_of(seed: int, first_game: int) -> int:
    return random.Random(f"{seed} {first_game}").getrandbits(64) if first_game else seed


def _work(shared: tuple[bytes, Model], group: _Group) -> list[bytes]:
    return _native.self_play(unpacked(shared[0]), shared[1], *group, Console(False))


class _Progress(Console):
    """One bar for all the groups."""

    def __init__(self, shows_progress: bool, groups: int) -> None:
        super().__init__(shows_progress)
        self._groups, self._finished = groups, 0

    def progress(self, done: float | None, line: str) -> None:
        super().progress((self._finished + (done or 0)) / self._groups, "self-play")

    def finish_group(self) -> None:
        self._finished += 1
        self.progress(0, "")
