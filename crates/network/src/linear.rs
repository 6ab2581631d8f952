//! Tapered piece-square tables for any game: each feature has one weight for the start and one for
//! the end, and the phase blends them.

use std::sync::Arc;

use anyply_game_core::{FeatureSet, Features, InputError, Side};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct LinearWeights {
    pub table: Vec<[i16; 2]>,
    pub tempo: [i16; 2],
}

/// The first side's lead by each table.
type Lead = [i32; 2];

#[derive(Clone)]
pub struct Linear {
    table: Arc<[[i16; 2]]>,
    tempo: [i16; 2],
    /// `None` after a move whose changes the game did not give.
    now: Option<Lead>,
    past: Vec<Option<Lead>>,
}

impl Linear {
    pub fn new(
        set: &FeatureSet,
        LinearWeights { table, tempo }: LinearWeights,
    ) -> Result<Self, InputError> {
        if table.len() != set.count {
            return Err(InputError::new(format!(
                "{} weights do not fit {} features",
                table.len(),
                set.count
            )));
        }
        Ok(Linear { table: table.into(), tempo, now: None, past: Vec::new() })
    }

    pub fn weights(&self) -> LinearWeights {
        LinearWeights { table: self.table.to_vec(), tempo: self.tempo }
    }

    pub fn reset(&mut self, root: &impl Features) {
        self.past.clear();
        self.now = Some(self.compute_lead(root));
    }

    #[inline(always)]
    pub fn evaluate(&mut self, game: &impl Features) -> i32 {
        let lead = self.now.unwrap_or_else(|| self.compute_lead(game));
        self.now = Some(lead);
        self.blend(lead, game.turn(), game.phase())
    }

    /// The score of the features that `list` adds, in the first phase.
    pub fn evaluate_listed(
        &self,
        turn: Side,
        list: impl FnOnce(&mut dyn FnMut(Side, usize)),
    ) -> i32 {
        let mut lead = [0, 0];
        list(&mut |side, feature| self.add(&mut lead, side, feature, 1));
        self.blend(lead, turn, 0)
    }

    #[inline(always)]
    fn blend(&self, lead: Lead, turn: Side, phase: u8) -> i32 {
        let by_table =
            |table: usize| i64::from(lead[table] * turn.sign() + i32::from(self.tempo[table]));
        let (phase, last) = (i64::from(phase), i64::from(u8::MAX));
        ((by_table(0) * (last - phase) + by_table(1) * phase) / last) as i32
    }

    #[inline(always)]
    pub fn push<G: Features>(&mut self, before: &G, mv: Option<G::Move>) {
        self.past.push(self.now);
        if let (Some(mv), Some(mut lead)) = (mv, self.now) {
            let is_known = before.feature_changes(mv, |side, feature, sign| {
                self.add(&mut lead, side, feature, sign)
            });
            self.now = is_known.then_some(lead);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.now = self.past.pop().flatten();
    }

    #[inline]
    fn compute_lead(&self, game: &impl Features) -> Lead {
        let mut lead = [0, 0];
        game.features(|side, feature| self.add(&mut lead, side, feature, 1));
        lead
    }

    #[inline(always)]
    fn add(&self, lead: &mut Lead, side: Side, feature: usize, sign: i32) {
        let ([start, end], sign) = (self.table[feature], sign * side.sign());
        *lead = [lead[0] + sign * i32::from(start), lead[1] + sign * i32::from(end)];
    }
}
