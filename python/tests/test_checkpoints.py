"""anyply takes a plain object back in place. Whatever it holds, a search must find what it would in copies."""

import copy
import functools
import random

import numpy as np
import plain_games
import pytest

import anyply


class Tally(anyply.Game):
    """Each subclass keeps its moves in another way, and says in `past` what they were."""

    def turn(self):
        return len(self.past()) % 2

    def moves(self):
        return [1, 2, 3]

    def outcome(self):
        past = self.past()
        if len(past) == 6:
            return anyply.margin(random.Random(repr(past)).randrange(-50, 50))


class Nested(Tally):
    def __init__(self):
        self.rows = ({"moves": [[]]},)
        self.alias = self.rows[0]["moves"][0]

    def apply(self, move):
        self.alias.append(move)

    def past(self):
        return list(self.rows[0]["moves"][0])


class Unordered(Tally):
    def __init__(self):
        self.by_ply, self.pairs = {}, set()

    def apply(self, move):
        self.pairs.add((len(self.by_ply), move))
        self.by_ply[len(self.by_ply)] = move

    def past(self):
        assert self.pairs == set(self.by_ply.items())
        return list(self.by_ply.values())


class Arrays(Tally):
    def __init__(self):
        self.board, self.count = np.zeros((2, 3), int), bytearray(1)
        self.line = self.board.reshape(6)

    def apply(self, move):
        self.board.flat[self.count[0]] = move
        self.count[0] += 1

    def past(self):
        return self.board.ravel()[: self.count[0]].tolist()


class Growing(Tally):
    def apply(self, move):
        setattr(self, f"move{len(self.past())}", move)

    def past(self):
        return [getattr(self, f"move{ply}") for ply in range(6) if hasattr(self, f"move{ply}")]


class Renaming(Tally):
    """It always has one attribute, and the class has a default for each."""

    even = odd = None

    def __init__(self):
        self.even = ()

    def apply(self, move):
        if self.odd is None:
            self.odd = (*self.even, move)
            del self.even
        else:
            self.even = (*self.odd, move)
            del self.odd

    def past(self):
        assert (self.even is None) != (self.odd is None)
        return list(self.odd or self.even)


class Cached(Tally):
    def __init__(self):
        self.line = []

    @functools.cached_property
    def frozen(self):
        return list(self.line)

    def apply(self, move):
        self.line.append(move)
        vars(self).pop("frozen", None)

    def past(self):
        return self.frozen


class Holder:
    def __init__(self, line):
        self.line = line


class Wrapping(Tally):
    """From the third move on, it holds an object that only a copy can save."""

    def __init__(self):
        self.line = []

    def apply(self, move):
        self.past().append(move)
        if isinstance(self.line, list) and len(self.line) == 3:
            self.line = Holder(self.line)

    def past(self):
        return getattr(self.line, "line", self.line)


class Circular(Nested):
    def __init__(self):
        super().__init__()
        self.rows[0]["rows"] = self.rows


def minimax(game):
    if outcome := game.outcome():
        return outcome.margin
    children = [copy.deepcopy(game) for _ in game.moves()]
    for child, move in zip(children, game.moves(), strict=True):
        child.apply(move)
    return (min if game.turn() else max)(map(minimax, children))


@functools.cache
def value():
    return minimax(Unordered())


@pytest.mark.parametrize(
    "cls", [Nested, Unordered, Arrays, Growing, Renaming, Cached, Wrapping, Circular]
)
def test_any_state_is_put_back(cls):
    game = cls()
    assert anyply.solve(game).margin == value()
    found = [anyply.analyse(it, "mcts:nodes=600", seed=1) for it in (game, Unordered())]
    assert found[0].pv == found[1].pv and found[0].score == found[1].score
    assert game.past() == []


def counting(cls, method):
    """A subclass, and the list that grows with each call of its `method`."""
    calls = []

    def counted(game, *arguments):
        calls.append(method)
        return getattr(cls, method)(game, *arguments)

    return type(cls.__name__, (cls,), {method: counted}), calls


@pytest.mark.filterwarnings("ignore:engine has not learned")
def test_a_search_plays_no_sample_games_first(tmp_path, monkeypatch):
    monkeypatch.setenv("ANYPLY_CACHE", str(tmp_path))
    monkeypatch.setenv("ANYPLY_LEARN", "1")
    cls, calls = counting(plain_games.ConnectFour, "outcome")
    game = cls()
    game.apply(3)
    anyply.analyse(game, nodes=10)
    assert len(calls) < 60


def test_with_few_nodes_playouts_do_not_look_for_wins():
    """Such a look applies moves, and lists none after them."""

    def listed(player):
        cls, calls = counting(plain_games.ConnectFour, "moves")
        anyply.analyse(cls(), player, nodes=10_000, seed=1)
        return len(calls)

    assert listed("engine") > 1.5 * listed("mcts:decisive=on")


def test_keeping_the_turn_at_the_end_is_no_extra_turn():
    class Keeping(plain_games.ConnectFour):
        def turn(self):
            return self.side ^ (self.outcome() is not None)

    games = plain_games.ConnectFour(), Keeping()
    usual, keeping = (anyply.analyse(it, nodes=3000, seed=1, lines=7) for it in games)
    assert [it.visits for it in usual.lines] == [it.visits for it in keeping.lines]


def test_with_few_nodes_alpha_beta_reduces_late_moves_but_not_to_a_depth():
    def found(player, **limits):
        game = plain_games.Breakthrough()
        return anyply.analyse(game, player, evaluate=type(game).score, **limits)

    assert found("engine", nodes=8000).depth > found("engine:tactics=off", nodes=8000).depth
    assert (
        found("engine", depth=4, nodes=50_000).nodes
        == found("engine:tactics=off", depth=4, nodes=50_000).nodes
    )
