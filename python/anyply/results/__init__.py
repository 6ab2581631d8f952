"""The classes of what anyply's functions return."""

from ._base import Result
from ._check import Checked, Fault
from ._drawn import ComparedSearch, Comparison, Mark, Node, Review, SearchTree, Tuning
from ._learning import Learned, Training
from ._match import Forfeit, MatchResult, MeanPayoff, Pair, Record, Sprt, Standing
from ._playtest import Challenge, Ending, Findings, Level, Opening, Place, Playtest, SeatResult
from ._search import Analysis, Line, Mate, Score, Solution, TablebaseMove

__all__ = [
    "Analysis",
    "Challenge",
    "Checked",
    "ComparedSearch",
    "Comparison",
    "Ending",
    "Fault",
    "Findings",
    "Forfeit",
    "Learned",
    "Level",
    "Line",
    "Mark",
    "MatchResult",
    "Mate",
    "MeanPayoff",
    "Node",
    "Opening",
    "Pair",
    "Place",
    "Playtest",
    "Record",
    "Result",
    "Review",
    "Score",
    "SearchTree",
    "SeatResult",
    "Solution",
    "Sprt",
    "Standing",
    "TablebaseMove",
    "Training",
    "Tuning",
]
