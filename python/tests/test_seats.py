"""Games of other than two seats or with payoffs, in each of the functions."""

import pickle
import random
from xml.etree import ElementTree

import pytest
from card_games import (
    LoveLetter,
    MontyHall,
    Whist,
    anyply_player,
    love_letter_player,
    play_out,
    whist_player,
)
from games import Sticks

import anyply


def after(game, moves):
    for move in moves:
        game.apply(move)
    return game


def typed(monkeypatch, *lines):
    waiting = iter([*lines, "quit"])
    monkeypatch.setattr("builtins.input", lambda: next(waiting))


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


def test_facts_are_told_in_words_and_help_offers_no_undo(monkeypatch, capsys):
    class Telling(Whist):
        def sees(self, card, seat):
            return super().sees(card, seat) or ("dealt", (self.seat, card[1]))

    typed(monkeypatch, "help")
    anyply.play(Telling(), "human", "random", "random", "random", moves=Whist().deck)
    shown = capsys.readouterr().out
    assert f"dealt, 1 {Whist().deck[1][1]}" in shown and "resign  give up" in shown
    assert "undo" not in shown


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
