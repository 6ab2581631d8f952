"""Functions and objects as players, and those that go wrong."""

import os
import random
import sys
import threading
import time

import numpy as np
import pyspiel
import pytest
from card_games import LoveLetter, Whist
from games import Bet, Sticks, TicTacToe, Undoing

import anyply

pytestmark = pytest.mark.filterwarnings("ignore:game \\d+. .* (loses|forfeits)")


def anything(game):
    return random.choice(game.moves())


def perfect(game):
    return game.left % 4 or 1


def lines(result):
    return [record.moves for record in result.records]


GAMES = {
    "bundled": lambda: "connect4",
    "random starts": lambda: "chess960",
    "dice": lambda: "pig:players=3",
    "cards": lambda: "leduc",
    "own": TicTacToe,
    "own dice": Bet,
    "own cards": Whist,
    "adapted": lambda: anyply.from_openspiel(pyspiel.load_game("tic_tac_toe")),
    "adapted cards": lambda: anyply.from_openspiel(pyspiel.load_game("kuhn_poker")),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_function_plays_any_game_and_a_seed_repeats_it(name):
    players = [anything, "random", anything][: 3 if name == "dice" else 2]
    random.seed(1)
    one, same, other = (
        anyply.match(GAMES[name](), *players, games=6, opening_plies=0, max_plies=30, seed=seed)
        for seed in (1, 1, 2)
    )
    assert random.random() == random.Random(1).random()
    assert (one.players[0].name, one.players[0].forfeits) == ("anything", 0)
    assert one.players[0].moves and [it.number for it in one.records] == [1, 2, 3, 4, 5, 6]
    assert lines(one) == lines(same) != lines(other)


def test_a_player_is_given_the_position_after_the_opening_and_its_history():
    def checking(game):
        assert game.history()[0] == (1, 1) and game.board == TicTacToe(*game.history()).board
        return game.moves()[0]

    result = anyply.match(TicTacToe(), checking, "random", moves=[(1, 1)], opening_plies=2, games=4)
    assert result.players[0].moves and not result.players[0].forfeits


def test_the_records_replay_to_their_results():
    result = anyply.match("connect4", "alphabeta:depth=2", anything, games=4)
    for record in result.records:
        assert (
            anyply.game("connect4", record.start or "", record.moves).outcome().winner
            == record.winner
        )
        assert len(record.moves) == len(record.scores) == len(record.nodes) == len(record.seconds)
    assert sum(sum(it.nodes) for it in result.records) == result.players[0].nodes > 0
    assert len(result.to_frame("records")) == 4 and "records=[4 games]" in repr(result)


class Counting:
    def __init__(self):
        self.games, self.seats = 0, set()

    def new_game(self):
        self.games, self.seats = self.games + 1, set()

    def choose(self, game, rng, seconds):
        self.seats.add(game.turn())
        assert len(self.seats) == 1 and 0 < seconds <= 500
        return rng.choice(game.moves())


def test_an_object_or_a_class_is_a_player_and_no_two_seats_share_one():
    counting = Counting()
    result = anyply.match(Sticks(), counting, Counting, games=4, tc="500")
    assert [it.name for it in result.players] == ["Counting", "Counting #2"] and counting.games == 4
    shared = anyply.match(Whist(), counting, "random", games=2)
    assert not any(it.forfeits for it in [*result.players, *shared.players])


def raises(game):
    return 1 / 0


def exits(game):
    sys.exit(3)


def recurses(game):
    return recurses(game)


def forgets(game):
    pass


def cheats(game):
    return np.array([7, 8])


def changes(game):
    game.apply(move := game.moves()[0])
    return move


class Unbuildable(Counting):
    def __init__(self):
        raise OSError("no weights")


@pytest.mark.parametrize("game", ["tictactoe", TicTacToe()])
def test_a_tournament_survives_its_entries(game, tmp_path):
    causes = {
        raises: "raised ZeroDivisionError: division by zero",
        exits: "raised SystemExit: 3",
        recurses: "raised RecursionError",
        forgets: "played the illegal move None",
        cheats: "played the illegal move array([7, 8])",
        changes: "changed the position",
        Unbuildable: "raised OSError: no weights",
    }
    with pytest.warns(UserWarning, match="loses"):
        result = anyply.match(game, anything, *causes, games=2, out=tmp_path)
    assert (result.games, result.players[0].wins) == (56, 14)
    faults = {it.player: it for record in result.records for it in record.forfeits}
    assert all(faults[player.__name__].cause.startswith(cause) for player, cause in causes.items())
    assert faults["raises"].traceback.splitlines()[2] == "    return 1 / 0"
    resumed = anyply.match(game, anything, *causes, games=2, out=tmp_path)
    assert (resumed.resumed, resumed.records) == (56, result.records)
    with pytest.raises(ValueError, match="Python player 1"):
        edited = type("anything", (), {"choose": staticmethod(perfect)})
        anyply.match(game, edited, *causes, games=2, out=tmp_path)


def test_every_seat_that_fails_has_its_traceback():
    (record,) = anyply.match("pig:players=3", raises, games=1).records
    assert [(it.seat, "1 / 0" in it.traceback) for it in record.forfeits] == [
        (0, True),
        (1, True),
        (2, True),
    ]


def test_a_move_that_is_taken_back_changes_nothing():
    def looks(game):
        game.apply(move := game.moves()[0])
        game.undo(move)
        return move

    for game in "tictactoe", Undoing():
        assert anyply.match(game, looks, looks, games=2).endings == {"win": 2}


def test_entries_that_hang_lose_and_are_stopped():
    woken, spinners = threading.Event(), []

    def spins(game):
        spinners.append(threading.current_thread())
        while True:
            pass

    def sleeps(game):
        woken.wait()

    def stubborn(game):
        while True:
            try:
                while True:
                    time.sleep(0)
            except BaseException:  # noqa: S110, BLE001
                pass

    slow_evaluator = anyply.Engine("alphabeta:depth=1", evaluate=spins)
    for player, limit in [
        (spins, {"tc": "0.3"}),
        (sleeps, {}),
        (stubborn, {}),
        (slow_evaluator, {}),
    ]:
        result = anyply.match(Sticks(), player, "random", games=1, **limit or {"timeout": "0.4s"})
        (fault,) = result.records[0].forfeits
        assert (fault.seat, result.records[0].reason) == (0, "no answer")
        assert fault.traceback is None or "test_players.py" in fault.traceback
    woken.set()
    spinners[0].join(60)
    assert not spinners[0].is_alive()


def crashes(game):
    os._exit(7)


def hogs(game):
    """It never lets another thread run."""
    return sum(range(10**15))


@pytest.mark.parametrize(
    ("player", "limit", "cause"),
    [(crashes, 60, "ended its process, with the status 7"), (hogs, 0.1, "gave no answer in 0.1 s")],
)
def test_an_isolated_entry_may_do_anything(player, limit, cause):
    result = anyply.match(Sticks(), player, "random", games=1, isolate=True, timeout=limit)
    assert result.records[0].forfeits[0].cause == cause


def test_isolation_changes_no_game():
    for game in "leduc", TicTacToe():
        results = [
            anyply.match(game, anything, "random", games=4, isolate=it) for it in (False, True)
        ]
        assert lines(results[0]) == lines(results[1])


@pytest.mark.parametrize("game", ["hearts", Whist(), LoveLetter(3)])
def test_with_secrets_a_player_gets_only_its_view(game):
    views = []

    def watching(view):
        views.append(view)
        return view.moves()[0]

    (record,) = anyply.match(game, watching, games=1).records
    assert views and not record.forfeits
    for view in views:
        moves = record.moves[: len(view.history)]
        true = anyply.game(game, moves=moves) if isinstance(game, str) else game.copy()
        for move in [] if isinstance(game, str) else moves:
            true.apply(move)
        assert type(view) is anyply.View and view == true.view(view.seat)
        assert view.seat == view.turn() == true.turn() and view.moves() == true.legal_moves()
    first = views[0]
    assert None in first.history
    if not isinstance(game, LoveLetter):
        shown = {card for hand in first.hands.values() for card in hand}
        assert shown - {None} == set(first.history) - {None}


@pytest.mark.parametrize("game", [Sticks(21), "connect4"])
def test_two_evaluators_meet(game):
    def good(game):
        if isinstance(game, Sticks):
            return 100 if game.left % 4 else -100
        centre = [ply % 2 == game.turn() for ply, it in enumerate(game.history()) if it == "4"]
        return 100 * (2 * sum(centre) - len(centre))

    def bad(game):
        return -good(game)

    players = [anyply.Engine("alphabeta:depth=1", evaluate=it) for it in (good, bad)]
    result = anyply.match(game, *players, games=2, opening_plies=0)
    assert [it.name for it in result.players] == ["good", "bad"] and result.players[0].nodes
    first, second = (record.moves[0] for record in result.records)
    assert first in (1, "4") and second != first and result.records[0].scores[0].value == 100


def test_an_evaluator_decides_with_secrets_too():
    calls = []
    engine = anyply.Engine("engine:nodes=50", evaluate=lambda game: calls.append(1) or [0] * 4)
    assert anyply.match(Whist(), engine, "random", games=1).players[0].forfeits == 0 and calls
    with pytest.raises(TypeError, match="kuhn has secrets"):
        anyply.match("kuhn", engine, "random")


def test_own_players_play_and_their_faults_are_exceptions(capsys):
    assert anyply.play(Sticks(), second="random", first=perfect, seed=1)[0] == 1
    assert "(perfect) against" in capsys.readouterr().out
    encoding = anyply.Encoding("tictactoe")
    model = anyply.Model(encoding, lambda it: (np.zeros(len(it)), np.zeros((len(it), 10))), 4)
    assert len(anyply.play("tictactoe", model, anyply.Engine("solver", name="exact"))) >= 5
    with pytest.raises(ZeroDivisionError):
        anyply.play("kuhn", raises, raises)
    with pytest.raises(ValueError, match="forgets played the illegal move None"):
        anyply.play("tictactoe", forgets, "random")


def test_bad_input_is_named():
    with pytest.raises(TypeError, match="a player is a string, a function"):
        anyply.match("tictactoe", 3, "random")
    with pytest.raises(ValueError, match="`timeout` is a time above 0"):
        anyply.match("tictactoe", anything, "random", timeout=0)
