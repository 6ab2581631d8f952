"""The part of `check` that needs a game's own objects: copies, `undo`, and repeatable moves."""

import random
from typing import Any

from ._game import Game, Hooks
from ._result import Result

_MAX_PLIES = 400
_FIXES = {
    "copy": "`copy` must share nothing that `apply` changes, and lose nothing",
    "unrepeatable": "`apply` must not roll dice or change class attributes; list rolls in `chance`",
    "undo": "`undo` must restore all that `apply` changes; without it, anyply copies instead",
}


def check_copy_and_undo(hooks: Hooks, positions: int, seed: int) -> Result | None:
    """The first fault in so many positions of random games."""
    rng, start = random.Random(seed), _describe(hooks, hooks.game)
    game: Game = hooks.copy(hooks.game)
    line: list[Any] = []

    def fault(kind: str, problem: str) -> Result:
        found = {"kind": kind, "part": kind, "problem": problem, "fix": _FIXES[kind]}
        return Result(**found, moves=line, other_moves=None)

    if _describe(hooks, game) != start:
        return fault("copy", "a copy differs from its original")
    for _ in range(positions):
        moves = _moves(hooks, game)
        if not moves or len(line) == _MAX_PLIES:
            game, line = hooks.copy(hooks.game), []
            continue
        before, child, twin = _describe(hooks, game), hooks.copy(game), hooks.copy(game)
        line.append(rng.choice(moves))
        child.apply(line[-1])
        if _describe(hooks, game) != before:
            return fault("copy", "a move in a copy changes the original too")
        returned = twin.apply(line[-1])
        if _describe(hooks, twin) != _describe(hooks, child):
            return fault("unrepeatable", "the last move has different results in two copies")
        if hooks.undo:
            hooks.undo(twin, line[-1], returned)
            if _describe(hooks, twin) != before:
                return fault("undo", "undoing the last move does not restore the position")
        game = child
    return None


def _moves(hooks: Hooks, game: Game) -> list[Any]:
    if game.outcome() is not None:
        return []
    rolls = hooks.chance and hooks.chance(game)
    return [roll for roll, odds in rolls if odds] if rolls else list(game.moves())


def _describe(hooks: Hooks, game: Game) -> tuple[object, ...]:
    moves = sorted(hooks.move_name(move) for move in _moves(hooks, game))
    picture = [[str(cell) for cell in row] for row in hooks.picture(game)]
    # A key may be a list that the game goes on to change.
    key = hooks.key and hooks.key(game)
    return game.turn(), game.outcome(), moves, picture, str(key) if isinstance(key, list) else key
