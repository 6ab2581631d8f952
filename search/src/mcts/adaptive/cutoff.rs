//! Early termination: judging a playout after a few moves, by which side has more to choose from.
//!
//! Where pieces are taken or hemmed in, mobility tells much of what the end of a random game would,
//! sooner and with less noise. Elsewhere it tells nothing, so it is tested against whole playouts.

use anyply_game_core::Side;

/// The plies of a playout that are watched, and after which it may be cut off.
pub(super) const WATCHED_PLIES: u32 = 16;

/// How many moves each side has had to choose from, lately.
#[derive(Default)]
pub(super) struct Mobility {
    /// The sums of the widths and of their squares. Their ratio is a mean in which the narrow
    /// turns, such as those of checks and forced captures, hardly count.
    sums: [(f32, f32); 2],
}

impl Mobility {
    /// What a turn counts for, beside the same side's next one.
    const FADE: f32 = 0.7;
    /// The lead, as a share of both sides' moves, that is worth half a win.
    const HALF_A_WIN: f32 = 0.25;

    #[inline]
    pub fn note(&mut self, side: Side, width: usize) {
        let ((widths, squares), width) = (&mut self.sums[side.index()], width as f32);
        *widths = *widths * Self::FADE + width;
        *squares = *squares * Self::FADE + width * width;
    }

    /// The result that the first side may expect, from -1 to 1.
    pub fn value(&self) -> f32 {
        let [first, second] = self.sums.map(|(widths, squares)| squares / widths);
        let lead = (first - second) / (first + second);
        // A side that never had the turn has no mobility to compare.
        if lead.is_nan() { 0.0 } else { lead / (lead.abs() + Self::HALF_A_WIN) }
    }
}

/// Whether playouts are cut off, by how well mobility has foretold the results of whole ones.
#[derive(Default)]
pub(super) struct Cutoff {
    samples: f32,
    /// Running means over the whole playouts.
    guess: f32,
    result: f32,
    guess_squared: f32,
    result_squared: f32,
    product: f32,
    plies: f32,
    is_trusted: bool,
    /// The playouts to cut off before the next whole one.
    cuts_left: u32,
}

impl Cutoff {
    /// About how many playouts the means are taken over.
    const MEMORY: f32 = 400.0;
    /// The correlation that earns trust, if it is also this many standard errors above none.
    const CORRELATION: f32 = 0.14;
    const STANDARD_ERRORS: f32 = 2.5;
    /// Playouts tell too little to be worth their time if they last this many plies, and no more
    /// than this share of them has a winner.
    const AIMLESS: (f32, f32) = (100.0, 0.4);
    /// The playouts that it takes to tell that.
    const AIMLESS_SAMPLES: f32 = 8.0;
    /// Once it is trusted, the cut playouts get this many plies for each one of the whole ones.
    const CUT_PLIES_PER_WHOLE: u32 = 8;

    /// Whether mobility stands for the result.
    pub fn is_trusted(&self) -> bool {
        self.is_trusted
    }

    /// Whether to cut the next playout off.
    pub fn take_cut(&mut self) -> bool {
        let cuts = self.cuts_left > 0;
        self.cuts_left -= u32::from(cuts);
        cuts
    }

    /// Notes a whole playout: what mobility made of it, and the first side's result.
    pub fn note(&mut self, guess: f32, result: f32, plies: u32) {
        let result = f32::from(result > 0.0) - f32::from(result < 0.0);
        self.samples = Self::MEMORY.min(self.samples + 1.0);
        for (mean, sample) in [
            (&mut self.guess, guess),
            (&mut self.result, result),
            (&mut self.guess_squared, guess * guess),
            (&mut self.result_squared, result * result),
            (&mut self.product, guess * result),
            (&mut self.plies, plies as f32),
        ] {
            *mean += (sample - *mean) / self.samples;
        }
        self.is_trusted = self.foretells_results() || self.is_all_there_is();
        self.cuts_left =
            if self.is_trusted { Self::CUT_PLIES_PER_WHOLE * plies / WATCHED_PLIES } else { 0 };
    }

    fn foretells_results(&self) -> bool {
        let variances = self.guess_variance() * (self.result_squared - self.result * self.result);
        let correlation = (self.product - self.guess * self.result) / variances.sqrt();
        let luck = Self::STANDARD_ERRORS / self.samples.sqrt();
        self.varies() && variances > 0.0 && correlation > Self::CORRELATION.max(luck)
    }

    fn is_all_there_is(&self) -> bool {
        let is_aimless = self.plies > Self::AIMLESS.0 && self.result_squared < Self::AIMLESS.1;
        is_aimless && self.samples >= Self::AIMLESS_SAMPLES && self.varies()
    }

    /// Whether mobility is more than a count of the moves made, as it is where stones are placed.
    fn varies(&self) -> bool {
        const LEAST_DEVIATION: f32 = 0.1;
        self.guess_variance() > LEAST_DEVIATION * LEAST_DEVIATION
    }

    fn guess_variance(&self) -> f32 {
        self.guess_squared - self.guess * self.guess
    }
}
