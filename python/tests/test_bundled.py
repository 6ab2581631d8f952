import copy
import pickle
import random
from datetime import timedelta
from fractions import Fraction
from xml.etree import ElementTree

import chess
import chess.variant
import pytest

import anyply


def test_moves_are_pushed_and_popped():
    game = anyply.game("connect4", position="445566")
    assert (game.turn(), game.outcome(), len(game.legal_moves())) == (0, None, 7)
    game.push("3")
    assert (game.outcome(), game.history()) == (anyply.win(0), ["3"])
    assert game.pop() == "3" and game.outcome() is None
    with pytest.raises(IndexError):
        game.pop()
    with pytest.raises(ValueError, match="'9'"):
        game.push("9")


def test_positions_and_outcomes_are_copied_and_pickled():
    game = anyply.game("chess", position="4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", moves=["e4", "Kd7"])
    for twin in (game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (twin.position(), twin.pop()) == (game.position(), "Kd7")
    assert game.history() == ["e4", "Kd7"]
    for outcome in (
        anyply.win(1),
        anyply.DRAW,
        anyply.margin(-3),
        anyply.win(7),
        anyply.payoffs([1, 0.5]),
    ):
        assert pickle.loads(pickle.dumps(outcome)) == outcome


@pytest.mark.parametrize("name", anyply.games())
def test_every_game_is_drawn_and_searched(name):
    game = anyply.game(name)
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    while game.is_chance():
        game.push(game.legal_moves()[0])
    plies = len(game.history())
    game.push(anyply.analyse(game, "engine:nodes=300").best)
    assert len(game.history()) == plies + 1


def test_results_have_the_keys_of_the_commands():
    game = anyply.game("tictactoe", moves="a1 b1")
    found = anyply.analyse(game, depth=7, lines=2)
    assert (found.score.win_in, found.score.value, len(found.lines)) == (5, None, 2)
    solved = anyply.solve(game)
    assert (solved.result, solved.plies) == ("win", 5)
    pair = anyply.match("connect4", "engine:depth=4", "random", games=6).pairs[0]
    assert (pair.a, pair.wins, pair.endings) == ("engine:depth=4", 6, {"win": 6})
    assert anyply.check("kalah", positions=200).sound


def test_a_limit_leaves_a_solution_open():
    assert anyply.solve("connect4", nodes=1000).result is None


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: anyply.game("conect4"), "the nearest is connect4"),
        (lambda: anyply.game("ttt", moves="a1 a1"), "moves: move 2"),
        (lambda: anyply.analyse("ttt", "engine:dpeth=3"), "depth"),
        (lambda: anyply.analyse("ttt", time=-1), "at least 1 millisecond"),
        (lambda: anyply.analyse(anyply.game("ttt", moves="a1 b1 a2 b2 a3")), "over"),
        (lambda: anyply.solve("pig"), "dice"),
        (lambda: anyply.match("ttt", "random"), "2 to 100"),
        (lambda: anyply.game(chess.variant.AtomicBoard()), "not a AtomicBoard"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_python_chess_board_brings_its_history():
    board = chess.Board()
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        board.push_san(move)
    assert anyply.game(board).outcome() == anyply.DRAW
    assert anyply.game("chess", position=board.fen()).outcome() is None
    board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1")
    board.push_san(anyply.analyse(board, depth=3).best)
    assert board.is_checkmate()


EDITS = [
    lambda board: setattr(board, "turn", not board.turn),
    lambda board: setattr(board, "castling_rights", board.castling_rights & chess.BB_RANK_1),
    lambda board: setattr(board, "ep_square", None),
    lambda board: setattr(board, "halfmove_clock", 40),
    lambda board: setattr(board, "fullmove_number", 1),
    lambda board: setattr(board, "fullmove_number", 70),
    lambda board: board.remove_piece_at(chess.B2),
    lambda board: chess.BaseBoard.remove_piece_at(board, chess.G7),
    lambda board: board.push(chess.Move.null()),
]


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("later_moves", [0, 1, 4])
def test_an_edited_board_is_taken_as_it_stands(edit, later_moves):
    board, rng = chess.Board(), random.Random(1)
    for move in ["e4", "a6", "e5", "d5"]:
        board.push_san(move)
    edit(board)
    for _ in range(later_moves):
        board.push(rng.choice(list(board.legal_moves)))
    before, game = board.copy(), anyply.game(board)
    # Before move 1 there is no room for a history.
    assert game.position().split()[:5] == board.fen().split()[:5]
    assert board.fullmove_number < 5 or game.position() == board.fen()
    assert len(game.history()) >= later_moves
    assert (board, board.move_stack) == (before, before.move_stack)


@pytest.mark.parametrize("call", [anyply.analyse, anyply.solve])
@pytest.mark.parametrize("time", [0.5, 2.0, "0.5", "1,5", Fraction(1, 2), True])
def test_a_time_without_a_unit_must_be_whole(call, time):
    with pytest.raises(ValueError, match="timedelta"):
        call("ttt", time=time)


def test_times_are_passed_on_in_their_units(monkeypatch):
    for module in "_commands", "_match":
        monkeypatch.setattr(f"anyply.{module}._run", lambda *given, **_: given[3])
    half = timedelta(seconds=0.5)
    assert anyply.analyse("ttt", time=half)["time"] == "0.500000s"
    assert anyply.solve("ttt", time="0.5s")["time"] == "0.5s"
    assert anyply.solve("ttt", time=500)["time"] == "500"
    assert anyply.match("ttt", tc=half)["tc"] == 0.5
    for time in (0.5, "0.5", "30s", 60 * half):
        assert anyply.train("ttt", "out", minutes=time)["minutes"] == 0.5
    for time in (30, "0.5min", 60 * half):
        assert anyply.check("ttt", seconds=time)["seconds"] == 30


def test_a_chess960_board_castles():
    board = chess.Board("4k3/8/8/8/8/8/8/1R3K1R w KQ - 0 1", chess960=True)
    board.push_san("O-O")
    assert anyply.game(board).position().split()[0] == board.board_fen()


def test_a_match_is_saved_and_resumed(tmp_path):
    game = anyply.game("ttt", moves="a1 b1")
    first = anyply.match(game, "solver", "solver:name=twin", games=2, out=tmp_path / "run")
    assert first.pairs[0].wins_by_side == [2, 0]
    again = anyply.match(game, "solver", "solver:name=twin", games=4, out=tmp_path / "run")
    assert (again.games, again.resumed) == (4, 2)


def test_errors_name_only_what_python_has(tmp_path):
    with pytest.raises(ValueError, match="write the pieces in English$"):
        anyply.game("chess", moves="e4 e5 Sf3")
    with pytest.raises(ValueError, match="mate cannot be used with weak$"):
        anyply.solve("tictactoe", mate=2, weak=True)
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(ValueError, match="holds something else; choose"):
        anyply.play("tictactoe", save=tmp_path / "notes")


def test_a_sequential_test_is_a_pair_or_text():
    for sprt in ((0, 5), "elo0=0 elo1=5 alpha=0.05"):
        assert anyply.match("ttt", "random", "random", games=2, sprt=sprt).games == 2
