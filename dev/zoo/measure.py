#!/usr/bin/env python3
"""Plays the engine against the zoo's hand-made opponents, and prints its scores in Markdown."""

import argparse
import json
import os
import subprocess
from pathlib import Path

TUNING = ["amazons", "ataxx", "cantstop", "crossway", "loa", "oware", "quoridor", "ultimate"]
HELD_OUT = ["avalam", "einstein", "morris", "squadro", "yote"]
SETS = {"tuning": TUNING, "held-out": HELD_OUT}
WITH_DICE = {"cantstop", "einstein"}
ROWS = ["rules", "counted", "trained"]
TIME_ODDS = 5


def zoo(args: argparse.Namespace, folder: Path, *words: object) -> str:
    """Runs a command in `folder`, with a cache that no other measurement has filled."""
    folder.mkdir(parents=True, exist_ok=True)
    command = [str(word) for word in (args.zoo, *words, "--jobs", args.jobs, "--seed", args.seed)]
    environment = os.environ | {"ANYPLY_CACHE": str(folder / "cache")}
    done = subprocess.run(
        command, check=False, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    )
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(command)} ended with status {done.returncode}")
    return done.stdout


def train(args: argparse.Namespace, game: str) -> Path:
    folder: Path = args.out / f"{game}-minutes{args.minutes}-jobs{args.jobs}-seed{args.seed}"
    weights = folder / "trained.weights"
    if not weights.exists():
        zoo(args, folder, "train", game, "--selfplay", "--minutes", args.minutes, "--out", weights)
    return weights


def measure(args: argparse.Namespace, game: str, row: str) -> str:
    if row == "counted" and game in WITH_DICE:
        return "no count"
    name = f"{game}-counted" if row == "counted" else game
    if row == "trained":
        weights, time = train(args, game), args.trained_time
        folder = weights.parent / f"time{time}"
        players = [f"engine:time={time},eval=../{weights.name}", f"handmade:ms={TIME_ODDS * time}"]
    else:
        folder = args.out / f"{name}-time{args.time}-jobs{args.jobs}-seed{args.seed}"
        players = [f"engine:time={args.time}", f"handmade:ms={args.time}"]
    flags = ["--games", args.count, "--out", "match", "--json"]
    pair = json.loads(zoo(args, folder, "match", name, *players, *flags))["pairs"][0]
    return f"{pair['score']:.0%} ({100 * pair['score_low']:.0f} to {100 * pair['score_high']:.0f})"


def absolute(text: str) -> Path:
    return Path(text).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--out", type=absolute, required=True, help="a folder for the results of one build")
    add("--zoo", type=absolute, default="target/release/zoo", help="the program")
    add("--games", nargs="+", choices=[*SETS, *TUNING, *HELD_OUT], default=["tuning"], help="which")
    add("--rows", nargs="+", choices=ROWS, default=ROWS, help="the matches of each game")
    add("--count", type=int, default=100, help="games in each match")
    add("--time", type=int, default=20, help="milliseconds a move, untrained")
    add("--trained-time", type=int, default=20, help="the trained engine's milliseconds a move")
    add("--minutes", type=float, default=2.0, help="of training")
    add("--jobs", type=int, default=2, help="for matches and training")
    add("--seed", type=int, default=0, help="for matches and training")
    args = parser.parse_args()
    titles = {
        "rules": f"Rules alone, {args.time} ms each",
        "counted": f"With the count, {args.time} ms each",
        "trained": f"Trained for {args.minutes:g} minutes, "
        f"{args.trained_time} ms against {TIME_ODDS * args.trained_time}",
    }
    print("| Game |", " | ".join(titles[row] for row in args.rows), "|")
    print("|---" * (1 + len(args.rows)) + "|", flush=True)
    for game in (game for name in args.games for game in SETS.get(name, [name])):
        scores = [measure(args, game, row) for row in args.rows]
        print(f"| `{game}` |", " | ".join(scores), "|", flush=True)


if __name__ == "__main__":
    main()
