//! What the numbers of moves along a playout say about a game.

/// The numbers of moves at the turns of one playout.
#[derive(Default)]
pub(super) struct Widths {
    pub plies: u32,
    pub last: usize,
    before_last: usize,
    sum: usize,
    /// The turns that had fewer moves than the one two plies earlier.
    narrowed: u32,
}

impl Widths {
    #[inline]
    pub fn note(&mut self, width: usize) {
        self.narrowed += u32::from(width < self.before_last);
        (self.before_last, self.last) = (self.last, width);
        self.sum += width;
        self.plies += 1;
    }

    pub fn mean(&self) -> f32 {
        self.sum as f32 / self.plies as f32
    }
}

/// Whether moves get used up, as where stones are placed. A move then means much the same whenever
/// it is made, which is what AMAF assumes.
#[derive(Default)]
pub(super) struct Placement {
    turns: f32,
    narrowed: f32,
}

impl Placement {
    /// The share of the turns that must be narrower than the same side's last.
    const NARROWING: f32 = 0.9;
    /// What a playout counts for, beside the next one.
    const FADE: f32 = 0.99;

    pub fn note(&mut self, widths: &Widths) {
        self.turns = self.turns * Self::FADE + widths.plies.saturating_sub(2) as f32;
        self.narrowed = self.narrowed * Self::FADE + widths.narrowed as f32;
    }

    pub fn is_likely(&self) -> bool {
        self.narrowed > Self::NARROWING * self.turns
    }
}
