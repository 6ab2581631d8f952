"""Reads the board of Connect Four or tic-tac-toe as other libraries give it."""

from collections.abc import Mapping
from typing import Any

_GAMES = ("connect4", "tictactoe", "mnk")


def board_text(game: str, board: Any) -> str:
    """`board` holds 0, 1 and 2, in rows from the top or in one list, as Kaggle's does. Or it has
    PettingZoo's two planes, of the side to move and of the other. It may be in an observation.
    """
    import numpy as np

    if game.partition(":")[0] not in _GAMES:
        raise TypeError(
            f"the position of {game} is a string; only {', '.join(_GAMES)} take a board"
        )
    if isinstance(board, Mapping):
        board = board.get("board", board.get("observation"))
    cells = np.asarray(board)
    if cells.ndim == 3 and cells.shape[2] == 2 and np.isin(cells, (0, 1)).all():
        own, other = cells[..., 0].astype(int), cells[..., 1].astype(int)
        cells = 2 * own + other if own.sum() < other.sum() else own + 2 * other
    if cells.ndim not in (1, 2) or not cells.size or not np.isin(cells, (0, 1, 2)).all():
        raise ValueError(
            "a board holds 0 for an empty cell, 1 for the first side and 2 for the second"
        )
    return "/".join("".join(".xo"[int(cell)] for cell in row) for row in np.atleast_2d(cells))
