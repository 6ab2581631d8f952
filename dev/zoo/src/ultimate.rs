//! Ultimate tic-tac-toe: nine small boards make a large one. The place of a mark in its small
//! board names the board that the other side must play in, unless that one is won or full, which
//! frees the choice. Three small boards in a line win. If no move is left, the most boards win.

use anyply::prelude::*;

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
/// The lines through each place.
const LINES_THROUGH: [i32; 9] = [3, 2, 3, 2, 4, 2, 3, 2, 3];

type Board = [Option<Side>; 9];

/// A position. Boards, and the places in them, count in rows from the top left.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Ultimate {
    small: [Board; 9],
    large: Board,
    /// The board to play in, unless the choice is free.
    target: Option<u8>,
    turn: Side,
}

impl Default for Ultimate {
    fn default() -> Self {
        Ultimate { small: [[None; 9]; 9], large: [None; 9], target: None, turn: Side::First }
    }
}

fn has_line(board: &Board, side: Side) -> bool {
    LINES.iter().any(|line| line.iter().all(|&at| board[at] == Some(side)))
}

/// The lines in which `side` has two places and the third is empty.
fn twos(board: &Board, side: Side) -> i32 {
    let held = |line: &[usize; 3], by| line.iter().filter(|&&at| board[at] == by).count();
    LINES.iter().filter(|line| held(line, Some(side)) == 2 && held(line, None) == 1).count() as i32
}

impl Ultimate {
    /// The boards that `side` has won, the middle and corners first, and its twos in a line.
    pub fn count(&self, side: Side) -> i32 {
        let worth = |at: usize| match self.large[at] {
            Some(owner) if owner == side => 2 * LINES_THROUGH[at],
            Some(_) => 0,
            None => twos(&self.small[at], side),
        };
        (0..9).map(worth).sum::<i32>() + 6 * twos(&self.large, side)
    }

    fn is_open(&self, board: u8) -> bool {
        self.large[board as usize].is_none() && self.small[board as usize].contains(&None)
    }

    fn playable_boards(&self) -> impl Iterator<Item = u8> {
        (0..9).filter(|&board| self.target.is_none_or(|it| it == board) && self.is_open(board))
    }
}

impl Game for Ultimate {
    /// A board, and a place in it.
    type Move = (u8, u8);
    type Undo = Self;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<(u8, u8)>) {
        if self.outcome().is_some() {
            return;
        }
        for board in self.playable_boards() {
            let empty = (0..9).filter(|&at| self.small[board as usize][at as usize].is_none());
            out.extend(empty.map(|at| (board, at)));
        }
    }

    fn apply(&mut self, (board, at): (u8, u8)) -> Self {
        let before = *self;
        self.small[board as usize][at as usize] = Some(self.turn);
        if has_line(&self.small[board as usize], self.turn) {
            self.large[board as usize] = Some(self.turn);
        }
        self.target = self.is_open(at).then_some(at);
        self.turn = !self.turn;
        before
    }

    fn undo(&mut self, _: (u8, u8), before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        if has_line(&self.large, !self.turn) {
            return Some(Outcome::Win(!self.turn));
        }
        if self.playable_boards().next().is_some() {
            return None;
        }
        let won = |side| self.large.iter().filter(|&&owner| owner == Some(side)).count();
        let leader = Side::BOTH.into_iter().find(|&side| won(side) > won(!side));
        Some(leader.map_or(Outcome::Draw, Outcome::Win))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

fn cell((board, at): (u8, u8)) -> Cell {
    ((board % 3 * 3 + at % 3).into(), (board / 3 * 3 + at / 3).into())
}

impl Notation for Ultimate {
    fn write_move(&self, mv: (u8, u8)) -> String {
        let (column, row) = cell(mv);
        format!("{}{}", char::from(b'a' + column as u8), 9 - row)
    }
}

/// The small boards lie a little apart, and every other one is darker.
fn small_boards(grid: Plan) -> Plan {
    let spaced = |at: usize| at as f32 + 0.2 * (at / 3) as f32;
    let darker = [1, 3, 5, 7].into_iter().flat_map(|board| (0..9).map(move |at| cell((board, at))));
    grid.places(|(column, row)| (spaced(column), spaced(row))).region(0xcdb78c, darker)
}

impl View for Ultimate {
    /// A board that is won is filled with its owner's capitals.
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let (board, at) = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
            match self.large[board] {
                Some(side) => Some(Token::new(side, ["X", "O"][side.index()])),
                None => self.small[board][at].map(|side| {
                    let (text, symbol) = [('x', '✕'), ('o', '○')][side.index()];
                    Token::new(side, text).symbol(symbol)
                }),
            }
        };
        let playable =
            self.playable_boards().flat_map(|board| (0..9).map(move |at| cell((board, at))));
        Picture::new(9, 9, token)
            .plan(small_boards)
            .colours(0xf3ead7, [0xd1342f, 0x2160c4])
            .lettered()
            .markers(playable)
    }

    fn cells(&self, mv: (u8, u8)) -> Vec<Cell> {
        vec![cell(mv)]
    }
}
