//! Amazons on eight by eight. One of a side's four amazons moves like a queen, and then shoots an
//! arrow, also like a queen, which burns the square that it lands on. Nothing crosses an amazon or
//! a burnt square. A side that cannot move loses. The move and its arrow are two plies.

use anyply::prelude::*;

const DIRECTIONS: [(i8, i8); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Square {
    Empty,
    Burnt,
    Amazon(Side),
}

/// A position. Square `8 * row + column` counts from `a1`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Amazons {
    board: [Square; 64],
    /// The amazon that has moved and must now shoot.
    shooter: Option<u8>,
    turn: Side,
}

impl Default for Amazons {
    fn default() -> Self {
        let mut board = [Square::Empty; 64];
        for at in [2, 5, 16, 23] {
            (board[at], board[63 - at]) =
                (Square::Amazon(Side::First), Square::Amazon(Side::Second));
        }
        Amazons { board, shooter: None, turn: Side::First }
    }
}

impl Amazons {
    /// The empty squares that `side` reaches in fewer queen's moves than the other side.
    pub fn count(&self, side: Side) -> i32 {
        let (ours, theirs) = (self.distances(side), self.distances(!side));
        (0..64).filter(|&at| ours[at] > 0 && ours[at] < theirs[at]).count() as i32
    }

    fn amazons(&self, side: Side) -> impl Iterator<Item = u8> {
        (0..64).filter(move |&at| self.board[at as usize] == Square::Amazon(side))
    }

    fn for_each_reached(&self, from: u8, mut visit: impl FnMut(u8)) {
        for (dx, dy) in DIRECTIONS {
            let (mut x, mut y) = (from as i8 % 8 + dx, from as i8 / 8 + dy);
            while (0..8).contains(&x)
                && (0..8).contains(&y)
                && self.board[(8 * y + x) as usize] == Square::Empty
            {
                visit((8 * y + x) as u8);
                (x, y) = (x + dx, y + dy);
            }
        }
    }

    fn distances(&self, side: Side) -> [u8; 64] {
        let (mut distances, mut queue, mut head, mut tail) = ([u8::MAX; 64], [0; 64], 0, 0);
        for at in self.amazons(side) {
            (distances[at as usize], queue[tail]) = (0, at);
            tail += 1;
        }
        while head < tail {
            let from = queue[head];
            head += 1;
            self.for_each_reached(from, |to| {
                if distances[to as usize] == u8::MAX {
                    (distances[to as usize], queue[tail]) = (distances[from as usize] + 1, to);
                    tail += 1;
                }
            });
        }
        distances
    }
}

impl Game for Amazons {
    type Move = (u8, u8);
    type Undo = Self;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<(u8, u8)>) {
        for from in self.amazons(self.turn).filter(|&at| self.shooter.is_none_or(|it| it == at)) {
            self.for_each_reached(from, |to| out.push((from, to)));
        }
    }

    fn apply(&mut self, (from, to): (u8, u8)) -> Self {
        let before = *self;
        if self.shooter.take().is_some() {
            self.board[to as usize] = Square::Burnt;
            self.turn = !self.turn;
        } else {
            self.board.swap(from as usize, to as usize);
            self.shooter = Some(to);
        }
        before
    }

    fn undo(&mut self, _: (u8, u8), before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let can_move = |from| {
            let mut found = false;
            self.for_each_reached(from, |_| found = true);
            found
        };
        (!self.amazons(self.turn).any(can_move)).then_some(Outcome::Win(!self.turn))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

impl Notation for Amazons {
    /// `c1c6` for an amazon, and `@e4` for an arrow.
    fn write_move(&self, (from, to): (u8, u8)) -> String {
        let name = |at: u8| format!("{}{}", char::from(b'a' + at % 8), at / 8 + 1);
        if self.shooter.is_some() { format!("@{}", name(to)) } else { name(from) + &name(to) }
    }
}

fn cell(at: u8) -> Cell {
    ((at % 8).into(), (7 - at / 8).into())
}

impl View for Amazons {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| match self.board[8 * (7 - row) + column] {
            Square::Empty => None,
            Square::Burnt => Some(Token::block(None).name("arrow")),
            Square::Amazon(side) => Some(Token::new(side, ["W", "B"][side.index()]).symbol('♛')),
        };
        Picture::new(8, 8, token)
            .lettered()
            .surface(Surface::Checkered)
            .markers(self.shooter.map(cell))
    }

    fn cells(&self, (from, to): (u8, u8)) -> Vec<Cell> {
        if self.shooter.is_some() { vec![cell(to)] } else { vec![cell(from), cell(to)] }
    }
}
