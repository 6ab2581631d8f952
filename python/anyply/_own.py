"""What a call hands to the native module besides its game and its options."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ._entry import Entry
    from ._game import Hooks
    from ._model import Model
    from ._native import Position, Thinker
    from ._workers import Workers

Clock = tuple[float, float, int | None]
"""The seconds that are left, those of the increment, and the moves until it is filled again."""


class Own(NamedTuple):
    """`Own` in `players/mod.rs` says what each is for."""

    models: "Sequence[Model]" = ()
    entries: "Sequence[Entry]" = ()
    thinker: "Thinker | None" = None
    clock: Clock | None = None
    workers: "Workers | None" = None
    assignment: tuple[bytes, str] | None = None
    variants: "Sequence[Position | Hooks]" = ()
    round_workers: "Sequence[Workers]" = ()
