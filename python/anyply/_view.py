"""A game as one seat knows it."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class View:
    """A game as one seat knows it. It prints as text, and draws itself in Jupyter."""

    seat: int | None
    """None for what every seat knows."""
    history: list[Any]
    """Each move so far, or None for one that the seat did not see."""
    facts: list[Any]
    """For each move, what else the seat learned from it, if anything."""
    legal_moves: list[Any]
    """The seat's legal moves, if it is to move."""
    hands: dict[str, list[Any]]
    """The hands and piles of a card game by name, with None for a card that lies face down."""
    _turn: int = field(repr=False)
    _drawings: tuple[str, str] = field(repr=False)

    def turn(self) -> int:
        """The seat to move."""
        return self._turn

    def moves(self) -> list[Any]:
        """The `legal_moves`, as a position gives them."""
        return list(self.legal_moves)

    def __str__(self) -> str:
        return self._drawings[0]

    def _repr_svg_(self) -> str:
        return self._drawings[1]
