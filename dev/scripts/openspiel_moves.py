"""The bundled games as OpenSpiel has them, and its actions under our names for the moves.

peer = Peer.of("hearts:passing=off")
state = peer.replay(position.history())
move = peer.name(state, bot.step(state))
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pyspiel

State = Any


class Peer:
    """One of our games, with its named options, in OpenSpiel."""

    # The actions that set OpenSpiel's game up as ours starts.
    prelude: tuple[int, ...] = ()

    def __init__(self, game: str, **parameters: Any) -> None:
        self.game = pyspiel.load_game(game, parameters)

    @staticmethod
    def of(name: str) -> Peer:
        """The peer of a game such as `pig:players=4`. Options must be given by name."""
        game, _, text = name.partition(":")
        options = dict(option.split("=") for option in text.split(",") if option)
        if game not in _PEERS:
            raise ValueError(f"{game} has no peer; these have: {', '.join(_PEERS)}")
        peer: Peer = _PEERS[game](**options)
        return peer

    def name(self, state: State, action: int) -> str | None:
        """Our name for a legal action, or `None` if our rules lack it."""
        raise NotImplementedError

    def actions(self, state: State) -> dict[str, int]:
        """The legal actions, by our names."""
        named = ((self.name(state, action), action) for action in state.legal_actions())
        return {name: action for name, action in named if name is not None}

    def play(self, state: State, move: str) -> None:
        """Plays one of our moves."""
        state.apply_action(self.actions(state)[move])

    def replay(self, moves: Iterable[str] = ()) -> State:
        """The state after these moves of ours, chance's too."""
        state = self.game.new_initial_state()
        for action in self.prelude:
            state.apply_action(action)
        for move in moves:
            self.play(state, move)
        return state

    def payoffs(self, state: State) -> list[float]:
        """The returns of a finished game, on our scale."""
        return list(state.returns())


class _Kuhn(Peer):
    def __init__(self, players: str = "2") -> None:
        super().__init__("kuhn_poker", players=int(players))

    def name(self, state: State, action: int) -> str:
        seats = self.game.num_players()
        if state.is_chance_node():
            return str("23456789TJQK"[action - seats - 1])
        return (("fold", "call") if 1 in state.history()[seats:] else ("check", "bet"))[action]


class _Leduc(Peer):
    def __init__(self) -> None:
        super().__init__("leduc_poker")

    def name(self, state: State, action: int) -> str:
        if state.is_chance_node():
            return "JQK"[action // 2] + "HS"[action % 2]
        faces_bet = 0 in state.legal_actions()
        return (("fold", "call", "raise") if faces_bet else ("", "check", "bet"))[action]


class _LiarsDice(Peer):
    def __init__(self, dice: str = "1") -> None:
        super().__init__("liars_dice", numdice=int(dice))

    def name(self, state: State, action: int) -> str:
        if state.is_chance_node():
            return str(action + 1)
        return str(state.action_to_string(action)).lower().replace("-", "x")


class _Goofspiel(Peer):
    def __init__(self, cards: str = "13", shown: str = "off", shuffled: str = "off") -> None:
        super().__init__(
            "goofspiel",
            num_cards=int(cards),
            imp_info=shown == "off",
            points_order="descending" if shuffled == "off" else "random",
        )
        self.game = pyspiel.convert_to_turn_based(self.game)

    def name(self, state: State, action: int) -> str:
        return str(action + 1)


class _Hearts(Peer):
    def __init__(self, passing: str = "on") -> None:
        super().__init__("hearts")
        # Chance picks the direction: 0 is no passing, and 1 is to the left.
        self.prelude = (int(passing != "off"),)

    def name(self, state: State, action: int) -> str:
        return str(state.action_to_string(action))


class _Euchre(Peer):
    # Chance picks the dealer.
    prelude = (0,)

    def __init__(self) -> None:
        super().__init__("euchre")

    def name(self, state: State, action: int) -> str:
        name = str(state.action_to_string(action))
        return name[::-1] if len(name) == 2 else name.lower()


class _Pig(Peer):
    """In OpenSpiel a seat may hold before it has rolled, and must hold to win."""

    HOLD = 1

    def __init__(self, target: str = "100", players: str = "2") -> None:
        super().__init__("pig", players=int(players), winscore=int(target), horizon=1_000_000)

    def name(self, state: State, action: int) -> str | None:
        if state.is_chance_node():
            return str(action + 1)
        if action != self.HOLD:
            return "roll"
        return None if "Turn total: 0" in str(state) else "hold"

    def play(self, state: State, move: str) -> None:
        super().play(state, move)
        if state.legal_actions() == [self.HOLD]:
            state.apply_action(self.HOLD)

    def payoffs(self, state: State) -> list[float]:
        return [float(value > 0) for value in state.returns()]


class _Quoridor(Peer):
    """For two. OpenSpiel counts the rows from the other side, and draws a game later."""

    def __init__(self) -> None:
        super().__init__("quoridor")

    def name(self, state: State, action: int) -> str:
        name = str(state.action_to_string(action))
        column, row, wall = name[0], int(name[1]), name[2:]
        return f"{column}{(9 if wall else 10) - row}{wall}"


_PEERS: dict[str, Any] = {
    "kuhn": _Kuhn,
    "leduc": _Leduc,
    "liars-dice": _LiarsDice,
    "goofspiel": _Goofspiel,
    "hearts": _Hearts,
    "euchre": _Euchre,
    "pig": _Pig,
    "quoridor": _Quoridor,
}
