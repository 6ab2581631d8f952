//! Playout heuristics: taking decisive moves and extra turns. Each is a gain in some games and a loss
//! in others, so the playouts themselves decide.

use anyply_game_core::{Game, Outcome, Side};

use super::meter::Meter;
use super::policy::Action;
use super::widths::Widths;
use crate::toolkit::Stopped;

/// Whether games end by sudden death, and by which moves.
///
/// Looking for wins pays where a game ends while there is still much to choose from, as in Gomoku.
/// Where it runs down until the last moves are all but forced, as in checkers, it only costs time.
pub(super) struct DecisiveMoves {
    /// The share of recent playouts that ended suddenly.
    suddenness: f32,
    /// For each action, how many more times it may be tried in vain as a winning move.
    credits: Vec<u8>,
}

impl DecisiveMoves {
    /// An ending is sudden if the last choice was among this share of the usual number of moves.
    const SUDDEN_WIDTH: f32 = 0.6;
    /// The same where stones are placed, and a board that fills up is no surprise.
    const SUDDEN_PLACEMENT_WIDTH: f32 = 0.75;
    /// Wins are looked for if this share of the endings are sudden.
    const SUDDEN_GAMES: f32 = 0.4;
    /// About how many playouts that share is taken over.
    const MEMORY: f32 = 32.0;
    /// The vain tries that one win pays for.
    const CREDIT: u8 = 32;

    pub fn new() -> Self {
        DecisiveMoves { suddenness: 0.0, credits: vec![0; Action::COUNT] }
    }

    #[inline]
    pub fn are_sudden(&self) -> bool {
        self.suddenness > Self::SUDDEN_GAMES
    }

    /// Notes a playout that its `last` move ended.
    pub fn note(&mut self, outcome: Outcome, last: Action, widths: &Widths, is_placement: bool) {
        let least_share =
            if is_placement { Self::SUDDEN_PLACEMENT_WIDTH } else { Self::SUDDEN_WIDTH };
        let has_won = outcome == Outcome::Win(last.side());
        let is_sudden = matches!(outcome, Outcome::Win(_))
            && widths.last > 1
            && widths.last as f32 >= least_share * widths.mean();
        self.suddenness += (f32::from(is_sudden) - self.suddenness) / Self::MEMORY;
        if has_won {
            let credit = &mut self.credits[last.index()];
            *credit = credit.saturating_add(Self::CREDIT);
        }
    }

    /// A decisive move: one of `moves` that wins at once. To try them all would cost too much, so
    /// only those with credit are.
    #[inline]
    pub fn find<G: Game>(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        meter: &mut Meter,
    ) -> Result<Option<G::Move>, Stopped> {
        let win = Some(Outcome::Win(game.turn()));
        for &mv in moves {
            let credit = &mut self.credits[Action::of(game, mv).index()];
            if *credit > 0 {
                if meter.outcome_after(game, mv)? == win {
                    *credit = credit.saturating_add(Self::CREDIT);
                    return Ok(Some(mv));
                }
                *credit -= 1;
            }
        }
        Ok(None)
    }
}

/// Whether to take an extra turn wherever there is one. In a trial, the sides take turns at being
/// the only one that does.
#[derive(Default)]
pub(super) struct ExtraTurns {
    /// Whether a choice has been seen to keep the turn, which starts the trial.
    pub exist: bool,
    trials: u32,
    /// The sum of the results of the side that took them.
    gain: f32,
}

impl ExtraTurns {
    const TRIALS: u32 = 96;
    /// The average result from which they are always taken: over twice what luck gives in a trial.
    const CLEAR_GAIN: f32 = 0.25;

    #[inline]
    pub fn are_taken_by(&self, side: Side) -> bool {
        if self.trials < Self::TRIALS {
            self.exist && side == self.side_on_trial()
        } else {
            self.gain > Self::CLEAR_GAIN * Self::TRIALS as f32
        }
    }

    /// Notes the first side's `result` in a playout.
    pub fn note_result(&mut self, result: f32) {
        if self.exist && self.trials < Self::TRIALS {
            self.gain += result * self.side_on_trial().sign() as f32;
            self.trials += 1;
        }
    }

    #[inline]
    fn side_on_trial(&self) -> Side {
        Side::BOTH[self.trials as usize % 2]
    }
}
