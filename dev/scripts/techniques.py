#!/usr/bin/env python3
"""Measures what each of the engine's techniques is worth in chess, by a match without it.

Prints a table in Markdown. Run it again to resume after an interruption, and
with a new --out after a change to the engine.
"""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

SWITCHES = [
    "quiescence",
    "late_move_reductions",
    "hindsight",
    "damping",
    "null_move",
    "probcut",
    "history_pruning",
    "reverse_futility",
    "futility",
    "late_move_pruning",
    "exchange_pruning",
    "singular_extensions",
    "internal_reductions",
    "continuation_history",
    "capture_history",
    "correction_history",
    "improving",
    "mate_distance",
    "razoring",
    "history",
    "last_move_history",
    "killers",
    "aspiration",
]
PLAYER = "engine:eval=basic"
BENCH_DEPTH = 11


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", help="an EPD or PGN file")
    parser.add_argument("--anyply", default="target/release/anyply")
    parser.add_argument("--out", type=Path, default=Path("runs/techniques"))
    parser.add_argument("--games", default="300")
    parser.add_argument("--nodes", default="4000")
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--only", nargs="+", default=SWITCHES, metavar="SWITCH")
    args = parser.parse_args()

    def anyply(*arguments: str) -> Any:
        return json.loads(subprocess.check_output([args.anyply, *arguments, "--json"]))

    def bench(player: str) -> int:
        return int(anyply("bench", "chess", f"--depth={BENCH_DEPTH}", "--player", player)["nodes"])

    nodes_with_all, player = bench(PLAYER), f"{PLAYER},hash=1,nodes={args.nodes}"
    for seed, switch in enumerate(SWITCHES):
        if switch not in args.only:
            continue
        terms = ["--games", args.games, "--jobs", args.jobs, "--seed", str(seed), "--adjudicate"]
        files = ["--openings", args.openings, "--out", str(args.out / switch)]
        [pair] = anyply("match", "chess", player, f"{player},{switch}=off", *terms, *files)["pairs"]
        elo = (
            f"{pair['elo']:+.0f} ± {pair['elo_error']:.0f}" if pair["elo_error"] else "no interval"
        )
        growth = bench(f"{PLAYER},{switch}=off") / nodes_with_all
        print(f"| `{switch}` | {elo} | {growth:.2f} |", flush=True)


if __name__ == "__main__":
    main()
