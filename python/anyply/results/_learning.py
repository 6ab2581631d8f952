"""The results of `learn` and `train`."""

from ._base import Result


class Learned(Result):
    """What the engine has learned of a game by itself."""

    game: str
    learned: bool
    """Whether it plays by that."""
    positions: int
    wins: int
    """In a trial against the engine as it was, as are `draws` and `losses`."""
    draws: int
    losses: int
    cut_short: bool
    file: str | None = None
    summary: str


class Training(Result):
    """The positions that were learned from, and the losses of the last epoch."""

    positions: int
    loss: float
    held_out_loss: float | None = None
    seconds: float
