use std::fmt;
use std::ops::Neg;

use crate::{Outcome, Side};

/// What a position is worth to one side. Higher is better, and `-score` is the other side's view.
///
/// Scores lie in bands. From the top: wins in a number of plies (sooner is better), wins known from
/// a tablebase, finished games won by a margin, and heuristic values from an evaluator; then the
/// same again, mirrored, for losses.
///
/// ```
/// use anyply_game_core::Score;
///
/// assert!(Score::win_in(3) > Score::win_in(5));
/// assert!(Score::margin(1) > Score::new(5_000));
/// assert_eq!(-Score::win_in(3), Score::loss_in(3));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

/// What a [`Score`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScoreKind {
    /// A heuristic value, in the evaluator's unit. A draw is 0.
    Value(i32),
    /// The game ends with this lead, which is not 0.
    Margin(i32),
    /// A win that a tablebase knows of, reached in this many plies.
    KnownWin(u32),
    /// A loss that a tablebase knows of, reached in this many plies.
    KnownLoss(u32),
    /// The game ends in a win after this many plies.
    WinIn(u32),
    /// The game ends in a loss after this many plies.
    LossIn(u32),
}

const WIN: i32 = 32_000;
const SLOWEST_WIN: i32 = WIN - Score::MAX_PLIES as i32;
const KNOWN_WIN: i32 = SLOWEST_WIN - 1;
const SLOWEST_KNOWN_WIN: i32 = KNOWN_WIN - Score::MAX_PLIES as i32;
/// The heuristic value whose utility is 1/√2.
const UTILITY_SCALE: f64 = 400.0;
/// The largest value that a utility converts to. Its own utility is within 0.001 of 1, which is
/// no more than rounding costs elsewhere on the scale.
const MAX_FROM_UTILITY: f64 = 9_000.0;

impl Score {
    /// A draw, or an even position.
    pub const DRAW: Score = Score(0);
    /// Above every real score; `-INFINITE` is below them. The edges of a full search window.
    pub const INFINITE: Score = Score(WIN + 1);
    /// The largest heuristic value.
    pub const MAX_VALUE: i32 = 20_000;
    /// The largest margin.
    pub const MAX_MARGIN: i32 = 7_000;
    /// The value of one point of an [expected margin](Score::expected_margin).
    pub const POINT: i32 = 100;
    /// The longest distance to a win or a loss.
    pub const MAX_PLIES: u32 = 2_000;

    /// A heuristic value, clamped to ±[`MAX_VALUE`](Score::MAX_VALUE). Let 100 be a small, clear
    /// edge, such as a pawn: [`utility`](Score::utility) reads it so.
    #[inline]
    pub fn new(value: i32) -> Score {
        Score(value.clamp(-Score::MAX_VALUE, Score::MAX_VALUE))
    }

    /// A finished game's lead, clamped to ±[`MAX_MARGIN`](Score::MAX_MARGIN).
    #[inline]
    pub fn margin(lead: i32) -> Score {
        Score(lead.signum() * Score::MAX_VALUE + lead.clamp(-Score::MAX_MARGIN, Score::MAX_MARGIN))
    }

    /// The average final lead in a game with dice, as a value in hundredths of a point. It is
    /// never decisive, and is clamped to just inside ±[`MAX_VALUE`](Score::MAX_VALUE).
    pub fn expected_margin(points: f64) -> Score {
        let value = (points * f64::from(Score::POINT)).round() as i32;
        Score(value.clamp(1 - Score::MAX_VALUE, Score::MAX_VALUE - 1))
    }

    /// A win after `plies` moves, counting both sides'.
    #[doc(alias = "mate_in")]
    #[inline]
    pub fn win_in(plies: u32) -> Score {
        Score(WIN - plies.min(Score::MAX_PLIES) as i32)
    }

    /// A loss after `plies` moves, counting both sides'.
    #[doc(alias = "mated_in")]
    #[inline]
    pub fn loss_in(plies: u32) -> Score {
        -Score::win_in(plies)
    }

    /// A win of unknown length, in a position that is `plies` away.
    #[inline]
    pub fn known_win(plies: u32) -> Score {
        Score(KNOWN_WIN - plies.min(Score::MAX_PLIES) as i32)
    }

    /// What `outcome`, reached after `plies` moves, is worth to `side`.
    #[inline]
    pub fn of(outcome: Outcome, side: Side, plies: u32) -> Score {
        match outcome {
            Outcome::Win(winner) if winner == side => Score::win_in(plies),
            Outcome::Win(_) => Score::loss_in(plies),
            Outcome::Draw => Score::DRAW,
            Outcome::Margin(lead) => Score::margin(lead.saturating_mul(side.sign())),
        }
    }

    /// The band and the number within it.
    #[inline]
    pub fn kind(self) -> ScoreKind {
        match (self.0.abs().min(WIN), self.0 > 0) {
            (size @ SLOWEST_WIN.., true) => ScoreKind::WinIn((WIN - size) as u32),
            (size @ SLOWEST_WIN.., false) => ScoreKind::LossIn((WIN - size) as u32),
            (size @ SLOWEST_KNOWN_WIN.., true) => ScoreKind::KnownWin((KNOWN_WIN - size) as u32),
            (size @ SLOWEST_KNOWN_WIN.., false) => ScoreKind::KnownLoss((KNOWN_WIN - size) as u32),
            (..=Score::MAX_VALUE, _) => ScoreKind::Value(self.0),
            (size, _) => ScoreKind::Margin((size - Score::MAX_VALUE) * self.0.signum()),
        }
    }

    /// Whether this is a win of any kind, and not a heuristic value.
    #[inline]
    pub fn is_win(self) -> bool {
        self.0 > Score::MAX_VALUE
    }

    /// Whether this is a loss of any kind, and not a heuristic value.
    #[inline]
    pub fn is_loss(self) -> bool {
        self.0 < -Score::MAX_VALUE
    }

    /// Whether this is a win or a loss.
    #[inline]
    pub fn is_decisive(self) -> bool {
        self.0.abs() > Score::MAX_VALUE
    }

    /// The same result seen from `plies` earlier in the game, or from later if that is negative.
    /// Only distances change.
    #[inline]
    pub fn delayed(self, plies: i32) -> Score {
        if self.0.abs() < SLOWEST_KNOWN_WIN {
            self
        } else {
            Score(self.0 - self.0.signum() * plies)
        }
    }

    /// A margin or a draw with `points` more. Any other score stays as it is.
    #[inline]
    pub fn plus_points(self, points: i32) -> Score {
        let lead = self.0 - self.0.signum() * Score::MAX_VALUE;
        let is_margin = self.0 == 0 || (1..=Score::MAX_MARGIN).contains(&(lead * self.0.signum()));
        if is_margin { Score::margin(lead.saturating_add(points)) } else { self }
    }

    /// As it is displayed, but with a forced win as a mate in so many of the winner's moves.
    pub fn in_moves(self) -> String {
        match self.kind() {
            ScoreKind::LossIn(0) => "mated".to_owned(),
            ScoreKind::WinIn(plies) => format!("mate in {}", plies.div_ceil(2)),
            ScoreKind::LossIn(plies) => format!("mated in {}", plies.div_ceil(2)),
            _ => self.to_string(),
        }
    }

    /// The score `steps` up the scale, or down if that is negative: for search windows.
    #[inline]
    pub fn offset(self, steps: i32) -> Score {
        Score::from_raw(self.0.saturating_add(steps))
    }

    /// The score as an integer, which fits an `i16`. For a heuristic value, it is that value. Files
    /// hold these numbers, so the scale will never change.
    #[inline]
    pub const fn raw(self) -> i32 {
        self.0
    }

    /// The score with this [`raw`](Score::raw) value, clamped to ±[`INFINITE`](Score::INFINITE).
    #[inline]
    pub fn from_raw(raw: i32) -> Score {
        Score(raw.clamp(-Score::INFINITE.0, Score::INFINITE.0))
    }

    /// The expected result, from -1 (a loss) to 1 (a win). Average these, never scores: one
    /// unlikely win would outweigh everything else.
    #[inline]
    pub fn utility(self) -> f64 {
        if self.is_decisive() {
            return f64::from(self.0.signum());
        }
        // Unlike `tanh`, a square root is rounded alike on every machine.
        let value = f64::from(self.0);
        value / (value * value + UTILITY_SCALE * UTILITY_SCALE).sqrt()
    }

    /// The heuristic value that has this [`utility`](Score::utility), up to ±9,000. An average of
    /// -1 or 1 is still an estimate, so it stays far from the scores of proven results.
    pub fn from_utility(utility: f64) -> Score {
        let utility = utility.clamp(-1.0, 1.0);
        let value = UTILITY_SCALE * utility / (1.0 - utility * utility).sqrt();
        Score(value.clamp(-MAX_FROM_UTILITY, MAX_FROM_UTILITY).round() as i32)
    }
}

impl Neg for Score {
    type Output = Score;

    #[inline]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.kind() {
            _ if *self == Score::INFINITE => "+inf".to_owned(),
            _ if *self == -Score::INFINITE => "-inf".to_owned(),
            ScoreKind::Value(0) => "0".to_owned(),
            ScoreKind::Value(value) => format!("{value:+}"),
            ScoreKind::Margin(lead @ 0..) => format!("win by {lead}"),
            ScoreKind::Margin(lead) => format!("loss by {}", -lead),
            ScoreKind::KnownWin(_) => "known win".to_owned(),
            ScoreKind::KnownLoss(_) => "known loss".to_owned(),
            ScoreKind::WinIn(plies) => format!("win in {plies}"),
            ScoreKind::LossIn(plies) => format!("loss in {plies}"),
        })
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_never_overlap() {
        let rising = [
            Score::DRAW,
            Score::new(i32::MAX),
            Score::margin(1),
            Score::margin(i32::MAX),
            Score::known_win(u32::MAX),
            Score::known_win(0),
            Score::win_in(u32::MAX),
            Score::win_in(0),
            Score::INFINITE,
        ];
        assert!(rising.is_sorted_by(|a, b| a < b));
        assert!(i16::try_from(Score::INFINITE.raw()).is_ok());
    }

    #[test]
    fn the_stored_scale_is_fixed() {
        let scores =
            [Score::new(i32::MAX), Score::margin(3), Score::known_win(0), Score::win_in(1)];
        assert_eq!(scores.map(Score::raw), [20_000, 20_003, 29_999, 31_999]);
    }

    #[test]
    fn only_distances_are_delayed() {
        assert_eq!(Score::win_in(3).delayed(2).kind(), ScoreKind::WinIn(5));
        assert_eq!(Score::loss_in(3).delayed(-2).kind(), ScoreKind::LossIn(1));
        assert_eq!((-Score::known_win(0)).delayed(4).kind(), ScoreKind::KnownLoss(4));
        assert_eq!(Score::margin(-7).delayed(2).kind(), ScoreKind::Margin(-7));
        assert_eq!(Score::new(31).delayed(2).kind(), ScoreKind::Value(31));
    }

    #[test]
    fn utility_round_trips_and_stays_an_estimate() {
        for value in [-3_000, -100, 0, 1, 250] {
            assert_eq!(Score::from_utility(Score::new(value).utility()), Score::new(value));
        }
        assert_eq!([-1.0, 1.0].map(|it| Score::from_utility(it).raw()), [-9_000, 9_000]);
        assert_eq!(Score::margin(-1).utility(), -1.0);
    }
}
