"""PettingZoo's classic games as ours. A move is the environment's action."""

import importlib
from collections.abc import Hashable
from typing import Any, Self

from . import _native
from ._game import Game
from ._native import DRAW, Outcome, payoffs, win
from ._openspiel import from_openspiel
from ._pettingzoo_poker import poker_of

# What an environment holds for its display, or for describing itself.
_NOT_RULES = ("action_spaces", "observation_spaces", "piece_images")


def from_pettingzoo(env: Any) -> Game:
    """A copy of the position of one of PettingZoo's classic environments. Moves are its actions.

    In the card games and in rock, paper, scissors, a search gets only what its seat has seen. The
    environment's wrappers are left out.
    """
    raw = getattr(env, "unwrapped", env)
    raw = getattr(raw, "aec_env", raw)
    name = str(getattr(raw, "metadata", {}).get("name", "")).rpartition("_v")[0]
    if name not in _ADAPTERS:
        known = ", ".join(_ADAPTERS)
        raise TypeError(f"expected a classic environment of PettingZoo ({known}), not {env!r}")
    if not getattr(raw, "agent_selection", None) or getattr(raw, "rewards", None) is None:
        raise ValueError("call the environment's `reset` first")
    if raw.agents != raw.possible_agents:
        raise ValueError("the game is over, and players have left the environment")
    game: Game = _ADAPTERS[name](raw)
    return game


class _Board(Game):
    """It keeps the environment's attributes: `deepcopy` and `pickle` would start most anew."""

    marks = (1, 2)

    def __init__(self, env: Any) -> None:
        def is_rule(name: str, value: object) -> bool:
            return name not in _NOT_RULES and not type(value).__module__.startswith("pygame")

        kept = {name: it for name, it in vars(env).items() if is_rule(name, it)}
        self.env = _native.copy_object(_bare(type(env), kept | {"render_mode": None}))

    def copy(self) -> Self:
        twin: Self = _bare(type(self), {"env": _native.copy_object(self.env)})
        return twin

    def __getstate__(self) -> tuple[type, dict[str, Any]]:
        return type(self.env), vars(self.env)

    def __setstate__(self, state: tuple[type, dict[str, Any]]) -> None:
        self.env = _bare(*state)

    def turn(self) -> int:
        return int(self.env.possible_agents.index(self.env.agent_selection))

    def moves(self) -> list[int]:
        actions: list[int] = (
            self.env.observe(self.env.agent_selection)["action_mask"].nonzero()[0].tolist()
        )
        return actions

    def apply(self, action: int, /) -> None:
        self.env.step(action)

    def outcome(self) -> Outcome | None:
        if not any(self.env.terminations.values()):
            return None
        first, second = (self.env.rewards[agent] for agent in self.env.possible_agents)
        return DRAW if first == second else win(int(second > first))

    def _name(self) -> str:
        return str(self.env.metadata["name"])


def _bare(cls: type, attributes: dict[str, Any]) -> Any:
    made: Any = object.__new__(cls)
    vars(made).update(attributes)
    return made


class _ConnectFour(_Board):
    def key(self) -> Hashable:
        return tuple(self.env.board)

    def picture(self) -> list[list[int]]:
        return [self.env.board[at : at + 7] for at in range(0, 42, 7)]

    def cells(self, column: int) -> list[tuple[int, int]]:
        return [(max(self.env.board[column::7].count(0) - 1, 0), column)]


class _TicTacToe(_Board):
    def key(self) -> Hashable:
        return tuple(self.env.board.squares)

    def picture(self) -> list[list[int]]:
        return [self.env.board.squares[row::3] for row in range(3)]

    def cells(self, square: int) -> list[tuple[int, int]]:
        return [(square % 3, square // 3)]


class _Chess(_Board):
    def moves(self) -> list[int]:
        # This spares an observation, and fills the module's table from actions to moves.
        utilities = importlib.import_module("pettingzoo.classic.chess.chess_utils")
        actions: list[int] = utilities.legal_moves(self.env.board)
        return actions

    def __setstate__(self, state: tuple[type, dict[str, Any]]) -> None:
        super().__setstate__(state)
        self.moves()

    def picture(self) -> str:
        return str(self.env.board)


class _Go(_Board):
    def apply(self, action: int, /) -> None:
        # PettingZoo keeps the size of the board in a module, where another game may have set it.
        if importlib.import_module("pettingzoo.classic.go.go_base").N != self.env._N:
            self.env._overwrite_go_global_variables(self.env._N)
        self.env.step(action)

    def picture(self) -> Any:
        return self.env._go.board % 3

    def cells(self, action: int) -> list[tuple[int, int]]:
        return [divmod(action, self.env._N)] if action < self.env._N**2 else []

    def _name(self) -> str:
        return f"{super()._name()}_{self.env._N}_{self.env._komi}"


class _RockPaperScissors(Game):
    """The payoffs are those of the `rounds` that are left."""

    def __init__(self, signs: int, rounds: int) -> None:
        self.signs, self.rounds, self.lead = signs, rounds, 0
        self.hidden: int | None = None

    def turn(self) -> int:
        return int(self.hidden is not None)

    def moves(self) -> range:
        return range(self.signs)

    def sees(self, sign: int, seat: int) -> Hashable:
        return None if self.hidden is None else (sign, ("after", str(self.hidden)))

    def apply(self, sign: int, /) -> None:
        if self.hidden is None:
            self.hidden = sign
            return
        # The higher sign wins if they are an odd distance apart, and else the lower.
        gap = self.hidden - sign
        self.lead += ((gap > 0) - (gap < 0)) * (1 if gap % 2 else -1)
        self.hidden, self.rounds = None, self.rounds - 1

    def outcome(self) -> Outcome | None:
        return None if self.rounds else payoffs([self.lead, -self.lead])

    def _name(self) -> str:
        return f"rps_{self.signs}"


def _rock_paper_scissors(env: Any) -> Game:
    game = _RockPaperScissors(env._none, env.max_cycles - env.num_moves)
    if env.agent_selection != (first := env.possible_agents[0]):
        game.apply(int(env.state[first]))
    return game


_ADAPTERS: dict[str, Any] = {
    "chess": _Chess,
    "connect_four": _ConnectFour,
    "go": _Go,
    "hanabi": lambda env: from_openspiel(env.hanabi_env.game_state),
    "leduc_holdem": poker_of,
    "rps": _rock_paper_scissors,
    "texas_holdem": poker_of,
    "texas_holdem_no_limit": poker_of,
    "tictactoe": _TicTacToe,
}
