"""A player that keeps its table and its tree from one move to the next."""

import functools
import re
from collections import deque
from collections.abc import Hashable
from datetime import timedelta
from typing import Any, Self

from ._commands import _given, _run
from ._digest import digest
from ._game import Evaluator, Game, Hooks
from ._history import state_digest
from ._native import Kept, Outcome, Position, Thinker
from ._own import Clock, Own
from ._position import appearance
from ._source import AnyGame, Moves, source_of, start_of
from ._time import search_time
from .results import Analysis

# So many positions are tried to find how a Python game went on: after the engine's move, and else.
_TRIED_AFTER_BEST = 600
_TRIED_OTHERWISE = 150


class Engine:
    """The `player` of a string such as `"mcts:nodes=20k"`, as an object that keeps what it has found.

    With `evaluate`, it scores positions by that function, in a bundled game too. So two engines can
    meet in a match with an evaluator each. One thread at a time may use an engine.
    """

    def __init__(
        self,
        player: str = "engine",
        *,
        evaluate: Evaluator | None = None,
        name: str | None = None,
        seed: int | None = None,
    ) -> None:
        if not isinstance(player, str):
            raise TypeError(f'`player` is a string such as "engine:time=100", not {player!r}')
        self.player, self.evaluate, self.name = player, evaluate, name
        self._trail: _Trail | None = None
        self._game: object = None
        self.new_game(seed)

    def new_game(self, seed: int | None = None) -> None:
        """Forgets its searches. With a `seed`, it chooses at random between equal moves."""
        self._thinker, self._seed = Thinker(), seed

    def analyse(
        self,
        game: AnyGame,
        *,
        moves: Moves = (),
        time: int | str | timedelta | None = None,
        depth: int | None = None,
        nodes: int | str | None = None,
        lines: int | None = None,
        start: Game | None = None,
        progress: bool = True,
    ) -> Analysis:
        """As `anyply.analyse`. Where the game has gone on from an earlier call, so does the search."""
        options = _given(time=search_time(time), depth=depth, nodes=nodes, lines=lines)
        source = source_of(game, self.evaluate if isinstance(game, Game) else None, moves)
        return self._search(source, options, progress, start_of(game, start, self.evaluate))

    def choose(self, game: AnyGame) -> Any:
        """Its move."""
        return self.analyse(game, progress=False).best

    def _search(
        self,
        source: Position | Hooks,
        options: dict[str, object],
        progress: bool,
        start: Position | Hooks | None = None,
        clock: Clock | None = None,
    ) -> Analysis:
        if self.evaluate and isinstance(source, Position):
            source = _in_python(source, self.evaluate)
        if isinstance(source, Hooks):
            if not (self._trail and self._trail.leads_to(source)):
                self._trail = _Trail(source)
            source = self._trail.follow(source)
        # A player belongs to one set of rules in the native module.
        game = source.name if isinstance(source, Position) else source.kept
        if game != self._game or not game:
            self._game, self._thinker = game, Thinker()
        options = options | _given(player=self._spec(source), seed=self._seed)
        own = Own(thinker=self._thinker, clock=clock)
        found = _run(Analysis, "analyse", source, options, progress, own, start)
        self._seed = None
        if self._trail:
            self._trail.best = [found.best]
        return found

    def _spec(self, source: Position | Hooks) -> str:
        """In a general game, `engine` would put what it has learned in the evaluator's place."""
        is_replaced = self.evaluate and isinstance(source, Hooks) and source.general
        if is_replaced and re.fullmatch(r"engine(?!.*\b(eval|search)\b)(:.*)?", self.player):
            return with_key(self.player, "eval", "none")
        return self.player

    def __getstate__(self) -> object:
        """What decides its play in a match, for a fingerprint."""
        return self.player, self.evaluate

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy starts with an empty table."""
        keywords: dict[str, Any] = {
            "evaluate": self.evaluate,
            "name": self.name,
            "seed": self._seed,
        }
        return functools.partial(type(self), self.player, **keywords), ()

    def __repr__(self) -> str:
        given = _given(evaluate=self.evaluate, name=self.name)
        return f"Engine({self.player!r}{''.join(f', {key}={it!r}' for key, it in given.items())})"


def with_key(player: str, key: str, value: str) -> str:
    text = value.replace('"', "'")
    return f'{player}{"," if ":" in player else ":"}{key}="{text}"'


class _Trail:
    """The Python game that an engine was first given, and the moves from there to the last one.

    An object does not say which moves it has had, so a short search finds them.
    """

    def __init__(self, source: Hooks) -> None:
        self._root = self._last = source.copied(source.game)
        self._kept, self._line, self.best = Kept(), list[Any](), list[Any]()

    def leads_to(self, source: Hooks) -> bool:
        """If it does, it goes on to the object of `source`."""
        own, given = type(self._root), type(source.game)
        if own is not given and digest(own) != digest(given):
            return False
        target = source.copied(source.game)
        found = self._path(source, target, [], 1)
        # Every seat knows the object of a game with secrets, so another is another game.
        if not (source.general and source.general.has_sees):
            if found is None and self.best[:1] and self.best[0] in source.legal_moves(self._last):
                found = self._path(source, target, self.best, _TRIED_AFTER_BEST)
            if found is None:
                found = self._path(source, target, [], _TRIED_OTHERWISE)
        if found is not None:
            self._last, self._line = target, self._line + found
        return found is not None

    def follow(self, source: Hooks) -> Hooks:
        source.game, source.moves, source.kept = self._root, self._line + source.moves, self._kept
        return source

    def _path(self, hooks: Hooks, target: Game, first: list[Any], most: int) -> list[Any] | None:
        """The shortest way to `target` that begins with `first`, within the `most` positions."""
        look, waiting = appearance(target), deque([(self._last, first)])
        state, key = state_digest(target), hooks.key and digest(hooks.key(target))
        for _ in range(most):
            if not waiting:
                break
            game, line = waiting.popleft()
            game = hooks.after(game, line[-1])[0] if line else game
            # A key is the quickest to compare, but may leave out what never changes in a game.
            has_key = not hooks.key or digest(hooks.key(game)) == key
            if has_key and appearance(game) == look and state_digest(game) == state:
                return line
            if len(waiting) < most:
                waiting.extend((game, [*line, move]) for move in hooks.legal_moves(game))
        return None


class _Bundled(Game):
    """A bundled game as one in Python, so that an evaluator can be given its positions."""

    def __init__(self, position: Position) -> None:
        self.position, self.players = position, position.players

    def turn(self) -> int:
        return self.position.turn()

    def moves(self) -> list[str]:
        return self.position.moves()

    def apply(self, move: str, /) -> None:
        self.position.push(move)

    def outcome(self) -> Outcome | None:
        return self.position.outcome()

    def key(self) -> Hashable:
        return self.position.name, self.position.key()

    def copy(self) -> Self:
        return type(self)(self.position.copy())

    def _name(self) -> str:
        return self.position.name


class _BundledWithDice(_Bundled):
    def chance(self) -> list[tuple[str, float]] | None:
        return self.position.chance()


class _GeneralBundled(_BundledWithDice):
    _is_general = True


def check_evaluable(position: Position) -> None:
    if position._kind()[2]:
        raise TypeError(f"{position.name} has secrets, so `evaluate` needs its rules in Python")


def _in_python(position: Position, evaluate: Evaluator) -> Hooks:
    check_evaluable(position)
    is_general, has_chance, _ = position._kind()
    kind = _GeneralBundled if is_general else _BundledWithDice if has_chance else _Bundled
    start = kind(position._start())
    return Hooks(start, lambda game: evaluate(game.position), position.history())
