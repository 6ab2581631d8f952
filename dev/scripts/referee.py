#!/usr/bin/env python3
"""Plays a UCI engine against itself under python-chess's rules and clock, and reports its faults.

A fault is a loss on time (with no margin), a crash, an illegal move or line, a line that runs past
the end of the game, a move without a score or other than its line's, or a mate that is not there.
"""

import argparse
import logging
import random
import sys
import time
from pathlib import Path

import chess
import chess.engine

INFO = chess.engine.INFO_SCORE | chess.engine.INFO_PV
RANDOM_OPENING_PLIES = 6


class Fault(Exception):
    """Something that a tournament manager would punish or warn of."""


class WarningsAreFaults(logging.Handler):
    """python-chess only logs an illegal line."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def is_over(board: chess.Board) -> bool:
    return board.is_game_over() or board.is_fifty_moves() or board.is_repetition()


def check_answer(board: chess.Board, answer: chess.engine.PlayResult) -> int | None:
    """Returns the mate that the answer claims, if any."""
    line, score = answer.info.get("pv"), answer.info.get("score")
    if not line or score is None or line[0] != answer.move:
        raise Fault(f"no score, or a line that does not start with {answer.move}")
    end = board.copy(stack=board.halfmove_clock)
    for move in line:
        if end.is_insufficient_material() or end.is_fifty_moves() or end.is_repetition():
            raise Fault("a line runs past a draw")
        end.push(move)
    mate = score.relative.mate()
    if mate is not None:
        plies = 2 * mate - 1 if mate > 0 else -2 * mate
        if len(line) > plies or (len(line) == plies) != end.is_checkmate():
            raise Fault(f"the line does not fit mate {mate}")
    return mate


def play(
    engines: list[chess.engine.SimpleEngine], board: chess.Board, base: float, increment: float
) -> tuple[float, int]:
    """Returns the lowest that a clock fell, and the number of mates claimed."""
    clocks, lowest, mates, game = [base, base], base, 0, object()
    first_claims: dict[chess.Color, str] = {}
    for engine in engines:
        # Setting up a new game is not on the clock.
        engine.play(board, chess.engine.Limit(depth=1), game=game)
    while not is_over(board):
        side = board.turn
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=increment,
            black_inc=increment,
        )
        started = time.monotonic()
        answer = engines[side].play(board, limit, game=game, info=INFO)
        used = time.monotonic() - started
        clocks[side] -= used
        lowest = min(lowest, clocks[side])
        if clocks[side] < 0:
            raise Fault(f"a loss on time, by {-clocks[side]:.3f} s in a move of {used:.3f} s")
        clocks[side] += increment
        if (mate := check_answer(board, answer)) is not None:
            mates += 1
            first_claims.setdefault(side if mate > 0 else not side, f"{mate} in {board.fen()}")
        board.push(answer.move or chess.Move.null())
    for winner, claim in first_claims.items():
        if not board.is_checkmate() or winner == board.turn:
            raise Fault(f"mate {claim} was claimed and not delivered")
    return lowest, mates


def opening(rng: random.Random, listed: list[str]) -> chess.Board:
    if listed:
        return chess.Board(" ".join(rng.choice(listed).split()[:4]))
    board = chess.Board()
    while len(board.move_stack) < RANDOM_OPENING_PLIES and not is_over(board):
        board.push(rng.choice(list(board.legal_moves)))
    return board


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--base", type=float, default=1, help="seconds for the game")
    parser.add_argument("--increment", type=float, default=0.01, help="seconds a move")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--openings", type=Path, help="an EPD file; otherwise random moves")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng, warnings = random.Random(args.seed), WarningsAreFaults()
    logging.getLogger("chess.engine").addHandler(warnings)
    listed = args.openings.read_text().splitlines() if args.openings else []

    faults, lowest, mates = 0, args.base, 0
    start = chess.engine.SimpleEngine.popen_uci
    with start(args.engine) as black, start(args.engine) as white:
        for engine in (black, white):
            engine.configure({"Threads": args.threads})
        for number in range(1, args.games + 1):
            board = opening(rng, listed)
            try:
                low, claimed = play([black, white], board, args.base, args.increment)
                lowest, mates = min(lowest, low), mates + claimed
                if warnings.messages:
                    raise Fault(warnings.messages[0])
            except (Fault, chess.engine.EngineError) as fault:
                faults += 1
                warnings.messages.clear()
                print(f"game {number}: {fault}, at {board.fen()}", flush=True)
    print(f"lowest clock {lowest * 1000:.0f} ms, {mates} mate scores checked")
    print(f"{args.games - faults} passed, {faults} failed")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
