"""Three games as their authors would write them, each with an evaluator and a quick `clone`."""

from typing import Any, Self

import anyply

LINES = (7, 56, 448, 73, 146, 292, 273, 84)
WON = [any(marks & line == line for line in LINES) for marks in range(512)]
FREE = [
    [[9 * board + at for at in range(9) if not taken >> at & 1] for taken in range(512)]
    for board in range(9)
]
# What a side's marks on a board are worth: the squares of how many it has in each line.
PROMISE = [sum((marks & line).bit_count() ** 2 for line in LINES) for marks in range(512)]


class Ultimate(anyply.Game):
    """Ultimate tic-tac-toe on bitboards, with no `undo`. A move is 9 * board + cell."""

    def __init__(self) -> None:
        self.small = [0] * 18
        self.big = [0, 0]
        self.closed, self.target, self.side = 0, -1, 0

    def turn(self) -> int:
        return self.side

    def moves(self) -> list[int]:
        s, t = self.small, self.target
        if t >= 0:
            return FREE[t][s[t] | s[9 + t]]
        return [m for b in range(9) if not self.closed >> b & 1 for m in FREE[b][s[b] | s[9 + b]]]

    def apply(self, move: int) -> None:
        b, c = divmod(move, 9)
        s, i = self.small, 9 * self.side + b
        s[i] |= 1 << c
        if WON[s[i]]:
            self.big[self.side] |= 1 << b
            self.closed |= 1 << b
        elif s[b] | s[9 + b] == 511:
            self.closed |= 1 << b
        self.target = -1 if self.closed >> c & 1 else c
        self.side ^= 1

    def outcome(self) -> anyply.Outcome | None:
        if WON[self.big[self.side ^ 1]]:
            return anyply.win(self.side ^ 1)
        return anyply.DRAW if self.closed == 511 else None

    def key(self) -> tuple[int, ...]:
        return (*self.small, self.target)

    def clone(self) -> Self:
        new = object.__new__(type(self))
        new.small, new.big = self.small[:], self.big[:]
        new.closed, new.target, new.side = self.closed, self.target, self.side
        return new

    def score(self) -> int:
        s, lead = self.small, 30 * (PROMISE[self.big[0]] - PROMISE[self.big[1]])
        for b in range(9):
            if not self.closed >> b & 1:
                lead += 2 * (PROMISE[s[b]] - PROMISE[s[9 + b]])
        return -lead if self.side else lead


# The number of fours through each cell of Connect Four, by column and row.
FOURS = [
    [
        sum(
            all(0 <= column + (k - i) * x < 7 and 0 <= row + (k - i) * y < 6 for k in range(4))
            for x, y in [(1, 0), (0, 1), (1, 1), (1, -1)]
            for i in range(4)
        )
        for row in range(6)
    ]
    for column in range(7)
]


class ConnectFour(anyply.Game):
    """On bitboards, with `undo`."""

    def __init__(self) -> None:
        self.discs, self.heights = [0, 0], [0] * 7
        self.side = self.count = 0

    def turn(self) -> int:
        return self.side

    def moves(self) -> list[int]:
        return [column for column, height in enumerate(self.heights) if height < 6]

    def apply(self, column: int) -> None:
        self.discs[self.side] |= 1 << 7 * column + self.heights[column]
        self.heights[column] += 1
        self.side ^= 1
        self.count += 1

    def undo(self, column: int) -> None:
        self.count -= 1
        self.side ^= 1
        self.heights[column] -= 1
        self.discs[self.side] ^= 1 << 7 * column + self.heights[column]

    def outcome(self) -> anyply.Outcome | None:
        discs = self.discs[self.side ^ 1]
        for step in (1, 6, 7, 8):
            pairs = discs & discs >> step
            if pairs & pairs >> 2 * step:
                return anyply.win(self.side ^ 1)
        return anyply.DRAW if self.count == 42 else None

    def key(self) -> tuple[int, ...]:
        return tuple(self.discs)

    def clone(self) -> Self:
        new = object.__new__(type(self))
        new.discs, new.heights = self.discs[:], self.heights[:]
        new.side, new.count = self.side, self.count
        return new

    def score(self) -> int:
        own, lead = self.discs[self.side], 0
        for column, height in enumerate(self.heights):
            for row in range(height):
                lead += FOURS[column][row] if own >> 7 * column + row & 1 else -FOURS[column][row]
        return 10 * lead


class Breakthrough(anyply.Game):
    """On a list of 6 by 6 cells, with no `undo`. A move is a pair of cells."""

    def __init__(self) -> None:
        self.board: list[Any] = [0] * 12 + [None] * 12 + [1] * 12
        self.side, self.pawns = 0, [12, 12]
        self.winner: int | None = None

    def turn(self) -> int:
        return self.side

    def moves(self) -> list[tuple[int, int]]:
        board, side, found = self.board, self.side, []
        for start, owner in enumerate(board):
            if owner == side:
                ahead = start - 6 if side else start + 6
                if board[ahead] is None:
                    found.append((start, ahead))
                if start % 6 > 0 and board[ahead - 1] != side:
                    found.append((start, ahead - 1))
                if start % 6 < 5 and board[ahead + 1] != side:
                    found.append((start, ahead + 1))
        return found

    def apply(self, move: tuple[int, int]) -> None:
        (start, end), side = move, self.side
        if self.board[end] is not None:
            self.pawns[side ^ 1] -= 1
        self.board[start], self.board[end] = None, side
        if not 6 <= end < 30 or not self.pawns[side ^ 1]:
            self.winner = side
        self.side ^= 1

    def outcome(self) -> anyply.Outcome | None:
        return None if self.winner is None else anyply.win(self.winner)

    def key(self) -> tuple[Any, ...]:
        return (*self.board, self.side)

    def clone(self) -> Self:
        new = object.__new__(type(self))
        new.board, new.side = self.board[:], self.side
        new.pawns, new.winner = self.pawns[:], self.winner
        return new

    def score(self) -> int:
        lead = 0
        for cell, owner in enumerate(self.board):
            if owner is not None:
                lead += -PAWN[5 - cell // 6] if owner else PAWN[cell // 6]
        return -lead if self.side else lead


# What a pawn is worth, by its rank. Those at home guard it.
PAWN = (125, 100, 105, 115, 140, 0)
