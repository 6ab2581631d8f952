"""Matches and self-play on other processes."""

import contextlib
import dataclasses
import multiprocessing
import os
import random
import signal
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from card_games import Whist
from games import Grab, Sticks, TicTacToe

import anyply


def anything(game):
    return random.choice(game.moves())


def untimed(result):
    """All that a seed decides."""

    def strip(data):
        if isinstance(data, list):
            return [strip(it) for it in data]
        if isinstance(data, dict):
            return {key: strip(it) for key, it in data.items() if key not in ("seconds", "resumed")}
        return data

    return strip(result.to_dict())


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


MATCHES = {
    "round robin": lambda: ("connect4", "engine:depth=3", "mcts:nodes=200", anything, {}),
    "set position": lambda: (anyply.game("connect4", "44", "3"), anything, "random", {}),
    "random starts": lambda: ("chess960", "random", anything, {"max_plies": 10}),
    "cards": lambda: ("euchre", "ismcts:nodes=100", anything, {}),
    "test": lambda: ("ttt", "solver", "random", {"sprt": (0, 300), "games": 600}),
    "own": lambda: (TicTacToe(), "mcts:nodes=50", anything, {"moves": [(1, 1)]}),
    "margins": lambda: (Grab(3, 9, 1, 7, 4, 2), "random", lambda game: "left end", {}),
    "own cards": lambda: (Whist(), "ismcts:nodes=50", anything, {"games": 4}),
    "evaluators": lambda: (
        Sticks(30),
        "alphabeta:depth=2",
        anyply.Engine("engine:depth=3", evaluate=lambda game: game.left % 5),
        {"evaluate": lambda game: game.left % 4},
    ),
    "adapted": lambda: (
        anyply.from_openspiel(pyspiel.load_game("kuhn_poker")),
        "random",
        anything,
        {},
    ),
}


@pytest.mark.parametrize("name", MATCHES)
def test_a_pool_plays_the_same_games(name, pool):
    *arguments, keywords = MATCHES[name]()
    keywords = {"games": 6, "seed": 5} | keywords
    alone = anyply.match(*arguments, jobs=1, **keywords)
    assert untimed(anyply.match(*arguments, executor=pool, **keywords)) == untimed(alone)
    assert alone.complete and not any(it.forfeits for it in alone.players)


def rate(boards):
    sums = boards.reshape(len(boards), -1) @ np.sin(np.arange(boards[0].size))
    return np.tanh(sums), np.sin(np.outer(sums, np.arange(10)))


@pytest.mark.parametrize("game", ["tictactoe", TicTacToe()])
def test_a_pool_gives_the_same_self_play(game, pool):
    model = anyply.Model(anyply.Encoding(game), rate, simulations=8, batch=3)
    alone, shared = (anyply.self_play(game, model, 8, seed=1, executor=it) for it in (None, pool))
    assert all(np.array_equal(*pair) for pair in zip(alone, shared, strict=True))
    assert (alone.boards[:, 0].sum(axis=(1, 2)) == 9).sum() == 8
    assert len({it.tobytes() for it in alone.policies[alone.boards[:, 0].all(axis=(1, 2))]}) > 3
    played = [anyply.match(game, model, "random", games=2, executor=it) for it in (None, pool)]
    assert untimed(played[0]) == untimed(played[1])


class Here(Executor):
    """Works at once in this process, with other variables, and may lose some tasks."""

    def __init__(self, lost=(), **variables):
        self.lost, self.variables, self.tasks = lost, variables, 0

    def submit(self, work, /, *arguments):
        future, self.tasks = Future(), self.tasks + bool(arguments)
        with pytest.MonkeyPatch.context() as patch:
            for name, value in self.variables.items():
                patch.setenv(name, str(value))
            try:
                if self.tasks in self.lost:
                    raise ConnectionError("the worker has gone")
                future.set_result(work(*arguments))
            except Exception as error:  # noqa: BLE001
                future.set_exception(error)
        return future


def test_a_match_that_loses_its_workers_keeps_what_they_played_and_resumes(tmp_path):
    def match(**keywords):
        return anyply.match("connect4", anything, "mcts:nodes=50", games=10, **keywords)

    assert untimed(match(executor=Here(lost=(3, 7)))) == untimed(match())
    # The eleventh task is the second try of the third.
    with pytest.raises(ConnectionError):
        match(executor=Here(lost=(3, 7, 11)), out=tmp_path)
    resumed = match(executor=(executor := Here()), out=tmp_path)
    assert (resumed.resumed, executor.tasks) == (8, 2)
    assert untimed(resumed)["records"] == untimed(match())["records"]
    assert match(out=tmp_path).resumed == 10


def test_workers_play_by_what_the_match_learned(tmp_path, monkeypatch):
    class Misere(Whist):
        def outcome(self):
            return (won := super().outcome()) and anyply.payoffs(-it for it in won.payoffs)

    def match(**keywords):
        return untimed(anyply.match(Misere(), "engine:nodes=150", "random", games=2, **keywords))

    unlearned = match()
    monkeypatch.setenv("ANYPLY_LEARN", "0.5")
    monkeypatch.setenv("ANYPLY_CACHE", str(tmp_path / "own"))
    learned = match()
    assert match(executor=Here(ANYPLY_CACHE=tmp_path / "other")) == learned
    assert (learned != unlearned) == anyply.learn(Misere()).learned
    assert not (tmp_path / "other").exists()
    with pytest.raises(ValueError, match="a worker has ANYPLY_LEARN=0"):
        match(executor=Here(ANYPLY_LEARN=0))
    monkeypatch.setenv("ANYPLY_LEARN", "0")
    assert match(executor=Here(ANYPLY_LEARN=600)) == unlearned


def test_an_error_of_the_rules_arrives_from_a_worker(pool):
    class Broken(Sticks):
        def apply(self, take):
            raise KeyError("broken")

    with pytest.raises(KeyError, match="(?s)broken.*had called `apply`.*on a worker"):
        anyply.match(Broken(), "random", "random", opening_plies=0, executor=pool)


def test_bad_input_is_named(tmp_path):
    with pytest.raises(TypeError, match="is a concurrent.futures.Executor"):
        anyply.match("ttt", "random", "random", executor=4)
    with pytest.raises(TypeError, match="not `jobs`"):
        anyply.match("ttt", "random", "random", executor=Here(), jobs=2)
    lock = threading.Lock()
    with pytest.raises(TypeError, match="players that pickle: .*lock"):
        anyply.match("ttt", "random", lambda game: lock, executor=Here())


@dataclasses.dataclass
class Killer:
    """Kills the worker that it runs on, once, in the middle of a game."""

    folder: Path | None
    name = "killer"

    def __call__(self, game, rng):
        if self.folder:
            (self.folder / f"{os.getpid()}.worker").touch()
            with (self.folder / "moves").open("a") as moves:
                print(file=moves)
                is_due = moves.tell() > 40
            if is_due and not (self.folder / "killed").exists():
                with contextlib.suppress(FileExistsError):
                    (self.folder / "killed").touch(exist_ok=False)
                    os.kill(os.getpid(), signal.SIGKILL)
        return rng.choice(game.moves())


def test_a_dask_cluster_that_loses_a_worker_counts_every_game_once(tmp_path):
    import distributed

    def match(folder, **keywords):
        return anyply.match("connect4", Killer(folder), "mcts:nodes=100", games=30, **keywords)

    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path),
    )
    with cluster, distributed.Client(cluster) as client:
        result = match(tmp_path, executor=client.get_executor(), out=tmp_path / "match")
    assert (tmp_path / "killed").exists() and len([*tmp_path.glob("*.worker")]) >= 2
    assert untimed(result) == untimed(match(None))
    rows = (tmp_path / "match/games.csv").read_text().splitlines()[1:]
    assert [int(row.split(",")[0]) for row in rows] == [*range(1, 31)]
