//! The history tables. Each thread keeps its own from one search to the next.

use anyply_game_core::{Game, Tactics};

/// One table of corrections serves all keys.
pub const CORRECTIONS: usize = 1 << u16::BITS;
/// The quiet history is indexed by move code modulo this.
pub const CODES: usize = 1 << 12;
/// Continuation history pairs a move with those played this many plies before.
pub const CONTINUATION_PLIES: [usize; 3] = [1, 2, 4];

pub struct History {
    /// Indexed by side, threat class and move code.
    pub quiet: Vec<i16>,
    /// Indexed by an earlier move's slot, then this move's. The last row is for no earlier move.
    pub continuation: Vec<i16>,
    /// Indexed by slot, then victim.
    pub capture: Vec<i16>,
    /// Allocated on first use, since most games have no structure keys.
    pub corrections: Option<Box<[i16; CORRECTIONS]>>,
}

impl History {
    pub fn new<G: Game, T: Tactics<G>>() -> Self {
        History {
            quiet: vec![0; 2 * T::THREAT_CLASSES * CODES],
            continuation: vec![0; (T::SLOTS + 1) * T::SLOTS],
            capture: vec![0; T::SLOTS * T::VICTIMS],
            corrections: None,
        }
    }

    /// Forgets `percent` (below 50) of the quiet history, which was learned in another position.
    pub fn age(&mut self, percent: i32) {
        // In 16 bits, this is one vector instruction.
        let share = i32::from(((percent << 16) / 100) as i16);
        for history in &mut self.quiet {
            *history -= ((i32::from(*history) * share) >> 16) as i16;
        }
    }
}

/// What chooses the histories of a position's quiet moves.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// See [`Tactics::threats`].
    pub threats: u64,
    /// Where the rows of the continuation history start.
    pub rows: [usize; CONTINUATION_PLIES.len()],
}

/// Where a move's histories are.
#[derive(Clone, Copy)]
pub struct Played {
    pub slot: u32,
    /// Its place in the quiet history, unless it is noisy.
    pub quiet_index: Option<u32>,
}
