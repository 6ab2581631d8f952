import copy
import dataclasses
import io
import random
import threading

import numpy as np
import pytest
from games import Bet, Grab, Sticks, TicTacToe, Undoing

import anyply
from anyply._native import copy_object


@pytest.mark.parametrize("left", range(1, 14))
def test_sticks_are_solved(left):
    solved = anyply.solve(Sticks(left))
    assert (solved.result, solved.best) == ("win", left % 4) or left % 4 == 0
    assert (solved.result == "loss") == (left % 4 == 0)


@pytest.mark.parametrize("kind", [TicTacToe, Undoing])
@pytest.mark.parametrize("seed", range(8))
def test_values_are_those_of_the_bundled_game(kind, seed):
    own, bundled, rng = kind(), anyply.game("tictactoe"), random.Random(seed)
    for _ in range(2 + seed % 3):
        row, column = rng.choice(own.moves())
        own.apply((row, column))
        bundled.push(f"{'abc'[column]}{row + 1}")
    before = copy.deepcopy(vars(own))
    found, wanted = anyply.solve(own), anyply.solve(bundled)
    assert (found.result, found.plies) == (wanted.result, wanted.plies)
    found, wanted = (anyply.analyse(it, "minimax:eval=blind,depth=4") for it in (own, bundled))
    assert (found.nodes, found.score) == (wanted.nodes, wanted.score)
    assert vars(own) == before


@pytest.mark.parametrize("player", ["engine", "mcts", "alphabeta", "bestfirst", "engine:threads=2"])
def test_every_search_returns_the_games_own_moves(player):
    found = anyply.analyse(TicTacToe((0, 0), (1, 0), (0, 1), (1, 1)), player, nodes=3000)
    assert found.best == found.pv[0] == found.lines[0].pv[0] == (0, 2)


def test_weak_solutions_and_mates_have_the_games_own_moves():
    assert anyply.solve(Sticks(10), weak=True).pv[0] == 2
    assert [found.best for found in anyply.solve(Sticks(7), mate=2).solutions] == [3]


def test_dice_and_margins():
    assert anyply.analyse(Bet(), nodes=2000).best == 0.9
    assert anyply.analyse(Bet(), depth=2).best == 0.9
    solved = anyply.solve(Grab(3, 9, 1, 2))
    assert (solved.margin, solved.best) == (7, "right end")


def test_an_evaluator_is_a_method_or_a_function():
    class Greedy(Sticks):
        def evaluate(self):
            return self.left

    assert anyply.analyse(Greedy(50), depth=1).best == 3
    found = anyply.analyse(Greedy(50), depth=1, evaluate=lambda game: -2.0 * game.left)
    assert (found.best, found.score.value) == (1, 98)


def test_an_evaluator_on_too_small_a_scale_is_pointed_out():
    with pytest.warns(UserWarning, match="whole points"):
        anyply.analyse(Sticks(50), depth=2, evaluate=lambda game: game.left / 100)


def test_a_position_is_asked_about_once():
    calls = []

    class Counted(TicTacToe):
        def outcome(self):
            calls.append(1)
            return super().outcome()

    anyply.analyse(Counted(), "minimax:eval=blind,depth=3")
    assert len(calls) <= 1 + 9 + 72 + 504


@dataclasses.dataclass(frozen=True)
class Boxed:
    number: int


@pytest.mark.parametrize("pair", [(-1, -2), (1, 2**61), (2**70, 2**131), (Boxed(-1), Boxed(-2))])
def test_values_with_the_same_python_hash_stay_apart(pair):
    class Pick(Sticks):
        picked = None

        def moves(self):
            return pair if self.left == 2 else ["end"]

        def apply(self, move):
            self.left, self.picked = self.left - 1, self.picked or move

        def outcome(self):
            return None if self.left else anyply.win(self.picked == pair[0])

        def key(self):
            return self.left, self.picked

    assert hash(pair[0]) == hash(pair[1])
    solved = anyply.solve(Pick(2))
    assert (solved.result, solved.best) == ("win", pair[1])


def test_the_fast_copy_is_a_deep_copy():
    game = Sticks()
    game.rows = [[1], {"a": [2]}, ([3], 4), {5}, np.zeros(2)]
    game.alias, game.owner = game.rows[0], [game]
    twin = copy_object(game)
    assert twin.alias is twin.rows[0] and twin.owner[0] is twin
    twin.alias[0] = twin.rows[1]["a"][0] = twin.rows[2][0][0] = twin.rows[4][0] = 9
    twin.rows[3].add(9)
    assert game.rows[:4] == [[1], {"a": [2]}, ([3], 4), {5}] and not game.rows[4].any()


def test_state_in_slots_is_copied():
    class Slotted(Sticks):
        __slots__ = ("left",)

    assert anyply.solve(Slotted(6)).best == 2


def test_a_long_game_overflows_no_stack():
    assert anyply.match(Sticks(30_000), "random", "random:name=b", games=2).pairs[0].plies == 10_000


def test_the_engine_wins_a_match():
    pair = anyply.match(Sticks(21), "engine:nodes=2000", "random", games=6).pairs[0]
    assert pair.wins >= 5


@pytest.mark.parametrize("has_features", [False, True])
def test_training_needs_no_picture(tmp_path, has_features):
    class Learned(Sticks):
        feature_count = 10

    if has_features:
        Learned.features = lambda game: [(game.side, game.left)]
    weights = tmp_path / "sticks.weights"
    assert anyply.train(Learned(), weights, minutes=0.05, opening_plies=2).positions > 0
    assert anyply.analyse(Learned(6), f"engine:eval={weights}", nodes=500).best == 2
    with pytest.raises(ValueError, match="learned"):
        anyply.analyse(TicTacToe(), f"engine:eval={weights}")


def test_a_game_is_played_at_the_prompt(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("7\n2\nundo\n3\n1\nquit\n"))
    assert anyply.play(Sticks(8), second="solver") == [3, 1, 1, 3]
    printed = capsys.readouterr()
    assert "Second wins" in printed.out and "'7' is not a legal move" in printed.out + printed.err


def test_play_asks_the_rules_on_one_thread(monkeypatch):
    threads = set()

    class Wide(Sticks):
        def apply(self, take):
            threads.add(threading.get_ident())
            super().apply(take)

    monkeypatch.setattr("sys.stdin", io.StringIO("1\nquit\n"))
    assert len(anyply.play(Wide(10_000))) == 2
    assert len(threads) == 1


@pytest.mark.parametrize("wrap", [np.array, bytearray, lambda it: (np.array([it]), 0)])
def test_a_key_may_be_an_array(wrap):
    game = type("Arrayed", (Sticks,), {"key": lambda game: wrap([game.left, game.side])})(10)
    assert anyply.check(game, positions=100).sound and anyply.solve(game).best == 2


def test_a_key_may_be_the_games_own_repr():
    class Shown(Sticks):
        def __repr__(self):
            return f"{self.left} left"

        def key(self):
            return str(self)

    assert str(Shown()) == "9 left" and anyply.solve(Shown()).best == 1


def test_a_game_draws_itself():
    game = TicTacToe((0, 0), (1, 1))
    assert " ".join(str(game).split()) == "x . . . o . . . . First to move"
    assert game._repr_svg_().startswith("<svg")


def test_training_keeps_the_weights_of_another_game_of_the_same_name(tmp_path):
    def with_rows(rows):
        class MyGame(TicTacToe):
            def picture(self):
                return self.board + [["."] * 3] * (rows - 3)

        return MyGame()

    weights = tmp_path / "my.weights"
    for _ in range(2):
        anyply.train(with_rows(3), weights, minutes=0.005)
    trained = weights.read_bytes()
    with pytest.raises(ValueError, match="do not fit this game"):
        anyply.train(with_rows(4), weights, minutes=0.005)
    assert weights.read_bytes() == trained
