//! Ataxx on seven by seven. A stone is cloned to an empty neighbouring square, or jumps to one two
//! away, and then turns every enemy stone beside it. A side with no move passes. The game ends when
//! a side has no stones or neither can move, and the most stones win. After 100 plies without a
//! clone it is a draw. Moves are written as in Fairy-Stockfish: `P@b7`, `a7c5`, and a pass as `a1a1`.

use anyply::prelude::*;

const MAX_PLIES_WITHOUT_CLONE: u8 = 100;

/// Square `7 * row + column`, from `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// To a square.
    Clone(u8),
    /// From one square to another.
    Jump(u8, u8),
    /// Only when there is no other move.
    Pass,
}

/// A position.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Ataxx {
    board: [Option<Side>; 49],
    turn: Side,
    plies_without_clone: u8,
}

impl Default for Ataxx {
    fn default() -> Self {
        let mut board = [None; 49];
        (board[42], board[6]) = (Some(Side::First), Some(Side::First));
        (board[0], board[48]) = (Some(Side::Second), Some(Side::Second));
        Ataxx { board, turn: Side::First, plies_without_clone: 0 }
    }
}

/// The squares that are at most `reach` king's steps from `square`, and that square too.
fn around(square: u8, reach: u8) -> impl Iterator<Item = u8> {
    let span = move |at: u8| at.saturating_sub(reach)..(at + reach + 1).min(7);
    span(square / 7).flat_map(move |row| span(square % 7).map(move |column| 7 * row + column))
}

fn distance(a: u8, b: u8) -> u8 {
    (a / 7).abs_diff(b / 7).max((a % 7).abs_diff(b % 7))
}

impl Ataxx {
    fn at(&self, square: u8) -> Option<Side> {
        self.board[square as usize]
    }

    /// The stones of `side`.
    pub fn count(&self, side: Side) -> i32 {
        self.board.iter().filter(|&&stone| stone == Some(side)).count() as i32
    }
}

impl Game for Ataxx {
    type Move = Move;
    type Undo = Self;
    const HISTORY_MATTERS: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<Move>) {
        if self.outcome().is_some() {
            return;
        }
        for to in (0..49).filter(|&to| self.at(to).is_none()) {
            let mut can_clone = false;
            for from in around(to, 2).filter(|&from| self.at(from) == Some(self.turn)) {
                if distance(from, to) == 2 {
                    out.push(Move::Jump(from, to));
                } else {
                    can_clone = true;
                }
            }
            if can_clone {
                out.push(Move::Clone(to));
            }
        }
        if out.is_empty() {
            out.push(Move::Pass);
        }
    }

    fn apply(&mut self, mv: Move) -> Self {
        let before = *self;
        self.plies_without_clone += 1;
        match mv {
            Move::Clone(_) => self.plies_without_clone = 0,
            Move::Jump(from, _) => self.board[from as usize] = None,
            Move::Pass => {}
        }
        if let Move::Clone(to) | Move::Jump(_, to) = mv {
            for square in around(to, 1) {
                if square == to || self.at(square).is_some() {
                    self.board[square as usize] = Some(self.turn);
                }
            }
        }
        self.turn = !self.turn;
        before
    }

    fn undo(&mut self, _: Move, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let (first, second) = (self.count(Side::First), self.count(Side::Second));
        // While a square is empty, some stone is beside an empty square, so one side can move.
        if first == 0 || second == 0 || first + second == 49 {
            Some(Outcome::Margin(first - second))
        } else {
            (self.plies_without_clone >= MAX_PLIES_WITHOUT_CLONE).then_some(Outcome::Draw)
        }
    }

    fn key(&self) -> u64 {
        key_of(&(self.board, self.turn))
    }
}

impl Notation for Ataxx {
    fn write_move(&self, mv: Move) -> String {
        let name = |square: u8| format!("{}{}", char::from(b'a' + square % 7), square / 7 + 1);
        match mv {
            Move::Clone(to) => format!("P@{}", name(to)),
            Move::Jump(from, to) => name(from) + &name(to),
            Move::Pass => {
                name((0..49).find(|&at| self.at(at) == Some(self.turn)).unwrap_or(0)).repeat(2)
            }
        }
    }

    fn side_name(side: Side) -> &'static str {
        ["White", "Black"][side.index()]
    }
}

impl View for Ataxx {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let side = self.board[7 * (6 - row) + column]?;
            Some(Token::new(side, ["x", "o"][side.index()]).symbol('●'))
        };
        let caption = format!("x {}, o {}", self.count(Side::First), self.count(Side::Second));
        Picture::new(7, 7, token).lettered().caption(caption)
    }

    fn cells(&self, mv: Move) -> Vec<Cell> {
        let cell = |square: u8| ((square % 7).into(), (6 - square / 7).into());
        match mv {
            Move::Clone(to) => vec![cell(to)],
            Move::Jump(from, to) => vec![cell(from), cell(to)],
            Move::Pass => Vec::new(),
        }
    }
}
