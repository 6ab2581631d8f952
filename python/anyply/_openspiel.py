"""OpenSpiel's games as ours, and our players as its bots."""

import functools
import random
from collections.abc import Callable, Hashable
from typing import Any, Self

from ._commands import analyse
from ._game import Game
from ._native import DRAW, Outcome, margin, win
from ._openspiel_table import table_of

_MAX_PLAYERS = 8


class _State(Game):
    """It has no `undo`, since many of OpenSpiel's games get that wrong or lack it."""

    def __init__(self, state: Any, has_margins: bool) -> None:
        self.state, self.has_margins = state, has_margins
        # A finished game has no player, so this one call mostly serves `outcome` too.
        self._player = state.current_player()

    def turn(self) -> int:
        # At a roll and at the end, OpenSpiel names neither side.
        return 1 if self._player == 1 else 0

    def moves(self) -> list[int]:
        actions: list[int] = self.state.legal_actions()
        return actions

    def apply(self, action: int, /) -> None:
        self.state.apply_action(action)
        self._player = self.state.current_player()

    def outcome(self) -> Outcome | None:
        if self._player >= 0 or not self.state.is_terminal():
            return None
        first, second = self.state.returns()
        if self.has_margins:
            lead = (first - second) / 2
            return margin(round(lead) or (lead > 0) - (lead < 0))
        return DRAW if first == second else win(int(second > first))

    def picture(self) -> str:
        return str(self.state)

    def copy(self) -> Self:
        return type(self)(self.state.clone(), self.has_margins)

    def _name(self) -> str:
        return str(self.state.get_game()).rstrip("()")


def _rolls(game: _State) -> list[tuple[int, float]] | None:
    return game.state.chance_outcomes() if game.state.is_chance_node() else None


def from_openspiel(state: Any, key: Callable[[Any], Hashable] | None = None) -> Game:
    """A copy of an OpenSpiel state, or the start of an OpenSpiel game. Moves are its actions.

    Players who move at once do so in turn, unseen by each other. A seat sees its information state,
    or else its observation.

    Searches tell positions apart by their history. If `key(state)`, such as `str`, holds all that
    decides the future of a game of two sides, pass it: they then see transpositions, and solve much
    sooner.
    """
    state = state.new_initial_state() if hasattr(state, "new_initial_state") else state.clone()
    game = state.get_game()
    if reason := _why_refused(game):
        raise ValueError(f"anyply cannot play {game.get_type().short_name}: {reason}")
    if not _has_two_sides(game):
        return table_of(state)
    # The class is made here, so pickle cannot find it by its name.
    methods: dict[str, Any] = {"__reduce__": lambda game: (from_openspiel, (game.state, key))}
    if game.get_type().chance_mode.name != "DETERMINISTIC":
        methods["chance"] = _rolls
    if key:
        methods["key"] = lambda game: key(game.state)
    has_margins = game.max_utility() - game.min_utility() > 2
    adapted: Game = type("OpenSpielState", (_State,), methods)(state, has_margins)
    return adapted


def _why_refused(game: Any) -> str | None:
    kind = game.get_type()
    if kind.dynamics.name == "MEAN_FIELD":
        return "it is a mean field game"
    if game.num_players() > _MAX_PLAYERS:
        return f"it is for {game.num_players()} players, and the most is {_MAX_PLAYERS}"
    if kind.chance_mode.name == "SAMPLED_STOCHASTIC":
        return "it does not tell the odds of its dice"
    if getattr(kind, "action_structs_only", False):
        return "it does not list its actions"
    return None


def _has_two_sides(game: Any) -> bool:
    """Whether two players take turns, with nothing hidden, and one's gain is the other's loss."""
    kind = game.get_type()
    return (
        game.num_players() == 2
        and kind.dynamics.name == "SEQUENTIAL"
        and kind.information.name == "PERFECT_INFORMATION"
        and kind.utility.name in ("ZERO_SUM", "CONSTANT_SUM")
    )


def openspiel_bot(
    player: str = "engine", *, player_id: int | None = None, seed: int | None = None
) -> Any:
    """A `pyspiel.Bot` that plays any game that `from_openspiel` takes, from its own seat's view.

    It plays whichever seat is to move. Where several move at once, it must be told its `player_id`.
    """
    import pyspiel

    rng = random.Random(seed)

    class Bot(pyspiel.Bot):  # type: ignore[misc]
        def __reduce__(self) -> tuple[Any, ...]:
            return functools.partial(openspiel_bot, player_id=player_id), (player,), rng.getstate()

        def __setstate__(self, state: tuple[Any, ...]) -> None:
            rng.setstate(state)

        def step(self, state: Any) -> int:
            game: Game
            start = None
            if _has_two_sides(state.get_game()) or _why_refused(state.get_game()):
                game, start = map(from_openspiel, [state, state.get_game().new_initial_state()])
            else:
                game = self._own_turn(state)
            seed = rng.getrandbits(64)
            action: int = analyse(game, player, seed=seed, start=start, progress=False).best
            return action

        def _own_turn(self, state: Any) -> Game:
            game = table_of(state.clone())
            if state.is_simultaneous_node() and (len(game.movers()) > 1 or player_id is not None):
                if player_id is None:
                    raise ValueError("several players move at once: give the bot its `player_id`")
                if player_id not in game.movers():
                    raise ValueError(f"player {player_id} has no move here")
                # It does not see what the earlier seats choose, so anything will do.
                while game.turn() != player_id:
                    game.apply(game.moves()[0])
            return game

        def player_id(self) -> int | None:
            return player_id

        def restart_at(self, state: Any) -> None:
            """It keeps nothing of a game from one move to the next."""

    return Bot()
