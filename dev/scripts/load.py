#!/usr/bin/env python3
"""Has many clients play chess against `anyply serve` at once, and reports the latencies.

python-chess checks every answer. A further client keeps fetching the page. Linux only.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import chess

BUSY = 503
PAGE_PERIOD = 0.1


class Client:
    """Times its requests, by route and by whether the server was busy."""

    def __init__(self, url: str, seconds: float) -> None:
        self.url, self.end = url, time.monotonic() + seconds
        self.latencies: dict[str, list[float]] = defaultdict(list)

    def fetch(self, route: str, body: dict[str, Any] | None = None) -> bytes:
        data = json.dumps(body).encode() if body else None
        request = urllib.request.Request(
            self.url + route, data, {"Content-Type": "application/json"}
        )
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        while True:
            started = time.monotonic()
            try:
                with opener.open(request) as response:
                    answer: bytes = response.read()
                self.latencies[f"/{route}"].append(time.monotonic() - started)
                return answer
            except urllib.error.HTTPError as error:
                if error.code != BUSY or "busy" not in json.load(error)["error"]:
                    raise
                self.latencies["busy"].append(time.monotonic() - started)
                time.sleep(int(error.headers["Retry-After"]))

    def play(self, seed: int, search: dict[str, Any]) -> None:
        rng, board, moves = random.Random(seed), chess.Board(), list[str]()
        while time.monotonic() < self.end:
            game = {"game": "chess", "moves": moves}
            position = json.loads(self.fetch("api/position", game))
            legal = sorted(board.san(move) for move in board.legal_moves)
            if legal != sorted(move["name"] for move in position["moves"]):
                raise ValueError(f"wrong moves in {board.fen()}")
            if position["outcome"]:
                board, moves = chess.Board(), []
                continue
            if board.turn == chess.WHITE:
                moves.append(rng.choice(legal))
            else:
                reports = self.fetch("api/think", game | search)
                moves.append(json.loads(reports.splitlines()[-1])["best"])
            board.push_san(moves[-1])

    def watch_page(self) -> None:
        while time.monotonic() < self.end:
            self.fetch("")
            time.sleep(PAGE_PERIOD)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anyply")
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--player", default="level5")
    parser.add_argument("--time", type=int, default=1000, help="milliseconds a move")
    args = parser.parse_args()
    command = [args.anyply, "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            line = server.stdout.readline() if server.stdout else b""
            client = Client(json.loads(line or sys.exit("no server"))["url"], args.seconds)
            search = {"player": args.player, "time": args.time}
            with ThreadPoolExecutor(args.clients + 1) as pool:
                jobs = [pool.submit(client.play, seed, search) for seed in range(args.clients)]
                for job in [*jobs, pool.submit(client.watch_page)]:
                    job.result()
            status = Path(f"/proc/{server.pid}/status").read_text()
        finally:
            server.terminate()
    for route, times in sorted(client.latencies.items()):
        median, tail = (1000 * sorted(times)[int(part * len(times))] for part in (0.5, 0.99))
        print(f"{route:<14}{len(times):6} answers  median {median:5.0f} ms  99% {tail:5.0f} ms")
    peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0])
    print(f"peak memory {peak / 1024:.0f} MiB")


if __name__ == "__main__":
    main()
