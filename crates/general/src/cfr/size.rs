//! The size of a game's tree, before it is built.

use anyply_game_core::{GeneralGame, Moves, Rng};
use anyply_search::toolkit::Budget;

use super::error::{MAX_PLIES, TreeError};

/// No probe is begun after this many plies in all.
const PROBE_PLIES: usize = 8_000;
const MIN_PROBES: usize = 8;
/// An estimate this many times the limit needs no more probes.
const HOPELESS: f64 = 1e4;

/// Estimates the number of histories by Knuth's method: each random probe counts as if every
/// history of a ply had as many moves as the one that it passed through.
pub(super) fn estimate<G: GeneralGame>(
    start: &G,
    limit: u64,
    budget: &mut Budget,
) -> Result<f64, TreeError> {
    let (mut rng, mut moves) = (Rng::new(0), Moves::new());
    let (mut total, mut probes, mut plies) = (0.0, 0, 0);
    loop {
        let (mut game, mut width, plies_before) = (start.clone(), 1.0, plies);
        (total, probes) = (total + 1.0, probes + 1);
        while game.payoffs().is_none() {
            moves.clear();
            game.moves(&mut moves);
            // The walk reports a game that is stuck.
            let Some(&mv) = moves.get(rng.below(moves.len())) else { break };
            game.apply(mv);
            width *= moves.len() as f64;
            (total, plies) = (total + width, plies + 1);
            if plies - plies_before > MAX_PLIES {
                return Err(TreeError::TooLong);
            } else if total.is_infinite() {
                return Ok(total);
            } else if budget.is_spent(plies as u64) {
                return Err(TreeError::Stopped);
            }
        }
        let mean = total / probes as f64;
        let is_clear = mean < (plies + probes) as f64 || mean > HOPELESS * limit as f64;
        if plies > PROBE_PLIES || is_clear && probes >= MIN_PROBES {
            return Ok(mean);
        }
    }
}
