//! The solver's hooks: move ordering, bounds and the symmetric key.

use anyply_game_core::Score;

use super::ConnectFour;
use crate::bits::{count, places};

// Move-ordering weights, fitted to the solver's node counts.
const WINS: i32 = 8_000;
const BLOCKS: i32 = 4_000;
/// Each threat that the mover has afterwards, unless it is just above one of the other side's.
const THREAT: i32 = 17;
/// On top of that, for one that must be answered at once.
const FORCING_THREAT: i32 = 7;
/// For one above another, which cannot both be stopped.
const STACKED_THREAT: i32 = 8;
/// For one two cells above the move, so that the other side cannot play on it.
const GUARDING_THREAT: i32 = 12;
/// For playing just below one's own threat, which lets it be blocked.
const SPOILS_THREAT: i32 = -31;
/// Filling a column leaves fewer moves to search, and so does playing high.
const FILLS_COLUMN: i32 = 3;

impl ConnectFour {
    #[inline(always)]
    pub(super) fn move_priority(&self, column: u8) -> i32 {
        let (shape, cell) = (&self.shape, self.landing_cell(column));
        let empty = self.empty_cells() ^ cell;
        let [own, other] = self.fours;
        let threats = shape.fours(self.own | cell) & empty & !((other & empty) << 1);
        let playable = self.playable() | cell << 1;
        let off_centre = (2 * i32::from(column) + 1 - i32::from(shape.columns)).abs();
        let holds = |cells: u64| i32::from(cells != 0);
        WINS * holds(cell & own)
            + BLOCKS * holds(cell & other)
            + THREAT * count(threats)
            + FORCING_THREAT * count(threats & playable)
            + STACKED_THREAT * count(threats & threats >> 1)
            + GUARDING_THREAT * holds(threats & cell << 2)
            + SPOILS_THREAT * holds(own & empty & cell << 1)
            + FILLS_COLUMN * holds(!empty & cell << 1)
            + count(self.occupied & shape.column(column))
            - off_centre
    }

    #[inline(always)]
    pub(super) fn value_bounds(&self) -> (Score, Score) {
        if self.playable() & self.fours[0] != 0 {
            return (Score::win_in(1), Score::win_in(1));
        }
        if self.safe_cells() == 0 {
            return (Score::loss_in(2), Score::loss_in(2));
        }
        let left = self.empty_cells().count_ones();
        let worst = if left >= 4 { Score::loss_in(4) } else { Score::DRAW };
        let best = if left >= 3 { Score::win_in(3) } else { Score::DRAW };
        (worst, self.claimeven_bound().unwrap_or(best))
    }

    /// An upper bound on the mover's value if the other side plays follow-up, or `None` if the
    /// mover could then win.
    ///
    /// The follower pairs each column's empty cells from the top down, and answers the lower cell
    /// of a pair with the upper (Allis's claimeven). That leaves the playable cell of some columns
    /// single; it answers one of those with another, so their number must be even. If it is odd,
    /// one column is paired the other way. The follower would then have no answer to that column's
    /// top cell, so it needs a threat there, on which the game ends first.
    #[inline(always)]
    fn claimeven_bound(&self) -> Option<Score> {
        let (shape, empty, playable) = (&self.shape, self.empty_cells(), self.playable());
        let threats = self.fours[1] & empty & !playable;
        let mut upper = shape.upper_rows;
        if empty.count_ones() % 2 == 1 {
            let place = places(threats & !upper).next()?;
            upper ^= shape.column(shape.column_of(place));
        }
        let reached = empty & shape.up_to(threats & upper);
        let claimed = reached & upper & !playable;
        if shape.has_four(self.own | (reached ^ claimed)) {
            return None;
        }
        if !shape.has_four(self.other() | claimed) {
            return Some(Score::DRAW);
        }
        // Of the pairs that end in a threat, only one is ever played.
        let unplayed = 2 * (threats & claimed).count_ones().saturating_sub(1);
        Some(Score::loss_in(reached.count_ones() - unplayed))
    }

    /// Mirror images share a key only early on. Later a search seldom meets both.
    #[inline(always)]
    pub(super) fn canonical_key(&self, key: u64) -> u64 {
        const LAST_MIRRORED: u8 = 12;
        if self.stones <= LAST_MIRRORED { key.min(self.shape.mirror(key)) } else { key }
    }
}
