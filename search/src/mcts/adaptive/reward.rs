//! What the end of a playout is worth. A large or a quick win is less likely to be luck than a
//! narrow or a slow one, so it counts for more. Not with dice: there the odds of a sampled win are
//! weighed against those of a proven one, so both must be worth the same.

use anyply_game_core::{Game, Outcome, Score};

use crate::expected::ExpectedValue;

/// What the narrowest or the slowest win is worth. Its margin or its speed makes up the rest.
const BARE_WIN: f32 = 0.5;
/// About how many playouts "usual" is taken over.
const MEMORY: f32 = 64.0;

#[derive(Default)]
pub(super) struct Rewards {
    /// Whether a game has been seen to end in a margin.
    pub has_margins: bool,
    bare_win: f32,
    samples: f32,
    usual_margin: f32,
    usual_plies: f32,
}

impl Rewards {
    pub fn new(has_dice: bool) -> Self {
        Rewards { bare_win: if has_dice { 1.0 } else { BARE_WIN }, ..Rewards::default() }
    }

    /// The first side's reward, from -1 to 1, for a game that ended `plies` after the root.
    pub fn of<G: Game>(&mut self, outcome: Outcome, plies: u32) -> f32 {
        self.samples = MEMORY.min(self.samples + 1.0);
        self.usual_plies += (plies as f32 - self.usual_plies) / self.samples;
        match outcome {
            Outcome::Win(side) => self.graded(side.sign(), self.usual_plies, plies as f32),
            Outcome::Draw => 0.0,
            Outcome::Margin(lead) => {
                self.has_margins = true;
                self.usual_margin += ((lead as f32).abs() - self.usual_margin) / self.samples;
                self.of_lead::<G>(lead)
            }
        }
    }

    /// The first side's reward for a `lead` in points.
    pub fn of_lead<G: Game>(&self, lead: i32) -> f32 {
        if G::HAS_CHANCE {
            return ExpectedValue::ending::<G>(Score::margin(lead)).utility as f32;
        }
        self.graded(lead.signum(), (lead as f32).abs(), self.usual_margin.max(1.0))
    }

    /// A win or a loss, by `sign`, that is the clearer the more that `merit` exceeds `usual`.
    fn graded(&self, sign: i32, merit: f32, usual: f32) -> f32 {
        sign as f32 * (self.bare_win + (1.0 - self.bare_win) * merit / (merit + usual))
    }
}
