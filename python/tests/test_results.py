import dataclasses
import enum
import json
import pickle
import typing
from pathlib import Path

import pytest
from games import Sticks

import anyply
from anyply import results

# Rust's tests hold this list to what the commands print.
KEYS = (Path(__file__).parents[2] / "cli/tests/stored/keys.txt").read_text().split()
CLASSES = {
    "analyse": results.Analysis,
    "check": results.Checked,
    "compare": results.ComparedSearch,
    "learn": results.Learned,
    "match": results.MatchResult,
    "playtest": results.Playtest,
    "solve": results.Solution,
    "review": results.Review,
    "train": results.Training,
    "tree": results.SearchTree,
    "tune": results.Tuning,
}
# `solve --file` alone gives it.
NOT_IN_PYTHON = {"solve.line"}
ONLY_IN_PYTHON = {"match.records"}


def class_in(hint):
    if isinstance(hint, type) and issubclass(hint, anyply.Result):
        return hint
    return next(filter(None, map(class_in, typing.get_args(hint))), None)


def assert_has_keys(cls, path):
    given = {
        key.rpartition(".")[2]
        for key in set(KEYS) - NOT_IN_PYTHON
        if key.rpartition(".")[0] == path
    }
    fields = {
        it.name: it.type
        for it in dataclasses.fields(cls)
        if it.repr and f"{path}.{it.name}" not in ONLY_IN_PYTHON
    }
    # The list has only the kinds of score that came up, and nothing of a table that was empty.
    assert given <= set(fields) if cls is results.Score or not given else given == set(fields), path
    for name, hint in fields.items():
        if (inner := class_in(hint)) and inner is not cls:
            assert_has_keys(inner, f"{path}.{name}")


@pytest.mark.parametrize("command", CLASSES)
def test_a_class_has_the_keys_of_its_command(command):
    assert any(key.startswith(f"{command}.") for key in KEYS)
    assert_has_keys(CLASSES[command], command)


def test_what_is_absent_is_none():
    found = anyply.analyse("tictactoe", depth=2)
    assert (found.payoff, found.lines[0].visits, found.score.win_in) == (None, None, None)
    assert anyply.solve("tictactoe").exploitability is None
    assert anyply.solve("kuhn", iterations=5).result is None
    assert not hasattr(found, "bset")


def test_results_become_plain_data_and_frames_and_pickle():
    played = anyply.match("tictactoe", "random:name=<b>", "solver", games=4)
    assert json.loads(json.dumps(played.to_dict()))["pairs"][0]["a"] == "<b>"
    assert list(played.to_frame()["name"]) == ["<b>", "solver"]
    assert list(played.to_frame("pairs")["wins"]) == [0]
    assert "<td>&lt;b&gt;</td>" in played._repr_html_()
    assert pickle.loads(pickle.dumps(played)) == played
    with pytest.raises(ValueError, match="no table 'game'; choose from .*pairs"):
        played.to_frame("game")
    assert list(anyply.solve("tictactoe").to_frame()["result"]) == ["draw"]
    assert list(anyply.analyse("ttt", moves="a1 b1", depth=7).to_frame()["score.win_in"]) == [5]


def test_own_moves_stay_objects_until_they_are_made_plain():
    Take = enum.Enum("Take", "ONE TWO THREE")

    class Named(Sticks):
        def moves(self):
            return [Take(take) for take in super().moves()]

        def apply(self, take):
            super().apply(take.value)

    solved = anyply.solve(Named())
    assert solved.best is solved.pv[0] is Take.ONE
    assert json.loads(json.dumps(solved.to_dict()))["best"] == "Take.ONE"
