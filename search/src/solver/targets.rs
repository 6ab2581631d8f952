//! Chooses the target of each null-window search. Any order finds the value. A good one does the
//! cheap searches first, and few of the expensive ones, whose targets are near the true value.

use anyply_game_core::{Score, ScoreKind};

use super::solution::Bounds;

/// Each search for a short win or loss skips this many plies, plus an eighth of those ruled out.
const SHORT_WIN_STEP: u32 = 4;
/// This many searches for a win's distance or margin go one step at a time. Later steps double.
const SINGLE_STEPS: u32 = 4;

/// What a solve asks, and in which order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// The exact value: short wins and losses first, then the result, then its distance or margin.
    Value,
    /// The result, by the same searches as `Value` until it is known.
    ShortWinsFirst,
    /// The result, with targets only at a draw.
    Result,
}

/// The state of the sequence of targets.
pub struct Targets {
    aim: Aim,
    short_win_step: u32,
    size_searches: u32,
    guess: Option<Score>,
}

impl Targets {
    /// With `hashes_path` there are no transpositions, so the tree grows too fast to skip any
    /// depth.
    pub fn new(aim: Aim, hashes_path: bool) -> Self {
        Targets {
            aim,
            short_win_step: if hashes_path { 0 } else { SHORT_WIN_STEP },
            size_searches: 0,
            guess: None,
        }
    }

    /// Whether it is known if the mover wins, and a margin is still so open that a guess would help.
    pub fn wants_guess(&self, Bounds { lower, upper }: Bounds) -> bool {
        self.aim == Aim::Value
            && self.guess.is_none()
            && (lower.is_win() || !upper.is_win())
            && [lower, upper].iter().any(|bound| matches!(bound.kind(), ScoreKind::Margin(_)))
            && upper.raw() - lower.raw() > SINGLE_STEPS as i32
    }

    /// Makes the searches go outwards from `guess`, or from the `known` bound that is nearest to it.
    pub fn start_from(&mut self, guess: Score, known: Bounds) {
        self.guess = Some(guess.clamp(known.lower, known.upper));
        self.size_searches = 0;
    }

    /// The next target for a value within the bounds. Short wins are tried if `seeks_short_wins`.
    pub fn next_target(
        &mut self,
        Bounds { lower, upper }: Bounds,
        seeks_short_wins: bool,
    ) -> Score {
        if self.aim == Aim::Result {
            return Score::DRAW.offset(upper.is_win().into());
        }
        // Only a move that has the value is still needed.
        if lower == upper || self.aim == Aim::ShortWinsFirst && lower.is_win() {
            return lower;
        }
        if let Some(guess) = self.guess.filter(|&guess| lower < guess && guess < upper) {
            return guess;
        }
        let is_decided = lower.is_win() || upper.is_loss();
        if let Some(from) = self.guess.or(is_decided.then_some(Score::DRAW)) {
            self.size_searches += 1;
            let step = 2i32.saturating_pow(self.size_searches.saturating_sub(SINGLE_STEPS));
            let step = step.min((upper.raw() - lower.raw() + 1) / 2);
            return if from <= lower { lower.offset(step) } else { upper.offset(1 - step) };
        }
        let further = |soonest: Score| match soonest.kind() {
            ScoreKind::WinIn(plies) if seeks_short_wins => {
                Some(plies + self.short_win_step + plies / 8)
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
