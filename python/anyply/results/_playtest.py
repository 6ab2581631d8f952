"""The result of `playtest`. Each `x_low` and `x_high` are the ends of the 95% interval of `x`."""

from dataclasses import field
from html import escape

from ._base import Result


class SeatResult(Result):
    """What a seat got. Its result is its score in a game of two sides, and otherwise its payoff."""

    name: str
    score: float
    """Its share of the wins. Seats that tie split one."""
    score_low: float
    score_high: float
    payoff: float
    payoff_low: float
    payoff_high: float
    edge: float
    """Its result less the mean of all seats."""
    edge_low: float
    edge_high: float
    exact: float | None
    """Its result with perfect play."""


class Level(Result):
    """The games of one player against itself."""

    _table = "seats"

    player: str
    nodes: int | None
    games: int
    distinct_games: int
    seats: list[SeatResult]
    draws: float
    draws_low: float
    draws_high: float
    unfinished: float
    unfinished_low: float
    unfinished_high: float
    plies: float
    plies_low: float
    plies_high: float


class Ending(Result):
    """One way in which games ended, with the names of the moves of the shortest as `example`."""

    ending: str
    share: float
    share_low: float
    share_high: float
    plies: float
    example: list[str]


class Challenge(Result):
    """One player in each seat in turn, with another in all the rest."""

    player: str
    against: str
    gain: float
    """Its result, less what the other gets in its place."""
    gain_low: float
    gain_high: float
    wins: float
    wins_low: float
    wins_high: float


class Opening(Result):
    """A first move, by its name, and the result of the seat that made it."""

    move: str
    games: int
    result: float
    result_low: float
    result_high: float
    exact: float | None


class Place(Result):
    """The games in which a cell could be used, and those in which it was."""

    cell: list[int]
    open: int
    used: int


class Findings(Level):
    """All that was found of one game. What it has as a `Level` is of the strongest players."""

    game: str
    is_for_payoffs: bool
    conclusions: list[str]
    endings: list[Ending]
    levels: list[Level]
    doubling_gain: float
    """The mean gain of the `doublings`."""
    doubling_gain_low: float
    doubling_gain_high: float
    doublings: list[Challenge]
    weak_players: list[Challenge]
    decided: float | None
    """The share of a won game that has passed when a winner takes the lead for good."""
    decided_low: float | None = None
    decided_high: float | None = None
    winner_leads: list[float]
    """At the start of each tenth of those games, how often a winner led."""
    lead_changes: float
    lead_changes_low: float
    lead_changes_high: float
    openings: list[Opening]
    opening_nodes: int
    unused_moves: list[str]
    places: list[Place]
    max_plies: int
    all_games: int
    seconds: float


class Playtest(Findings):
    """The findings of the first game. If there are several, `variants` has those of each."""

    variants: list[Findings]
    html: str = field(repr=False, compare=False)
    """The page, to write to a file."""

    def __str__(self) -> str:
        each = self.variants or [self]
        return "\n\n".join("\n- ".join([it.game, *it.conclusions]) for it in each)

    def _repr_html_(self) -> str:
        # In a frame, the page's styles do not reach the notebook.
        style = "width:100%;height:40rem;border:0"
        return f'<iframe sandbox style="{style}" srcdoc="{escape(self.html)}"></iframe>'
