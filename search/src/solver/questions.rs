//! The order in which to ask "is the value at least this?". Any order finds the value; a good one
//! asks the cheap questions first, and few of the dear ones, which are those near the truth.

use anyply_game_core::{Score, ScoreKind};

use super::solution::Range;

/// Each search for a quick end skips this many plies, and an eighth of those already ruled out.
const QUICK_END_STEP: u32 = 4;
/// So many questions about the size of a win go one step at a time. Later steps double.
const SINGLE_STEPS: u32 = 4;

/// How far the questioning has come.
pub struct Questions {
    quick_end_step: u32,
    asked_about_size: u32,
}

impl Questions {
    /// In a search `by_line` no two lines meet, so the tree grows too fast to skip any depth.
    pub fn new(by_line: bool) -> Self {
        Questions { quick_end_step: if by_line { 0 } else { QUICK_END_STEP }, asked_about_size: 0 }
    }

    /// The next target for a value in `range`: first whether either side wins soon, if asked to,
    /// then who wins, and then how soon or by how much.
    pub fn next_target(&mut self, Range { lower, upper }: Range, seeks_quick_ends: bool) -> Score {
        if lower == upper {
            return lower;
        }
        if lower.is_win() || upper.is_loss() {
            self.asked_about_size += 1;
            let step = 2i32.saturating_pow(self.asked_about_size.saturating_sub(SINGLE_STEPS));
            let step = step.min((upper.raw() - lower.raw() + 1) / 2);
            return if lower.is_win() { lower.offset(step) } else { upper.offset(1 - step) };
        }
        let further = |soonest: Score| match soonest.kind() {
            ScoreKind::WinIn(plies) if seeks_quick_ends => {
                Some(plies + self.quick_end_step + plies / 8)
                    .filter(|&plies| plies < Score::MAX_PLIES)
            }
            _ => None,
        };
        match (further(upper), further(-lower)) {
            (Some(win), loss) if loss.is_none_or(|loss| win <= loss) => Score::win_in(win),
            (_, Some(loss)) => Score::loss_in(loss).offset(1),
            _ if upper.is_win() => Score::DRAW.offset(1),
            _ => Score::DRAW,
        }
    }
}
