"""Plays one game of each of OpenSpiel's games, with our bot in seat 0 and random moves in the rest.

Each runs in a process of its own. A game is played in good time if, after the bot's first move, which
also samples the game, its moves take no more than twice their time and a tenth of a second on average.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
import warnings

import pyspiel

import anyply

SLACK_SECONDS = 0.1


def play(name: str, milliseconds: int, most_moves: int) -> dict[str, object]:
    """After `most_moves`, seat 0 plays at random too."""
    game, rng = pyspiel.load_game(name), random.Random(1)
    try:
        anyply.from_openspiel(game)
    except ValueError as error:
        return {"verdict": "refused", "detail": str(error).partition(": ")[2]}
    bot = anyply.openspiel_bot(f"engine:time={milliseconds}", player_id=0, seed=1)
    state, times = game.new_initial_state(), list[float]()

    def choose(seat: int) -> int:
        legal: list[int] = state.legal_actions(seat)
        if seat != 0 or not legal or len(times) == most_moves:
            return rng.choice(legal or [0])
        started = time.perf_counter()
        action: int = bot.step(state)
        times.append(time.perf_counter() - started)
        if action not in legal:
            raise ValueError(f"the bot chose the illegal action {action}")
        return action

    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        elif state.is_simultaneous_node():
            state.apply_actions([choose(seat) for seat in range(game.num_players())])
        else:
            state.apply_action(choose(state.current_player()))
    first, *later = times or [0.0]
    mean = sum(later) / max(len(later), 1)
    verdict = "good" if mean <= 2 * milliseconds / 1000 + SLACK_SECONDS else "slow"
    detail = f"{len(times)} moves: the first {first:.2f} s, then {mean:.3f} s each"
    return {"verdict": verdict, "detail": detail}


def play_apart(name: str, args: argparse.Namespace) -> dict[str, str]:
    options = [f"--time={args.time}", f"--moves={args.moves}", "--here", name]
    try:
        ended = subprocess.run(
            [sys.executable, __file__, *options],
            capture_output=True,
            text=True,
            timeout=args.cap,
            env=os.environ | {"ANYPLY_LEARN": "0"},
            check=False,
        )
    except subprocess.TimeoutExpired:
        return {"verdict": "slow", "detail": f"not over after {args.cap:g} s"}
    if ended.returncode:
        causes = [line for line in ended.stderr.splitlines() if "Error" in line]
        return {"verdict": "failed", "detail": (causes or [f"status {ended.returncode}"])[-1]}
    found: dict[str, str] = json.loads(ended.stdout.splitlines()[-1])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="by default, all that need no parameters")
    parser.add_argument("--time", type=int, default=20, help="milliseconds a move")
    parser.add_argument("--moves", type=int, default=20, help="the most that the bot makes")
    parser.add_argument("--cap", type=float, default=20, help="seconds a game")
    parser.add_argument("--here", action="store_true", help="play one game in this process")
    args = parser.parse_args()
    if args.here:
        warnings.simplefilter("ignore")
        print(json.dumps(play(args.games[0], args.time, args.moves)))
        return
    kinds = [kind for kind in pyspiel.registered_games() if kind.default_loadable]
    counts = dict.fromkeys(["good", "slow", "failed", "refused"], 0)
    for name in args.games or sorted(kind.short_name for kind in kinds):
        found = play_apart(name, args)
        counts[found["verdict"]] += 1
        print(f"{name:30} {found['verdict']:8} {found['detail']}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.items()))


if __name__ == "__main__":
    main()
