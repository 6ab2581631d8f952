//! Yoté on six by five. Each side starts with twelve pieces in hand. A turn drops one on an empty
//! square, steps one along a row or column, or jumps an adjacent enemy. A jump captures that piece
//! and then, as a second ply, any other enemy on the board. A side with no move loses. After 100
//! plies the most pieces win.

use anyply::prelude::*;

const MAX_PLIES: u8 = 100;

/// Square `6 * row + column` counts from `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// From the hand.
    Drop(u8),
    /// To an adjacent square.
    Step(u8, u8),
    /// Over an enemy.
    Jump(u8, u8),
    /// The second capture of a jump.
    Remove(u8),
}

/// A position.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Yote {
    board: [Option<Side>; 30],
    hands: [u8; 2],
    is_removing: bool,
    turn: Side,
    plies: u8,
}

impl Default for Yote {
    fn default() -> Self {
        Yote { board: [None; 30], hands: [12; 2], is_removing: false, turn: Side::First, plies: 0 }
    }
}

fn beside(at: u8, (dx, dy): (i8, i8)) -> Option<u8> {
    let (x, y) = (at as i8 % 6 + dx, at as i8 / 6 + dy);
    ((0..6).contains(&x) && (0..5).contains(&y)).then_some((6 * y + x) as u8)
}

impl Yote {
    /// The pieces of `side`, on the board and in hand.
    pub fn count(&self, side: Side) -> i32 {
        self.squares(Some(side)).count() as i32 + i32::from(self.hands[side.index()])
    }

    fn squares(&self, holding: Option<Side>) -> impl Iterator<Item = u8> {
        (0..30).filter(move |&at| self.board[at as usize] == holding)
    }

    fn step_or_jump(&self, from: u8, way: (i8, i8)) -> Option<Move> {
        let next = beside(from, way)?;
        let Some(side) = self.board[next as usize] else { return Some(Move::Step(from, next)) };
        let to = beside(next, way)?;
        (side != self.turn && self.board[to as usize].is_none()).then_some(Move::Jump(from, to))
    }

    fn board_moves(&self) -> impl Iterator<Item = Move> {
        self.squares(Some(self.turn)).flat_map(move |from| {
            [(1, 0), (0, 1), (-1, 0), (0, -1)]
                .into_iter()
                .filter_map(move |way| self.step_or_jump(from, way))
        })
    }
}

impl Game for Yote {
    type Move = Move;
    type Undo = Self;
    const HISTORY_MATTERS: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<Move>) {
        if self.is_removing {
            out.extend(self.squares(Some(!self.turn)).map(Move::Remove));
        } else if self.outcome().is_none() {
            out.extend(self.board_moves());
            if self.hands[self.turn.index()] > 0 {
                out.extend(self.squares(None).map(Move::Drop));
            }
        }
    }

    fn apply(&mut self, mv: Move) -> Self {
        let before = *self;
        match mv {
            Move::Drop(to) => {
                self.board[to as usize] = Some(self.turn);
                self.hands[self.turn.index()] -= 1;
            }
            Move::Step(from, to) => self.board.swap(from as usize, to as usize),
            Move::Jump(from, to) => {
                self.board.swap(from as usize, to as usize);
                self.board[(from + to) as usize / 2] = None;
            }
            Move::Remove(at) => self.board[at as usize] = None,
        }
        self.is_removing = matches!(mv, Move::Jump(..)) && self.board.contains(&Some(!self.turn));
        if !self.is_removing {
            self.turn = !self.turn;
        }
        self.plies += 1;
        before
    }

    fn undo(&mut self, _: Move, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.is_removing {
            return None;
        }
        if self.hands[self.turn.index()] == 0 && self.board_moves().next().is_none() {
            return Some(Outcome::Win(!self.turn));
        }
        (self.plies >= MAX_PLIES).then(|| {
            let leader = Side::BOTH.into_iter().find(|&side| self.count(side) > self.count(!side));
            leader.map_or(Outcome::Draw, Outcome::Win)
        })
    }

    fn key(&self) -> u64 {
        key_of(&(self.board, self.hands, self.is_removing, self.turn))
    }
}

impl Notation for Yote {
    fn write_move(&self, mv: Move) -> String {
        let name = |at: u8| format!("{}{}", char::from(b'a' + at % 6), at / 6 + 1);
        match mv {
            Move::Drop(to) => name(to),
            Move::Step(from, to) | Move::Jump(from, to) => name(from) + &name(to),
            Move::Remove(at) => format!("x{}", name(at)),
        }
    }
}

impl View for Yote {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let side = self.board[6 * (4 - row) + column]?;
            Some(Token::new(side, ["w", "b"][side.index()]).symbol('●'))
        };
        let prompt = if self.is_removing { ". Remove a piece" } else { "" };
        let caption =
            format!("White holds {}, Black holds {}{prompt}", self.hands[0], self.hands[1]);
        Picture::new(6, 5, token).lettered().caption(caption)
    }

    fn cells(&self, mv: Move) -> Vec<Cell> {
        let cell = |at: u8| ((at % 6).into(), (4 - at / 6).into());
        match mv {
            Move::Drop(at) | Move::Remove(at) => vec![cell(at)],
            Move::Step(from, to) | Move::Jump(from, to) => vec![cell(from), cell(to)],
        }
    }
}
