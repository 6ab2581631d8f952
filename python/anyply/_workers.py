"""Has a `concurrent.futures.Executor` do parts of a call. Which worker does which is its affair."""

import copy
import functools
import itertools
import pickle
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from typing import Any, Generic, Self, TypeVar

from . import _native
from ._game import Hooks
from ._native import Kept, Position
from ._pickling import pickled

_T = TypeVar("_T")

# So many tasks are handed over at a time, unless they would together take more than so many bytes.
_MOST_WAITING = 512
_MOST_WAITING_BYTES = 1 << 30
_ON_A_WORKER = "anyply was running on a worker"


class Tasks(Generic[_T]):
    """Calls `work(shared, part)` for each part, and gives the results in the order of the parts.

    So the number of workers and their speed change nothing. `shared` is pickled only once.
    """

    def __init__(self, executor: Executor, work: Callable[[Any, Any], _T], shared: object) -> None:
        if not callable(getattr(executor, "submit", None)):
            raise TypeError(f"`executor` is a concurrent.futures.Executor, not {executor!r}")
        self._executor, self._work, self._shared = executor, work, pickled(shared, "`executor`")
        self._waiting: deque[tuple[object, Future[_T]]] = deque()
        # A pool forks its processes now, before our threads start.
        executor.submit(int)

    def room(self, more_bytes: int = 0) -> int:
        """How many parts should wait at a time."""
        return max(2, min(_MOST_WAITING, _MOST_WAITING_BYTES // (len(self._shared) + more_bytes)))

    def submit(self, parts: Iterable[object]) -> None:
        for part in parts:
            self._waiting.append((part, self._begin(part)))

    def _begin(self, part: object) -> Future[_T]:
        return self._executor.submit(_do, self._work, self._shared, part)

    def call(self, part: object) -> _T:
        """One part's result, out of turn. Any thread may ask."""
        return self._begin(part).result()

    def take(self) -> _T | None:
        """The oldest part's result, or None if there is none."""
        if not self._waiting:
            return None
        part, future = self._waiting[0]
        # Dask fails a task whose worker dies just as it has delivered, so that gets a second try.
        if (error := future.exception()) and _ON_A_WORKER not in getattr(error, "__notes__", ()):
            self._waiting[0] = part, (future := self._begin(part))
        result = future.result()
        self._waiting.popleft()
        return result

    def abandon(self) -> list[_T]:
        """Cancels the parts that are left. Returns the results that have come all the same."""
        waiting, self._waiting = [future for _, future in self._waiting], deque()
        done = [it for it in waiting if it.done() and not it.cancelled() and not it.exception()]
        results = [it.result() for it in done]
        for future in reversed(waiting):
            future.cancel()
        return results

    def map(self, parts: Iterable[object]) -> Generator[_T, None, None]:
        """The results of all the `parts`."""
        left = iter(parts)
        try:
            self.submit(itertools.islice(left, self.room()))
            while (result := self.take()) is not None:
                self.submit(itertools.islice(left, 1))
                yield result
        finally:
            self.abandon()


def _do(work: Callable[[Any, Any], _T], shared: bytes, part: object) -> _T:
    try:
        return work(pickle.loads(shared), part)
    except Exception as error:
        error.add_note(_ON_A_WORKER)
        raise


class Workers:
    """The executor of one match or playtest, as `players/workers.rs` calls it.

    `play(game, settings, learned, assignment)` runs on a worker, and gives its games in JSON.
    """

    def __init__(
        self,
        executor: Executor,
        source: Position | Hooks,
        play: Callable[..., str],
        settings: object,
    ) -> None:
        self._source = source
        self.tasks = Tasks(executor, _play, (uuid.uuid4(), packed(source), play, settings))
        self._salvaged: list[tuple[str, bool]] = []
        self._error: BaseException | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.tasks.abandon()

    def start(self, learned: bytes) -> int:
        """Returns how many assignments it takes at first."""
        self.tasks.abandon()
        self._learned = learned
        return self.tasks.room(len(learned))

    def exchange(self, assignments: list[str]) -> str | None:
        """Hands out more games, and waits for the oldest. An error comes after every finished game."""
        if self._error is None:
            try:
                self.tasks.submit(self._part(self._learned, it) for it in assignments)
                result = self.tasks.take()
            except BaseException as error:  # noqa: BLE001
                self._error, self._salvaged = error, self.tasks.abandon()
        if self._error is not None:
            if not self._salvaged:
                raise self._error
            result = self._salvaged.pop(0)
        return self._games(result) if result else None

    def play(self, learned: bytes, assignment: str) -> str:
        """Hands out one assignment, and waits for it."""
        return self._games(self.tasks.call(self._part(learned, assignment)))

    def _part(self, learned: bytes, assignment: str) -> tuple[bytes, bool, str, str]:
        return learned, _is_general(self._source), _native.VERSION, assignment

    def _games(self, result: tuple[str, bool]) -> str:
        games, is_general = result
        if is_general != _is_general(self._source):
            raise _native.HasPayoffs("a worker's game ended in payoffs")
        return games


def packed(source: Position | Hooks) -> bytes:
    """A game, for a worker."""
    parts = (
        source
        if isinstance(source, Position)
        else (source.game, source.given_evaluator, source.moves)
    )
    return pickled(parts, "`executor`")


def unpacked(game: bytes) -> Position | Hooks:
    parts = pickle.loads(game)
    return parts if isinstance(parts, Position) else Hooks(*parts)


def _is_general(source: Position | Hooks) -> bool:
    return isinstance(source, Hooks) and source.general is not None


def _play(shared: tuple[Any, ...], part: tuple[bytes, bool, str, str]) -> tuple[str, bool]:
    (match, game, play, settings), (learned, is_general, version, assignment) = shared, part
    if version != _native.VERSION:
        raise ValueError(f"a worker has anyply {_native.VERSION}, and the match {version}")
    source = copy.copy(_opened(match, game, is_general))
    return play(source, settings, learned, assignment), _is_general(source)


@functools.lru_cache(maxsize=2)
def _opened(match: uuid.UUID, game: bytes, is_general: bool) -> Position | Hooks:
    """A game of this match's own, which has recalled nothing that this machine once learned."""
    source = unpacked(game)
    if isinstance(source, Position):
        name, origin, moves = source.__reduce__()[1]
        position = Position(name)
        position._set_up(origin, " ".join(moves))
        return position
    if is_general and not source.general:
        source.make_general()
    source.kept = Kept()
    return source
