"""`playtest`, on games whose answers are known. With `nodes` and `games`, no clock matters."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context, parent_process

import pytest
from card_games import MontyHall
from games import Sticks

import anyply

QUICK = {"minutes": 100, "nodes": 256, "games": 8}


class FailsElsewhere(Sticks):
    def apply(self, take):
        if parent_process():
            raise KeyError(take)
        super().apply(take)


def test_variants_of_ones_own_stand_side_by_side(tmp_path):
    variants = {"<7>": Sticks(7), "8": Sticks(8)}
    found = anyply.playtest(variants, out=tmp_path / "sticks.html", **QUICK)
    firsts = [it.seats[0] for it in found.variants]
    assert [(seat.exact, seat.score) for seat in firsts] == [(1, 1), (0, 0)]
    assert [it.move for it in found.openings if it.exact == 1] == ["3"]
    assert (tmp_path / "sticks.html").read_text("utf-8") == found.html
    assert "<7>" in str(found) and "<7>" not in found.html and "&lt;7>" in found.html


def test_a_game_that_repeats_is_not_made_sure_by_that():
    found = anyply.playtest(Sticks(3), **QUICK | {"games": 60})
    assert (found.distinct_games, found.seats[0].score) == (1, 1)
    assert found.seats[0].score_low < 0.5


def test_one_seat_switches_doors():
    [seat] = anyply.playtest(MontyHall(), **QUICK | {"games": 100}).seats
    assert seat.exact == pytest.approx(2 / 3, abs=1e-3)
    assert seat.score_low < 2 / 3 < seat.score_high < 0.9


def test_an_executor_gives_the_same_findings():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        there = anyply.playtest("hex:size=2..3", executor=pool, **QUICK)
    here = anyply.playtest("hex:size=2..3", **QUICK)
    assert [it.game for it in there.variants] == ["hex:size=2", "hex:size=3"]
    assert [it.levels for it in there.variants] == [it.levels for it in here.variants]


def test_an_exception_on_a_worker_is_raised():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool, pytest.raises(KeyError):
        anyply.playtest(FailsElsewhere(), executor=pool, **QUICK)


def test_bad_input_and_bad_rules_raise():
    class Broken(Sticks):
        def apply(self, take):
            raise KeyError("broken")

    with pytest.raises(KeyError, match="broken"):
        anyply.playtest(Broken(), **QUICK)
    with pytest.raises(ValueError, match="16 variants"):
        anyply.playtest("hex:2..19")
    with pytest.raises(ValueError, match="nodes"):
        anyply.playtest("hex", nodes=1)
