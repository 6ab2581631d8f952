"""What `check` finds in games with secrets."""

import copy

import pytest
from card_games import (
    LoveLetter,
    MontyHall,
    Whist,
)

import anyply


@pytest.mark.parametrize("game", [MontyHall, LoveLetter, lambda: LoveLetter(4), Whist])
def test_sound_games_pass_check(game):
    found = anyply.check(game(), positions=1500)
    assert (found.faults, found.warnings, found.notes) == ([], [], [])


class Peeking(Whist):
    def picture_hands(self, seat):
        return dict(enumerate(self.hands))


class Telling(Whist):
    def moves(self):
        return super().moves()[: 1 if "AS" in self.hands[self.seat - 1] else None]


class Knowing(Whist):
    def facts(self, seat):
        return {"left hand": tuple(self.hands[seat - 1]), "tricks": self.tricks[0]}


class Open(LoveLetter):
    sees = None


class Given(Whist):
    def __init__(self, card="AS"):
        super().__init__()
        self.deck.remove(card)
        self.hands[0], self.seat = [card], 1


class Unequal(Whist):
    def sees(self, card, seat):
        return self


class Shared(Whist):
    def copy(self):
        return copy.copy(self)


@pytest.mark.parametrize(
    ("game", "kind", "advice"),
    [
        (Peeking, "picture_leak", "`picture_hands`"),
        (Telling, "moves_leak", "return move, card"),
        (Knowing, "facts_leak", "`facts`"),
        (Open, "unhidden_move", "return None"),
        (Given, "secret_start", "nothing shuffled or dealt"),
        (Unequal, "unrepeatable_sight", "equal their copies"),
        (Shared, "copy", "share nothing"),
    ],
)
def test_check_finds_leaks_and_advises_in_python(game, kind, advice):
    found = anyply.check(game(), positions=1500)
    fixes = {fault.kind: fault.fix for fault in found.faults + found.warnings}
    assert advice in fixes.get(kind, ""), found
