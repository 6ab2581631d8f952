"""The classes of what anyply's functions return."""

from ._base import Result
from ._check import Checked, Fault
from ._drawn import ComparedSearch, Comparison, Mark, Node, Review, SearchTree, Tuning
from ._learning import Learned, Training
from ._match import Forfeit, MatchResult, MeanPayoff, Pair, Record, Sprt, Standing
from ._search import Analysis, Line, Mate, Score, Solution, TablebaseMove

__all__ = [
    "Analysis",
    "Checked",
    "ComparedSearch",
    "Comparison",
    "Fault",
    "Forfeit",
    "Learned",
    "Line",
    "Mark",
    "MatchResult",
    "Mate",
    "MeanPayoff",
    "Node",
    "Pair",
    "Record",
    "Result",
    "Review",
    "Score",
    "SearchTree",
    "Solution",
    "Sprt",
    "Standing",
    "TablebaseMove",
    "Training",
    "Tuning",
]
