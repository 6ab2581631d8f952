"""Results, with the keys of the commands' JSON as attributes."""

import json
from types import SimpleNamespace
from typing import Any

# The keys that hold a move, and those that hold a list of moves.
_MOVE_KEYS = ("best",)
_LINE_KEYS = ("pv", "moves", "other_moves")
# These objects have keys that vary, so they stay dicts.
_DICT_KEYS = ("endings",)
# A score has only some of these keys in JSON, and the rest are None here.
_SCORE_KEYS = ("score", "lower", "upper")
_SCORE = {"value": None, "win_in": None, "loss_in": None, "margin": None, "known": None}


class Result(SimpleNamespace):
    """What a function found. Its attributes are the keys of the same command's `--json`.

    `vars(result)` gives them as a dict.
    """


def result_of(text: str, moves: dict[str, Any] | None) -> Result:
    """`moves` holds a Python game's own moves, by their names."""

    def convert(key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [convert("best" if key in _LINE_KEYS else key, item) for item in value]
        if isinstance(value, dict) and key not in _DICT_KEYS:
            items = _SCORE | value if key in _SCORE_KEYS else value
            return Result(**{key: convert(key, item) for key, item in items.items()})
        return moves.get(value, value) if moves and key in _MOVE_KEYS else value

    result: Result = convert("", json.loads(text))
    return result
