"""What a seat learns in a game with secrets, and that a search knows no more."""

import copy
import enum
import pickle
import random
from dataclasses import dataclass, field

import pytest
from card_games import (
    GUARD,
    LoveLetter,
    MontyHall,
    Whist,
    roll,
)

import anyply

SEARCH = {"player": "ismcts", "nodes": 3000, "seed": 1}


def after(game, moves):
    for move in moves:
        game.apply(move)
    return game


def test_monty_hall_switches_though_the_prize_is_behind_its_first_door():
    assert anyply.analyse(MontyHall(), moves=[0, 0, 1]).best == 2
    assert anyply.solve(MontyHall()).value == pytest.approx(2 / 3, abs=1e-3)


def guessing_game(cards, tell):
    """A card is drawn, and the seat is told `tell(card)`. It then wins by naming the card."""

    class Guess(anyply.Game):
        players = 1

        def __init__(self):
            self.past = ()

        def turn(self):
            return 0

        def chance(self):
            return None if self.past else [(card, 1) for card in cards]

        def moves(self):
            return cards

        def apply(self, card):
            self.past += (card,)

        def outcome(self):
            return anyply.payoffs([self.past[0] == self.past[1]]) if self.past[1:] else None

        def sees(self, card, seat):
            return None if self.past else tell(card)

    return Guess()


class Suit(enum.Enum):
    RED, BLACK = 1, 2


@dataclass(frozen=True)
class Card:
    rank: int
    suit: Suit


@pytest.mark.parametrize(
    ("cards", "tell"),
    [
        (range(6), lambda card: card),
        (range(6), lambda card: card % 3),
        (range(6), lambda card: min(card, 2)),
        (range(6), lambda card: 0),
        (range(6), lambda card: card > 0),
        (range(6), lambda card: card if card < 3 else None),
        (range(6), lambda card: card if card < 3 else -1),
        (range(6), lambda card: [0, False, 0.0, None, "", ()][card]),
        (range(6), lambda card: (card % 2, card % 3 == 0)),
        (range(6), lambda card: ("rank", card % 3)),
        (range(6), lambda card: ("card", card) if card % 2 else ("rank", card % 4)),
        ([None, 0, 1], lambda card: card),
        ([None, 0, 1], lambda card: card or None),
        ([Card(rank, suit) for rank in (1, 2) for suit in Suit], lambda card: card.suit),
    ],
)
def test_a_seat_learns_the_value_of_sees_and_no_more(cards, tell):
    game, values = guessing_game(cards, tell), {tell(card) for card in cards}
    solved = anyply.solve(game, exploitability=1e-6)
    assert solved.information_states == len(values)
    assert solved.value == pytest.approx(len(values) / len(cards), abs=1e-4)
    found = {
        (tell(card), repr(anyply.analyse(game, moves=[card], **SEARCH).lines)) for card in cards
    }
    assert len(found) == len(values)


def test_a_fact_that_only_rare_games_confuse_with_the_move_gives_nothing_away():
    class Rare(anyply.Game):
        """After a rare first roll, the second always looks like a 0."""

        players = 1

        def __init__(self):
            self.past = ()

        def turn(self):
            return 0

        def chance(self):
            return [{"usual": 1, "rare": 1e-7}, {0: 1, 1: 3}, None][len(self.past)]

        def moves(self):
            return [0, 1]

        def apply(self, move):
            self.past += (move,)

        def outcome(self):
            return anyply.payoffs([self.past[1] == self.past[2]]) if self.past[2:] else None

        def sees(self, move, seat):
            return 0 if self.past == ("rare",) else move

    for second in (0, 1):
        assert (
            anyply.analyse(type("New", (Rare,), {})(), moves=["rare", second], **SEARCH).best == 1
        )


def test_in_love_letter_the_engine_guesses_no_better_than_the_odds_allow():
    rng, guesses, right, odds = random.Random(1), 0, 0, 0.0
    while guesses < 80:
        game = LoveLetter()
        while (card := roll(game, rng)) is not None:
            game.apply(card)
        if game.hands[0] == [GUARD, GUARD]:
            _, _, guess = anyply.analyse(game, "engine:nodes=600", seed=guesses).best
            unseen = game.unseen(0)
            guesses, right = guesses + 1, right + (game.hands[1] == [guess])
            odds += max(unseen[card] for card in range(2, 9)) / unseen.total()
    # The best guess is right 15 times, give or take 3.5. One who looks is right 58 times.
    assert right < odds + 10


@pytest.mark.parametrize("player", ["engine", "ismcts"])
def test_in_love_letter_only_a_card_that_was_peeked_at_changes_the_choice(player):
    def found(other, first):
        moves = [1, 5, 5, 6, 1, other, first[0], first, 4, (4, None, None), 1]
        # The Handmaid's guard lasts for a round.
        moves += [(1, None, None), 1, (1, 0, 7), 3]
        return anyply.analyse(LoveLetter(), player, moves=moves, nodes=20_000, seed=1)

    assert found(8, (4, None, None)).lines == found(7, (4, None, None)).lines
    assert [found(other, (2, 1, None)).best for other in (8, 7)] == [(1, 1, 8), (1, 1, 7)]


@pytest.mark.parametrize(
    "twin", [lambda it: it, copy.deepcopy, Whist.copy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_an_object_with_cards_dealt_is_searched_from_its_history(twin):
    deck = Whist().deck
    random.Random(1).shuffle(deck)
    swapped = [deck[0], deck[2], deck[1], *deck[3:]]
    game = after(Whist(), deck[:10])
    game = after(twin(game), deck[10:])
    before = copy.deepcopy(vars(game))
    found = anyply.analyse(game, **SEARCH).lines
    assert found == anyply.analyse(Whist(), moves=swapped, **SEARCH).lines and vars(game) == before
    assert found == anyply.analyse(after(Whist(), deck[:5]), moves=deck[5:], **SEARCH).lines


def test_an_argument_that_the_game_changes_and_an_apply_that_calls_another_are_followed():
    @dataclass
    class Own(MontyHall):
        log: list
        past: tuple = field(default=(), init=False)

        def apply(self, door):
            self.log.append(door)
            super().apply(door)

    game = after(Own([]), [0, 0, 1])
    assert anyply.analyse(game, **SEARCH).best == 2 and game.log == [0, 0, 1]


class Shuffled(Whist):
    def __init__(self):
        super().__init__()
        self.mix()

    def mix(self):
        random.Random(1).shuffle(self.deck)


class Dealt(MontyHall):
    def __init__(self, *moves):
        self.past = ()
        after(self, moves)


class Numbered(MontyHall):
    numbers = iter(range(100))

    def __init__(self):
        self.past = (next(self.numbers),)


def placed():
    game = MontyHall()
    game.past = (0, 0, 1)
    return game


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (Shuffled, "draws at random.*roll of `chance`"),
        (Numbered, "draws at random"),
        (lambda: Dealt(0, 0, 1), r"applies moves.*moves=\["),
        (placed, r"does not explain.*moves=\["),
    ],
)
def test_a_secret_that_was_not_dealt_by_moves_is_refused(make, cause):
    for function in (anyply.analyse, anyply.solve, anyply.check):
        with pytest.raises(ValueError, match=cause):
            function(make())


def test_a_change_to_the_rules_is_noticed_between_calls():
    prizes = [1, 0]

    class Doors(MontyHall):
        def outcome(self):
            if len(self.past) == 4:
                return anyply.payoffs([prizes[self.past[0] != self.past[3]]])

    assert anyply.analyse(Doors(), moves=[0, 0, 1]).best == 2
    prizes.reverse()
    assert anyply.analyse(Doors(), moves=[0, 0, 1]).best == 0
