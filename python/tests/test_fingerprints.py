import functools
import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from games import Sticks

import anyply
from anyply._fingerprint import fingerprints
from anyply._source import source_of

PROGRAM = """
import dataclasses, enum, functools, logging, random
import numpy as np
import anyply, easyAI.games, games, pyspiel
from anyply._fingerprint import fingerprints
from anyply._source import source_of

Step = enum.Enum("Step", "SHORT LONG")
LOG, RNG, TABLE = logging.getLogger("mine"), random.Random(), {"rare": 1}

@functools.cache
def rare(left): return left == -50

@dataclasses.dataclass
class Walk(games.Sticks):
    left: int = 9
    side: int = 0
    step: Step = Step.SHORT
    def moves(self): return {"one", "two"} if self.left > 1 else {"one"}
    def apply(self, move): super().apply(1 + (move in {"two", "three"}) + rare(self.left))

def scaled(scale):
    return lambda game: LOG.debug("") or scale * (game.left == -7) * TABLE["rare"] + RNG.random()

class Net:
    def __init__(self): self.unused = np.array([0.25])
    def rate(self, boards): return np.zeros(len(boards)), np.zeros((len(boards), encoding.actions))

encoding = anyply.Encoding("ttt")
cases = [
    (source_of(Walk(), scaled(5)), []),
    (source_of("ttt"), [anyply.Model(encoding, Net().rate, simulations=20)]),
    (source_of(anyply.from_openspiel(pyspiel.load_game("pig"), str)), []),
    (source_of(anyply.from_easyai(easyAI.games.Nim([easyAI.Human_Player()] * 2, piles=[3]))), []),
]
found = []
for case in cases:
    with fingerprints(*case) as taken:
        found += [key for _, key in taken]
print(*found)
"""


@functools.cache
def in_this_process(program):
    scope = {"__name__": "program"}
    exec(program, scope)  # noqa: S102
    return scope["found"]


def test_fingerprints_are_the_same_in_every_process():
    def run(seed):
        environment = os.environ | {"PYTHONHASHSEED": str(seed)}
        command = [sys.executable, "-c", "\n" * seed + PROGRAM]
        return subprocess.check_output(command, cwd=Path(__file__).parent, env=environment).split()

    first = run(1)
    assert first == run(2) and len(set(first)) == 5


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("left == -50", "left == -51", 0),
        ('"three"', '"four"', 0),
        ("Walk()", "Walk(step=Step.LONG)", 0),
        ("game.left == -7", "game.left <= -7", 1),
        ("scaled(5)", "scaled(6)", 1),
        ('"rare": 1', '"rare": 2', 1),
        ("0.25", "0.5", 2),
        ("simulations=20", "simulations=21", 2),
        ('"pig"', '"pig(winscore=10)"', 3),
        ("piles=[3]", "piles=[4]", 4),
    ],
)
def test_an_edit_changes_its_own_fingerprint(old, new, place, monkeypatch):
    # Dataclasses look their module up.
    monkeypatch.setitem(sys.modules, "program", sys.modules[__name__])
    pairs = zip(in_this_process(PROGRAM), in_this_process(PROGRAM.replace(old, new)), strict=True)
    assert [at for at, (before, after) in enumerate(pairs) if before != after] == [place]


def taken(game, evaluate=None, models=()):
    with fingerprints(source_of(game, evaluate), models) as found:
        return found


def test_weights_that_are_out_of_sight_show_in_the_answers(tmp_path):
    file, encoding = tmp_path / "weight", anyply.Encoding("ttt")

    def rate(boards):
        return np.full(len(boards), float(file.read_text())), np.zeros((len(boards), 10))

    def both():
        scored = taken(Sticks(), lambda game: float(file.read_text()))
        return scored[1], taken("ttt", models=[anyply.Model(encoding, rate)])[0]

    file.write_text("0.5")
    before = both()
    assert both() == before
    file.write_text("0.25")
    assert not set(both()) & set(before)


def play(out, game=None, player="alphabeta:depth=2", **options):
    return anyply.match(game or Sticks(21), player, "random", games=4, out=out, **options)


def test_caches_counters_and_noise_do_not_stop_a_resume(tmp_path):
    cache, calls = {}, []

    def evaluate(game):
        calls.append(1)
        return cache.setdefault(game.left, game.left % 4) + random.random()

    before = taken(Sticks(21), evaluate)
    with fingerprints(source_of(Sticks(21), evaluate), []):
        play(None, evaluate=evaluate)
    assert taken(Sticks(21), evaluate) == before
    assert [play(tmp_path / "run", evaluate=evaluate).resumed for _ in range(3)] == [0, 4, 4]


def simulating(count):
    encoding = anyply.Encoding("ttt")
    model = anyply.Model(encoding, lambda it: (np.zeros(len(it)), np.zeros((len(it), 10))), count)
    return {"game": "ttt", "player": model}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"evaluate": lambda game: game.left}, {"evaluate": lambda game: -game.left}),
        (
            {},
            {
                "game": type(
                    "Sticks", (Sticks,), {"outcome": lambda it: None if it.left else anyply.DRAW}
                )(21)
            },
        ),
        (simulating(2), simulating(30)),
    ],
)
def test_a_match_does_not_resume_with_other_python(first, second, tmp_path):
    assert [play(tmp_path / "run", **first).resumed for _ in range(2)] == [0, 4]
    with pytest.raises(ValueError):
        play(tmp_path / "run", **second)
