"""Warns of a method that looks like a misspelt hook, which anyply would never call."""

import difflib
import functools

from ._console import warn
from ._digest import names_used
from ._game import Game

_HOOKS = [
    "cells",
    "chance",
    "copy",
    "evaluate",
    "facts",
    "features",
    "key",
    "move_facts",
    "move_name",
    "picture",
    "picture_counters",
    "picture_hands",
    "picture_markers",
    "picture_plan",
    "sees",
    "undo",
]
# `evaluation` is this much like `evaluate`, and `evaluate_row` is not.
_LEAST_LIKENESS = 0.77
_MOST_EXTRA_LETTERS = 2


def warn_of_misspelt_hooks(game: Game) -> None:
    for warning in _warnings(type(game)):
        warn(warning)


@functools.lru_cache(maxsize=64)
def _warnings(cls: type) -> list[str]:
    own = [base for base in cls.__mro__ if base not in Game.__mro__]
    methods = sorted(
        {name for base in own for name in vars(base) if callable(getattr(cls, name, None))}
    )
    missing = [hook for hook in _HOOKS if hook not in methods]
    alike = [
        (it, hook) for it in methods for hook in missing if it not in _HOOKS and _is_like(it, hook)
    ]
    # A helper is called by the game's other methods.
    return [
        f"anyply never calls {cls.__name__}.{name}; did you mean `{hook}`? If not, call it `_{name}`"
        for name, hook in alike
        if name not in names_used(cls, *(it for it in methods if it != name))
    ]


def _is_like(name: str, hook: str) -> bool:
    name = name.lower()
    if name.startswith("_") or len(name) > len(hook) + _MOST_EXTRA_LETTERS:
        return False
    likeness = difflib.SequenceMatcher(None, name, hook).ratio()
    return likeness >= _LEAST_LIKENESS or sorted(name) == sorted(hook)
