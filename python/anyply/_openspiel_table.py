"""OpenSpiel's games with secrets, simultaneous moves, any utilities or any number of players."""

import functools
import math
import random
from collections import deque
from collections.abc import Hashable
from operator import methodcaller
from typing import Any, NamedTuple, Self

from ._game import Game
from ._native import Outcome, payoffs

# What shows a seat its view, the best first.
_OBSERVERS = (
    "information_state_string",
    "information_state_tensor",
    "observation_string",
    "observation_tensor",
)
# A survey of what seats see ends after so many games or plies, and compares so many actions a ply.
_SURVEYED_GAMES = 40
_SURVEYED_PLIES = 1200
_COMPARED_ACTIONS = 3


class Survey(NamedTuple):
    """What random games show of who sees what."""

    telling_plies: dict[bool, float]
    """For rolls and for choices, from which ply on a view that depends on the action tells it."""
    receivers: dict[int, int]
    """For each ply at which always the same one seat saw a roll, that seat."""


class Rules:
    """What is the same in all states of an OpenSpiel game."""

    def __init__(self, game: Any) -> None:
        kind = game.get_type()
        self.game, self.players = game, int(game.num_players())
        self.is_open = kind.information.name == "PERFECT_INFORMATION"
        self.has_secrets = not self.is_open or kind.dynamics.name == "SIMULTANEOUS"
        observer = next((name for name in _OBSERVERS if getattr(kind, f"provides_{name}")), None)
        self.observers = [methodcaller(observer, it) for it in range(self.players) if observer]

    def observe(self, state: Any, seat: int) -> Hashable:
        """Nothing that is learned at the end can matter."""
        if state.is_terminal() or not self.observers:
            return None
        seen = self.observers[seat](state)
        return seen if isinstance(seen, str) else tuple(seen)

    @functools.cached_property
    def survey(self) -> Survey:
        """OpenSpiel gives only views, but a search does far better if it knows that a card was played
        openly, and to whom one was dealt. So the views after different actions are compared.
        """
        rng, game = random.Random(0), Table(self, self.game.new_initial_state())
        games, actions = 0, dict[Hashable, int]()
        plies: dict[bool, list[tuple[int, bool]]] = {False: [], True: []}
        seers: dict[int, set[int]] = {}
        for _ in range(_SURVEYED_PLIES):
            state = game.state
            if state.is_terminal():
                if (games := games + 1) == _SURVEYED_GAMES:
                    break
                game = Table(self, self.game.new_initial_state())
                continue
            is_roll, legal, ply = state.is_chance_node(), game.moves(), state.move_number()
            tried = rng.sample(legal, min(len(legal), _COMPARED_ACTIONS))
            others = [it for it in range(self.players) if is_roll or it != game.turn()]
            for seat in others if len(tried) > 1 and not state.is_simultaneous_node() else ():
                views = {game.view_after(action, seat): action for action in tried}
                # A roll may well be hidden. A hidden choice matters, since it may be forced.
                if None in views or is_roll and len(views) == 1:
                    continue
                before = game.view_after(None, seat)
                tells = len(views) == len(tried) and all(
                    actions.setdefault(hash((ply, seat, before, view)), it) == it
                    for view, it in views.items()
                )
                plies[is_roll].append((ply, tells))
                seers.setdefault(ply, set()).update([seat] if is_roll else range(self.players))
            game.apply(tried[0])
        return Survey(
            {is_roll: _first_telling_ply(found) for is_roll, found in plies.items()},
            {ply: min(seats) for ply, seats in seers.items() if len(seats) == 1},
        )


def _first_telling_ply(found: list[tuple[int, bool]]) -> float:
    """Only an opening phase, such as the passing of cards, may have actions that are not told."""
    first = max((ply + 1 for ply, tells in found if not tells), default=0)
    return first if 2 * sum(ply >= first for ply, _ in found) > len(found) else math.inf


class Table(Game):
    """Players who move at once do so in turn, and `pending` holds their actions until the last."""

    _is_general = True

    def __init__(self, rules: Rules, state: Any, pending: tuple[int, ...] = ()) -> None:
        self.rules, self.players, self.state, self.pending = rules, rules.players, state, pending
        self._children: dict[int, Any] = {}
        self._views: dict[tuple[int | None, int], Hashable] = {}

    def movers(self) -> list[int]:
        """The seats that have a choice at a simultaneous node."""
        return [seat for seat in range(self.players) if self.state.legal_actions(seat)]

    def turn(self) -> int:
        if self.state.is_simultaneous_node():
            return self.movers()[len(self.pending)]
        if (seat := int(self.state.current_player())) >= 0 or self.rules.is_open:
            return max(seat, 0)
        return self.rules.survey.receivers.get(self.state.move_number(), 0)

    def chance(self) -> list[tuple[int, float]] | None:
        return self.state.chance_outcomes() if self.state.is_chance_node() else None

    def moves(self) -> list[int]:
        seat = [self.turn()] if self.state.is_simultaneous_node() else []
        actions: list[int] = self.state.legal_actions(*seat)
        return actions

    def apply(self, action: int, /) -> None:
        if action in self._children:
            self.state, self.pending = self._children[action], ()
        elif not self.state.is_simultaneous_node():
            self.state.apply_action(action)
        elif self._is_held_back():
            self.pending += (action,)
        else:
            self.state.apply_actions(self._joint(action))
            self.pending = ()
        self._children, self._views = {}, {}

    def _is_held_back(self) -> bool:
        """Whether others have yet to choose at a simultaneous node."""
        return self.state.is_simultaneous_node() and len(self.pending) + 1 < len(self.movers())

    def _joint(self, last: int) -> list[int]:
        chosen = dict(zip(self.movers(), (*self.pending, last), strict=True))
        return [chosen.get(seat, 0) for seat in range(self.players)]

    def view_after(self, action: int | None, seat: int) -> Hashable:
        """What `seat` knows after an action that is not held back, or with None, now."""
        if (action, seat) not in self._views:
            if action is not None and action not in self._children:
                child = self.copy()
                child.apply(action)
                self._children[action] = child.state
            state = self.state if action is None else self._children[action]
            self._views[action, seat] = self.rules.observe(state, seat)
        return self._views[action, seat]

    def outcome(self) -> Outcome | None:
        return payoffs(self.state.returns()) if self.state.is_terminal() else None

    def picture(self, seat: int) -> str:
        if self.rules.is_open:
            return str(self.state)
        view = self.view_after(None, seat)
        return view if isinstance(view, str) else ""

    def copy(self) -> Self:
        return type(self)(self.rules, self.state.clone(), self.pending)

    def __reduce__(self) -> tuple[Any, ...]:
        return table_of, (self.state,), {"pending": self.pending}

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _name(self) -> str:
        return str(self.rules.game).rstrip("()")

    def _identity(self) -> Hashable:
        return self.rules, str(self.state)

    def _history(self) -> tuple[Self, list[Any]]:
        start = type(self)(self.rules, self.rules.game.new_initial_state())
        game, actions, moves = start.copy(), self.state.history(), list[int]()
        while actions:
            is_joint = game.state.is_simultaneous_node()
            taken = [actions[seat] for seat in game.movers()] if is_joint else actions[:1]
            if game.state.is_terminal() or taken[0] not in game.moves():
                break
            del actions[: self.players if is_joint else 1]
            moves += taken
            for action in taken:
                game.apply(action)
        if not actions and str(game.state) == str(self.state):
            return start, [*moves, *self.pending]
        if not self.rules.is_open:
            raise ValueError(f"this state of {self._name()} does not follow from its history")
        return type(self)(self.rules, self.state), [*self.pending]


class SecretTable(Table):
    _sees_pairs = True

    def sees(self, action: int, seat: int) -> tuple[bool, Hashable]:
        """Whether the seat learns the action, and what else."""
        if self._is_held_back():
            return False, None
        if self.rules.is_open:
            return True, self.pending or None
        view = self.view_after(action, seat)
        return self._tells(action, seat), None if view == self.view_after(None, seat) else view

    def _tells(self, action: int, seat: int) -> bool:
        is_roll = self.state.is_chance_node()
        if self.state.is_simultaneous_node() or not is_roll and seat == self.turn():
            return False
        if self.state.move_number() < self.rules.survey.telling_plies[is_roll]:
            return False
        other = next((it for it in self.state.legal_actions() if it != action), None)
        if other is None or self.view_after(action, seat) is None:
            return not is_roll
        return self.view_after(other, seat) != self.view_after(action, seat)


_latest_rules: deque[Rules] = deque(maxlen=8)


def table_of(state: Any) -> Table:
    """It takes `state` for its own."""
    game = state.get_game()
    # By the object, since a game that was read from data need not tell that in its name.
    rules = next((it for it in list(_latest_rules) if it.game is game), None)
    if rules is None:
        _latest_rules.append(rules := Rules(game))
    return (SecretTable if rules.has_secrets else Table)(rules, state)
