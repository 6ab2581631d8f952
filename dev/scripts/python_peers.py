"""Plays the Python package against OpenSpiel's and easyAI's own searches, on their own rules.

The peer first plays one game against itself. From then on, its mean processor time for a move is
ours too, with all that a call of `analyse` takes.
"""

import argparse
import random
import time
from collections.abc import Callable
from typing import Any

import anyply

SIMULATIONS = 200
UCT = 2**0.5
OPENING_PLIES = 2
# A move may take this many times the peer's mean, to make up for those that end early.
MOST_TIME = 1.5
FIRST_NODES = 100

# Gives a move, and the nodes behind it if it counts them.
Mover = Callable[[Any], tuple[Any, int]]


class Timed:
    """A mover, and the processor time that it has taken."""

    def __init__(self, mover: Mover) -> None:
        self.mover, self.seconds, self.moves, self.nodes = mover, 0.0, 0, 0

    def __call__(self, game: Any) -> Any:
        started = time.process_time()
        move, nodes = self.mover(game)
        self.seconds += time.process_time() - started
        self.moves, self.nodes = self.moves + 1, self.nodes + nodes
        return move

    def milliseconds(self) -> float:
        return 1000 * self.seconds / self.moves

    def speed(self) -> float:
        return self.nodes / self.seconds


def play(game: Any, movers: list[Timed], seed: int) -> int | None:
    """The winner of one game, after a random opening."""
    rng = random.Random(seed)
    for _ in range(OPENING_PLIES):
        game.apply(rng.choice(list(game.moves())))
    while (outcome := game.outcome()) is None:
        game.apply(movers[game.turn()](game))
    winner: int | None = outcome.winner
    return winner


def peer_and_start(name: str, is_native: bool, seed: int) -> tuple[Mover, anyply.Game]:
    if name == "easyai":
        import easyAI.games

        players = [easyAI.AI_Player(easyAI.Negamax(4)) for _ in range(2)]
        start = anyply.from_easyai(easyAI.games.ConnectFour(players))
        return lambda adapted: (adapted.game.get_move(), 0), start
    import numpy as np
    import pyspiel
    from open_spiel.python.algorithms import mcts

    game, rng = pyspiel.load_game(name), np.random.RandomState(seed)
    if is_native:
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(game, evaluator, UCT, SIMULATIONS, 1000, True, seed, False)
    else:
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        bot = mcts.MCTSBot(game, UCT, SIMULATIONS, evaluator, random_state=rng)
    return lambda adapted: (bot.step(adapted.state), 0), anyply.from_openspiel(game)


def match(
    mover: Mover, start: anyply.Game, games: int, seed: int, is_busy: bool, **options: Any
) -> str:
    """Our score with these `options` of `analyse`, and what each side took."""
    peer, rng, points = Timed(mover), random.Random(seed), 0.0

    def choose(game: Any) -> tuple[Any, int]:
        mean = peer.milliseconds()
        owed = mean + (mean - ours.milliseconds()) * ours.moves / 10 if ours.moves else mean
        milliseconds = min(max(owed, mean / MOST_TIME), mean * MOST_TIME)
        limit: dict[str, Any] = {"time": max(1, round(milliseconds))}
        if is_busy:
            speed = ours.speed() if ours.moves else 0
            limit = {"nodes": max(FIRST_NODES, round(milliseconds / 1000 * speed))}
        found = anyply.analyse(game, seed=rng.getrandbits(32), progress=False, **limit, **options)
        return found.best, found.nodes

    ours = Timed(choose)
    play(start.copy(), [peer, peer], seed)
    for number in range(games):
        side = number % 2
        winner = play(start.copy(), [peer, ours] if side else [ours, peer], seed + number // 2)
        points += 0.5 if winner is None else winner == side
    times = f"{ours.milliseconds():.1f} ms a move against {peer.milliseconds():.1f}"
    speeds = f"{ours.speed():,.0f} nodes a second"
    if peer.nodes:
        speeds += f" against {peer.speed():,.0f} ({ours.speed() / peer.speed():.2f} times)"
    return f"{points / games:.0%} of {games} games; {times}; {speeds}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--busy", action="store_true", help="limit our nodes, since a busy machine eats our time"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="+", help="OpenSpiel's games, or easyai for its Connect Four"
    )
    parser.add_argument("--player", default="engine:eval=none")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--native", action="store_true", help="against OpenSpiel's bot in C++")
    add_arguments(parser)
    args = parser.parse_args()
    for name in args.names:
        peer, start = peer_and_start(name, args.native, args.seed)
        found = match(peer, start, args.games, args.seed, args.busy, player=args.player)
        print(f"{name}: {found}", flush=True)


if __name__ == "__main__":
    main()
