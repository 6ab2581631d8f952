"""The methods of a bundled position, for a `Game` that does not have them itself."""

import weakref
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from . import _native
from ._digest import digest
from ._fallback import Fallback
from ._general import method_of, players_of, seat_method
from ._history import state_digest
from ._view import View

# By the id of a game, since an attribute would be taken for a part of its position. Each move that
# was pushed has the function that takes it back, or None.
_pushed: dict[int, list[tuple[Any, Callable[[Any], object] | None]]] = {}


def add_fallbacks(base: type) -> None:
    for function in legal_moves, is_chance, chance, push, pop, history, payoffs, key, view:
        setattr(base, function.__name__, Fallback(base, function))


def legal_moves(game: Any) -> list[Any]:
    """The moves, or the possible rolls; none once the game is over."""
    if game.outcome() is not None:
        return []
    return list(dict.fromkeys(_rolls(game) or game.moves()))


def is_chance(game: Any) -> bool:
    """Whether dice are rolled or a card is dealt next."""
    return game.outcome() is None and bool(_rolls(game))


def chance(game: Any) -> None:
    """This game has no dice."""


def push(game: Any, move: Any, /) -> None:
    """Plays a move that `pop` can take back. An illegal one raises `ValueError`."""
    from ._game import _undo_of, copier_of

    if move not in (legal := legal_moves(game)):
        raise ValueError(f"{move!r} is illegal: the legal moves are {legal}")
    move = legal[legal.index(move)]
    # A game with secrets remembers the moves that were applied, which `undo` would leave in.
    if (undo := _undo_of(game)) and not method_of(game, "sees"):
        returned = game.apply(move)
        _moves_of(game).append((move, lambda game: undo(game, move, returned)))
    else:
        before = copier_of(type(game))(game)
        game.apply(move)
        _moves_of(game).append((move, lambda game: _become(game, before)))


def pop(game: Any) -> Any:
    """Takes back the last move that was pushed on this object, and returns it."""
    moves = _moves_of(game)
    if not moves or (take_back := moves[-1][1]) is None:
        raise IndexError("there is no move to take back")
    take_back(game)
    return moves.pop()[0]


def history(game: Any) -> list[Any]:
    """The moves that have been pushed on this object, or that led to a player's position."""
    return [move for move, _ in _pushed.get(id(game), ())]


def payoffs(game: Any) -> list[float] | None:
    """What each seat gets, or None while the game goes on."""
    outcome: _native.Outcome | None = game.outcome()
    return outcome and outcome._for_seats(players_of(game))


def key(game: Any) -> Hashable:
    """A hash of all the attributes. A `key` of your own is quicker, and sees more transpositions."""
    return state_digest(game)


def view(game: Any, seat: int | None) -> View:
    """The game as `seat` knows it, or with None, as every seat does."""
    from ._replay import view_of

    return view_of(game, seat)


def set_history(game: object, moves: Iterable[Any]) -> None:
    _moves_of(game)[:] = [(move, None) for move in moves]


def appearance(game: Any) -> Hashable:
    """What its rules show of a position. Caches, and what `undo` leaves behind, are no part of that."""
    if isinstance(game, _native.Position):
        return game.name, game.key()
    ruling = game.outcome(), game.turn(), frozenset(legal_moves(game))
    own_key, picture = method_of(game, "key"), seat_method(game, "picture")
    if own_key or picture:
        return (
            ruling,
            own_key and _native.digest_of(own_key(game)),
            digest(picture and picture(game, None)),
        )
    return ruling, digest({name: it for name, it in vars(game).items() if name[0] != "_"})


def _rolls(game: Any) -> list[Any]:
    rolls = method_of(game, "chance") and game.chance() or ()
    return [roll for roll, odds in (rolls.items() if isinstance(rolls, Mapping) else rolls) if odds]


def _moves_of(game: object) -> list[tuple[Any, Callable[[Any], object] | None]]:
    if id(game) not in _pushed:
        weakref.finalize(game, _pushed.pop, id(game), None)
    return _pushed.setdefault(id(game), [])


def _become(game: object, twin: object) -> None:
    """They share their attributes, since one of those may refer back to `twin`."""
    object.__setattr__(game, "__dict__", vars(twin))
    state = object.__getstate__(twin)
    for name, value in state[1].items() if isinstance(state, tuple) else ():
        object.__setattr__(game, name, value)
