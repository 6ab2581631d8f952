"""Fingerprints of the Python that decides a match, so that its folder resumes with no other."""

import contextlib
import functools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from ._digest import digest
from ._game import Game, Hooks, calling
from ._model import Model
from ._native import Position

_G = TypeVar("_G", bound=Game | Position)

# The rules are followed for so many plies of random games. Players rate fewer, as that may be slow.
_PLIES = 300
_RATED = 30

# For the digest of code and state after a match, the one before it. Caches and counters that a
# match fills are no edit, so the same call can resume it.
_before_match: dict[str, str] = {}


@contextlib.contextmanager
def fingerprints(
    source: Position | Hooks, models: Sequence[Model], players: Sequence[object] = ()
) -> Iterator[list[tuple[str, str]]]:
    """The name and fingerprint of the rules, the evaluator, each model and each other player, for a match to run in.

    A fingerprint covers code and state, and also answers, since weights may lie out of sight.
    """
    parts: list[tuple[str, object, Callable[[], object]]] = []
    if isinstance(source, Hooks):
        parts.append(
            (
                "the rules",
                (source.game, source.moves) if source.moves else source.game,
                lambda: _rulings(source),
            )
        )
        if source.evaluator:
            parts.append(("`evaluate`", source.evaluator, lambda: _scores(source)))
    for number, model in enumerate(models, 1):
        settings = model.function, model.simulations, model.batch, model.encoding.shape
        parts.append((f"model {number}", settings, functools.partial(_ratings, source, model)))
    for number, player in enumerate(players, 1):
        parts.append((f"Python player {number}", player, tuple))
    found = [digest(code) for _, code, _ in parts]
    before = [_before_match.get(it, it) for it in found]
    try:
        yield [
            (name, digest((code, _if_repeatable(ask))))
            for (name, _, ask), code in zip(parts, before, strict=True)
        ]
    finally:
        _before_match.update(zip([digest(code) for _, code, _ in parts], before, strict=True))


def _if_repeatable(ask: Callable[[], object]) -> str | None:
    """The answers of a player that adds noise say nothing of whether it is the same."""
    first, second = digest(ask()), digest(ask())
    return first if first == second else None


def _own_positions(hooks: Hooks) -> Iterator[Game]:
    rng, game = random.Random(0), hooks.copied(hooks.game)
    for _ in range(_PLIES):
        yield game
        # A set of moves has another order in each process.
        moves = sorted(hooks.legal_moves(game), key=hooks.move_name)
        game = hooks.after(game, rng.choice(moves))[0] if moves else hooks.copied(hooks.game)


def _bundled_positions(start: Position) -> Iterator[Position]:
    rng, game = random.Random(0), start
    for _ in range(_PLIES):
        yield game
        moves = [] if game.outcome() else game.legal_moves()
        game = (game if moves else start).copy()
        if moves:
            game.push(rng.choice(moves))


def _rated(positions: Iterator[_G]) -> list[_G]:
    unfinished = [game for game in positions if game.outcome() is None]
    return random.Random(0).sample(unfinished, min(_RATED, len(unfinished)))


def _rulings(hooks: Hooks) -> list[object]:
    def ruling(game: Game) -> object:
        rolls = hooks.rolls(game) if game.outcome() is None else []
        odds = {hooks.move_name(roll): float(odds) for roll, odds in rolls}
        moves = {hooks.move_name(move) for move in hooks.legal_moves(game)}
        if hooks.general:
            return _general_ruling(hooks, game), moves, odds
        return str(game.turn()), repr(game.outcome()), moves, odds

    return [ruling(game) for game in _own_positions(hooks)]


def _general_ruling(hooks: Hooks, game: Game) -> object:
    if (outcome := game.outcome()) is not None:
        return repr(outcome)
    move = min(hooks.legal_moves(game), key=hooks.move_name)
    return str(game.turn()), hooks.sights(game, move)


def _scores(hooks: Hooks) -> list[object]:
    positions = _rated(_own_positions(hooks))
    read: Callable[[Any], object] = repr if hooks.general else float
    with calling("evaluate"):
        return [read(hooks.evaluator(game)) for game in positions if hooks.evaluator]


def _ratings(source: Position | Hooks, model: Model) -> list[object]:
    positions = _own_positions(source) if isinstance(source, Hooks) else _bundled_positions(source)
    return [model._rate(bytearray(model.encoding.board(game).data)) for game in _rated(positions)]
