"""The Ultimate tic-tac-toe of plain_games.py, as compiled rules."""

from typing import Any

from plain_games import PROMISE, WON

import anyply

# A state is each side's nine small boards, and then these.
BIG, CLOSED, TARGET, SIDE = 18, 20, 21, 22


def turn(state: Any) -> Any:
    return state[SIDE]


def moves(state: Any, out: Any) -> int:
    count, target = 0, state[TARGET]
    for board in range(max(target, 0), 9 if target < 0 else target + 1):
        if not state[CLOSED] >> board & 1:
            free = ~(state[board] | state[9 + board])
            for cell in range(9):
                out[count] = 9 * board + cell
                count += free >> cell & 1
    return count


def apply(state: Any, move: int) -> None:
    (board, cell), side = divmod(move, 9), state[SIDE]
    state[9 * side + board] |= 1 << cell
    if WON[state[9 * side + board]]:
        state[BIG + side] |= 1 << board
        state[CLOSED] |= 1 << board
    elif state[board] | state[9 + board] == 511:
        state[CLOSED] |= 1 << board
    state[TARGET] = -1 if state[CLOSED] >> cell & 1 else cell
    state[SIDE] = side ^ 1


def outcome(state: Any) -> Any:
    if WON[state[BIG + (state[SIDE] ^ 1)]]:
        return state[SIDE] ^ 1
    return 2 if state[CLOSED] == 511 else -1


def evaluate(state: Any) -> int:
    lead = 30 * (PROMISE[state[BIG]] - PROMISE[state[BIG + 1]])
    for board in range(9):
        if not state[CLOSED] >> board & 1:
            lead += 2 * (PROMISE[state[board]] - PROMISE[state[9 + board]])
    return int(-lead if state[SIDE] else lead)


def picture(state: Any, out: Any) -> None:
    for board in range(9):
        for cell in range(9):
            mark = (state[board] >> cell & 1) + 2 * (state[9 + board] >> cell & 1)
            out[board // 3 * 3 + cell // 3, board % 3 * 3 + cell % 3] = mark


def new_game(**optional: Any) -> anyply.Compiled:
    start = [0] * 23
    start[TARGET] = -1
    return anyply.compiled(start, turn=turn, moves=moves, apply=apply, outcome=outcome, **optional)
