"""Calls a function or an object that is a player, and tells what it did wrong."""

import inspect
import math
import random
import reprlib
import sys
import traceback
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from ._native import Position
from ._position import appearance, set_history
from ._view import View
from ._watchdog import Late, call_within

_T = TypeVar("_T")

_MOST_CAUSE = 300
_MOST_FRAMES = 50
_MOST_TRACEBACK = 10_000
_OWN_FOLDER = str(Path(__file__).parent)


class Fault(Exception):
    """Why a player loses a game: a `kind` of ending, and a line that a traceback may follow."""

    def __init__(self, kind: Literal["illegal", "late", "failed"], detail: str) -> None:
        super().__init__(kind, detail)
        self.kind, self.detail = kind, detail


class Turn(NamedTuple):
    """All that a player's move depends on."""

    position: Any
    """The player's own copy, or its view."""
    history: list[Any]
    """For a Python game, which does not hold that itself."""
    legal: dict[str, Any]
    """The moves by their names."""
    seconds: float
    """What the player is told that it has."""


class Agent:
    """A player in one seat. With `raises`, its exceptions are not made faults."""

    def __init__(self, player: Any, raises: bool = False) -> None:
        self._player, self._raises = player, raises
        self._choose: Callable[..., Any]
        self._rng, self._keywords = random.Random(), set[str]()

    def new_game(self, seed: int, limit: float) -> None:
        self._rng = random.Random(seed)
        guarded(self._set_up, limit, self._raises)

    def choose(self, turn: Turn, limit: float) -> str:
        """The name of its move."""
        return guarded(lambda: self._move(turn), limit, self._raises)

    def close(self) -> None:
        """It holds nothing that must be given back."""

    def _set_up(self) -> None:
        self._seed_libraries()
        player = self._player() if isinstance(self._player, type) else self._player
        if hasattr(player, "new_game"):
            player.new_game()
        self._choose = getattr(player, "choose", player)
        try:
            later = [*inspect.signature(self._choose).parameters.values()][1:]
        except ValueError:
            later = []
        self._keywords = {it.name for it in later if it.default in (it.empty, None)}

    def _move(self, turn: Turn) -> str:
        position, offered = turn.position, {"rng": self._rng, "seconds": turn.seconds}
        if turn.history:
            set_history(position, turn.history)
        before = None if isinstance(position, View) else appearance(position)
        # Text is read in the position as it was.
        reader = position.copy() if isinstance(position, Position) else None
        self._seed_libraries()
        move = self._choose(position, **{it: offered[it] for it in self._keywords & offered.keys()})
        if before is not None and appearance(position) != before:
            raise Fault("failed", "changed the position that it was given; search a copy() of it")
        return _name_of(move, turn.legal, reader)

    def _seed_libraries(self) -> None:
        """Most players draw from these, and would else play other games for the same seed."""
        random.seed(seed := self._rng.getrandbits(32))
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed)


def _name_of(move: Any, legal: dict[str, Any], reader: Position | None) -> str:
    for name, it in legal.items():
        # An array compares element by element.
        if (is_same := move == it) is True or getattr(is_same, "shape", None) == () and is_same:
            return name
    if str(move) in legal and (isinstance(move, str) or legal[str(move)] == str(move)):
        return str(move)
    if reader is not None and move is not None:
        try:
            reader.push(str(move))
            return reader.pop()
        except ValueError:
            pass
    listed = reprlib.Repr()
    listed.maxlist = 20
    raise Fault(
        "illegal", _line(f"{listed.repr(move)}, and not one of {listed.repr([*legal.values()])}")
    )


def guarded(
    call: Callable[[], _T], limit: float, raises: bool, helpers: Collection[int] = ()
) -> _T:
    """Makes a `Fault` of an exception, and of taking more seconds than the `limit`."""

    def caught() -> _T:
        try:
            return call()
        except BaseException as error:
            is_interrupt = isinstance(error, KeyboardInterrupt) and math.isinf(limit)
            if raises or is_interrupt or isinstance(error, Fault):
                raise
            raise fault_of(error) from None

    try:
        return call_within(limit, caught, helpers)
    except Late as late:
        stack = traceback.format_list(_users_frames(late.args[0]))
        where = _trace(["Traceback (most recent call last):\n", *stack]) if stack else ""
        raise Fault("late", f"gave no answer in {limit:.3g} s{where}") from None


def fault_of(error: BaseException) -> Fault:
    told = traceback.TracebackException.from_exception(error, limit=-_MOST_FRAMES)
    told.stack[:] = _users_frames(told.stack)
    cause = next(it for it in told.format_exception_only() if not it.startswith(" "))
    return Fault("failed", _line(f"raised {cause}") + _trace(told.format()))


def _users_frames(stack: list[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    """Without those that lead to the user's code."""
    is_ours = [it.filename.startswith(_OWN_FOLDER) for it in stack]
    first = next((at for at, it in enumerate(stack) if it.filename == __file__), 0)
    return stack[next((at for at in range(first, len(stack)) if not is_ours[at]), len(stack)) :]


def _line(text: str) -> str:
    return _encodable(" ".join(text.split())[:_MOST_CAUSE])


def _trace(lines: Iterable[str]) -> str:
    return "\n\n" + _encodable("".join(lines)[-_MOST_TRACEBACK:])


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
