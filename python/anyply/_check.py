"""What `check` adds for a game in Python: tests of its own objects, and advice in Python."""

import random
from typing import Any

from . import _native
from ._digest import digest
from ._game import Game, Hooks, calling
from ._general import method_of, seat_method
from .results import Checked, Fault

_MAX_PLIES = 400
_FIXES = {
    "copy": "`copy` must share nothing that `apply` changes, and lose nothing",
    "duplicate_move": "`moves` must list each move once, and `chance` each roll once",
    "no_moves": "end the game here in `outcome`, or list a pass in `moves`",
    "mixed_outcomes": "`outcome` must use either `anyply.win` or `anyply.margin`, never both",
    "unrepeatable": "`apply` must not roll dice or change class attributes; list rolls in `chance`",
    "unrepeatable_sight": "`sees` must only read the game, and give values that equal their copies, "
    "such as numbers, strings, tuples, enums and dataclasses",
    "no_effect": "`apply` must change the attributes of `self`, not return the next position, and "
    "`key` must show the change",
    "one_sided": "hand the turn over in `apply`, as in `self.side ^= 1`, and return it from `turn`",
    "undo": "`undo` must restore all that `apply` changes; without it, anyply copies instead",
    "key_collision": "`key` must hold all that decides moves and results, such as the last move, "
    "points, counters and repetitions; without it, anyply tells positions apart by their moves",
    "move_name": "`move_name` must give each move a word of its own",
    "picture": "`cells` and `picture_markers` give (row, column), counted from 0 at the top left "
    "of `picture`",
    "looks_alike": "show what differs: add a counter in `picture_counters`, or a marker in "
    "`picture_markers`",
    "evaluator_side": "`evaluate` scores for the side to move: "
    "`return lead if self.turn() == 0 else -lead`, where `lead` is the first side's",
    "evaluator_out_of_step": "`evaluate` must give a position the same score each time",
    "feature_range": "`features` must list each pair once, with a number below `feature_count`",
    "hidden_deal": "if any of it is secret, the engine will cheat: add `sees(self, move, seat)`, and "
    "return None for a card that the seat does not see",
    "seats": "`players` is from 1 to 8 and never changes, and `turn` counts seats from 0",
    "payoffs": "give `anyply.payoffs` one finite number for each seat",
    "secret_start": "start with nothing shuffled or dealt, and deal by rolls of `chance` that `sees` "
    "hides; show what all know face up",
    "inner_generator": "keep no shuffled deck or random generator in the game, and draw each card by "
    "a roll of `chance` that `sees` hides; show what all know face up",
    "unhidden_move": "`sees` must return None for each seat that is not to know the move, or the "
    "engine will cheat; show what all know face up",
    "picture_leak": "`picture` and `picture_hands` may show `seat` only what it has seen, with None "
    "for any other card; if it is meant to know more, tell it in `sees`",
    "moves_leak": "a seat's `moves`, their order and their `cells` must follow from what it has seen; "
    "if it is meant to know more, tell it in `sees`, as in `return move, card`",
    "log_leak": "`move_name` and `cells` must hold no secret; reveal things in `sees`, as in "
    "`return move, card`",
    "facts_leak": "`facts` and `move_facts` may use only what the seat has seen",
    "shared_state": "keep the position in attributes of `self`, never of the class or of a module",
}
_COMPILED_FIXES = {
    "looks_alike": "show what differs in `picture`, such as in one more row",
    "one_sided": "hand the turn over in `apply`, and return it from `turn`",
    "evaluator_side": "`evaluate` scores for the side to move: negate the first side's lead on the "
    "second's turn",
}
# The other kinds are about methods that anyply answers for a game in Python.
_OTHER_FIX = "each method must give the same answer each time, and only `apply` change the game"


def advise_in_python(found: Checked, hooks: Hooks) -> Checked:
    """Rewrites the advice that the commands give to a game in Rust."""
    if found.undeclared_history:
        # A game in Python cannot declare that its history matters: its key has to hold it.
        found.faults.append(found.undeclared_history)
        found.passed.remove("keys")
        found.notes = [note for note in found.notes if "HISTORY_MATTERS" not in note]
        found.sound, found.undeclared_history = False, None
    fixes = _FIXES | _COMPILED_FIXES if hooks.compiled else _FIXES
    for fault in found.faults + found.warnings:
        fault.fix = fixes.get(fault.kind, _OTHER_FIX)
    for name in ("picture", "picture_hands", "picture_markers", "picture_counters"):
        if method_of(hooks.game, name) and not seat_method(hooks.game, name):
            found.notes.append(f"`{name}` is not used: with secrets it must take a `seat`")
    return found


def check_objects(hooks: Hooks, positions: int, seed: int) -> Fault | None:
    """The first fault of `copy`, `apply` or `undo` in so many positions of random games."""
    rng, start = random.Random(seed), _describe(hooks, hooks.game)
    game = hooks.copied(hooks.game)
    line: list[Any] = []
    has_ended = False

    def fault(kind: str, problem: str) -> Fault:
        return Fault(kind=kind, part=kind, problem=problem, moves=line, fix=_FIXES[kind])

    if _describe(hooks, game) != start:
        return fault("copy", "a copy differs from its original")
    for _ in range(positions):
        moves = hooks.legal_moves(game)
        has_ended |= not moves
        if not moves or len(line) == _MAX_PLIES:
            game, line = hooks.copied(hooks.game), []
            continue
        before = _describe(hooks, game)
        line.append(rng.choice(moves))
        twin = hooks.copied(game)
        seen = hooks.sights(twin, line[-1])
        if seen and (_describe(hooks, twin) != before or hooks.sights(game, line[-1]) != seen):
            return fault("unrepeatable_sight", "`sees` changes the game, or differs in a copy")
        child, _ = hooks.after(game, line[-1])
        if _describe(hooks, game) != before:
            return fault("copy", "a move in a copy changes the original too")
        twin, returned = hooks.after(game, line[-1])
        now = _describe(hooks, child)
        if _describe(hooks, twin) != now:
            return fault("unrepeatable", "the last move has different results in two copies")
        # A roll may leave all as it was.
        if now == before and not hooks.rolls(game) and digest(child) == digest(game):
            return fault("no_effect", "`apply` leaves the game as it was after the last move")
        if hooks.undo:
            with calling("undo"):
                hooks.undo(twin, line[-1], returned)
            if _describe(hooks, twin) != before:
                return fault("undo", "undoing the last move does not restore the position")
        game = child
    if not has_ended and len(line) > 2 and _stands_still(hooks, rng):
        line = line[:2]
        return fault("no_effect", "no game ends, since two moves lead back to the start")
    return None


def _stands_still(hooks: Hooks, rng: random.Random) -> bool:
    """Whether every first move, with some reply, leaves all of the game's state as it was."""

    def returns(move: Any) -> bool:
        game, _ = hooks.after(hooks.game, move)
        replies = hooks.legal_moves(game)
        if not replies:
            return False
        game, _ = hooks.after(game, rng.choice(replies))
        return _describe(hooks, game) == start and digest(game) == digest(hooks.game)

    start = _describe(hooks, hooks.game)
    return all(returns(move) for move in hooks.legal_moves(hooks.game))


def _describe(hooks: Hooks, game: Game) -> tuple[object, ...]:
    moves = hooks.legal_moves(game)
    with calling("move_name"):
        names = sorted(hooks.move_name(move) for move in moves)
    with calling("key"):
        key = hooks.key and _native.digest_of(hooks.key(game))
    if hooks.general:
        rolls = [(hooks.move_name(it), odds) for it, odds in (hooks.rolls(game) if moves else ())]
        # A picture may show next to nothing, and a finished game need not say whose turn it is.
        return game.turn() if moves else None, game.outcome(), names, sorted(rolls)
    with calling("picture"):
        picture = [[str(cell) for cell in row] for row in hooks.picture(game)]
    with calling("turn"):
        return game.turn(), game.outcome(), names, picture, key
