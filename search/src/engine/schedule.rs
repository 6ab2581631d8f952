//! Which depths iterative deepening searches. Earlier iterations are there to have a move when time
//! runs out and to order the moves of the next, so a search that is sure to finish needs few.

/// The iterations just before the last cost more than their ordering saves.
pub const STRIDE: u32 = 4;

#[derive(Clone, Copy)]
pub enum Schedule {
    EveryDepth,
    Strides,
    LastDepth,
}

impl Schedule {
    pub fn depths(self, last: u32) -> impl Iterator<Item = u32> {
        let stride = match self {
            Schedule::EveryDepth => 1,
            Schedule::Strides => STRIDE,
            Schedule::LastDepth => last,
        };
        (1..=last).filter(move |depth| (last - depth).is_multiple_of(stride))
    }
}
