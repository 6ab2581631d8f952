"""Your own model: it guides the search, and learns from the arrays that self-play gives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._source import AnyGame, source_of

# NumPy is imported when it is needed, since that takes longer than most searches.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_MAX_SIMULATIONS = 1_000_000
_MAX_BATCH = 4096


class Encoding:
    """How a game's positions and moves look to a model. It is worked out from random games.

    A bundled game always has the same one. Give a game of your own in its starting position.
    A pickled one keeps what was found, so save it beside a model's weights.
    """

    def __init__(self, game: AnyGame) -> None:
        self._native = _native.Encoding(source_of(game))

    def __getstate__(self) -> dict[str, str]:
        return {"layout": self._native.to_json()}

    def __setstate__(self, state: dict[str, str]) -> None:
        self._native = _native.Encoding.from_json(state["layout"])

    @property
    def shape(self) -> tuple[int, int, int]:
        """The planes, rows and columns of a board.

        The first plane is 1 in each empty cell, and one follows for each thing that can stand in
        a cell. The last is filled with the side to move.
        """
        return self._native.shape

    @property
    def actions(self) -> int:
        """The length of a policy."""
        return self._native.actions

    def board(self, game: AnyGame) -> NDArray[np.float32]:
        """The planes of a position."""
        return _array(self._native.encode(source_of(game))[0], "float32", self.shape).reshape(
            self.shape
        )

    def indices(self, game: AnyGame) -> list[tuple[Any, int]]:
        """Each legal move, with its place in a policy. Moves with the same cells share one."""
        _, indices, moves = self._native.encode(source_of(game))
        return [(moves[name] if moves else name, index) for name, index in indices]


@dataclass(frozen=True, eq=False)
class Model:
    """A player: Monte Carlo tree search, guided by your `function`.

    That takes up to `batch` boards, as float32 of the shape `(N, *encoding.shape)`. It returns `N`
    values from -1 to 1, for the side to move, and logits of the shape `(N, encoding.actions)`.
    """

    encoding: Encoding
    function: Callable[[NDArray[np.float32]], tuple[ArrayLike, ArrayLike]]
    simulations: int = 200
    batch: int = 16
    name: str = "model"

    def __post_init__(self) -> None:
        if not 2 <= self.simulations <= _MAX_SIMULATIONS:
            raise ValueError(f"`simulations` is from 2 to {_MAX_SIMULATIONS:,}")
        if not 1 <= self.batch <= _MAX_BATCH:
            raise ValueError(f"`batch` is from 1 to {_MAX_BATCH:,}")

    def _rate(self, data: bytearray) -> tuple[bytes, bytes]:
        import numpy as np

        boards = _array(data, "float32", self.encoding.shape)
        values, logits = (np.asarray(part, np.float32) for part in self.function(boards))
        count, actions = len(boards), self.encoding.actions
        if values.shape not in [(count,), (count, 1)] or logits.shape != (count, actions):
            wanted = f"values of the shape ({count},) and logits of ({count}, {actions})"
            raise ValueError(f"expected {wanted}, not {values.shape} and {logits.shape}")
        if np.isnan(values).any() or np.isnan(logits).any():
            raise ValueError("the model returned nan")
        return values.tobytes(), logits.tobytes()


def _array(data: bytes | bytearray, kind: str, row: tuple[int, ...]) -> NDArray[Any]:
    import numpy as np

    # PyTorch wants arrays that can be written to.
    writable = data if isinstance(data, bytearray) else bytearray(data)
    return np.frombuffer(writable, kind).reshape(-1, *row)
