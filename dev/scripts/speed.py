#!/usr/bin/env python3
"""Measures nodes a second and peak memory of anyply-uci beside Glaurung, alternating in one run."""

import argparse
import re
from contextlib import ExitStack
from pathlib import Path

import chess
import chess.engine

HASH_MIB = 64


def peak_mib(engine: chess.engine.SimpleEngine) -> float:
    """Linux only."""
    status = Path(f"/proc/{engine.transport.get_pid()}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="anyply-uci")
    parser.add_argument("positions", type=Path, help="an EPD file")
    parser.add_argument("--glaurung", default="/usr/games/glaurung")
    parser.add_argument("--count", type=int, default=12, help="positions to use")
    parser.add_argument("--seconds", type=float, default=0.5, help="for each position")
    args = parser.parse_args()
    setups: dict[str, tuple[str, dict[str, str | int | bool]]] = {
        "glaurung": (args.glaurung, {"Threads": 1, "OwnBook": False}),
        "pst": (args.engine, {"Evaluator": "pst"}),
        "nnue": (args.engine, {"Evaluator": "nnue"}),
        "pst, 2 threads": (args.engine, {"Evaluator": "pst", "Threads": 2}),
    }
    nodes, seconds = dict.fromkeys(setups, 0), dict.fromkeys(setups, 0.0)
    with ExitStack() as stack:
        engines = {}
        for name, (command, options) in setups.items():
            engines[name] = stack.enter_context(chess.engine.SimpleEngine.popen_uci(command))
            engines[name].configure(options | {"Hash": HASH_MIB})
        for line in args.positions.read_text().splitlines()[: args.count]:
            board = chess.Board(" ".join(line.split()[:4]))
            for name, engine in engines.items():
                engine.analyse(board, chess.engine.Limit(depth=1), game=line)
                info = engine.analyse(board, chess.engine.Limit(time=args.seconds), game=line)
                nodes[name] += info["nodes"]
                seconds[name] += info["time"]
        for name, engine in engines.items():
            speed = nodes[name] / seconds[name]
            ratio = speed / (nodes["glaurung"] / seconds["glaurung"])
            beyond = peak_mib(engine) - HASH_MIB
            print(f"{name:<16}{speed / 1e6:6.2f} M/s {ratio:6.2f}x  table + {beyond:.0f} MiB")


if __name__ == "__main__":
    main()
