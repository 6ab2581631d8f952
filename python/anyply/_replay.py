"""Follows a Python game move by move, and shows it to one seat."""

import copy
import dataclasses
from collections.abc import Sequence
from typing import Any

from . import _native
from ._game import Game, Hooks, calling
from ._position import legal_moves
from ._source import source_of
from ._view import View


class Replay:
    """`game` is the true position, after `moves`."""

    def __init__(self, hooks: Hooks, seat: int | None) -> None:
        self.game, self.moves = hooks.copied(hooks.game), list[Any]()
        self._hooks, self._seat, self._sights = hooks, seat, list[Any]()

    def apply(self, move: Any) -> None:
        game: Any = self.game
        if self._seat is not None and self._hooks.general and self._hooks.general.has_sees:
            with calling("sees"):
                sight = game.sees(move, self._seat)
            self._sights.append(sight[1] if game._sees_pairs else sight)
        with calling("apply"):
            game.apply(move)
        self.moves.append(move)

    def own_view(self, named: View) -> View:
        """The seat's view with the game's own objects, where `named` has words."""
        hands, seat = self._hooks.hands, self._seat
        facts: Sequence[Any] = self._sights or named.facts
        return dataclasses.replace(
            named,
            history=[name and it for name, it in zip(named.history, self.moves, strict=True)],
            facts=[
                None if word is None else it for word, it in zip(named.facts, facts, strict=True)
            ],
            legal_moves=named.legal_moves and legal_moves(self.game),
            hands=_listed(hands(self.game, seat)) if hands and seat is not None else named.hands,
        )


def _listed(hands: Any) -> dict[str, list[Any]]:
    """The cards are copied, since the game still holds them."""
    return {str(name): copy.deepcopy(list(cards)) for name, cards in dict(hands or {}).items()}


def view_of(game: Game, seat: int | None) -> View:
    hooks = source_of(game)
    assert isinstance(hooks, Hooks)
    named, replay = _native.view(hooks, seat), Replay(hooks, seat)
    for move in hooks.moves:
        replay.apply(move)
    return replay.own_view(named)
