#!/usr/bin/env python3
"""Asks a UCI engine, without tables, for its chances in random endings that Syzygy tables judge.

A draw is seen if it gets a draw share of 75% or more, and a win if it gets over half.
"""

import argparse
import random
from collections.abc import Iterator

import chess
import chess.engine
import chess.syzygy

ENDINGS = ["KNNk", "KBPk", "KRkb", "KRkn", "KPk", "KPkp", "KRkp", "KQkr", "KQkp", "KBNk", "KNPk"]
TRIES = 20_000


def positions(pieces: str, rng: random.Random) -> Iterator[chess.Board]:
    for _ in range(TRIES):
        board = chess.Board(None)
        squares = rng.sample(chess.SQUARES, len(pieces))
        for letter, square in zip(pieces, squares, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = rng.random() < 0.5
        # A piece that is simply taken would make it another ending.
        is_calm = board.is_valid() and not any(board.generate_legal_captures())
        if is_calm and not board.is_game_over():
            yield board


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("tables", help="a folder of Syzygy tables of up to four pieces")
    parser.add_argument("--each", type=int, default=20, help="draws, and wins, of each ending")
    parser.add_argument("--nodes", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng, limit = random.Random(args.seed), chess.engine.Limit(nodes=args.nodes)
    engine = chess.engine.SimpleEngine.popen_uci(args.engine)
    with engine, chess.syzygy.open_tablebase(args.tables) as tables:
        engine.configure({"UCI_ShowWDL": True})
        for pieces in ENDINGS:
            draws: list[bool] = []
            wins: list[bool] = []
            for board in positions(pieces, rng):
                result = tables.probe_wdl(board)
                seen = wins if abs(result) == 2 else draws
                if len(seen) < args.each:
                    wdl = engine.analyse(board, limit, game=object())["wdl"].relative
                    share = wdl.wins if result > 0 else wdl.losses
                    seen.append(share > 500 if seen is wins else wdl.draws >= 750)
                if len(draws) == len(wins) == args.each:
                    break
            cells = [f"{sum(seen)} of {len(seen)}" for seen in (draws, wins)]
            print(f"| {pieces} | {cells[0]} | {cells[1]} |", flush=True)


if __name__ == "__main__":
    main()
