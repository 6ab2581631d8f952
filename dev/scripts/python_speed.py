"""Measures the figures of docs/python-speed.md, in about 8 minutes of one core.

Each row is kept in a file as it ends, so a run that is stopped goes on with the same command.
"""

import argparse
import functools
import hashlib
import json
import os
import random
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import compiled_ultimate
import plain_games
import plain_searches
import python_peers

import anyply

SECONDS_A_MOVE = 0.015
GAMES = {plain_games.Ultimate: 60, plain_games.ConnectFour: 100, plain_games.Breakthrough: 100}
PEER_GAMES = {"connect_four": 120, "easyai": 100}
# Speeds are taken in the positions after so many random plies.
SPEED_PLIES = (2, 8, 14, 20)
PLAIN_NODES, COMPILED_NODES = 200_000, 4_000_000


def against_baseline(cls: Any, search: Any, args: argparse.Namespace) -> str:
    rng, games = random.Random(args.seed), round(GAMES[cls] * args.share / 2) * 2
    evaluate = cls.score if search is plain_searches.alphabeta else None

    def mover(game: Any) -> Any:
        return search(game, SECONDS_A_MOVE, rng)

    return python_peers.match(mover, cls(), games, args.seed, args.busy, evaluate=evaluate)


def against_peer(name: str, args: argparse.Namespace) -> str:
    mover, start = python_peers.peer_and_start(name, False, args.seed)
    games = round(PEER_GAMES[name] * args.share / 2) * 2
    return python_peers.match(mover, start, games, args.seed, args.busy)


def speed(start: anyply.Game, clock: Callable[[], float], **options: Any) -> float:
    """The engine's nodes a second."""
    nodes, started = 0, clock()
    for plies in SPEED_PLIES:
        game, rng = start.copy(), random.Random(plies)
        for _ in range(plies):
            game.apply(rng.choice(sorted(game.moves())))  # type: ignore[type-var]
        nodes += anyply.analyse(game, progress=False, **options).nodes
    return nodes / (clock() - started)


def compiled_speed(evaluates: bool, args: argparse.Namespace) -> str:
    score = plain_games.Ultimate.score if evaluates else None
    plain = speed(plain_games.Ultimate(), time.process_time, nodes=PLAIN_NODES, evaluate=score)
    game = compiled_ultimate.new_game(evaluate=compiled_ultimate.evaluate if evaluates else None)
    one = speed(game, time.process_time, nodes=COMPILED_NODES)
    found = f"{plain:,.0f} nodes a second plain; {one:,.0f} compiled ({one / plain:.1f} times)"
    if not args.busy:
        cores = os.cpu_count() or 1
        every = speed(game, time.perf_counter, nodes=COMPILED_NODES * cores, threads=cores)
        found += f"; {every:,.0f} on {cores} threads ({every / plain:.1f} times)"
    return found


def rows() -> dict[str, Callable[[argparse.Namespace], str]]:
    found: dict[str, Callable[[argparse.Namespace], str]] = {
        "compiled-mcts": functools.partial(compiled_speed, False),
        "compiled-alphabeta": functools.partial(compiled_speed, True),
    }
    for cls in GAMES:
        for search in plain_searches.uct, plain_searches.alphabeta:
            name = f"{cls.__name__.lower()}-{search.__name__}"
            found[name] = functools.partial(against_baseline, cls, search)
    return found | {name: functools.partial(against_peer, name) for name in PEER_GAMES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the file that keeps the finished rows")
    parser.add_argument("--rows", nargs="+", choices=rows(), default=list(rows()))
    parser.add_argument("--share", type=float, default=1, help="of the usual number of games")
    python_peers.add_arguments(parser)
    args = parser.parse_args()
    build = hashlib.sha256(Path(anyply._native.__file__).read_bytes()).hexdigest()[:12]
    kept = json.loads(args.out.read_text()) if args.out.exists() else {}
    done = kept.setdefault(
        f"build {build} seed {args.seed} share {args.share} busy {args.busy}", {}
    )
    # The engine looks for what it has learned, as it does for a user, and finds nothing.
    warnings.filterwarnings("ignore", "engine has not learned")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["ANYPLY_CACHE"] = cache
        for name in args.rows:
            if name not in done:
                done[name] = rows()[name](args)
                partial = args.out.with_name(args.out.name + ".partial")
                partial.write_text(json.dumps(kept, indent=2))
                partial.replace(args.out)
            print(f"{name}: {done[name]}", flush=True)


if __name__ == "__main__":
    main()
