//! What the solver needs to know on a board of middling size: which lines can still be completed.

use std::sync::Arc;

use anyply_game_core::{Score, Side, Symmetries};

use crate::Square;

/// Smaller boards are solved at once anyway, and a larger one does not fit a set of 8 by 8.
const FEWEST_SQUARES: usize = 17;
const STRIDE: usize = 8;
/// The weight of a line that needs no more marks. Each one that it does need halves it.
const WHOLE: u32 = 1 << 8;
/// Later positions seldom meet their mirror images.
const MOST_MIRRORED_MARKS: u32 = 6;

/// The marks, and each line of k squares, as sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hooks {
    marks: [u64; 2],
    lines: Arc<[u64]>,
    symmetries: Symmetries,
}

#[inline(always)]
pub fn bit((row, column): Square) -> u64 {
    1 << (STRIDE as u8 * row + column)
}

impl Hooks {
    pub fn new(columns: usize, rows: usize, k: usize) -> Option<Self> {
        if columns * rows < FEWEST_SQUARES || columns.max(rows) > STRIDE {
            return None;
        }
        let line = |(row, column): (usize, usize), (down, right): (usize, isize)| -> Option<u64> {
            let square = |step: usize| {
                let (row, column) =
                    (row + step * down, column.checked_add_signed(step as isize * right)?);
                (row < rows && column < columns).then(|| bit((row as u8, column as u8)))
            };
            (0..k).map(square).sum()
        };
        let squares = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let lines =
            squares.flat_map(|at| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| line(at, way)));
        let symmetries = Symmetries::of_grid(columns, rows);
        Some(Hooks { marks: [0; 2], lines: lines.flatten().collect(), symmetries })
    }

    #[inline(always)]
    pub fn toggle(&mut self, square: Square, side: Side) {
        self.marks[side.index()] ^= bit(square);
    }

    /// For each line, the squares that `side` needs, or none if it cannot complete it.
    #[inline(always)]
    fn needs(&self, side: Side) -> impl Iterator<Item = u64> {
        let (own, other) = (self.marks[side.index()], self.marks[(!side).index()]);
        self.lines.iter().map(move |&line| if line & other == 0 { line & !own } else { 0 })
    }

    #[inline(always)]
    fn winning_squares(&self, side: Side) -> u64 {
        let single = |set: u64| if set & set.wrapping_sub(1) == 0 { set } else { 0 };
        self.needs(side).fold(0, |all, needs| all | single(needs))
    }

    /// The weight of the lines of `side` that need one of `squares`.
    #[inline(always)]
    fn potential(&self, side: Side, squares: u64) -> u32 {
        let weight =
            |needs: u64| if needs & squares == 0 { 0 } else { WHOLE >> needs.count_ones() };
        self.needs(side).map(weight).sum()
    }

    #[inline(always)]
    pub fn priority(&self, square: Square) -> i16 {
        (self.potential(Side::First, bit(square)) + self.potential(Side::Second, bit(square)))
            as i16
    }

    /// By the theorem of Erdős and Selfridge, a side whose lines weigh too little cannot force a
    /// win.
    #[inline(always)]
    pub fn bounds(&self, mover: Side) -> (Score, Score) {
        if self.winning_squares(mover) != 0 {
            return (Score::win_in(1), Score::win_in(1));
        }
        if self.winning_squares(!mover).count_ones() > 1 {
            return (Score::loss_in(2), Score::loss_in(2));
        }
        let (own, other) = (self.potential(mover, u64::MAX), self.potential(!mover, u64::MAX));
        let worst = if other < WHOLE { Score::DRAW } else { Score::loss_in(2) };
        (worst, if own < WHOLE / 2 { Score::DRAW } else { Score::win_in(3) })
    }

    /// A win, or else a block, or else the squares that no other dominates by lying on all their
    /// open lines. None of those is worth less than all squares are.
    #[inline(always)]
    pub fn candidates(&self, mover: Side) -> u64 {
        for urgent in [self.winning_squares(mover), self.winning_squares(!mover)] {
            if urgent != 0 {
                return urgent;
            }
        }
        let (mut partners, mut live) = ([u64::MAX; STRIDE * STRIDE], 0);
        for needs in self.needs(mover).chain(self.needs(!mover)) {
            live |= needs;
            places(needs).for_each(|place| partners[place] &= needs);
        }
        // Of squares that dominate each other, the last stays.
        for place in places(live) {
            if partners[place] & live != 1 << place {
                live ^= 1 << place;
            }
        }
        if live == 0 { u64::MAX } else { live }
    }

    #[inline(always)]
    pub fn symmetric_key(&self) -> Option<u64> {
        let all = self.marks[0] | self.marks[1];
        let mark = |place| ((place % STRIDE, place / STRIDE), (self.marks[1] >> place & 1) as u8);
        (all.count_ones() <= MOST_MIRRORED_MARKS)
            .then(|| self.symmetries.key(places(all).map(mark)))
    }
}

#[inline(always)]
fn places(mut set: u64) -> impl Iterator<Item = usize> {
    (0..set.count_ones()).map(move |_| {
        let place = set.trailing_zeros() as usize % (STRIDE * STRIDE);
        set &= set - 1;
        place
    })
}
