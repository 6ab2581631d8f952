"""Small games, as users would write them."""

import anyply

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Sticks(anyply.Game):
    def __init__(self, left=9):
        self.left, self.side = left, 0

    def turn(self):
        return self.side

    def moves(self):
        return range(1, min(self.left, 3) + 1)

    def apply(self, take):
        self.left -= take
        self.side ^= 1

    def outcome(self):
        return anyply.win(self.side ^ 1) if self.left == 0 else None

    def key(self):
        return self.left, self.side


class TicTacToe(anyply.Game):
    """It has no key, and its moves are tuples."""

    def __init__(self, *moves):
        self.board, self.side = [["."] * 3 for _ in range(3)], 0
        for move in moves:
            self.apply(move)

    def turn(self):
        return self.side

    def moves(self):
        return [(r, c) for r in range(3) for c in range(3) if self.board[r][c] == "."]

    def apply(self, move):
        self.board[move[0]][move[1]] = "xo"[self.side]
        self.side ^= 1

    def outcome(self):
        flat = [mark for row in self.board for mark in row]
        if any(flat[a] == flat[b] == flat[c] != "." for a, b, c in LINES):
            return anyply.win(self.side ^ 1)
        return None if "." in flat else anyply.DRAW

    def picture(self):
        return self.board

    def cells(self, move):
        return [move]


class Undoing(TicTacToe):
    def undo(self, move):
        self.board[move[0]][move[1]] = "."
        self.side ^= 1

    def key(self):
        return tuple(map(tuple, self.board))


class Bet(anyply.Game):
    """The first side picks a coin, and wins if it shows heads."""

    def __init__(self):
        self.coin = self.face = None

    def turn(self):
        return 0

    def moves(self):
        return [0.2, 0.9, 0.5]

    def chance(self):
        return self.coin and {"heads": self.coin, "tails": 1 - self.coin}

    def apply(self, move):
        self.coin, self.face = (self.coin, move) if self.coin else (move, None)

    def outcome(self):
        return self.face and anyply.win(self.face == "tails")


class Grab(anyply.Game):
    """Take a number from either end; the larger sum wins."""

    def __init__(self, *row):
        self.row, self.side, self.lead = list(row), 0, 0

    def turn(self):
        return self.side

    def moves(self):
        return ["left end", "right end"]

    def apply(self, end):
        self.lead += (1 - 2 * self.side) * self.row.pop(0 if end == "left end" else -1)
        self.side ^= 1

    def outcome(self):
        return None if self.row else anyply.margin(self.lead)


HAS_LINE = [any(all(cells >> at & 1 for at in line) for line in LINES) for cells in range(512)]


class Ultimate(anyply.Game):
    """Nine boards of tic-tac-toe, where the cell of a move names the board of the next."""

    def __init__(self):
        self.small, self.won = [0] * 18, [0, 0]
        self.open, self.target, self.side = list(range(9)), None, 0

    def turn(self):
        return self.side

    def taken(self, board):
        return self.small[board] | self.small[9 + board]

    def moves(self):
        boards = self.open if self.target is None else [self.target]
        return [(board, at) for board in boards for at in range(9) if ~self.taken(board) >> at & 1]

    def apply(self, move):
        board, at = move
        self.small[9 * self.side + board] |= 1 << at
        has_won = HAS_LINE[self.small[9 * self.side + board]]
        self.won[self.side] |= has_won << board
        if has_won or self.taken(board) == 511:
            self.open.remove(board)
        self.target, self.side = at if at in self.open else None, self.side ^ 1

    def outcome(self):
        if HAS_LINE[self.won[self.side ^ 1]]:
            return anyply.win(self.side ^ 1)
        return None if self.open else anyply.DRAW

    def key(self):
        return *self.small, self.target
