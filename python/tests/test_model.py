import threading

import numpy as np
import pytest
from games import Bet, TicTacToe

import anyply


def blank(encoding, **options):
    def rate(boards):
        assert boards.shape[1:] == encoding.shape and boards.dtype == np.float32
        assert threading.current_thread() is threading.main_thread()
        return np.zeros(len(boards)), np.zeros((len(boards), encoding.actions))

    return anyply.Model(encoding, rate, **options)


def test_an_encoding_is_pinned():
    encoding, game = anyply.Encoding("tictactoe"), anyply.game("tictactoe", moves="a3")
    assert (encoding.shape, encoding.actions) == ((4, 3, 3), 10)
    board = encoding.board(game)
    assert board.sum(axis=(1, 2)).tolist() == [8, 1, 0, 9] and board[1, 0, 0] == 1
    assert dict(encoding.indices(game))["c1"] == 8
    assert anyply.Encoding("checkers").actions == 64 * 64 + 1


@pytest.mark.parametrize("batch", [1, 32])
def test_search_alone_blocks_a_threat(batch):
    game = TicTacToe((0, 0), (1, 1), (0, 1))
    model = blank(anyply.Encoding(TicTacToe()), simulations=300, batch=batch)
    found = anyply.analyse(game, model)
    assert (found.best, found.nodes) == ((0, 2), 300)


def test_values_and_logits_guide_the_search():
    encoding = anyply.Encoding("mnk:5,5,5")
    place = dict(encoding.indices("mnk:5,5,5"))["b4"]

    def by_policy(boards):
        return np.zeros(len(boards)), np.tile(9.0 * (np.arange(26) == place), (len(boards), 1))

    def by_value(boards):
        first_has_it = boards[:, 1].reshape(-1, 25)[:, place]
        return (first_has_it - 0.5) * (1 - 2 * boards[:, -1, 0, 0]), np.zeros((len(boards), 26))

    for function in (by_policy, by_value):
        assert anyply.analyse("mnk:5,5,5", anyply.Model(encoding, function, 400)).best == "b4"


def test_dice_are_averaged():
    assert anyply.analyse(Bet(), blank(anyply.Encoding(Bet()))).best == 0.9


def test_self_play_gives_arrays():
    model = blank(anyply.Encoding("tictactoe"), simulations=30, batch=4)
    boards, policies, legal, values = data = anyply.self_play("tictactoe", model, 10, seed=3)
    is_start = boards[:, 0].all(axis=(1, 2))
    assert is_start.sum() == 10 and len(boards) == len(policies) == len(values)
    assert np.allclose(policies.sum(axis=1), 1) and not policies[~legal].any()
    assert (legal[:, :9] == boards[:, 0].reshape(-1, 9)).all()
    # The winner makes a game's last move, so it has as many rows as the loser, or one more.
    assert values.sum() == (values[is_start] == 1).sum() > 0
    again = anyply.self_play("tictactoe", model, 10, seed=3)
    assert all((a == b).all() for a, b in zip(data, again, strict=True))


def test_a_model_plays_a_match():
    model = blank(anyply.Encoding("tictactoe"), simulations=1000, name="my net")
    pair = anyply.match("tictactoe", model, "random", games=6, opening_plies=0).pairs[0]
    assert (pair.a, pair.losses) == ("my net", 0) and pair.wins >= 3


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda boards: ([0], np.zeros((1, 9))), r"logits of \(1, 10\)"),
        (lambda boards: ([np.nan], np.zeros((1, 10))), "nan"),
        (lambda boards: int("x"), "invalid literal"),
    ],
)
def test_a_faulty_model_raises(function, cause):
    model = anyply.Model(anyply.Encoding("ttt"), function, batch=1)
    for call in (anyply.analyse, anyply.self_play, lambda *it: anyply.match(*it, "random")):
        with pytest.raises(ValueError, match=cause):
            call("ttt", model)


def test_a_model_for_another_game_is_refused():
    with pytest.raises(ValueError, match="another game"):
        anyply.analyse("connect4", blank(anyply.Encoding("ttt")))
