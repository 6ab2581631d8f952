"""Works out how a game with secrets came to its position.

Every seat knows the start. Taking an object with cards dealt for the start would show the engine all
hands, so such an object is made anew, and the moves that were applied to it are played again.
"""

import copy
import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from ._digest import digest, names_used

_G = TypeVar("_G")

_ATTRIBUTE = "_anyply_past"
_RANDOM_SOURCES = frozenset({"random", "Random", "default_rng", "RandomState"})
_DRAWS = frozenset(
    {"shuffle", "sample", "choice", "choices", "permutation", "randint", "randrange"}
)
_DEAL = "start with nothing dealt, and deal each card as a roll of `chance`"
_GIVE_MOVES = "give a new object, and its history as moves=[...]"


@dataclass(frozen=True, eq=False, repr=False)
class _Past:
    """How an object was made, and the moves since. It lies among the attributes, so copies get it.

    It is no part of the position, so all look alike to code that compares or prints attributes.
    """

    arguments: tuple[tuple[Any, ...], dict[str, Any]]
    moves: tuple[Any, ...] = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Past)

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return "..."


def record_moves(cls: Any) -> None:
    """Has each object of the class keep its arguments, and the moves that are applied to it."""
    if not hasattr(cls.__new__, "unrecorded"):
        cls.__new__ = staticmethod(_recording_new(cls.__new__))
    if not hasattr(cls.apply, "unrecorded"):
        cls.apply = _recording_apply(cls.apply)


def unrecorded(method: Any) -> Any:
    """The author's own `apply` or `__new__`."""
    return getattr(method, "unrecorded", method)


def _recording_new(new: Callable[..., Any]) -> Callable[..., Any]:
    def __new__(cls: type, /, *args: Any, **kwargs: Any) -> Any:
        game = new(cls) if new is object.__new__ else new(cls, *args, **kwargs)
        vars(game)[_ATTRIBUTE] = _Past((args, kwargs))
        return game

    vars(__new__)["unrecorded"] = new
    return __new__


def _recording_apply(apply: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(apply)
    def recording(game: Any, /, *args: Any, **kwargs: Any) -> Any:
        # While it is taken out, an `apply` that calls another records nothing more.
        if (past := vars(game).pop(_ATTRIBUTE, None)) is None:
            return apply(game, *args, **kwargs)
        try:
            # The game may keep an argument, such as a list of cards, and is about to change it.
            arguments = past.arguments if past.moves else copy.deepcopy(past.arguments)
            returned = apply(game, *args, **kwargs)
            past = _Past(arguments, (*past.moves, *(*args, *kwargs.values())[:1]))
            return returned
        finally:
            vars(game)[_ATTRIBUTE] = past

    vars(recording)["unrecorded"] = apply
    return recording


def history_of(game: _G, settle: Callable[[_G], _G]) -> tuple[_G, list[Any]]:
    """A new object, and the moves that bring it to the position of `game`.

    `settle` gives a copy of a game in which any cache of its moves has been filled.
    """
    cls: Any = type(game)
    past = vars(game).get(_ATTRIBUTE) or _Past(((), {}))

    def refusal(cause: str, advice: str) -> ValueError:
        return ValueError(f"{cls.__name__} has secrets, but {cause}: {advice}")

    def made() -> Any:
        args, kwargs = copy.deepcopy(past.arguments)
        new = cls(*args, **kwargs)
        if vars(new).pop(_ATTRIBUTE, _Past(past.arguments)).moves:
            raise refusal("its `__init__` applies moves, which every seat would know", _GIVE_MOVES)
        return new

    unknown = refusal("`apply` alone does not explain this position", f"{_DEAL}; or {_GIVE_MOVES}")
    try:
        start, replayed = made(), made()
    except TypeError as error:
        raise unknown from error
    if _shuffles(cls) or state_digest(start) != state_digest(replayed):
        raise refusal("its `__init__` draws at random, and every seat would know the result", _DEAL)
    try:
        for move in past.moves:
            replayed.apply(move)
    except Exception as error:
        raise unknown from error
    given, rebuilt = state_digest(game), state_digest(replayed)
    if given != rebuilt and state_digest(settle(game)) != state_digest(settle(replayed)):
        raise unknown
    return start, list(past.moves)


def _shuffles(cls: type) -> bool:
    """A shuffle with a fixed seed shows only in the code."""
    names = names_used(cls, "__init__", "__post_init__")
    return bool(names & _DRAWS and names & _RANDOM_SOURCES)


def state_digest(game: Any) -> str:
    """Of the attributes, whether in `__dict__` or in slots."""
    state = object.__getstate__(game)
    parts = state if isinstance(state, tuple) else (state,)
    return digest(
        {name: it for part in parts for name, it in (part or {}).items() if name != _ATTRIBUTE}
    )
