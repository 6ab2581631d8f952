"""Counts the mates of an EPD file that `anyply solve --weak` proves, and that a UCI engine finds."""

import argparse
import json
import random
import subprocess
from pathlib import Path

import chess
import chess.engine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="problems with `bm #N`, such as matetrack.epd")
    parser.add_argument("--anyply", default="target/release/anyply")
    parser.add_argument("--engine", default="/usr/games/stockfish")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--time", type=int, default=250, help="milliseconds for each")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    problems = random.Random(args.seed).sample(args.file.read_text().splitlines(), args.count)

    command = [args.anyply, "solve", "chess", "--weak", "--json", "--file=-", f"--time={args.time}"]
    solved = subprocess.run(
        command, input="\n".join(problems), capture_output=True, text=True, check=False
    )
    answers = [json.loads(line) for line in solved.stdout.splitlines()]
    proven = [answer for answer in answers if answer["result"]]
    wrong = [
        answer
        for answer in proven
        if answer["result"] != ("loss" if "#-" in problems[answer["line"] - 1] else "win")
    ]
    print(f"anyply: {len(proven)} of {len(answers)} proven, {len(wrong)} of them wrongly")

    found = 0
    with chess.engine.SimpleEngine.popen_uci(args.engine) as engine:
        for problem in problems:
            board = chess.Board(" ".join(problem.split()[:4]))
            info = engine.analyse(board, chess.engine.Limit(time=args.time / 1000), game=problem)
            found += info["score"].is_mate()
    print(f"{args.engine}: {found} of {len(problems)} found")


if __name__ == "__main__":
    main()
