//! Counts of how well a search has ordered its moves and used its table.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyply_game_core::Game;

use crate::{Conclusion, Observer, Source};

/// What a depth-first search counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The nodes at which a move reached beta.
    pub cutoffs: u64,
    /// Those of them where it was the first move searched.
    pub first_move_cutoffs: u64,
    /// The nodes that the table answered.
    pub table_hits: u64,
}

impl Counts {
    #[inline(always)]
    pub(crate) fn add_cutoff(&mut self, is_first_move: bool) {
        self.cutoffs += 1;
        self.first_move_cutoffs += u64::from(is_first_move);
    }
}

/// The sum of the [`Counts`] of all searches whose limits hold a clone of it.
#[derive(Clone, Debug, Default)]
pub struct CountTotals(Arc<[AtomicU64; 3]>);

impl CountTotals {
    /// The sum so far.
    pub fn get(&self) -> Counts {
        let [cutoffs, first_move_cutoffs, table_hits] =
            self.0.each_ref().map(|it| it.load(Relaxed));
        Counts { cutoffs, first_move_cutoffs, table_hits }
    }

    pub(crate) fn add(&self, Counts { cutoffs, first_move_cutoffs, table_hits }: Counts) {
        for (total, count) in self.0.iter().zip([cutoffs, first_move_cutoffs, table_hits]) {
            total.fetch_add(count, Relaxed);
        }
    }
}

/// Counts a search by observing it, so that one that is not counted does no work for it.
pub(crate) struct Counter {
    totals: CountTotals,
    /// For each node of the current line: the moves searched, and whether the node has concluded. A
    /// move that is only evaluated for ordering does not count, and one searched again counts once.
    line: Vec<(u32, bool)>,
}

impl Counter {
    pub fn new(totals: CountTotals) -> Self {
        Counter { totals, line: vec![(0, false)] }
    }
}

impl<G: Game> Observer<G> for Counter {
    fn apply(&mut self, _before: &G, _mv: G::Move) {
        self.line.push((0, false));
    }

    fn conclude(&mut self, _game: &G, Conclusion { beta, score, source, .. }: Conclusion) {
        let mut counts =
            Counts { table_hits: u64::from(source == Source::Table), ..Counts::default() };
        if let Some(node) = self.line.last_mut() {
            if source == Source::Moves && score >= beta {
                counts.add_cutoff(node.0 == 1);
            }
            *node = (0, true);
        }
        self.totals.add(counts);
    }

    fn undo(&mut self) {
        if let Some(((_, has_concluded), parent)) = self.line.pop().zip(self.line.last_mut()) {
            parent.0 += u32::from(has_concluded);
        }
    }
}
