"""What bundled positions and Python games have in common, and an engine that follows either."""

import copy
import pickle
import random
from dataclasses import dataclass

import pytest
from card_games import Whist
from games import Bet, Sticks, TicTacToe, Undoing

import anyply


def value(game, table):
    """One search, for any game."""
    if outcome := game.outcome():
        return game.payoffs()[0] if outcome != anyply.DRAW else 0
    if game.key() not in table:
        values = []
        for move in game.moves():
            game.push(move)
            values.append(value(game, table))
            assert game.pop() == move
        table[game.key()] = (min if game.turn() else max)(values)
    return table[game.key()]


@pytest.mark.parametrize(
    "game",
    [
        anyply.game("tictactoe", moves="a1 b1 b2"),
        *(it((0, 0), (0, 1), (1, 1)) for it in (TicTacToe, Undoing)),
    ],
)
def test_one_search_runs_on_both(game):
    before, table = str(game), {}
    assert (value(game, table), str(game)) == (1, before)
    assert len(table) == 148
    with pytest.raises(ValueError):
        game.push("a1")


@pytest.mark.parametrize(
    "game", [anyply.game("pig"), anyply.game("kuhn"), Bet(), Sticks(), Whist()]
)
def test_they_have_the_same_methods(game):
    rng, moves = random.Random(0), []
    while game.outcome() is None and len(moves) < 30:
        assert game.is_chance() == bool(rolls := dict(game.chance() or ()))
        assert not rolls or (sum(rolls.values()), [*rolls]) == (
            pytest.approx(1),
            game.legal_moves(),
        )
        moves.append(rng.choice(game.legal_moves()))
        game.push(moves[-1])
    assert game.history() == moves and game.view(0).seat == 0
    assert (game.payoffs() is None) == (game.outcome() is None)
    assert [game.pop() for _ in moves] == moves[::-1] and game.view(0).history == []
    with pytest.raises(IndexError):
        game.pop()


def test_equal_positions_are_equal():
    one, same, other = (anyply.game("connect4", moves=it) for it in ("1 2 3", "3 2 1", "2 1 3"))
    assert one == same == copy.deepcopy(one) != other and len({one, same, other}) == 2
    assert anyply.game("hex:5") != anyply.game("hex:7") != "hex:7"
    assert pickle.loads(pickle.dumps(one.view(0))) == one.view(0)


def test_the_shared_names_stay_free_for_an_author():
    class Keyed:
        def key(self):
            return "mine"

    @dataclass
    class Own(anyply.Game, Keyed):
        history: list
        left: int
        side: int
        turn, moves, apply, outcome = Sticks.turn, Sticks.moves, Sticks.apply, Sticks.outcome

    assert (Own([1], 9, 0).history, Own([], 9, 0).key(), Own.key) == ([1], "mine", Keyed.key)
    assert not hasattr(TicTacToe, "key")


@pytest.mark.parametrize("make", [lambda: anyply.game("connect4"), lambda: Sticks(40)])
def test_an_engine_keeps_its_table_and_its_tree(make):
    evaluate = (lambda game: game.left % 7) if isinstance(make(), Sticks) else None
    game, engine = make(), anyply.Engine("engine", evaluate=evaluate)
    for move in engine.analyse(game, depth=8).pv[:2]:
        game.apply(move)
    kept, fresh = (it.analyse(game, depth=6).nodes for it in (engine, copy.copy(engine)))
    engine.new_game()
    assert kept < fresh == engine.analyse(game, depth=6).nodes

    engine = anyply.Engine("mcts:nodes=5000")
    for move in engine.analyse(game).pv[:2]:
        game.apply(move)
    kept, fresh = (it.analyse(game, lines=81) for it in (engine, copy.copy(engine)))
    assert sum(it.visits for it in kept.lines) > sum(it.visits for it in fresh.lines)


def test_an_engine_is_not_misled_by_another_game():
    class Misere(Sticks):
        def __init__(self, left, last_loses):
            super().__init__(left)
            self.last_loses = last_loses

        def outcome(self):
            return anyply.win(self.side ^ 1 ^ self.last_loses) if self.left == 0 else None

    engine = anyply.Engine("solver")
    games = [
        Misere(7, False),
        Misere(7, True),
        Sticks(9),
        Sticks(6),
        anyply.game("ttt", moves="a1 b1 a2 b2"),
    ]
    assert [engine.choose(game) for game in games] == [3, 2, 1, 2, "a3"]
    assert engine.analyse(Sticks(9), moves=[2]).best == 3
