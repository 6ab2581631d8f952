"""PettingZoo's poker. RLCard runs the betting and judges the hands, but each card is a roll of ours,
since a shuffled deck in the position would show a search every card.
"""

import copy
import functools
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from ._game import Game
from ._native import Outcome, payoffs

_LEDUC = "leduc-holdem"


class _Table(NamedTuple):
    """All that is known before the deal."""

    name: str
    players: int
    first: int
    """The seat that bets first, which tells who posts the blinds."""


class _Poker(Game):
    def __init__(self, table: _Table) -> None:
        self.table, self.players = table, table.players
        self.hole_cards = table.players * (1 if table.name == _LEDUC else 2)
        self.cards: tuple[str, ...] = ()
        self.bets: tuple[int, ...] = ()

    def _is_dealing(self) -> bool:
        return len(self.cards) < self.hole_cards + len(_board(_betting(self.table, self.bets)))

    def turn(self) -> int:
        if len(self.cards) < self.hole_cards:
            return len(self.cards) % self.players
        return int(_betting(self.table, self.bets).game_pointer)

    def chance(self) -> list[tuple[str, float]] | None:
        if not self._is_dealing():
            return None
        left = [card for card in _deck(self.table) if card not in self.cards]
        return [(card, 1 / len(left)) for card in left]

    def moves(self) -> list[int]:
        legal = _betting(self.table, self.bets).get_legal_actions()
        return sorted(map(_actions(self.table).index, legal))

    def sees(self, move: str | int, seat: int) -> str | int | None:
        return None if len(self.cards) < self.hole_cards and seat != self.turn() else move

    def apply(self, move: str | int, /) -> None:
        if isinstance(move, str):
            self.cards += (move,)
        else:
            self.bets += (int(move),)

    def outcome(self) -> Outcome | None:
        if self._is_dealing() or not _betting(self.table, self.bets).is_over():
            return None
        import numpy as np

        game, deck = copy.copy(_betting(self.table, self.bets)), _deck(self.table)
        cards = [deck[name] for name in self.cards]
        game.players = [copy.copy(player) for player in game.players]
        for seat, player in enumerate(game.players):
            hand = cards[seat : self.hole_cards : self.players]
            player.hand = hand[0] if self.table.name == _LEDUC else hand
        game.public_cards = cards[self.hole_cards :]
        game.public_card = next(iter(game.public_cards), None)
        # The judge draws lots for an odd chip.
        game.judger = type(game.judger)(np.random.RandomState(0))
        return payoffs(game.get_payoffs())

    def picture_hands(self, seat: int) -> dict[str, tuple[str, ...]]:
        own = self.cards[seat : self.hole_cards : self.players]
        return {"Board": self.cards[self.hole_cards :], "Yours": own}

    def picture_counters(self, seat: int) -> list[tuple[str, int, int]]:
        players = _betting(self.table, self.bets).players
        return [("Bet", place, int(player.in_chips)) for place, player in enumerate(players)]

    def _name(self) -> str:
        return f"{self.table.name}_{self.players}"


@functools.cache
def _environment(table: _Table) -> Any:
    """RLCard's, at the start of a hand with the table's blinds."""
    import rlcard

    configs = ({"seed": seed, "game_num_players": table.players} for seed in itertools.count())
    made = (rlcard.make(table.name, config) for config in configs)
    return next(env for env in made if env.reset()[1] == table.first)


@functools.cache
def _actions(table: _Table) -> list[Any]:
    return list(_environment(table).actions)


@functools.cache
def _deck(table: _Table) -> dict[str, Any]:
    game = _environment(table).game
    cards = type(game.dealer)(copy.deepcopy(game.np_random)).deck
    return {str(card): card for card in sorted(cards, key=str)}


@functools.lru_cache(maxsize=4096)
def _betting(table: _Table, bets: tuple[int, ...]) -> Any:
    """RLCard's game after these bets, which never depend on the cards. It must not be changed."""
    if not bets:
        return _environment(table).game
    before = _betting(table, bets[:-1])
    shared = [before.np_random, *before.dealer.deck]
    game = copy.deepcopy(before, {id(it): it for it in shared})
    game.step(_actions(table)[bets[-1]])
    return game


def _board(game: Any) -> list[Any]:
    if hasattr(game, "public_cards"):
        return list(game.public_cards)
    return [game.public_card] if game.public_card else []


def poker_of(env: Any) -> Game:
    """The hand that a PettingZoo environment is in, played again from before its deal."""
    real, record = env.env.game, env.env.action_recorder
    table = _Table(env.name, env.num_players, int(record[0][0] if record else real.game_pointer))
    hands = [it.hand if isinstance(it.hand, list) else [it.hand] for it in real.players]
    cards: Iterator[str | int] = map(str, itertools.chain(*zip(*hands, strict=True), _board(real)))
    bets: Iterator[str | int] = (_actions(table).index(action) for _, action in record)
    game = _Poker(table)
    while (move := next(cards if game._is_dealing() else bets, None)) is not None:
        game.apply(move)
    return game
