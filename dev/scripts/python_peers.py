"""Plays the Python package against OpenSpiel's and easyAI's own searches, on their own rules.

The peer first plays one game against itself. From then on, its mean time for a move is our limit.
"""

import argparse
import random
import time
from collections.abc import Callable
from typing import Any

import easyAI
import easyAI.games
import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import anyply

SIMULATIONS = 200
UCT = 2**0.5
OPENING_PLIES = 2

Mover = Callable[[Any], Any]


class Timed:
    """A mover, and the time that it has taken."""

    def __init__(self, mover: Mover) -> None:
        self.mover, self.seconds, self.moves = mover, 0.0, 0

    def __call__(self, game: Any) -> Any:
        started = time.perf_counter()
        move = self.mover(game)
        self.seconds, self.moves = self.seconds + time.perf_counter() - started, self.moves + 1
        return move

    def milliseconds(self) -> float:
        return 1000 * self.seconds / self.moves


def play(game: Any, movers: list[Timed], seed: int) -> int | None:
    """The winner of one game of an adapted game, after a random opening."""
    rng = random.Random(seed)
    for _ in range(OPENING_PLIES):
        game.apply(rng.choice(list(game.moves())))
    while (outcome := game.outcome()) is None:
        game.apply(movers[game.turn()](game))
    winner: int | None = outcome.winner
    return winner


def peer_and_start(name: str, is_native: bool, seed: int) -> tuple[Mover, anyply.Game]:
    if name == "easyai":
        players = [easyAI.AI_Player(easyAI.Negamax(4)) for _ in range(2)]
        start = anyply.from_easyai(easyAI.games.ConnectFour(players))
        return lambda adapted: adapted.game.get_move(), start
    game, rng = pyspiel.load_game(name), np.random.RandomState(seed)
    if is_native:
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(game, evaluator, UCT, SIMULATIONS, 1000, True, seed, False)
    else:
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        bot = mcts.MCTSBot(game, UCT, SIMULATIONS, evaluator, random_state=rng)
    return lambda adapted: bot.step(adapted.state), anyply.from_openspiel(game)


def match(name: str, player: str, games: int, is_native: bool, seed: int) -> str:
    mover, start = peer_and_start(name, is_native, seed)
    peer, rng, points = Timed(mover), random.Random(seed), 0.0

    def choose(game: Any) -> Any:
        # Setting a search up takes time too.
        limit = 2 * peer.milliseconds() - ours.milliseconds() if ours.moves else peer.milliseconds()
        limit = max(1, round(min(limit, 1.5 * peer.milliseconds())))
        return anyply.analyse(game, player, time=limit, seed=rng.getrandbits(32)).best

    ours = Timed(choose)
    play(start.copy(), [peer, peer], seed)
    for number in range(games):
        side = number % 2
        winner = play(start.copy(), [peer, ours] if side else [ours, peer], seed + number // 2)
        points += 0.5 if winner is None else winner == side
    times = f"{ours.milliseconds():.0f} ms a move, the peer {peer.milliseconds():.0f}"
    return f"{name}: {points / games:.0%} of {games} games; {times}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="+", help="OpenSpiel's games, or easyai for its Connect Four"
    )
    parser.add_argument("--player", default="engine")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--native", action="store_true", help="against OpenSpiel's bot in C++")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for name in args.names:
        print(match(name, args.player, args.games, args.native, args.seed), flush=True)


if __name__ == "__main__":
    main()
