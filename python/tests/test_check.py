import copy
import random
import re

import pytest
from games import Bet, Grab, Sticks, TicTacToe, Ultimate, Undoing

import anyply


class Passing(TicTacToe):
    """The centre gives another turn, and each side may pass once."""

    has_passed = (False, False)

    def moves(self):
        return super().moves() + ["pass"] * (not self.has_passed[self.side])

    def apply(self, move):
        if move == "pass":
            self.has_passed = tuple(
                it or side == self.side for side, it in enumerate(self.has_passed)
            )
            self.side ^= 1
        else:
            super().apply(move)
            self.side ^= move == (1, 1)

    def cells(self, move):
        return [] if move == "pass" else [move]

    def key(self):
        return str(self.board), self.has_passed


class Limited(Sticks):
    """Sticks may be put back, so it is drawn after 12 plies."""

    plies = 0

    def moves(self):
        return [-1, 1]

    def apply(self, take):
        super().apply(take)
        self.plies += 1

    def outcome(self):
        return super().outcome() or (anyply.DRAW if self.plies == 12 else None)

    def key(self):
        return self.left, self.plies


class Reroll(Bet):
    """A coin that lands on its edge changes nothing."""

    def chance(self):
        return self.coin and {"edge": 0.5, **super().chance()}

    def apply(self, move):
        if move != "edge":
            super().apply(move)

    def key(self):
        return self.coin, self.face


SOUND = [Sticks(), Sticks(10**6), TicTacToe(), Undoing(), Bet(), Reroll(), Grab(1, 2, 3)]


@pytest.mark.parametrize("game", [*SOUND, Passing(), Limited(4), Ultimate()])
def test_sound_games_pass(game):
    found = anyply.check(game, positions=300)
    assert found.sound, found.faults


def next_position(game, move):
    after = copy.deepcopy(game)
    type(game).__base__.apply(after, move)
    return after


def only_hands_over(game, move):
    game.side ^= 1


def keeps_turn(game, move):
    type(game).__base__.apply(game, move)
    game.side = 0


def for_the_first_side(game):
    return 30 * sum(
        {"x": 1, "o": -1, ".": 0}[game.board[row][column]] * weight
        for row, weights in enumerate([(3, 2, 3), (2, 4, 2), (3, 2, 3)])
        for column, weight in enumerate(weights)
    )


@pytest.mark.parametrize(
    ("kind", "base", "methods"),
    [
        ("undo", Undoing, {"undo": lambda game, move: setattr(game, "side", game.side ^ 1)}),
        ("copy", TicTacToe, {"copy": copy.copy}),
        ("key_collision", Sticks, {"key": lambda game: game.left > 1}),
        ("key_collision", Passing, {"key": lambda game: str(game.board)}),
        ("key_collision", Limited, {"key": lambda game: game.left}),
        ("no_moves", Sticks, {"outcome": lambda game: None}),
        ("duplicate_move", Sticks, {"moves": lambda game: [1, 1]}),
        (
            "unrepeatable",
            Sticks,
            {"apply": lambda it, _: setattr(it, "left", random.random()), "moves": lambda it: [1]},
        ),
        ("no_effect", Sticks, {"apply": next_position}),
        ("no_effect", TicTacToe, {"apply": next_position}),
        ("no_effect", TicTacToe, {"apply": only_hands_over}),
        ("one_sided", Sticks, {"apply": keeps_turn}),
        ("one_sided", TicTacToe, {"apply": keeps_turn}),
        ("one_sided", TicTacToe, {"turn": lambda game: 1}),
        ("picture", TicTacToe, {"cells": lambda game, move: [(3, 0)]}),
        ("evaluator_side", Undoing, {"evaluate": for_the_first_side}),
        (
            "mixed_outcomes",
            Sticks,
            {"outcome": lambda it: None if it.left else [anyply.win(1), anyply.margin(1)][it.side]},
        ),
    ],
)
def test_a_fault_is_found_and_explained_in_python(kind, base, methods):
    found = anyply.check(type("Faulty", (base,), methods)(), positions=600)
    assert not found.sound and [fault.kind for fault in found.faults] == [kind]
    told = " ".join([found.faults[0].problem, found.faults[0].fix, *found.notes])
    assert not re.search(r"::|&\(|key_of|sign\(|[A-Z]+_[A-Z]+|`[A-Z]", told), told


def test_a_key_without_the_last_move_is_found():
    class Forgetful(Ultimate):
        def key(self):
            return tuple(self.small)

    (fault,) = anyply.check(Forgetful(), seconds="10min").faults
    one, other = Forgetful(), Forgetful()
    for game, moves in [(one, fault.moves), (other, fault.other_moves)]:
        for move in moves:
            game.apply(move)
    assert one.key() == other.key() and one.target != other.target


@pytest.mark.parametrize(
    ("name", "hook"), [("evalute", "evaluate"), ("udno", "undo"), ("Picture", "picture")]
)
def test_a_misspelt_hook_gets_a_warning(name, hook):
    game = type("Misspelt", (Sticks,), {name: lambda self: 0})()
    with pytest.warns(UserWarning, match=f"Misspelt.{name}; did you mean `{hook}`"):
        anyply.analyse(game, depth=1)


@pytest.mark.filterwarnings("error")
def test_a_helper_is_no_misspelt_hook():
    class Helped(Sticks):
        def cell(self):
            return self.left

        def picture(self):
            return [[self.cell()]]

        def clone(self):
            return self.copy()

    anyply.analyse(Helped(), depth=1)
