import contextlib
import http.client
import json
import queue
import threading
import urllib.request
from xml.etree import ElementTree

import numpy as np
import pytest
from card_games import Whist
from games import Bet, Sticks, TicTacToe

import anyply


def texts(svg):
    return [it.text.strip() for it in ElementTree.fromstring(svg).iter() if it.tag.endswith("text")]


def test_compare_counts_the_textbooks_nodes():
    assert anyply.compare("tictactoe", "minimax", depth=9).rows[0].nodes == 549_945
    found = anyply.compare(TicTacToe(), depth=range(1, 4), stats=True)
    frame = found.to_frame()
    assert list(frame[frame["name"] == "minimax"]["nodes"]) == [9, 81, 585]
    assert found.rows[0].best in TicTacToe().moves() and found.rows[-1].cutoffs
    assert "alpha-beta" in texts(found.svg) and "<img" in found._repr_html_()


def test_a_textbooks_tree_is_pruned():
    for leaves in ([[3, 12, 8], [2, 4, 6], [14, 5, 2]], "((3 12 8) (2 4 6) (14 5 2))"):
        found = anyply.tree(leaves)
        assert (found.value, found.best, found.pruned) == (3, 1, [5, 6]) and "≤2" in texts(
            found.svg
        )
    assert anyply.tree(leaves, "minimax", min=True).value == 6


def test_a_games_tree_has_its_own_moves():
    whole, pruned = (anyply.tree(Sticks(5), method, depth=5) for method in ("minimax", "alphabeta"))
    assert (whole.best, pruned.best, whole.nodes) == (1, 1, 27) and pruned.nodes < 27
    assert [child.move for child in whole.root.children] == [1, 2, 3]
    assert len(whole.to_frame()) == 28 and any(pruned.to_frame()["skipped"].map(len))
    assert anyply.tree(Bet(), depth=2).root.children[0].role == "chance"


def test_monte_carlo_search_has_visits():
    found = anyply.tree("connect4", "mcts", playouts=200)
    assert f"n={found.root.visits}" in texts(found.svg) and found.root.children[0].visits > 1
    assert len(anyply.analyse(TicTacToe(), "mcts", nodes=500, lines=9).visits) == 9
    assert anyply.analyse("ttt", "alphabeta", depth=2).visits is None
    model = anyply.Model(
        anyply.Encoding("ttt"), lambda it: (np.zeros(len(it)), np.zeros((len(it), 10))), 50
    )
    found = anyply.analyse("ttt", model, lines=9)
    assert sum(found.visits.values()) == 49 and found.visits[found.best] == max(
        found.visits.values()
    )


def test_a_review_marks_the_moves_that_lose():
    found = anyply.review(Sticks(9), "solver", moves=[1, 3, 2, 3])
    assert [(it.ply, it.mark, it.better[0]) for it in found.marks] == [(3, "blunder", 1)]
    assert found.accuracy["second"] == 100 > found.accuracy["first"]
    assert list(found.to_frame()["move"]) == [1, 3, 2, 3] and "??" in texts(found.svg)


def test_a_review_scores_an_extra_turn_for_its_own_side():
    game = anyply.game("kalah:3,2")
    while not game.outcome():
        game.push(anyply.solve(game).best)
    found = anyply.review(game, "solver")
    assert not found.marks and set(found.average_loss.values()) == {0}


def test_a_review_judges_a_bet_by_its_odds_and_not_its_luck():
    for odds, plies in [(0.2, [1]), (0.9, [])]:
        game = Bet()
        game.apply(odds)
        for roll in dict(game.chance()):
            assert [
                it.ply for it in anyply.review(Bet(), moves=[odds, roll], depth=3).marks
            ] == plies


def test_tuning_writes_parameters_for_the_engine(tmp_path):
    with pytest.warns(UserWarning):
        found = anyply.tune(Sticks(), tmp_path / "p", minutes=0, player="engine:nodes=20")
    assert texts(found.svg) and len(found.to_frame()) == len(found.params)
    assert anyply.analyse(Sticks(), f"engine:params={tmp_path / 'p'}", nodes=20).best


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: anyply.compare(Whist(), depth=2), "two sides"),
        (lambda: anyply.compare("ttt", depth=range(1, 9, 2)), "steps of one"),
        (lambda: anyply.tree("ttt", "alfabeta"), "choose from minimax"),
        (lambda: anyply.tree("ttt", min=True), "^min is for a tree of values"),
        (lambda: anyply.tree([[1, 2], [3]], depth=1), "^depth is for a game"),
        (lambda: anyply.review(Sticks()), "no moves to review"),
        (lambda: anyply.review("ttt", "random", moves="a1"), "gave no score"),
        (lambda: anyply.serve(Sticks(), players="engine:dpeth=1"), "depth"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def ask(server, route, body=None):
    data, headers = body and json.dumps(body).encode(), {"Content-Type": "application/json"}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(server.url + route, data, headers)) as answer:
        return answer.read().decode()


def test_the_page_is_served_beside_other_work():
    with anyply.serve(Sticks(), "connect4") as server:
        assert "<html" in ask(server, "") and server.url in server._repr_html_()
        listed = ask(server, "api/games")
        assert '"sticks"' in listed and '"connect4"' in listed and '"othello"' not in listed
        thought = ask(server, "api/think", {"game": "sticks", "moves": ["3", "3"], "time": 50})
        assert '"best":"3"' in thought.splitlines()[-1]
        assert anyply.solve(Sticks()).best == 1
    assert "that was at" in repr(server)


def test_an_exception_in_the_rules_stops_the_server_and_is_shown(monkeypatch):
    class Broken(Sticks):
        def apply(self, take):
            super().apply(take)
            assert not is_broken, "a bug"

    shown, is_broken = queue.Queue(), False
    monkeypatch.setattr(threading, "excepthook", shown.put)
    with anyply.serve(Broken(100_000)) as server:
        is_broken = True
        with contextlib.suppress(OSError, http.client.HTTPException):
            ask(server, "api/position", {"game": "broken", "moves": ["1", "3", "2"] * 30})
        assert "a bug" in str(shown.get(timeout=60).exc_value)
