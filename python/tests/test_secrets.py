"""Games of other than two seats, with payoffs, or with secrets."""

import copy
import enum
import pickle
import random
from dataclasses import dataclass, field
from xml.etree import ElementTree

import pytest
from card_games import (
    GUARD,
    LoveLetter,
    MontyHall,
    Whist,
    anyply_player,
    love_letter_player,
    play_out,
    roll,
    whist_player,
)
from games import Sticks

import anyply

SEARCH = {"player": "ismcts", "nodes": 3000, "seed": 1}


def after(game, moves):
    for move in moves:
        game.apply(move)
    return game


def typed(monkeypatch, *lines):
    waiting = iter([*lines, "quit"])
    monkeypatch.setattr("builtins.input", lambda: next(waiting))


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


def test_moves_are_played_first_in_every_kind_of_game():
    assert anyply.solve(Sticks(), moves=[1, "3"]).best == 1
    assert anyply.solve("tictactoe", moves=["a1", "b1"]).result == "win"
    assert (
        anyply.analyse("kuhn", moves="K J").best in anyply.game("kuhn", moves="K J").legal_moves()
    )
    with pytest.raises(ValueError, match=r"move 3, 0, is illegal: the legal moves are \[1, 2\]"):
        anyply.analyse(MontyHall(), moves=[0, 0, 0])


class Race(anyply.Game):
    """Whoever takes the last stick ends the game in `ending(seat)`."""

    def __init__(self, players, ending):
        self.players, self.ending, self.left, self.seat = players, ending, 2, 0

    def turn(self):
        return self.seat

    def moves(self):
        return range(1, self.left + 1)

    def apply(self, take):
        self.left -= take
        self.seat = (self.seat + bool(self.left)) % self.players

    def outcome(self):
        return None if self.left else self.ending(self.seat)


@pytest.mark.parametrize(
    ("players", "ending", "values"),
    [
        (3, anyply.win, [1, 0, 0]),
        (4, lambda seat: anyply.DRAW, [0.25] * 4),
        (1, lambda seat: anyply.margin(5), [5]),
        (2, lambda seat: anyply.payoffs([3 - seat, 1]), [3, 1]),
    ],
)
def test_each_kind_of_outcome_gives_payoffs(players, ending, values):
    game = type("New", (Race,), {})(players, ending)
    assert anyply.solve(game, exploitability=1e-6).values == pytest.approx(values, abs=1e-3)


@pytest.mark.parametrize(
    ("players", "ending", "cause"),
    [
        (9, anyply.win, "from 1 to 8"),
        (3, lambda seat: anyply.win(3), "players = 3"),
        (3, anyply.margin, "players = 3"),
        (3, lambda seat: anyply.payoffs([1, 0]), "a number for each seat"),
        (3, lambda seat: anyply.payoffs([float("nan")] * 3), "finite"),
    ],
)
def test_an_outcome_that_does_not_fit_the_seats_is_refused(players, ending, cause):
    with pytest.raises(ValueError, match=cause):
        anyply.analyse(Race(players, ending), nodes=100)


def test_evaluate_gives_a_payoff_for_each_seat():
    game = Race(3, lambda seat: anyply.payoffs([0, 0, 0]))
    for worth, best in [(1, 1), (-1, 2)]:
        assert (
            anyply.analyse(game, "maxn:depth=1", evaluate=lambda _, it=worth: [it, 0, 0]).best
            == best
        )
    with pytest.raises(TypeError, match="a number for each seat"):
        anyply.analyse(game, "maxn:depth=1", evaluate=lambda game: 1)


def test_a_person_is_shown_only_the_cards_of_their_seat(monkeypatch, capsys):
    class Careless(Whist):
        picture_hands = None

        def picture(self):
            return self.hands

        def picture_counters(self):
            return [(card, None, 1) for hand in self.hands for card in hand]

        def __str__(self):
            return str(self.hands)

    deck = Whist().deck
    for game in (Whist(), Careless()):
        typed(monkeypatch)
        anyply.play(game, "human", "random", "random", "random", moves=deck)
        shown = capsys.readouterr().out
        assert [card for card in deck if card in shown] == deck[::4]


def test_a_deal_is_for_the_seats_that_see_it_whatever_turn_says(capsys):
    class Dealer(Whist):
        def turn(self):
            return -1 if self.deck else self.seat

    anyply.play(Dealer(), *["random"] * 4, seed=1)
    dealt = [line.split() for line in capsys.readouterr().out.splitlines() if " gets " in line]
    assert [(line[0], len(line) - 2) for line in dealt] == [
        (seat, 6) for seat in ("First", "Second", "Third", "Fourth")
    ]


def test_hands_are_drawn_face_down_only_for_a_seat(monkeypatch, capsys):
    game = after(LoveLetter(), [1, 5, 5, 6, 7, 8, 2])
    assert [line.split()[2:] for line in str(game).splitlines()[:2]] == [["7", "2"], ["8"]]
    assert "Hand (Second)  9H" in str(after(Whist(), ["9S", "9H"]))
    typed(monkeypatch)
    anyply.play(game, "human", "random")
    assert "Hand 1  ##" in capsys.readouterr().out
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")


def test_a_match_gives_mean_payoffs_and_resumes(tmp_path):
    players = "ismcts:nodes=1500", "random"
    first, again = (anyply.match(Whist(), *players, games=8, out=tmp_path / "m") for _ in range(2))
    ours, theirs = first.players
    assert ours.payoff_low < ours.payoff == -theirs.payoff < ours.payoff_high
    assert again.players[0].payoff == ours.payoff


@pytest.mark.parametrize(
    ("game", "player"), [(lambda: LoveLetter(3), love_letter_player), (Whist, whist_player)]
)
def test_the_authors_players_beat_random_ones(game, player):
    def mean(first):
        others = [lambda game, rng: rng.choice(game.moves())] * 3
        return sum(play_out(game(), [first, *others], seed)[0] for seed in range(300)) / 300

    assert mean(player) > mean(lambda game, rng: rng.choice(game.moves())) + 0.1
    assert len(play_out(game(), [anyply_player("engine:nodes=200"), *[player] * 3], 1)) > 2


def test_a_strategy_is_written_plotted_and_played(tmp_path):
    strategy, plot = tmp_path / "monty.strategy", tmp_path / "monty.svg"
    anyply.solve(MontyHall(), exploitability=1e-5, strategy=strategy, plot=plot)
    assert ElementTree.parse(plot).getroot().tag.endswith("svg")
    assert anyply.solve(MontyHall(), player=f"engine:strategy={strategy}").exploitability < 1e-3
    assert anyply.solve(MontyHall(), player="random").value == pytest.approx(0.5)


def test_a_bundled_card_game_has_seats_views_and_payoffs():
    game, rng = anyply.game("hearts:passing=off"), random.Random(1)
    while game.outcome() is None:
        if len(game.history()) == 52:
            view = game.view(1)
            assert view.history == [
                it if ply % 4 == 1 else None for ply, it in enumerate(game.history())
            ]
            assert {it for it in game.history() if it in str(view)} == set(game.history()[1::4])
            assert game.view(game.turn()).legal_moves == game.legal_moves()
            assert game.view(None).history == [None] * 52 and game.payoffs() is None
        game.push(rng.choice(game.legal_moves()))
    assert game.players == len(game.payoffs()) == 4 and game.outcome().payoffs == game.payoffs()
    assert pickle.loads(pickle.dumps(game)).history() == game.history()
    with pytest.raises(ValueError, match="from 0 to 3"):
        game.view(4)


def test_models_refuse_these_games():
    model = anyply.Model(anyply.Encoding("tictactoe"), lambda boards: None)
    for call in (
        lambda: anyply.Encoding("kuhn"),
        lambda: anyply.self_play(Whist(), model),
        lambda: anyply.match(Whist(), model, "random"),
    ):
        with pytest.raises(ValueError, match="two sides with nothing hidden.*secrets"):
            call()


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
