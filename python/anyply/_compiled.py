"""Games whose rules are machine code: functions over one array, compiled by numba or by others."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from . import _native
from ._digest import digest
from ._game import Game
from ._native import DRAW, Outcome, margin, win
from ._pointers import Pointer, claim_exceptions, pointer_to

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_MAX_SIZE = 1 << 14
_REQUIRED = ("turn", "moves", "apply", "outcome")
# So many rules stay compiled, for games that come from a pickle.
_KEPT_RULES = 16

_kept: dict[str, Rules] = {}


def compiled(
    start: ArrayLike,
    *,
    turn: Any,
    moves: Any,
    apply: Any,
    outcome: Any,
    evaluate: Any = None,
    margin: Any = None,
    chance: Any = None,
    weight: Any = None,
    priority: Any = None,
    picture: Any = None,
    shape: tuple[int, int] | None = None,
    marks: tuple[int, int] = (1, 2),
    move_name: Callable[[int], object] | None = None,
    name: str = "compiled",
) -> Compiled:
    """A game of two sides, whose rules are functions over one int32 array that begins as `start`.

    numba compiles them, with the functions and the tables that they use. Searches then call them on
    any thread, without the GIL. Each may instead be a pointer from ctypes or cffi.

    - `turn(state)`: the side to move, 0 or 1.
    - `moves(state, out)`: fills `out` with the moves, which are numbers, and returns how many.
    - `apply(state, move)`: changes the state. No other function may.
    - `outcome(state)`: -1 while the game goes on, the winning side, or 2 for a draw.

    These are optional:

    - `evaluate(state)`: the worth to the side to move, in whole points; 100 is a small, clear edge.
    - `margin(state)`: in a finished game of points, the first side's minus the second's.
    - `chance(state)`: whether dice are rolled next. `moves` then lists the rolls.
    - `weight(state, roll)`: its odds against the other rolls, from 1.
    - `priority(state, move)`: moves with a higher one are searched first.
    - `picture(state, out)`: sets the cells of `out` that are not empty. It has the `shape`, which
      is rows and columns. With only a `shape`, the state begins with the board.
    - `marks`: the numbers that stand for the two sides on the board.
    - `move_name(move)`: one word. This one is not compiled.
    - `name`: what files of weights and of matches call the game.
    """
    given = {"turn": turn, "moves": moves, "apply": apply, "outcome": outcome, "evaluate": evaluate}
    given |= {
        "margin": margin,
        "chance": chance,
        "weight": weight,
        "priority": priority,
        "picture": picture,
    }
    functions = {
        role: pointer_to(role, function) or function
        for role, function in given.items()
        if function is not None or role in _REQUIRED
    }
    state = _state_of(start)
    if weight is not None and chance is None:
        raise TypeError("`weight` is for a game with `chance`")
    if shape is None and state.ndim == 2:
        shape = state.shape
    if shape is None and picture is not None:
        raise TypeError("`picture` needs the `shape` of the board: its rows and columns")
    shape, marks = None if shape is None else _pair("shape", shape), _pair("marks", marks)
    if shape and (min(shape) < 1 or picture is None and math.prod(shape) > state.size):
        raise ValueError(f"a board of the `shape` {shape} does not fit {state.size} numbers")
    if 0 in marks or marks[0] == marks[1]:
        raise ValueError(f"`marks` are two different numbers, and 0 is an empty cell, not {marks}")
    return _game_of(Rules(Recipe(state, functions, shape, marks, move_name, name)), state)


def _state_of(start: ArrayLike) -> NDArray[np.int32]:
    import numpy as np

    given = np.asarray(start)
    if given.ndim not in (1, 2) or not 1 <= given.size <= _MAX_SIZE:
        wanted = f"1 to {_MAX_SIZE:,} numbers in one or two dimensions"
        raise ValueError(f"`start` is an array of {wanted}, not of the shape {given.shape}")
    if given.dtype.kind not in "biu" or (given != given.astype(np.int32)).any():
        raise ValueError(f"`start` holds whole numbers that fit int32, but is of {given.dtype}")
    return np.array(given, np.int32, order="C")


def _pair(keyword: str, given: Any) -> tuple[int, int]:
    try:
        first, second = map(operator.index, given)
    except (TypeError, ValueError):
        raise TypeError(f"`{keyword}` is a pair of whole numbers, not {given!r}") from None
    return first, second


@dataclass(frozen=True, eq=False)
class Recipe:
    """What `compiled` was given."""

    start: NDArray[np.int32]
    functions: dict[str, Any]
    shape: tuple[int, int] | None
    marks: tuple[int, int]
    move_name: Callable[[int], object] | None
    name: str


class Rules:
    """The machine code for a recipe. The native module reads its attributes."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.size = recipe, recipe.start.size
        self.shape, self.marks = recipe.shape, recipe.marks
        pointers = {role: it for role, it in recipe.functions.items() if isinstance(it, Pointer)}
        self.addresses = {role: pointer.address for role, pointer in pointers.items()}
        self.has_foreign = bool(pointers)
        if plain := {role: it for role, it in recipe.functions.items() if role not in pointers}:
            from ._numba import Compilation

            self._compilation = Compilation(plain, recipe.start.shape, recipe.shape)
            self.addresses |= self._compilation.addresses

    def explain(self, role: str, state: list[int], move: int) -> BaseException:
        if isinstance(self.recipe.functions[role], Pointer):
            return ValueError(f"`{role}` wrote past the end of the state")
        return self._compilation.explain(role, state, move)

    def __getstate__(self) -> Recipe:
        return self.recipe

    def __reduce__(self) -> tuple[Any, ...]:
        return _rules_for, (self.recipe,)


def _rules_for(recipe: Recipe) -> Rules:
    """A worker is sent the game with each task, and compiles it once."""
    key = digest(recipe)
    _kept[key] = rules = _kept.pop(key, None) or Rules(recipe)
    if len(_kept) > _KEPT_RULES:
        del _kept[next(iter(_kept))]
    return rules


class Compiled(Game):
    """A game that `compiled` has made. It has the methods of any `Game`, over the array `state`."""

    state: NDArray[np.int32]
    _rules: Rules
    _functions: _native.Functions

    def turn(self) -> int:
        return self._ask("turn")[0]

    def moves(self) -> list[int]:
        return self._ask("moves")[1]

    def apply(self, move: int, /) -> None:
        self.state.flat[:] = self._machine_code().run("apply", self._numbers(), move)[1]

    def outcome(self) -> Outcome | None:
        if (result := self._ask("outcome")[0]) == -1:
            return None
        if self._has("margin"):
            return margin(self._ask("margin")[0])
        return DRAW if result == 2 else win(result)

    def key(self) -> Hashable:
        return self.state.tobytes()

    def move_name(self, move: int) -> object:
        return self._rules.recipe.move_name(move) if self._rules.recipe.move_name else move

    def picture(self) -> list[list[int]]:
        cells = self._ask("picture")[1] if self._has("picture") else self._numbers()
        rows, columns = self._rules.shape or (1, len(cells))
        return [cells[row * columns :][:columns] for row in range(rows)]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.state, twin._rules, twin._functions = self.state.copy(), self._rules, self._functions
        twin.marks = self.marks
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    __copy__ = copy

    def __getstate__(self) -> tuple[Rules, NDArray[np.int32]]:
        return self._rules, self.state

    def __reduce__(self) -> tuple[Any, ...]:
        return _game_of, self.__getstate__()

    def __repr__(self) -> str:
        return f"<{self._name()} game at {self.state.tolist()}>"

    def _name(self) -> str:
        return self._rules.recipe.name

    def _start(self) -> Self:
        start = self.copy()
        start.state = self._rules.recipe.start.copy()
        return start

    def _machine_code(self) -> _native.Functions:
        if self._rules.has_foreign:
            claim_exceptions()
        return self._functions

    def _numbers(self) -> list[int]:
        numbers: list[int] = self.state.ravel().tolist()
        return numbers

    def _has(self, role: str) -> bool:
        return role in self._rules.addresses

    def _ask(self, role: str, move: int = 0) -> tuple[int, list[int]]:
        """What a function returns, and what it puts in `out`."""
        before = self._numbers()
        returned, after, out = self._machine_code().run(role, before, move)
        if after != before:
            raise ValueError(f"`{role}` changed the state, which only `apply` may do")
        return returned, out


def _evaluate(game: Compiled) -> int:
    return game._ask("evaluate")[0]


def _chance(game: Compiled) -> list[tuple[int, float]] | None:
    if not game._ask("chance")[0]:
        return None
    rolls = game.moves()
    weights = [game._ask("weight", roll)[0] if game._has("weight") else 1 for roll in rolls]
    return [(roll, weight / sum(weights)) for roll, weight in zip(rolls, weights, strict=True)]


@functools.cache
def _class_with(has_evaluator: bool, has_chance: bool) -> type[Compiled]:
    """A game's class says which optional methods it has."""
    methods = [("evaluate", _evaluate)] * has_evaluator + [("chance", _chance)] * has_chance
    return type("Compiled", (Compiled,), dict(methods, __module__=__name__))


def _game_of(rules: Rules, state: NDArray[np.int32]) -> Compiled:
    game = object.__new__(_class_with("evaluate" in rules.addresses, "chance" in rules.addresses))
    game.state, game._rules, game._functions = state.copy(), rules, _native.Functions(rules)
    game.marks = rules.marks
    return game
