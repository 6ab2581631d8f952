"""The bundled games against OpenSpiel's, by seeded random play: turns, legal moves and payoffs."""

import random

import pytest

import anyply

Peer = pytest.importorskip("openspiel_moves").Peer

QUORIDOR_PLIES = 200
GAMES = {
    "kuhn": 100,
    "kuhn:players=3": 100,
    "kuhn:players=8": 100,
    "leduc": 300,
    "liars-dice": 200,
    "liars-dice:dice=3": 200,
    "goofspiel": 50,
    "goofspiel:cards=4": 100,
    "goofspiel:cards=5,shown=on,shuffled=on": 100,
    "hearts": 100,
    "hearts:passing=off": 100,
    "euchre": 500,
    "pig:target=30,players=3": 30,
    "pig:players=4": 5,
    "quoridor": 20,
}


def choose(rng, moves):
    """Random play alone would seldom pass eight times in Euchre, or finish a game of Quoridor."""
    steps = [move for move in moves if len(move) == 2]
    if "pass" in moves and rng.random() < 0.6:
        return "pass"
    return rng.choice(steps if steps and rng.random() < 0.8 else moves)


@pytest.mark.parametrize("name", GAMES)
def test_the_rules_are_openspiels(name):
    peer, rng, endings = Peer.of(name), random.Random(name), set()
    for _ in range(GAMES[name]):
        ours, theirs = anyply.game(name), peer.replay()
        while ours.payoffs() is None:
            assert not theirs.is_terminal(), ours.history()
            assert ours.is_chance() == theirs.is_chance_node(), ours.history()
            assert ours.is_chance() or ours.turn() == theirs.current_player(), ours.history()
            moves = sorted(ours.legal_moves())
            assert moves == sorted(peer.actions(theirs)), ours.history()
            move = choose(rng, moves)
            ours.push(move)
            peer.play(theirs, move)
        if name == "quoridor" and len(ours.history()) == QUORIDOR_PLIES:
            continue
        assert theirs.is_terminal() and ours.payoffs() == peer.payoffs(theirs), ours.history()
        endings.add(tuple(ours.payoffs()))
    assert len(endings) > 1
