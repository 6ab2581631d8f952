"""A method for objects whose class has none of that name."""

import contextlib
from collections.abc import Callable
from types import MethodType
from typing import Any


class Fallback:
    """A method that only objects show. A class must not seem to have a hook that its author did not
    write, and a dataclass must not take one for the default of a field.
    """

    def __init__(self, base: Any, function: Callable[..., Any]) -> None:
        self._base, self._function = base, function

    def __get__(self, game: Any, cls: type) -> Any:
        name = self._function.__name__
        if game is None:
            return getattr(super(self._base, cls), name)
        # A later base class may have it.
        if (inherited := getattr(super(self._base, game), name, self)) is not self:
            return inherited
        if hasattr(cls, "__getattr__"):
            with contextlib.suppress(AttributeError):
                return game.__getattr__(name)
        return MethodType(self._function, game)
