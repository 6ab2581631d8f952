"""Enters the user's own players in a game or a match, and seats them."""

import copy
import functools
import math
import random
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, Protocol, Self, TypedDict

from ._agent import Agent, Fault, Turn, guarded
from ._engine import Engine, check_evaluable, with_key
from ._game import Hooks
from ._isolated import IsolatedAgent
from ._model import Model
from ._native import Position, Thinker
from ._own import Clock, Own
from ._replay import Replay
from ._view import View

# The seconds for a move without a clock, and for getting ready for a game.
_USUAL_TIMEOUT = 60.0
# A player that is later than this is not waited for. The referee's own margin is smaller.
_CLOCK_MARGIN = 0.25


class Chooser(Protocol):
    """An object that is a player."""

    @property
    def choose(self) -> Callable[..., Any]: ...


Player = str | Model | Engine | Callable[..., Any] | Chooser


class Question(TypedDict):
    """`Question` in `players/seat.rs` says what each key holds."""

    clock: Clock | None
    legal: list[str]
    position: Position | None
    line: str
    objects: dict[str, Any] | None


class Lineup:
    """The players of one call, as `specs` for its options and as what the native module is handed.

    With `raises`, a player's fault is an exception.
    """

    def __init__(
        self,
        source: Position | Hooks,
        players: Sequence[Player],
        timeout: float | None = None,
        isolate: bool = False,
        raises: bool = False,
    ) -> None:
        if timeout is not None and not timeout > 0:
            raise ValueError(f"`timeout` is a time above 0, not {timeout}")
        self.source, self.timeout, self.isolate, self.raises = source, timeout, isolate, raises
        self.models, self.entries = list[Model](), list[Entry]()
        self.specs = [self._spec(player) for player in players]
        # By the id of the player.
        self._agents: dict[int, list[Agent | IsolatedAgent]] = {}
        self._seated: set[Agent | IsolatedAgent] = set()

    def own(self) -> Own:
        return Own(models=self.models, entries=self.entries)

    def __enter__(self) -> Self:
        """Players reseed the libraries' generators, which go on afterwards as if they had not."""
        numpy = sys.modules.get("numpy") if self.entries else None
        self._restorers = [functools.partial(random.setstate, random.getstate())] * bool(
            self.entries
        )
        if numpy:
            self._restorers.append(
                functools.partial(numpy.random.set_state, numpy.random.get_state())
            )
        return self

    def __exit__(self, *_: object) -> None:
        for restore in self._restorers:
            restore()
        for agents in self._agents.values():
            for agent in agents:
                agent.close()

    def take_agent(self, player: Any) -> Agent | IsolatedAgent:
        """No two seats share an object, which could then pass on a secret."""
        agents = self._agents.setdefault(id(player), [])
        agent = next((it for it in agents if it not in self._seated), None)
        if agent is None and self.isolate:
            agents.append(agent := IsolatedAgent(player))
        elif agent is None:
            agents.append(agent := Agent(_twin_of(player) if agents else player, self.raises))
        self._seated.add(agent)
        return agent

    def give_back(self, agent: Agent | IsolatedAgent) -> None:
        self._seated.discard(agent)

    def _spec(self, player: Player) -> str:
        if isinstance(player, str):
            return player
        if isinstance(player, Model):
            self.models.append(player)
            return with_key(f"model:index={self.models.index(player)}", "name", player.name)
        if isinstance(player, Engine) and player.evaluate is None:
            return with_key(player.player, "name", player.name) if player.name else player.player
        if not callable(getattr(player, "choose", player)):
            wanted = "a string, a function, an object with `choose`, an Engine or a Model"
            raise TypeError(f"a player is {wanted}, not {player!r}")
        if isinstance(player, Engine) and isinstance(self.source, Position):
            check_evaluable(self.source)
        self.entries.append(Entry(self, player))
        return with_key(f"python:index={len(self.entries) - 1}", "name", _name_of(player))


def _name_of(player: Any) -> str:
    if isinstance(name := getattr(player, "name", None), str):
        return name
    if isinstance(player, Engine | functools.partial):
        return _name_of(player.evaluate if isinstance(player, Engine) else player.func)
    return str(getattr(player, "__name__", type(player).__name__)).strip("<>")


def _twin_of(player: Any) -> Any:
    try:
        return copy.deepcopy(player)
    except Exception as error:
        advice = "enter its class, or an object for each seat"
        raise TypeError(f"{_name_of(player)} has several seats, but no copy; {advice}") from error


class Entry:
    """A player that runs the user's code."""

    def __init__(self, lineup: Lineup, player: Any) -> None:
        self._lineup, self.player = lineup, player

    def sit(self) -> "Seat":
        return (EngineSeat if isinstance(self.player, Engine) else AgentSeat)(
            self._lineup, self.player
        )


class Seat:
    """What the referee asks for one seat's moves."""

    def __init__(self, lineup: Lineup, player: Any) -> None:
        self._lineup, self._player = lineup, player
        self._fault: Fault | None = None

    def new_game(self, seed: int) -> None:
        """A fault here is told at the first move."""
        self._fault = None
        try:
            self._prepare(seed)
        except Fault as fault:
            self._fault = fault

    def choose(self, question: Question, view: View | None) -> tuple[str, Thinker | None] | Fault:
        clock, timeout = question["clock"], self._lineup.timeout
        seconds = min(clock[0], timeout or math.inf) if clock else timeout or _USUAL_TIMEOUT
        try:
            if self._fault:
                raise self._fault
            limit = seconds + _CLOCK_MARGIN * bool(clock)
            return self._move(
                question, view, _USUAL_TIMEOUT if math.isinf(limit) else seconds, limit
            )
        except Fault as fault:
            if self._lineup.raises:
                verb = "played the illegal move " * (fault.kind == "illegal")
                raise ValueError(f"{_name_of(self._player)} {verb}{fault.detail}") from None
            return fault

    def leave(self) -> None:
        """The referee has no more use for it."""

    def _prepare(self, seed: int) -> None:
        raise NotImplementedError

    def _move(
        self, question: Question, view: View | None, seconds: float, limit: float
    ) -> tuple[str, Thinker | None]:
        raise NotImplementedError


class AgentSeat(Seat):
    def __init__(self, lineup: Lineup, player: Any) -> None:
        super().__init__(lineup, player)
        self._agent = lineup.take_agent(player)
        self._replay: Replay | None = None

    def leave(self) -> None:
        self._lineup.give_back(self._agent)

    def _prepare(self, seed: int) -> None:
        self._replay = None
        self._agent.new_game(seed, max(self._lineup.timeout or 0, _USUAL_TIMEOUT))

    def _move(
        self, question: Question, view: View | None, seconds: float, limit: float
    ) -> tuple[str, None]:
        hooks, objects = self._lineup.source, question["objects"] or {}
        legal = {name: objects.get(name, name) for name in question["legal"]}
        if isinstance(hooks, Position):
            turn = Turn(view or question["position"], [], legal, seconds)
            return self._agent.choose(turn, limit), None
        line = _line_of(question)
        # A person may have taken moves back.
        if self._replay is None or line[: len(self._replay.moves)] != self._replay.moves:
            self._replay = Replay(hooks, view.seat if view else None)
        for move in line[len(self._replay.moves) :]:
            self._replay.apply(move)
        if view and hooks.general and hooks.general.has_sees:
            turn = Turn(self._replay.own_view(view), [], legal, seconds)
        else:
            turn = Turn(hooks.copied(self._replay.game), line, legal, seconds)
        return self._agent.choose(turn, limit), None


class EngineSeat(Seat):
    """The search is ours, so it may be given the true position. It uses only its seat's view."""

    def __init__(self, lineup: Lineup, player: Engine) -> None:
        super().__init__(lineup, player)
        self._engine: Engine | None = None
        self._evaluating: set[int] = set()

    def _prepare(self, seed: int) -> None:
        if self._engine is None:
            self._engine = Engine(self._player.player, evaluate=self._evaluate)
        self._engine.new_game(seed)

    def _evaluate(self, game: Any) -> Any:
        """Tells the watchdog on which thread the user's code runs."""
        self._evaluating.add(thread := threading.get_ident())
        try:
            return self._player.evaluate(game)
        finally:
            self._evaluating.discard(thread)

    def _move(
        self, question: Question, view: View | None, seconds: float, limit: float
    ) -> tuple[str, Thinker]:
        # One that fails may be at work still, so it is not used again.
        engine, self._engine, given = self._engine, None, self._lineup.source
        assert engine
        source: Any = question["position"]
        if isinstance(given, Hooks):
            source = Hooks(given.game, self._evaluate, _line_of(question))
        search = functools.partial(engine._search, source, {}, False, clock=question["clock"])
        best = guarded(search, limit, self._lineup.raises, self._evaluating).best
        self._engine, objects = engine, question["objects"] or {}
        return next(it for it in question["legal"] if objects.get(it, it) == best), engine._thinker


def _line_of(question: Question) -> list[Any]:
    objects = question["objects"] or {}
    return [objects[name] for name in question["line"].split()]
