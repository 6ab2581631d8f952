#!/usr/bin/env python3
"""Fits the numbers of uci/src/server/wdl.rs to games of the engine against itself.

The games come from `anyply match chess engine engine --out DIR`, without adjudication.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import chess.pgn
import numpy as np
from numpy.typing import NDArray

MATERIAL = [6, 24, 50, 78]
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
RESULTS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}
SCORE = re.compile(r"([-+]\d+\.\d+)/")
# Larger scores always win, and would only blur the curve where it matters.
LARGEST_SCORE = 600

Floats = NDArray[np.float64]


def samples(path: Path) -> Iterator[tuple[int, float, int]]:
    """The material, the score and the result of each move, for the side that made it."""
    with path.open() as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            for node in game.mainline():
                if found := SCORE.match(" ".join(node.comments)):
                    pieces = board.piece_map().values()
                    material = sum(VALUES.get(piece.piece_type, 0) for piece in pieces)
                    result = RESULTS[game.headers["Result"]] * (1 if board.turn else -1)
                    yield material, 100 * float(found[1]), result
                board.push(node.move)


def log_loss(numbers: Floats, data: Floats) -> float:
    """The mean negative log-likelihood of the results, given four midpoints and four spreads."""
    material, score, result = data.T
    midpoint, spread = (np.interp(material, MATERIAL, part) for part in np.split(numbers, 2))
    win, loss = (1 / (1 + np.exp((midpoint - sign * score) / spread)) for sign in (1, -1))
    chance = np.select([result > 0, result < 0], [win, loss], 1 - win - loss)
    return float(-np.log(np.maximum(chance, 1e-9)).mean())


def fit(data: Floats) -> Floats:
    numbers = np.array([150.0] * len(MATERIAL) + [60.0] * len(MATERIAL))
    for step in (32, 16, 8, 4, 2, 1):
        moves = step * np.concatenate([np.eye(len(numbers)), -np.eye(len(numbers))])
        while True:
            near = [numbers, *(numbers + move for move in moves if min(numbers + move) >= 10)]
            best = min(near, key=lambda candidate: log_loss(candidate, data))
            if best is numbers:
                break
            numbers = best
    return numbers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="+", help="PGN files")
    found = [sample for path in parser.parse_args().games for sample in samples(path)]
    data = np.array([sample for sample in found if abs(sample[1]) <= LARGEST_SCORE], dtype=float)
    midpoints, spreads = np.split(fit(data), 2)
    print(f"{len(data)} moves\nMIDPOINT {midpoints.tolist()}\nSPREAD {spreads.tolist()}")


if __name__ == "__main__":
    main()
