"""easyAI's games as ours, and our players as its players."""

import copy
import random
from collections.abc import Hashable, Iterable
from typing import Any, Self

from ._commands import analyse
from ._game import Game
from ._native import DRAW, Outcome, win

# The attributes of an easyAI game that are no part of its position.
_NOT_SHOWN = ("players", "nmove")
# So many positions of random games show whether `scoring` says anything before the end.
_SAMPLED_POSITIONS = 50


class _TwoPlayerGame(Game):
    marks = (1, 2)

    def __init__(self, game: Any) -> None:
        self.game = game

    def turn(self) -> int:
        return int(self.game.current_player) - 1

    def moves(self) -> Iterable[Hashable]:
        moves: Iterable[Hashable] = self.game.possible_moves()
        return moves

    def apply(self, move: Any, /) -> None:
        self.game.make_move(move)
        self.game.switch_player()

    def outcome(self) -> Outcome | None:
        if not self.game.is_over():
            return None
        score = _final_score(self.game)
        return win(self.turn() ^ (score < 0)) if score else DRAW

    def picture(self) -> Any:
        shown = {name: it for name, it in vars(self.game).items() if name not in _NOT_SHOWN}
        return shown.get("board", shown)

    def copy(self) -> Self:
        # Some games keep pieces and points in their players, but a player's search may be large.
        searches = [getattr(player, "AI_algo", None) for player in self.game.players or ()]
        return type(self)(copy.deepcopy(self.game, {id(search): search for search in searches}))

    def _name(self) -> str:
        return type(self.game).__name__


def _final_score(game: Any) -> float:
    if hasattr(game, "scoring"):
        return float(game.scoring())
    wins, loses = (hasattr(game, name) and bool(getattr(game, name)()) for name in ("win", "lose"))
    return wins - loses


def _scores_open_positions(start: _TwoPlayerGame) -> bool:
    rng, adapted = random.Random(0), start.copy()
    for _ in range(_SAMPLED_POSITIONS):
        if adapted.game.is_over() or not (moves := list(adapted.moves())):
            adapted = start.copy()
        elif adapted.game.scoring():
            return True
        else:
            adapted.apply(rng.choice(moves))
    return False


def _undo(adapted: _TwoPlayerGame, move: Any) -> None:
    adapted.game.switch_player()
    adapted.game.unmake_move(move)


def from_easyai(game: Any) -> Game:
    """A copy of an easyAI game. Its `scoring`, `unmake_move` and `ttentry` are used if it has them.

    The sign of `scoring` at the end, or else `win` or `lose`, tells who has won. A `scoring` that
    stays 0 until then is no evaluator, so the engine plays from the rules alone.
    """
    if not hasattr(game, "possible_moves") or isinstance(game, type):
        raise TypeError(f"expected an object of an easyAI game, not {game!r}")
    if not any(hasattr(game, name) for name in ("scoring", "win", "lose")):
        raise ValueError("the game needs `scoring`, `win` or `lose`, to tell who has won")
    methods: dict[str, Any] = {}
    if hasattr(game, "scoring") and _scores_open_positions(_TwoPlayerGame(game)):
        methods["evaluate"] = lambda adapted: adapted.game.scoring()
    if hasattr(game, "unmake_move"):
        methods["undo"] = _undo
    if hasattr(game, "ttentry"):
        methods["key"] = lambda adapted: adapted.game.ttentry()
    adapted: Game = type("EasyAIGame", (_TwoPlayerGame,), methods)(game)
    return adapted.copy()


def easyai_player(player: str = "engine", *, seed: int | None = None) -> Any:
    """An `easyAI.AI_Player`, for the list of players of any easyAI game."""
    from easyAI import AI_Player

    rng = random.Random(seed)

    def choose(game: Any) -> Any:
        return analyse(from_easyai(game), player, seed=rng.getrandbits(64), progress=False).best

    return AI_Player(choose, name="anyply")
