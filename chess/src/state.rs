//! One position of a game, with its repetition counts.

use crate::position::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// A whole number of vectors is copied much faster.
#[repr(align(32))]
pub(crate) struct State {
    pub position: Position,
    /// How many of the last plies could be part of a repetition.
    pub reversible_plies: u8,
    /// How many plies ago this position last stood, or 0 if it is new.
    pub repeats_after: u8,
    pub is_threefold: bool,
}

impl State {
    /// A position that nothing before it can repeat.
    #[inline(always)]
    pub fn new(position: Position) -> Self {
        State { position, reversible_plies: 0, repeats_after: 0, is_threefold: false }
    }

    #[inline(always)]
    pub fn find_repetition(&mut self, past: &[State]) {
        (self.repeats_after, self.is_threefold) = (0, false);
        // The same side must be to move, and it takes four plies to go out and back.
        let mut plies = 4;
        while plies <= usize::from(self.reversible_plies) {
            let earlier = &past[past.len() - plies];
            if earlier.position.key == self.position.key {
                self.repeats_after = plies as u8;
                self.is_threefold = earlier.repeats_after != 0;
                return;
            }
            plies += 2;
        }
    }
}
