"""OpenSpiel's games as ours, and our players as its bots."""

import random
from collections.abc import Callable, Hashable
from typing import Any, Self

from ._commands import analyse
from ._game import Game
from ._native import DRAW, Outcome, margin, win


class _State(Game):
    """It has no `undo`, since many of OpenSpiel's games get that wrong or lack it."""

    def __init__(self, state: Any, has_margins: bool) -> None:
        self.state, self.has_margins = state, has_margins

    def turn(self) -> int:
        # At a roll and at the end, OpenSpiel names neither side.
        return 1 if self.state.current_player() == 1 else 0

    def moves(self) -> list[int]:
        actions: list[int] = self.state.legal_actions()
        return actions

    def apply(self, action: int, /) -> None:
        self.state.apply_action(action)

    def outcome(self) -> Outcome | None:
        if not self.state.is_terminal():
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

    Searches tell positions apart by their history. If `key(state)`, such as `str`, holds all that
    decides the game's future, pass it: they then see transpositions, and solve much sooner.
    """
    state = state.new_initial_state() if hasattr(state, "new_initial_state") else state.clone()
    game = state.get_game()
    if reason := _why_refused(game):
        raise ValueError(f"anyply cannot play {game.get_type().short_name}: {reason}")
    methods: dict[str, Any] = {}
    if game.get_type().chance_mode.name != "DETERMINISTIC":
        methods["chance"] = _rolls
    if key:
        methods["key"] = lambda game: key(game.state)
    has_margins = game.max_utility() - game.min_utility() > 2
    adapted: Game = type("OpenSpielState", (_State,), methods)(state, has_margins)
    return adapted


def _why_refused(game: Any) -> str | None:
    kind = game.get_type()
    if game.num_players() != 2:
        return f"it is for {game.num_players()} {'player' if game.num_players() == 1 else 'players'}, not two"
    if kind.dynamics.name != "SEQUENTIAL":
        return "its players do not take turns"
    if kind.information.name != "PERFECT_INFORMATION":
        return "it has hidden information"
    if kind.utility.name not in ("ZERO_SUM", "CONSTANT_SUM"):
        return "it is not zero-sum"
    if kind.chance_mode.name == "SAMPLED_STOCHASTIC":
        return "it does not tell the odds of its dice"
    return None


def openspiel_bot(player: str = "engine", *, seed: int | None = None) -> Any:
    """A `pyspiel.Bot` that plays any game that `from_openspiel` takes, as either side."""
    import pyspiel

    rng = random.Random(seed)

    class Bot(pyspiel.Bot):  # type: ignore[misc]
        def step(self, state: Any) -> int:
            game, start = map(from_openspiel, [state, state.get_game().new_initial_state()])
            seed = rng.getrandbits(64)
            action: int = analyse(game, player, seed=seed, start=start, progress=False).best
            return action

        def restart_at(self, state: Any) -> None:
            """It keeps nothing from one move to the next."""

    return Bot()
