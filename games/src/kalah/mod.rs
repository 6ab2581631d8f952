//! Kalah: sow the seeds of a pit around the board, and gather the most in your store.
//!
//! Ending in your store gives another turn. Ending in an empty pit of yours captures that seed and
//! the opposite pit, even an empty one: most people play without that, as
//! [`Kalah::empty_capture`] allows. The game ends once either side's pits are empty, and each
//! player keeps the seeds on their side.

mod evaluator;
mod features;
mod text;
mod view;

use anyply_game_core::{Game, InputError, Moves, Outcome, Score, Side, key_of, mix};

pub use evaluator::{KalahTactics, basic};

const MAX_PITS: usize = 15;
/// All the seeds of a game must fit a margin.
const MAX_SEEDS: usize = Score::MAX_MARGIN as usize;
/// Any number with its bits well spread.
const NO_EMPTY_CAPTURE_KEY: u64 = 0x6b61_6c61_9e37_79b9;

/// One side's pits in sowing order, then its store, then zeros.
type Row = [u16; MAX_PITS + 1];

/// A position. A move is a pit, counted from 0 in the mover's sowing order, and written from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kalah {
    rows: [Row; 2],
    pits: u8,
    turn: Side,
    captures_empty: bool,
}

impl Kalah {
    /// A new game with 1 to 15 `pits` a side, and `seeds` in each: at most 7,000 in all.
    pub fn new(pits: usize, seeds: usize) -> Result<Self, InputError> {
        if !(1..=MAX_PITS).contains(&pits) {
            return Err(InputError::new(format!("a side has 1 to {MAX_PITS} pits, not {pits}")));
        }
        let most = MAX_SEEDS / (2 * pits);
        if !(1..=most).contains(&seeds) {
            let cause = format!("each of {pits} pits starts with 1 to {most} seeds, not {seeds}");
            return Err(InputError::new(cause));
        }
        Ok(Self::start(pits as u8, seeds as u16))
    }

    fn start(pits: u8, seeds: u16) -> Self {
        let row = std::array::from_fn(|pit| if pit < pits.into() { seeds } else { 0 });
        Kalah { rows: [row; 2], pits, turn: Side::First, captures_empty: true }
    }

    /// Whether a last seed is captured when the opposite pit is empty, as it is by default.
    /// Otherwise it stays where it fell.
    pub fn empty_capture(self, captures_empty: bool) -> Self {
        Kalah { captures_empty, ..self }
    }

    /// The number of pits on each side.
    #[inline(always)]
    pub fn pits(&self) -> usize {
        self.pits.into()
    }

    #[inline(always)]
    fn row(&self, side: Side) -> &Row {
        &self.rows[side.index()]
    }

    #[inline(always)]
    fn store(&self, side: Side) -> i32 {
        self.row(side)[self.pits()].into()
    }

    /// The seeds in the pits of `side`.
    #[inline(always)]
    fn in_play(&self, side: Side) -> i32 {
        i32::from(self.row(side).iter().sum::<u16>()) - self.store(side)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.in_play(Side::First) == 0 || self.in_play(Side::Second) == 0
    }

    /// The seeds that `side` ends with, once the game is over.
    #[inline(always)]
    fn total(&self, side: Side) -> i32 {
        self.store(side) + self.in_play(side)
    }

    /// A key term that differs between the two capture rules.
    #[inline(always)]
    fn rule_key(&self) -> u64 {
        if self.captures_empty { 0 } else { NO_EMPTY_CAPTURE_KEY }
    }

    /// How far the mover's store is ahead.
    #[inline(always)]
    fn lead(&self) -> i32 {
        self.store(self.turn) - self.store(!self.turn)
    }

    /// The places that a sowing passes: the mover's pits and store, and the other side's pits.
    #[inline(always)]
    fn lap(&self) -> usize {
        2 * self.pits() + 1
    }

    /// The place in the lap where the last seed of `pit` falls.
    #[inline(always)]
    fn last_place(&self, pit: usize) -> usize {
        let place = pit + usize::from(self.row(self.turn)[pit]);
        if place < self.lap() { place } else { place % self.lap() }
    }

    /// The seeds that sowing `pit` captures.
    #[inline(always)]
    fn capture(&self, pit: usize) -> i32 {
        let (own, last) = (self.row(self.turn), self.last_place(pit));
        if last >= self.pits()
            || usize::from(own[pit]) > self.lap()
            || (last != pit && own[last] != 0)
        {
            return 0;
        }
        let opposite =
            i32::from(self.row(!self.turn)[self.pits() - 1 - last]) + i32::from(last <= pit);
        opposite + i32::from(self.captures_empty || opposite > 0)
    }
}

impl Default for Kalah {
    /// Six pits of four seeds.
    fn default() -> Self {
        Self::start(6, 4)
    }
}

impl Game for Kalah {
    type Move = u8;
    type Undo = Kalah;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn moves(&self, out: &mut Moves<u8>) {
        if !self.is_over() {
            out.extend((0..self.pits).filter(|&pit| self.row(self.turn)[usize::from(pit)] != 0));
        }
    }

    #[inline(always)]
    fn apply(&mut self, pit: u8) -> Kalah {
        let before = self.clone();
        let (pit, store, lap) = (usize::from(pit), self.pits(), self.lap());
        let (own, other) = (self.turn.index(), (!self.turn).index());
        let mut place = pit;
        for _ in 0..std::mem::take(&mut self.rows[own][pit]) {
            place = if place + 1 == lap { 0 } else { place + 1 };
            let (side, hole) =
                if place <= store { (own, place) } else { (other, place - store - 1) };
            self.rows[side][hole] += 1;
        }
        if place < store
            && self.rows[own][place] == 1
            && (self.captures_empty || self.rows[other][store - 1 - place] != 0)
        {
            self.rows[own][place] = 0;
            self.rows[own][store] += 1 + std::mem::take(&mut self.rows[other][store - 1 - place]);
        }
        if place != store {
            self.turn = !self.turn;
        }
        before
    }

    #[inline(always)]
    fn undo(&mut self, _: u8, before: Kalah) {
        *self = before;
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| Outcome::Margin(self.total(Side::First) - self.total(Side::Second)))
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let used = |side| &self.row(side)[..=self.pits()];
        key_of(&(used(Side::First), used(Side::Second), self.turn)) ^ self.rule_key()
    }

    fn rules_key(&self) -> Option<u64> {
        Some(self.pits.into())
    }

    /// Extra turns, from the store outwards so that they do not spoil each other; then moves that
    /// store much and leave few replies. The weights were fitted to the solver's node counts.
    #[inline(always)]
    fn priority(&self, pit: u8) -> i16 {
        const EXTRA_TURN: i32 = 200;
        const EXTRA_TURN_BY_PIT: i32 = 20;
        const STORED: i32 = 16;
        const BY_PIT: i32 = 4;
        const REPLY: i32 = -13;
        let (mut after, mover) = (self.clone(), self.turn);
        after.apply(pit);
        let pit = i32::from(pit);
        let filled = after.row(!mover).iter().filter(|&&seeds| seeds != 0).count() as i32;
        let priority = (EXTRA_TURN + EXTRA_TURN_BY_PIT * pit) * i32::from(after.turn == mover)
            + STORED * (after.store(mover) - self.store(mover))
            + BY_PIT * pit
            + REPLY * (filled - after.store(!mover).signum())
            + (after.in_play(mover) - after.in_play(!mover));
        priority.min(i16::MAX.into()) as i16
    }

    #[inline(always)]
    fn move_code(&self, pit: u8) -> u16 {
        u16::from(pit) + 1
    }

    /// Seeds never leave a store.
    #[inline(always)]
    fn bounds(&self) -> (Score, Score) {
        let open = self.in_play(Side::First) + self.in_play(Side::Second);
        (Score::margin(self.lead() - open), Score::margin(self.lead() + open))
    }

    /// The pits as the mover sees them, whichever side that is, and whatever is in store.
    #[inline(always)]
    fn symmetric_key(&self) -> u64 {
        let (own, other) = (self.row(self.turn), self.row(!self.turn));
        let facing = |pit: usize| {
            if pit < self.pits() { u64::from(own[pit]) << 16 | u64::from(other[pit]) } else { 0 }
        };
        (0..self.pits())
            .step_by(2)
            .fold(self.rule_key(), |key, pit| mix(key) ^ (facing(pit) << 32 | facing(pit + 1)))
    }

    #[inline(always)]
    fn settled_lead(&self) -> i32 {
        self.lead()
    }
}
