"""What the functions take as a game: a name, a position, a `Game` or a python-chess board."""

import contextlib
import functools
import inspect
import os
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from ._board import board_text
from ._compiled import Compiled
from ._console import warn
from ._digest import digest
from ._game import Evaluator, Game, Hooks
from ._general import method_of
from ._native import Kept, Position
from ._spelling import warn_of_misspelt_hooks

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


@runtime_checkable
class ChessBoard(Protocol):
    """What is used of python-chess's `Board`."""

    chess960: bool

    @property
    def move_stack(self) -> list[Any]: ...
    def copy(self) -> Any: ...


AnyGame = str | Position | Game | ChessBoard
Moves = str | Iterable[Any]


def game(
    name: str | ChessBoard,
    position: "str | ChessBoard | ArrayLike | Mapping[str, Any]" = "",
    moves: str | Iterable[str] = (),
) -> Position:
    """A bundled game, such as `"connect4"` or `"hex:7"`, from `position` and after `moves`.

    A python-chess `Board` may stand for the position, or for both name and position. Its moves
    since it was last edited come with it, so repetitions count. Connect Four and tic-tac-toe
    also take a board or an observation, as Kaggle and PettingZoo give them.
    """
    moves = [moves] if isinstance(moves, str) else list(moves)
    board = position if isinstance(name, str) else name
    if isinstance(board, ChessBoard):
        if getattr(board, "uci_variant", "chess") != "chess":
            raise ValueError(f"anyply plays chess and Chess960, not a {type(board).__name__}")
        name = name if isinstance(name, str) else "chess"
        name = "chess960" if board.chess960 and name == "chess" else name
        position, played = _history(board.copy())
        moves = played + moves
    elif isinstance(position, Mapping | list | tuple) or hasattr(position, "shape"):
        position = board_text(_new_game(str(name)).name, position)
    if not isinstance(name, str) or not isinstance(position, str):
        raise TypeError("a game's name and position are strings, or a python-chess Board")
    made = _new_game(name).copy()
    for warning in made._set_up(position, " ".join(moves)):
        warn(f"position: {warning}")
    return made


def _history(board: Any) -> tuple[str, list[str]]:
    """Takes back the moves that lead to this very position. Returns their start, and them.

    A board keeps its moves when its turn, rights or counters are set, and then they do not.
    """
    start, moves = board.fen(), list[str]()
    while board.move_stack:
        number, move = board.fullmove_number, board.pop()
        if not board.is_legal(move):
            break
        board.push(move)
        # The move number decides nothing, so the moves still count if only that was set.
        shift, board.fullmove_number = number - board.fullmove_number, number
        if board.fen() != start:
            break
        board.pop()
        board.fullmove_number = max(1, board.fullmove_number + shift)
        start = board.fen()
        moves.append(move.uci())
    return start, moves[::-1]


@functools.lru_cache(maxsize=16)
def _new_game(name: str) -> Position:
    """Copies share the game's weights, which take a while to read."""
    return Position(name)


@functools.lru_cache(maxsize=8)
def _kept(identity: Hashable) -> Kept:
    """Sampling a general game, or solving a small one, takes longer than many a search."""
    return Kept()


def source_of(
    given: AnyGame, evaluate: Evaluator | None = None, moves: Moves = ()
) -> Position | Hooks:
    """The position of `given` after `moves`."""
    listed = moves.split() if isinstance(moves, str) else list(moves)
    if isinstance(given, Game):
        warn_of_misspelt_hooks(given)
        start, earlier = given._history()
        hooks = Hooks(start, evaluate, earlier + listed)
        if hooks.general:
            settings = os.environ.get("ANYPLY_CACHE"), os.environ.get("ANYPLY_LEARN")
            hooks.kept = _kept((start._identity(), evaluate and digest(evaluate), settings))
        return hooks
    if evaluate:
        raise TypeError("`evaluate` is for a game in Python; a bundled one takes an anyply.Model")
    if isinstance(given, Position | str | ChessBoard):
        position = given if isinstance(given, Position) else game(given)
        if listed:
            position = position.copy()
            for warning in position._play(
                moves if isinstance(moves, str) else " ".join(map(str, listed))
            ):
                warn(f"moves: {warning}")
        return position
    wanted = "a game's name, anyply.game(...), an anyply.Game object or a python-chess Board"
    advice = "from_openspiel, from_pettingzoo and from_easyai take other people's games"
    raise TypeError(f"expected {wanted}, not {type(given).__name__}; {advice}")


def start_of(
    given: AnyGame, start: Game | None, evaluate: Evaluator | None
) -> Position | Hooks | None:
    """Where a Python game began. A class that takes no arguments has only one such position."""
    if not isinstance(given, Game):
        if start is not None:
            raise TypeError("`start` is for a game in Python; a bundled one knows its own")
        return None
    if given._is_general or method_of(given, "sees"):
        # Its history is rebuilt, so the start is known.
        return None
    # Nobody asked for this object, so a class that cannot make it is no error.
    with contextlib.suppress(Exception):
        if start is None and isinstance(given, Compiled):
            start = given._start()
        elif start is None and not inspect.signature(type(given)).parameters:
            start = type(given)()
    return None if start is None else source_of(start, evaluate)
