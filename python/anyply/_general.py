"""What a game has that is not one of two sides with nothing hidden."""

import inspect
import operator
import weakref
from collections.abc import Callable
from typing import Any

from . import _native
from ._history import state_digest

_MAX_PLAYERS = 8
_MAX_FACT_LENGTH = 120
_MAX_FACT_DEPTH = 8
# A class has a survey for each start, up to so many.
_MAX_SURVEYS = 32

_Sampled = tuple[_native.Survey, list[int | None]]
_surveys: weakref.WeakKeyDictionary[type, dict[str, _Sampled]] = weakref.WeakKeyDictionary()


class GeneralHooks:
    """The seats of a game that begins at `start`, and its methods that only such a game has."""

    def __init__(self, start: Any, find_receivers: Callable[[int], list[int | None]]) -> None:
        self.players = players_of(start)
        self.has_sees = method_of(start, "sees") is not None
        self.survey: _native.Survey | None = None
        self.receivers: list[int | None] = []
        if self.has_sees and not start._sees_pairs:
            self.survey, self.receivers = _survey_of(start, lambda: find_receivers(self.players))
        self.fact_name = _fact_name
        self.facts = method_of(start, "facts")
        self.move_facts = method_of(start, "move_facts")


def method_of(game: object, name: str) -> Callable[..., Any] | None:
    """Only a method counts: a game may well keep its board in an attribute `cells`."""
    if not callable(getattr(type(game), name, None)):
        return None
    return lambda game, *arguments: getattr(game, name)(*arguments)


def players_of(game: Any) -> int:
    """A game of two sides may keep something else under this name, such as a list of them."""
    try:
        players = operator.index(game.players)
    except TypeError:
        if method_of(game, "sees") or callable(game.players):
            raise TypeError(f"`players` is the number of seats, not {game.players!r}") from None
        return 2
    if not 1 <= players <= _MAX_PLAYERS:
        raise ValueError(f"`players` is from 1 to {_MAX_PLAYERS}, not {players}")
    return players


def seat_method(game: object, name: str) -> Callable[[Any, int | None], Any] | None:
    """A method that shows the game, as a function of the game and a seat.

    With secrets it counts only if it takes the seat, since it could not know what to leave out.
    """
    if (method := method_of(game, name)) is None:
        return None
    parameters = list(inspect.signature(getattr(game, name)).parameters.values())
    if parameters and (
        parameters[0].default is parameters[0].empty or parameters[0].name == "seat"
    ):
        return lambda game, seat: method(game, game.turn() if seat is None else seat)
    return None if method_of(game, "sees") else lambda game, seat: method(game)


def _survey_of(start: Any, find_receivers: Callable[[], list[int | None]]) -> _Sampled:
    surveys = _surveys.setdefault(type(start), {})
    key = state_digest(start)
    surveys[key] = surveys.pop(key) if key in surveys else (_native.Survey(), find_receivers())
    if len(surveys) > _MAX_SURVEYS:
        del surveys[next(iter(surveys))]
    return surveys[key]


def _fact_name(fact: object) -> str:
    """The words in which a person is told a value of `sees`."""
    words = " ".join(_words(fact).split()) or "nothing"
    return words if len(words) <= _MAX_FACT_LENGTH else words[: _MAX_FACT_LENGTH - 3] + "..."


def _words(fact: object, depth: int = 0) -> str:
    """Parts are set apart by spaces, and by commas where they have parts of their own."""
    if not isinstance(fact, tuple | frozenset) or depth == _MAX_FACT_DEPTH:
        return str(fact)
    parts = [_words(part, depth + 1) or "none" for part in fact]
    if isinstance(fact, frozenset):
        parts.sort()
    elif names := getattr(fact, "_fields", None):
        parts = [f"{name} {part}" for name, part in zip(names, parts, strict=True)]
    return (", " if any(" " in part for part in parts) else " ").join(parts)
