//! Breakthrough: a pawn steps straight or diagonally forward, and captures diagonally.
//! A side wins by reaching the far row, or by taking every enemy pawn.

mod evaluator;
mod features;
mod text;

use anyply::prelude::*;

pub use evaluator::evaluate;

/// Square `8 * row + column` is that bit of a `u64`. The first side starts at row 0.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Breakthrough {
    pawns: [u64; 2],
    turn: Side,
    columns: u8,
    rows: u8,
}

impl Breakthrough {
    pub fn new(columns: usize, rows: usize) -> Result<Self, InputError> {
        if !(2..=8).contains(&columns) || !(4..=8).contains(&rows) {
            return Err(InputError::new("a board has 2 to 8 columns and 4 to 8 rows"));
        }
        let two_rows = ((1 << columns) - 1) * 0x101;
        let pawns = [two_rows, two_rows << (8 * (rows - 2))];
        Ok(Breakthrough { pawns, turn: Side::First, columns: columns as u8, rows: rows as u8 })
    }

    fn has(&self, side: Side, square: u8) -> bool {
        self.pawns[side.index()] >> square & 1 == 1
    }

    /// How far the leading pawn of `side` is from the far row.
    pub fn rows_to_go(&self, side: Side) -> u32 {
        match side {
            Side::First => self.pawns[0].leading_zeros() / 8 + u32::from(self.rows) - 8,
            Side::Second => self.pawns[1].trailing_zeros() / 8,
        }
    }
}

impl Game for Breakthrough {
    type Move = (u8, u8);
    type Undo = Self;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<(u8, u8)>) {
        if self.outcome().is_some() {
            return;
        }
        for from in (0..8 * self.rows).filter(|&from| self.has(self.turn, from)) {
            let (row, column) = (from / 8, from % 8);
            let ahead = if self.turn == Side::First { row + 1 } else { row - 1 };
            for to_column in column.saturating_sub(1)..self.columns.min(column + 2) {
                let to = 8 * ahead + to_column;
                let is_head_on = to_column == column && self.has(!self.turn, to);
                if !is_head_on && !self.has(self.turn, to) {
                    out.push((from, to));
                }
            }
        }
    }

    fn apply(&mut self, (from, to): (u8, u8)) -> Self {
        let before = *self;
        self.pawns[self.turn.index()] ^= 1 << from | 1 << to;
        self.turn = !self.turn;
        self.pawns[self.turn.index()] &= !(1 << to);
        before
    }

    fn undo(&mut self, _: (u8, u8), before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_lost = self.rows_to_go(!self.turn) == 0 || self.pawns[self.turn.index()] == 0;
        is_lost.then_some(Outcome::Win(!self.turn))
    }

    fn key(&self) -> u64 {
        key_of(&(self.pawns, self.turn))
    }

    // The rules end here. The rest is optional: it speeds searches up and changes no answer.

    /// Captures come first, then moves to squares that we control, then the pawns furthest on.
    fn priority(&self, (from, to): (u8, u8)) -> i16 {
        let beside = (0b101_u64 << (to % 8) >> 1 & 0xff) << (to / 8 * 8);
        let guards = [self.pawns[0] << 8, self.pawns[1] >> 8].map(|p| (p & beside).count_ones());
        let ours = guards[self.turn.index()] - u32::from(from % 8 != to % 8);
        let is_safe = ours >= guards[(!self.turn).index()];
        let advance = i16::from(to / 8) * self.turn.sign() as i16;
        16 * i16::from(self.has(!self.turn, to)) + 8 * i16::from(is_safe) + advance
    }

    /// Nobody wins sooner than by marching straight on, and the last step cannot be blocked.
    fn bounds(&self) -> (Score, Score) {
        let enemies = |side: Side| self.pawns[(!side).index()].count_ones();
        let fewest_moves = |side| self.rows_to_go(side).min(enemies(side));
        let best = Score::win_in(2 * fewest_moves(self.turn) - 1);
        let worst = Score::loss_in(2 * fewest_moves(!self.turn));
        (if self.rows_to_go(self.turn) == 1 { best } else { worst }, best)
    }

    /// A pawn that is a step from winning must be taken, unless we win first.
    fn candidate_moves(&self, out: &mut Moves<(u8, u8)>) {
        self.moves(out);
        let danger_row = if self.turn == Side::First { 1 } else { self.rows - 2 };
        let defends = |&(_, to): &(u8, u8)| to / 8 == danger_row && self.has(!self.turn, to);
        if self.rows_to_go(self.turn) > 1 && out.iter().any(defends) {
            out.retain(defends);
        }
    }

    /// A position is worth the same as its mirror image.
    fn symmetric_key(&self) -> u64 {
        let mirror = |pawns: u64| pawns.reverse_bits().swap_bytes() >> (8 - self.columns);
        key_of(&(self.pawns.min(self.pawns.map(mirror)), self.turn))
    }
}
