//! Mark Steere's Crossway on nine by nine, without the swap. The sides place stones, which connect
//! along lines and diagonals. The first side must join top and bottom, and the second left and
//! right. No stone may complete a square of four in which each side has one diagonal. A side with
//! nowhere to play passes.

use std::collections::VecDeque;

use anyply::prelude::*;

const SIZE: usize = 9;

/// A position. Point `9 * row + column` counts from the top left.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Crossway {
    board: [Option<Side>; SIZE * SIZE],
    winner: Option<Side>,
    turn: Side,
}

impl Default for Crossway {
    fn default() -> Self {
        Crossway { board: [None; SIZE * SIZE], winner: None, turn: Side::First }
    }
}

/// A point and its neighbours.
fn around(at: usize) -> impl Iterator<Item = usize> {
    let span = |at: usize| at.saturating_sub(1)..(at + 2).min(SIZE);
    span(at / SIZE).flat_map(move |row| span(at % SIZE).map(move |column| SIZE * row + column))
}

/// How far a point is from the first border of `side`.
fn depth(at: usize, side: Side) -> usize {
    if side == Side::First { at / SIZE } else { at % SIZE }
}

impl Crossway {
    /// Minus the stones that are missing from the shortest connection of `side`.
    pub fn count(&self, side: Side) -> i32 {
        let mut seen = self.board.map(|stone| stone == Some(!side));
        let mut queue = VecDeque::with_capacity(SIZE * SIZE);
        let mut reach = |queue: &mut VecDeque<_>, at: usize, missing: i32| {
            if !std::mem::replace(&mut seen[at], true) {
                match self.board[at] {
                    Some(_) => queue.push_front((at, missing)),
                    None => queue.push_back((at, missing + 1)),
                }
            }
        };
        (0..SIZE * SIZE).filter(|&at| depth(at, side) == 0).for_each(|at| reach(&mut queue, at, 0));
        while let Some((at, missing)) = queue.pop_front() {
            if depth(at, side) == SIZE - 1 {
                return -missing;
            }
            around(at).for_each(|next| reach(&mut queue, next, missing));
        }
        -((SIZE * SIZE) as i32)
    }

    fn would_cross(&self, at: usize) -> bool {
        // Of a neighbour that is not diagonal, one of these corners is the empty point itself.
        around(at).any(|other| {
            let corners = [at / SIZE * SIZE + other % SIZE, other / SIZE * SIZE + at % SIZE];
            self.board[other] == Some(self.turn)
                && corners.iter().all(|&it| self.board[it] == Some(!self.turn))
        })
    }

    /// The least and greatest depths of the group at a point.
    fn extent(&self, at: usize, seen: &mut [bool; SIZE * SIZE]) -> (usize, usize) {
        seen[at] = true;
        let (mut least, mut most) = (depth(at, self.turn), depth(at, self.turn));
        for next in around(at) {
            if !seen[next] && self.board[next] == Some(self.turn) {
                let (low, high) = self.extent(next, seen);
                (least, most) = (least.min(low), most.max(high));
            }
        }
        (least, most)
    }
}

impl Game for Crossway {
    /// A point, or a pass.
    type Move = Option<u8>;
    type Undo = Self;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<Option<u8>>) {
        if self.winner.is_some() {
            return;
        }
        let points =
            (0..SIZE * SIZE).filter(|&at| self.board[at].is_none() && !self.would_cross(at));
        out.extend(points.map(|at| Some(at as u8)));
        if out.is_empty() {
            out.push(None);
        }
    }

    fn apply(&mut self, mv: Option<u8>) -> Self {
        let before = *self;
        if let Some(at) = mv.map(usize::from) {
            self.board[at] = Some(self.turn);
            if self.extent(at, &mut [false; SIZE * SIZE]) == (0, SIZE - 1) {
                self.winner = Some(self.turn);
            }
        }
        self.turn = !self.turn;
        before
    }

    fn undo(&mut self, _: Option<u8>, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win)
    }

    fn key(&self) -> u64 {
        key_of(&(self.board, self.turn))
    }
}

impl Notation for Crossway {
    fn write_move(&self, mv: Option<u8>) -> String {
        let size = SIZE as u8;
        mv.map_or("pass".to_owned(), |at| {
            format!("{}{}", char::from(b'a' + at % size), size - at / size)
        })
    }
}

impl View for Crossway {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let side = self.board[SIZE * row + column]?;
            Some(Token::new(side, ["x", "o"][side.index()]).symbol('●'))
        };
        Picture::new(SIZE, SIZE, token).lettered().surface(Surface::Points).borders(Side::First)
    }

    fn cells(&self, mv: Option<u8>) -> Vec<Cell> {
        mv.map(|at| (at as usize % SIZE, at as usize / SIZE)).into_iter().collect()
    }
}
