"""The class that a game in Python extends, and how the native module is told about one."""

import contextlib
import copy
import inspect
import itertools
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from operator import methodcaller
from typing import Any, Self

from . import _native
from ._native import Outcome
from ._picture import rows_of

Evaluator = Callable[[Any], float]

_MOVES_READ = 100_000
# A class with any of these may keep state that a copy of its `__dict__` would miss.
_COPY_PROTOCOL = ("__deepcopy__", "__getstate__", "__setstate__", "__reduce__", "__reduce_ex__")


class Game(ABC):
    """The rules of a two-player game of perfect information, and its current position.

    Four methods are required. These are used if you write them:

    - `key()`: a hashable value that only positions that play alike share.
    - `undo(move)`: takes the last move back. A second argument gets what `apply` returned.
    - `evaluate()`: what the position is worth to the side to move; 100 is a small, clear edge.
    - `chance()`: pairs of a roll and its probability, or None where a side chooses.
    - `picture()`: the board, as lines of text or rows of values.
    - `picture_markers()`: the (row, column) of each cell that the rules single out.
    - `picture_counters()`: a name, a side or None, and a whole number, for each beside the board.
    - `cells(move)`: the (row, column) of each cell that a move is about, from start to end.
    - `move_name(move)`: one word, the same in every position.
    - `features()`: pairs of a side and a number below the attribute `feature_count`.

    anyply works on copies, and never changes your object.
    """

    marks: tuple[Any, Any] = ("x", "o")
    """What stands for each side in the picture."""

    @abstractmethod
    def turn(self) -> int:
        """The side to move, 0 or 1; with dice, the side that rolls."""

    @abstractmethod
    def moves(self) -> Iterable[Hashable]:
        """The legal moves of an unfinished game. A side that must pass has a pass as its move."""

    @abstractmethod
    def apply(self, move: Any, /) -> object:
        """Plays a legal move, or makes a roll, by changing this object."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """`win(side)`, `DRAW` or `margin(lead)`, or None while the game goes on."""

    def copy(self) -> Self:
        """A deep copy. Write your own to share large tables that never change."""
        return copy.deepcopy(self)

    def __str__(self) -> str:
        # Without a picture, the drawing would be of the key, which may well be `str(self)`.
        if type(self).__repr__ is not object.__repr__ and not _method(self, "picture"):
            return repr(self)
        return _native.draw(Hooks(self))[0]

    def _repr_svg_(self) -> str:
        return _native.draw(Hooks(self))[1]

    def _name(self) -> str:
        """What files of weights and of matches call the game."""
        return type(self).__name__


class Hooks:
    """A game, with each optional method as a plain function of the game, or None."""

    def __init__(self, game: Game, evaluate: Evaluator | None = None) -> None:
        self.game = game
        self.name = re.sub(r"\W+", "_", game._name()).lower()
        self.copy = _native.copy_object if _is_plain(type(game)) else methodcaller("copy")
        self.undo = _undo_of(game)
        self.key = _method(game, "key")
        self.chance = _rolls_of if _method(game, "chance") else None
        self.evaluator = evaluate or _method(game, "evaluate")
        self.evaluate = self.evaluator and self._evaluate
        self._largest_score = 0.0
        self._has_fractions = False
        self.features = _method(game, "features")
        self.feature_count = game.feature_count if self.features else 0  # type: ignore[attr-defined]
        self.marks = [str(mark) for mark in game.marks]
        self.cells = getattr(type(game), "cells", None) if _method(game, "cells") else None
        self.markers = _method(game, "picture_markers")
        self.counters = _method(game, "picture_counters")
        self.is_checked = False
        self.shown = _method(game, "picture") or _default_picture(game, self.key)

    def _evaluate(self, game: Game) -> float:
        score = self.evaluator(game) if self.evaluator else 0
        if self._largest_score <= 1:
            self._largest_score = max(self._largest_score, abs(score))
            self._has_fractions |= 0 < abs(score) < 1
        return score

    def has_lost_fractions(self) -> bool:
        """Whether the evaluator seems to score from -1 to 1, which rounding wipes out."""
        return self._has_fractions and self._largest_score <= 1

    def copied(self, game: Game) -> Game:
        with calling("copy"):
            twin: Game = self.copy(game)
        return twin

    def after(self, game: Game, move: Any) -> tuple[Game, object]:
        """A copy of `game` after `move`, and what `apply` returned."""
        child = self.copied(game)
        with calling("apply"):
            return child, child.apply(move)

    def rolls(self, game: Game) -> list[tuple[Any, float]]:
        """The possible rolls of an unfinished game, with their odds; none where a side chooses."""
        with calling("chance"):
            return [(roll, odds) for roll, odds in self.chance and self.chance(game) or () if odds]

    def legal_moves(self, game: Game) -> list[Any]:
        """The moves or the rolls; none once the game is over."""
        with calling("outcome"):
            if game.outcome() is not None:
                return []
        rolls = [roll for roll, _ in self.rolls(game)]
        with calling("moves"):
            # The native module refuses a longer list, which may never end.
            return rolls or list(itertools.islice(game.moves(), _MOVES_READ))

    def picture(self, game: Game) -> list[list[object]]:
        return rows_of(self.shown(game))

    def move_name(self, move: object) -> str:
        name = self.game.move_name(move) if _method(self.game, "move_name") else move  # type: ignore[attr-defined]
        if isinstance(name, tuple | list):
            name = "-".join(str(part) for row in rows_of(name) for part in row)
        return re.sub(r"[\s,;]+", "-", str(name).strip()) or "pass"


@contextlib.contextmanager
def calling(method: str) -> Iterator[None]:
    """Names a game's `method` in any exception from it, or from what it returned."""
    try:
        yield
    except Exception as error:
        error.add_note(f"anyply had called `{method}`")
        raise


def _method(game: Game, name: str) -> Callable[[Game], Any] | None:
    """Only a method counts: a game may well keep its board in an attribute `cells`."""
    return methodcaller(name) if callable(getattr(type(game), name, None)) else None


def _is_plain(cls: type[Game]) -> bool:
    """Whether `__dict__` holds all the state, and nothing says how to copy it."""
    return (
        cls.copy is Game.copy
        and cls.__new__ is object.__new__
        and not any(vars(base).get("__slots__") for base in cls.__mro__)
        and all(getattr(cls, name, None) is getattr(Game, name, None) for name in _COPY_PROTOCOL)
    )


def _undo_of(game: Any) -> Callable[[Any, Any, Any], object] | None:
    if not _method(game, "undo"):
        return None
    match len(inspect.signature(game.undo).parameters):
        case 0:
            return lambda game, move, returned: game.undo()
        case 1:
            return lambda game, move, returned: game.undo(move)
        case _:
            return lambda game, move, returned: game.undo(move, returned)


def _rolls_of(game: Any) -> Iterable[tuple[Any, float]] | None:
    rolls = game.chance()
    return rolls.items() if isinstance(rolls, Mapping) else rolls or None


def _default_picture(game: Game, key: Callable[[Game], Any] | None) -> Callable[[Game], Any]:
    return str if type(game).__str__ is not Game.__str__ else key or vars
