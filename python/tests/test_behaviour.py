"""Exceptions, Ctrl-C, threads and progress."""

import _thread
import signal
import subprocess
import sys
import threading
import traceback

import pytest
from games import Bet, Sticks, TicTacToe, Undoing

import anyply

CALLS = {
    "analyse": lambda game, folder: anyply.analyse(game, "engine:threads=2", depth=9),
    "mcts": lambda game, folder: anyply.analyse(game, "mcts:threads=2", nodes=10_000),
    "solve": lambda game, folder: anyply.solve(game),
    "match": lambda game, folder: anyply.match(game, "mcts:nodes=99", "random", jobs=2),
    "train": lambda game, folder: anyply.train(game, folder / "weights", minutes=0.1),
    "check": lambda game, folder: anyply.check(game),
    "encoding": lambda game, folder: anyply.Encoding(game),
}


@pytest.mark.parametrize("call", CALLS)
def test_an_exception_arrives_with_its_traceback(call, tmp_path, capfd):
    class Faulty(Sticks):
        def apply(self, take):
            super().apply(take)
            if self.left == 4:
                raise KeyError("four")

    game = Faulty()
    with pytest.raises(KeyError, match="four") as caught:
        CALLS[call](game, tmp_path)
    assert traceback.extract_tb(caught.tb)[-1].name == "apply"
    assert "`apply`" in caught.value.__notes__[0]
    assert call == "check" or "these moves" in caught.value.__notes__[0]
    assert vars(game) == {"left": 9, "side": 0}
    assert not (tmp_path / "weights").exists() and capfd.readouterr().err == ""


def test_an_exception_decides_no_saved_game(tmp_path):
    is_mended = threading.Event()

    def evaluate(game):
        return 1 / (is_mended.is_set() or threading.current_thread() is threading.main_thread())

    players, out = ("engine:depth=2", "random"), tmp_path / "run"
    with pytest.raises(ZeroDivisionError):
        anyply.match(Sticks(), *players, games=2, out=out, evaluate=evaluate)
    is_mended.set()
    assert anyply.match(Sticks(), *players, games=2, out=out, evaluate=evaluate).resumed == 0


METHODS = ["turn", "moves", "outcome", "key", "copy", "undo", "chance", "picture", "move_name"]


@pytest.mark.parametrize("method", [*METHODS, "cells", "evaluate"])
def test_an_exception_names_its_method(method):
    game = type("Faulty", (Undoing,), {method: lambda *_: 1 / 0})()
    calls = [anyply.check]
    if method not in ("picture", "cells"):
        calls.append(lambda game: anyply.analyse(game, "engine", depth=3))
    for call in calls:
        with pytest.raises(ZeroDivisionError) as caught:
            call(game)
        assert f"`{method}`" in caught.value.__notes__[0]


@pytest.mark.parametrize("method", METHODS)
def test_a_method_that_calls_anyply_without_end_is_refused(method):
    calls = []

    def reenter(game, *_):
        calls.append(method)
        assert len(calls) < 100
        return str(game) if method == "picture" else anyply.analyse(type(game)(), depth=3)

    game = type("Endless", (Undoing,), {method: reenter})()
    with pytest.raises(ValueError, match="without end"):
        reenter(game)


def test_a_key_of_the_drawn_game_is_refused():
    with pytest.raises(ValueError, match="`key`"):
        anyply.solve(type("Endless", (Sticks,), {"key": lambda game: str(game)})())


def test_a_model_that_calls_itself_without_end_is_refused():
    model = anyply.Model(anyply.Encoding("ttt"), lambda boards: anyply.analyse("ttt", model))
    with pytest.raises(ValueError, match="without end"):
        anyply.analyse("ttt", model)


@pytest.mark.parametrize(
    ("base", "methods", "cause"),
    [
        (Sticks, {"outcome": lambda game: False}, "`outcome` must return None"),
        (Sticks, {"turn": lambda game: 2}, "`turn` must return 0 or 1, not 2"),
        (Sticks, {"moves": lambda game: None}, "`moves` must return an iterable"),
        (Sticks, {"moves": lambda game: []}, "there are no moves"),
        (Sticks, {"moves": lambda game: iter(int, 1)}, "more than 100000"),
        (Sticks, {"key": lambda game: {}}, "unhashable"),
        (Sticks, {"evaluate": lambda game: float("nan")}, "nan"),
        (Bet, {"chance": lambda game: game.coin and [("heads", -1)]}, "probability -1"),
    ],
)
def test_a_wrong_answer_names_the_method(base, methods, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        anyply.analyse(type("Faulty", (base,), methods)(), depth=2)


class Stuck(Sticks):
    release = threading.Event()

    def moves(self):
        self.release.wait()
        return [1]


@pytest.mark.parametrize(
    "endless",
    [
        lambda: anyply.analyse("chess", time="1h"),
        lambda: anyply.solve("othello"),
        lambda: anyply.match("gomoku", "mcts:time=1h", "random"),
        lambda: anyply.analyse(Sticks(10**6), "mcts", time="1h"),
        lambda: anyply.solve(Stuck()),
    ],
)
def test_ctrl_c_stops_a_search_that_lets_other_threads_run(endless):
    # A shell starts a background job with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    assert anyply.solve(Sticks()).best == 1


def test_a_game_may_call_anyply_itself():
    found = anyply.analyse(Sticks(6), depth=1, evaluate=lambda game: -anyply.solve(game).plies)
    assert found.score.value == 3


def test_searches_run_on_several_threads_at_once():
    game, found = TicTacToe((0, 0), (0, 1)), []
    threads = [threading.Thread(target=lambda: found.append(anyply.solve(game))) for _ in range(3)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert [solved.plies for solved in found] == [5, 5, 5]


def test_the_interpreter_may_exit_during_a_search():
    program = """
import threading, time, anyply, games
search = lambda: anyply.match(games.Sticks(10**6), "mcts:time=1h", "random")
threading.Thread(target=search, daemon=True).start()
time.sleep(0.5)
"""
    folder = sys.modules["games"].__file__.removesuffix("games.py")
    ended = subprocess.run(
        [sys.executable, "-c", program], cwd=folder, capture_output=True, check=True
    )
    assert ended.stderr == b""


@pytest.mark.parametrize("progress", [True, False])
def test_progress_is_shown_unless_it_is_turned_off(progress, monkeypatch, capsys):
    monkeypatch.setattr("anyply._console._DELAY_SECONDS", 0)
    anyply.match("hex:5", "mcts:time=20", "random", games=4, jobs=1, progress=progress)
    assert ("%|" in capsys.readouterr().err) == progress
