"""The class that a game in Python extends, and how the native module is told about one."""

import contextlib
import copy
import inspect
import itertools
import random
import re
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from operator import methodcaller
from typing import TYPE_CHECKING, Any, Self

from . import _native
from ._digest import digest, names_used
from ._general import GeneralHooks, method_of, players_of, seat_method
from ._history import history_of, record_moves, unrecorded
from ._native import Outcome
from ._picture import rows_of
from ._position import add_fallbacks

Evaluator = Callable[[Any], Any]

_MOVES_READ = 100_000
# A game that is looked at to see how it ends is given up once it has listed so many moves.
_PROBED_MOVES = 10_000
# So many deals, of up to so many cards, show who gets each.
_PROBED_DEALS = 16
_MOST_DEALT = 200
# Comparing a larger table at each call would take too long, so only its length counts.
_MOST_COMPARED_ITEMS = 5000
# A class with any of these may keep state that a copy of its `__dict__` would miss.
_COPY_PROTOCOL = ("__deepcopy__", "__getstate__", "__setstate__", "__reduce__", "__reduce_ex__")

# Whether a class of two players and no secrets ends in `payoffs`, once that is known.
_has_payoffs: weakref.WeakKeyDictionary[type, bool] = weakref.WeakKeyDictionary()


class Game(ABC):
    """The rules of a game, and its current position.

    Four methods are required. These are used if you write them:

    - `key()`: a hashable value that only positions that play alike share.
    - `undo(move)`: takes the last move back. A second argument gets what `apply` returned.
    - `evaluate()`: what the position is worth to the side to move; 100 is a small, clear edge.
    - `chance()`: pairs of a roll and its probability, or None where a side chooses.
    - `picture()`: the board, as lines of text or rows of values.
    - `picture_markers()`: the (row, column) of each cell that the rules single out.
    - `picture_counters()`: a name, a side or None, and a whole number, for each beside the board.
    - `picture_plan()`: a dict of what no move changes, such as lines, regions and the tokens' shapes.
    - `cells(move)`: the (row, column) of each cell that a move is about, from start to end.
    - `move_name(move)`: one word, the same in every position.
    - `features()`: pairs of a side and a number below the attribute `feature_count`.

    A game may have 1 to 8 `players`, secrets, and any `payoffs`. It then uses these:

    - `sees(move, seat)`: what the seat learns when the move is made here, asked before `apply`.
      That is the move, any other hashable value, or None for nothing. Every seat knows the start, so
      deal each card as a roll of `chance`.
    - `picture_hands(seat)`: a dict of names and lists of cards, with None for one that is face down.
    - `picture(seat)`, `picture_markers(seat)` and `picture_counters(seat)`: as that seat may see them.
    - `evaluate()`: an estimate of the payoffs, as a number for each seat.
    - `facts(seat)` and `move_facts(move)`: what the seat knows of the position, or the mover of a move,
      for the engine to learn from. Each gives hashable values, or a dict of names and values.

    Its objects also have these methods of a bundled position: `legal_moves`, `is_chance`, `push`, `pop`,
    `history`, `payoffs` and `view`, and `key` and `chance` if you write none.

    anyply works on copies, and never changes your object.
    """

    players: int = 2
    """The number of seats, from 1 to 8."""

    marks: tuple[Any, ...] = ("x", "o")
    """What stands for each side or seat in the picture."""

    # Whether `sees` gives a pair: whether the seat learns the move, and a value.
    _sees_pairs = False
    # Whether it is known not to be a game of two sides with nothing hidden.
    _is_general = False

    if TYPE_CHECKING:
        # A subclass may use these names for anything.
        legal_moves: Any
        is_chance: Any
        chance: Any
        push: Any
        pop: Any
        history: Any
        payoffs: Any
        key: Any
        view: Any

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if callable(getattr(cls, "sees", None)) and cls._history is Game._history:
            record_moves(cls)

    @abstractmethod
    def turn(self) -> int:
        """The seat to move, from 0; with dice or cards, the seat that they are for."""

    @abstractmethod
    def moves(self) -> Iterable[Hashable]:
        """The legal moves of an unfinished game. A side that must pass has a pass as its move."""

    @abstractmethod
    def apply(self, move: Any, /) -> object:
        """Plays a legal move, or makes a roll, by changing this object."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """`win(side)`, `DRAW`, `margin(lead)` or `payoffs([...])`; None while it goes on."""

    def copy(self) -> Self:
        """A deep copy. Write your own to share large tables that never change."""
        return copy.deepcopy(self)

    def __str__(self) -> str:
        # Without a picture, the drawing would be of the key, which may well be `str(self)`.
        if type(self).__repr__ is not object.__repr__ and not _method(self, "picture"):
            return repr(self)
        return _native.draw(Hooks(self))[0]

    def _repr_svg_(self) -> str:
        return _native.draw(Hooks(self))[1]

    def _name(self) -> str:
        """What files of weights and of matches call the game."""
        return type(self).__name__

    def _identity(self) -> Hashable:
        """Differs once the game's code, or the data that it reads, has changed."""
        return type(self), digest(self, _MOST_COMPARED_ITEMS)

    def _history(self) -> tuple[Self, list[Any]]:
        """A start that every seat knows, and the moves from there."""
        if not _method(self, "sees"):
            return self, []

        def settle(game: Self) -> Any:
            hooks = Hooks(game)
            twin = hooks.copied(game)
            hooks.legal_moves(twin)
            return twin

        return history_of(self, settle)


add_fallbacks(Game)


class Hooks:
    """A game, with each optional method as a plain function of the game, or None.

    Every seat knows `game`. The position is that after `moves`.
    """

    def __init__(
        self, game: Game, evaluate: Evaluator | None = None, moves: Iterable[Any] = ()
    ) -> None:
        self.game, self.moves = game, list(moves)
        self.name = re.sub(r"\W+", "_", game._name()).lower()
        self.copy = copier_of(type(game))
        self.takes_checkpoints = self.copy is _native.copy_object and _has_plain_access(type(game))
        # An evaluator in Python needs a Python object at every position.
        machine_code = None if evaluate else getattr(type(game), "_machine_code", None)
        self.compiled: _native.Functions | None = machine_code and machine_code(game)
        apply = type(game).apply
        self.apply = None if unrecorded(apply) is apply else unrecorded(apply)
        self.undo = _undo_of(game)
        self.undo_arguments = _undo_arguments(game)
        self.key = _method(game, "key")
        self.has_key = self.key is not None
        self.has_chance = _method(game, "chance") is not None
        self.given_evaluator = evaluate
        self.evaluator = evaluate or _method(game, "evaluate")
        self.evaluate: Evaluator | None = self.evaluator and self._evaluate
        self._largest_score = 0.0
        self._has_fractions = False
        self.features = _method(game, "features")
        self.feature_count = game.feature_count if self.features else 0  # type: ignore[attr-defined]
        self._names_moves = _method(game, "move_name") is not None
        self.marks = [str(mark) for mark in game.marks]
        self.cells = getattr(type(game), "cells", None) if _method(game, "cells") else None
        self.markers = seat_method(game, "picture_markers")
        self.counters = seat_method(game, "picture_counters")
        self.hands = seat_method(game, "picture_hands")
        self.is_checked = False
        self.kept: _native.Kept | None = None
        self.shown = seat_method(game, "picture") or self._default_picture()
        self.general: GeneralHooks | None = None
        is_general = game._is_general or players_of(game) != 2 or _method(game, "sees")
        if is_general or self._ends_in_payoffs():
            self.make_general()

    @property
    def numbers(self) -> list[int]:
        """The state of compiled rules."""
        return self.game._numbers() if self.compiled else []  # type: ignore[attr-defined]

    def make_general(self) -> None:
        self.general, self.evaluate = GeneralHooks(self.game, self._receivers), self.evaluator
        if self.general.players == 2 and not self.general.has_sees:
            _has_payoffs[type(self.game)] = True

    def _receivers(self, players: int) -> list[int | None]:
        """For each roll of the first deal, the seat that alone saw it in every one of some deals.

        Deals that fit are found far sooner when that is known, and `turn` often does not tell it.
        """
        rng, seers = random.Random(0), dict[int, set[int]]()
        with contextlib.suppress(Exception):
            for _ in range(_PROBED_DEALS):
                game: Any = self.copied(self.game)
                for ply in range(_MOST_DEALT):
                    if game.outcome() is not None or not (rolls := self.rolls(game)):
                        break
                    roll, _ = rng.choice(rolls)
                    seen = (seat for seat in range(players) if _shows(game.sees(roll, seat), roll))
                    seers.setdefault(ply, set()).update(seen)
                    game.apply(roll)
        return [min(seats) if len(seats) == 1 else None for seats in seers.values()]

    def _ends_in_payoffs(self) -> bool:
        """Plays a game only if the code leaves doubt. If this misses one, `HasPayoffs` is raised."""
        cls = type(self.game)
        if cls not in _has_payoffs:
            _has_payoffs[cls], names = False, names_used(cls, "outcome", "apply")
            if "payoffs" in names or not names & {"win", "margin", "DRAW"}:
                # A fault of the rules is reported by the work itself, with the moves that show it.
                with contextlib.suppress(Exception):
                    _has_payoffs[cls] = getattr(self._some_outcome(), "payoffs", None) is not None
        return _has_payoffs[cls]

    def _some_outcome(self) -> Outcome | None:
        rng, game, listed = random.Random(0), self.copied(self.game), 0
        while listed < _PROBED_MOVES and (moves := self.legal_moves(game)):
            listed += len(moves)
            game.apply(rng.choice(moves))
        return game.outcome()

    def _default_picture(self) -> Callable[[Game, int | None], Any]:
        if _method(self.game, "sees") or self.hands:
            return lambda game, seat: ()
        shown = str if type(self.game).__str__ is not Game.__str__ else self.key or vars
        return lambda game, seat: shown(game)

    def _evaluate(self, game: Game) -> float:
        score: float = self.evaluator(game) if self.evaluator else 0
        if self._largest_score <= 1:
            self._largest_score = max(self._largest_score, abs(score))
            self._has_fractions |= 0 < abs(score) < 1
        return score

    def has_lost_fractions(self) -> bool:
        """Whether the evaluator seems to score from -1 to 1, which rounding wipes out."""
        return self._has_fractions and self._largest_score <= 1

    def copied(self, game: Game) -> Game:
        with calling("copy"):
            twin: Game = self.copy(game)
        return twin

    def after(self, game: Game, move: Any) -> tuple[Game, object]:
        """A copy of `game` after `move`, and what `apply` returned."""
        child = self.copied(game)
        with calling("apply"):
            return child, child.apply(move)

    def rolls(self, game: Game) -> list[tuple[Any, float]]:
        """The possible rolls of an unfinished game, with their odds; none where a side chooses."""
        with calling("chance"):
            rolls = self.has_chance and game.chance() or ()
            pairs = rolls.items() if isinstance(rolls, Mapping) else rolls
            return [(roll, odds) for roll, odds in pairs if odds]

    def legal_moves(self, game: Game) -> list[Any]:
        """The moves or the rolls; none once the game is over."""
        with calling("outcome"):
            if game.outcome() is not None:
                return []
        rolls = [roll for roll, _ in self.rolls(game)]
        with calling("moves"):
            # The native module refuses a longer list, which may never end.
            return rolls or list(itertools.islice(game.moves(), _MOVES_READ))

    def sights(self, game: Game, move: Any) -> list[int]:
        """A digest of what each seat sees of a move; none in a game without `sees`."""
        seats = range(self.general.players if self.general and self.general.has_sees else 0)
        with calling("sees"):
            return [_native.digest_of(game.sees(move, seat)) for seat in seats]  # type: ignore[attr-defined]

    def picture(self, game: Game, seat: int | None = None) -> list[list[object]]:
        return rows_of(self.shown(game, seat))

    def move_name(self, move: object) -> str:
        name = self.game.move_name(move) if self._names_moves else move  # type: ignore[attr-defined]
        # Each call of anyply names every move that it meets, so the usual kinds take a shortcut.
        if type(name) is int:
            return str(name)
        if type(name) is tuple and name and all(type(part) is int for part in name):
            return "-".join(map(str, name))
        if isinstance(name, tuple | list):
            name = "-".join(str(part) for row in rows_of(name) for part in row)
        return re.sub(r"[\s,;]+", "-", str(name).strip()) or "pass"


def needs_gil(source: object) -> bool:
    """Whether the rules run in Python, so that more threads would only slow them."""
    return isinstance(source, Hooks) and source.compiled is None


@contextlib.contextmanager
def calling(method: str) -> Iterator[None]:
    """Names a game's `method` in any exception from it, or from what it returned."""
    try:
        yield
    except Exception as error:
        error.add_note(f"anyply had called `{method}`")
        raise


def _shows(value: object, move: object) -> bool:
    return value == move or isinstance(value, tuple) and move in value


def _method(game: Game, name: str) -> Callable[[Game], Any] | None:
    return methodcaller(name) if method_of(game, name) else None


def copier_of(cls: type[Game]) -> Callable[[Any], Any]:
    return _native.copy_object if _is_plain(cls) else methodcaller("copy")


def _is_plain(cls: type[Game]) -> bool:
    """Whether `__dict__` holds all the state, and nothing says how to copy it."""
    return (
        cls.copy is Game.copy
        and unrecorded(cls.__new__) is object.__new__
        and not any(vars(base).get("__slots__") for base in cls.__mro__)
        and all(getattr(cls, name, None) is getattr(Game, name, None) for name in _COPY_PROTOCOL)
    )


def _has_plain_access(cls: type[Game]) -> bool:
    """Whether reading and setting an attribute runs none of the author's code."""
    methods = ("__getattr__", "__getattribute__", "__setattr__", "__del__")
    return all(getattr(cls, name, None) is getattr(Game, name, None) for name in methods)


def _undo_arguments(game: Any) -> int | None:
    """How many of the move, and of what `apply` returned, `undo` takes."""
    return min(len(inspect.signature(game.undo).parameters), 2) if _method(game, "undo") else None


def _undo_of(game: Any) -> Callable[[Any, Any, Any], object] | None:
    if (count := _undo_arguments(game)) is None:
        return None
    return lambda game, move, returned: game.undo(*(move, returned)[:count])
