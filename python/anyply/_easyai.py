"""easyAI's games as ours, and our players as its players."""

import copy
import functools
import itertools
import random
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Self

from ._commands import analyse
from ._game import Game
from ._native import DRAW, Outcome, win

# The attributes of an easyAI game that are no part of its position.
_NOT_SHOWN = ("players", "nmove")
# So many positions of random games show whether `scoring` says anything before the end.
_POSITIONS_FOR_EVALUATOR = 50
# So many show what it gives a win.
_POSITIONS_FOR_WINS = 1000
_MAX_SAMPLED_PLIES = 200
_USUAL_WIN_SCORE = 100
# A win scores at least this many times what any other position does.
_WIN_GAP = 1.5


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
        score = self._final_score()
        return win(self.turn() ^ (score < 0)) if score else DRAW

    def _final_score(self) -> float:
        """Above 0 if the side to move has won, and 0 in a draw."""
        return _verdict(self.game)

    def picture(self) -> Any:
        shown = {name: it for name, it in vars(self.game).items() if name not in _NOT_SHOWN}
        return shown.get("board", shown)

    def copy(self) -> Self:
        # Some games keep pieces and points in their players, but a player's search may be large.
        searches = [getattr(player, "AI_algo", None) for player in self.game.players or ()]
        return type(self)(copy.deepcopy(self.game, {id(search): search for search in searches}))

    def _name(self) -> str:
        return type(self.game).__name__


def _verdict(game: Any) -> int:
    """1 if the game's own `win` says so, -1 if its `lose` does, and else 0."""
    wins, loses = (callable(it := getattr(game, name, None)) and it() for name in ("win", "lose"))
    return bool(wins) - bool(loses)


def _has_verdict(game: Any) -> bool:
    return any(callable(getattr(game, name, None)) for name in ("win", "lose"))


def _sampled_scores(start: _TwoPlayerGame, positions: int) -> Iterator[tuple[float, bool]]:
    """The size of `scoring` in positions of random games, and whether each is finished."""
    rng, adapted, plies = random.Random(0), start.copy(), 0
    for _ in range(positions):
        is_over = bool(adapted.game.is_over())
        moves = [] if is_over else list(adapted.moves())
        if is_over or moves:
            yield abs(float(adapted.game.scoring())), is_over
        if moves and plies < _MAX_SAMPLED_PLIES:
            adapted.apply(rng.choice(moves))
            plies += 1
        else:
            adapted, plies = start.copy(), 0


def _win_test(start: _TwoPlayerGame, takes_sign: bool) -> Callable[[float], bool]:
    """Tells whether a final score of some size is a win, where no `win_score` was given.

    If nothing shows that, it is refused, or with `takes_sign`, taken for one.
    """

    @functools.cache
    def sample() -> set[tuple[float, bool]]:
        return set(_sampled_scores(start, _POSITIONS_FOR_WINS))

    @functools.cache
    def is_win(size: float) -> bool:
        heuristic = max((it for it, is_over in sample() if not is_over), default=0.0)
        sizes = sorted({heuristic, *(it for it, _ in [*sample(), (size, True)] if it > heuristic)})
        # Wins are large, and lie well above every other score.
        gaps = [
            (low / high, high)
            for low, high in itertools.pairwise(sizes)
            if high >= max(_USUAL_WIN_SCORE / 2, _WIN_GAP * low)
        ]
        if gaps:
            return size >= min(gaps)[1]
        if _has_verdict(start.game):
            return size >= _USUAL_WIN_SCORE
        if heuristic and not takes_sign:
            raise ValueError(
                f"a game ends with a `scoring` of {size:g}, which may be a win or a draw: give "
                "from_easyai the least score that wins, such as win_score=100, or 1 for any lead"
            )
        return True

    return is_win


def _undo(adapted: _TwoPlayerGame, move: Any) -> None:
    adapted.game.switch_player()
    adapted.game.unmake_move(move)


def from_easyai(game: Any, win_score: float | None = None) -> Game:
    """A copy of an easyAI game. Its `scoring`, `unmake_move` and `ttentry` are used if it has them.

    As in easyAI's solvers, a finished game is won if its `scoring` reaches `win_score`, and else
    drawn. By default it is won if `win` or `lose` says so, or if its score stands well clear of
    those of unfinished games. A `scoring` that stays 0 until the end is no evaluator, so the engine
    plays from the rules alone.
    """
    return _adapt(game, win_score, takes_sign=False)


def _adapt(game: Any, win_score: float | None, takes_sign: bool) -> Game:
    if not hasattr(game, "possible_moves") or isinstance(game, type):
        raise TypeError(f"expected an object of an easyAI game, not {game!r}")
    if not hasattr(game, "scoring") and not _has_verdict(game):
        raise ValueError("the game needs `scoring`, `win` or `lose`, to tell who has won")
    start = _TwoPlayerGame(game).copy()
    # The class is made here, so pickle cannot find it by its name. The start decides its methods.
    recipe = _adapt, (start.game, win_score, takes_sign)
    methods: dict[str, Any] = {"__reduce__": lambda adapted: (*recipe, vars(adapted))}
    if hasattr(game, "scoring"):
        is_win = _win_test(start, takes_sign)

        def final_score(adapted: _TwoPlayerGame) -> float:
            score = float(adapted.game.scoring())
            if win_score is not None:
                return score if abs(score) >= win_score else 0
            return score if score and (_verdict(adapted.game) or is_win(abs(score))) else 0

        methods["_final_score"] = final_score
        sampled = _sampled_scores(start, _POSITIONS_FOR_EVALUATOR)
        if any(size and not is_over for size, is_over in sampled):
            methods["evaluate"] = lambda adapted: adapted.game.scoring()
    if hasattr(game, "unmake_move"):
        methods["undo"] = _undo
    if hasattr(game, "ttentry"):
        methods["key"] = lambda adapted: adapted.game.ttentry()
    adapted: Game = type("EasyAIGame", (_TwoPlayerGame,), methods)(game)
    return adapted.copy()


def easyai_player(
    player: str = "engine",
    *,
    seed: int | None = None,
    win_score: float | None = None,
    start: Game | None = None,
) -> Any:
    """An `easyAI.AI_Player`, for the list of players of any easyAI game.

    `win_score` is as in `from_easyai`. Where that would ask for one, this plays for any lead.
    `start` is the game as `learn` was given it, without which the engine cannot find its weights.
    """
    from easyAI import AI_Player

    choose = functools.partial(_choose, player, random.Random(seed), win_score, start)
    return AI_Player(choose, name="anyply")


def _choose(
    player: str, rng: random.Random, win_score: float | None, start: Game | None, game: Any
) -> Any:
    adapted = _adapt(game, win_score, takes_sign=True)
    return analyse(adapted, player, seed=rng.getrandbits(64), start=start, progress=False).best
