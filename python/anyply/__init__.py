"""A strong opponent, an exact solver, matches and self-play for board games and card games.

>>> import anyply
>>> anyply.solve(anyply.game("tictactoe", moves="a1 b1")).result
'win'

Every function takes a bundled game, from `game`, or your own subclass of `Game`.
"""

from . import results
from ._commands import analyse, check, learn, solve, train
from ._compiled import Compiled, compiled
from ._easyai import easyai_player, from_easyai
from ._engine import Engine
from ._game import Game
from ._match import match, play
from ._model import Encoding, Model
from ._native import DRAW, Outcome, Position, games, margin, payoffs, win
from ._native import VERSION as __version__
from ._openspiel import from_openspiel, openspiel_bot
from ._pettingzoo import from_pettingzoo
from ._playtest import playtest
from ._self_play import SelfPlayData, self_play
from ._serve import Server, serve
from ._source import game
from ._study import compare, review, tree, tune
from ._view import View
from .results import Result

__all__ = [
    "DRAW",
    "Compiled",
    "Encoding",
    "Engine",
    "Game",
    "Model",
    "Outcome",
    "Position",
    "Result",
    "SelfPlayData",
    "Server",
    "View",
    "__version__",
    "analyse",
    "check",
    "compare",
    "compiled",
    "easyai_player",
    "from_easyai",
    "from_openspiel",
    "from_pettingzoo",
    "game",
    "games",
    "learn",
    "margin",
    "match",
    "openspiel_bot",
    "payoffs",
    "play",
    "playtest",
    "results",
    "review",
    "self_play",
    "serve",
    "solve",
    "train",
    "tree",
    "tune",
    "win",
]
