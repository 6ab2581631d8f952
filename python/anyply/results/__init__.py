"""The classes of what anyply's functions return."""

from ._base import Result
from ._check import Checked, Fault
from ._learning import Learned, Training
from ._match import Forfeit, MatchResult, MeanPayoff, Pair, Record, Sprt, Standing
from ._search import Analysis, Line, Mate, Score, Solution, TablebaseMove

__all__ = [
    "Analysis",
    "Checked",
    "Fault",
    "Forfeit",
    "Learned",
    "Line",
    "MatchResult",
    "Mate",
    "MeanPayoff",
    "Pair",
    "Record",
    "Result",
    "Score",
    "Solution",
    "Sprt",
    "Standing",
    "TablebaseMove",
    "Training",
]
