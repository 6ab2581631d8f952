//! Oware. A side sows the seeds of one of its six pits anticlockwise, skipping that pit. If the
//! last seed makes two or three in an enemy pit they are captured, as are the twos and threes just
//! before it, unless that would take every enemy seed. An enemy with no seeds must be fed. The game
//! ends when a side has captured 25, when there is no move, or after 100 plies. Each side then adds
//! the seeds in its own pits, and the most seeds win.

use anyply::prelude::*;

const MAX_PLIES: u8 = 100;

/// A position. The first side has pits 0 to 5.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Oware {
    pits: [u8; 12],
    captured: [u8; 2],
    turn: Side,
    plies: u8,
}

impl Default for Oware {
    fn default() -> Self {
        Oware { pits: [4; 12], captured: [0; 2], turn: Side::First, plies: 0 }
    }
}

fn row(side: Side) -> std::ops::Range<usize> {
    6 * side.index()..6 * side.index() + 6
}

impl Oware {
    /// The seeds that `side` has captured.
    pub fn count(&self, side: Side) -> i32 {
        self.captured[side.index()].into()
    }

    fn seeds(&self, side: Side) -> u8 {
        self.pits[row(side)].iter().sum()
    }

    fn sowable_pits(&self) -> impl Iterator<Item = u8> {
        let must_feed = self.seeds(!self.turn) == 0;
        let pits = row(self.turn).map(|pit| pit as u8);
        pits.filter(move |&pit| self.pits[pit as usize] >= if must_feed { 6 - pit % 6 } else { 1 })
    }
}

impl Game for Oware {
    type Move = u8;
    type Undo = Self;
    const HISTORY_MATTERS: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<u8>) {
        if self.outcome().is_none() {
            out.extend(self.sowable_pits());
        }
    }

    fn apply(&mut self, pit: u8) -> Self {
        let before = *self;
        let (mut last, mut hand) = (pit as usize, std::mem::take(&mut self.pits[pit as usize]));
        while hand > 0 {
            last = (last + 1) % 12;
            if last != pit as usize {
                self.pits[last] += 1;
                hand -= 1;
            }
        }
        let is_prey = |at: &usize| row(!self.turn).contains(at) && matches!(self.pits[*at], 2 | 3);
        let prey = last + 1 - (0..=last).rev().take_while(is_prey).count()..last + 1;
        let seeds: u8 = self.pits[prey.clone()].iter().sum();
        if seeds < self.seeds(!self.turn) {
            self.captured[self.turn.index()] += seeds;
            self.pits[prey].fill(0);
        }
        self.turn = !self.turn;
        self.plies += 1;
        before
    }

    fn undo(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_over = self.count(!self.turn) >= 25
            || self.plies >= MAX_PLIES
            || self.sowable_pits().next().is_none();
        let total = |side| self.count(side) + i32::from(self.seeds(side));
        is_over.then(|| Outcome::Margin(total(Side::First) - total(Side::Second)))
    }

    fn key(&self) -> u64 {
        key_of(&(self.pits, self.captured, self.turn))
    }
}

impl Notation for Oware {
    /// `A` to `F` for the first side's pits, and `a` to `f` for the second's.
    fn write_move(&self, pit: u8) -> String {
        char::from(b"ABCDEFabcdef"[pit as usize]).to_string()
    }
}

impl View for Oware {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let (side, pit) =
                if row == 1 { (Side::First, column) } else { (Side::Second, 11 - column) };
            Some(Token::heap(side, self.pits[pit].into()))
        };
        Picture::new(6, 2, token)
            .plan(|grid| {
                let names = ('A'..='F').zip(('a'..='f').rev());
                (0..6u8).map(f32::from).zip(names).fold(grid, |plan, (x, (near, far))| {
                    plan.label((x, -0.65), far).label((x, 1.65), near)
                })
            })
            .surface(Surface::Bare)
            .colours(0xb9834f, [0xf6e7c1, 0x7fd1c7])
            .counter("Captured", Side::First, self.captured[0])
            .counter("Captured", Side::Second, self.captured[1])
    }

    fn cells(&self, pit: u8) -> Vec<Cell> {
        vec![if pit < 6 { (pit.into(), 1) } else { ((11 - pit).into(), 0) }]
    }
}
