//! Whether learned weights are better than the game's own estimate, which they correct.

use std::sync::Arc;

use anyply_game_core::{GeneralGame, History, Rng, Seat, Turn};
use anyply_search::Limits;
use anyply_search::toolkit::Budget;

use crate::work::MOST_PLIES;
use crate::{GeneralEngine, GeneralSearch, GeneralWeights, Shared};

/// A move's search has this many nodes for each of a usual position's moves.
const NODES_A_MOVE: f64 = 4.0;

/// Each seat in turn plays with `weights` against seats that have none, and then plays the same game
/// without. Returns how often the weights did better, as well and worse, within `limits`.
pub fn trial<G: GeneralGame>(
    (start, shared): (&G, &Arc<Shared>),
    weights: &Arc<GeneralWeights>,
    limits: &Limits,
) -> [u64; 3] {
    let plain = || GeneralEngine::sharing(shared.clone()).without_learning();
    let mut engines = [plain(), plain().weights(weights.clone())];
    let search = Limits::new().nodes((NODES_A_MOVE * shared.profile().width) as u64 + 1);
    let (mut budget, mut nodes, mut tally) = (Budget::new(limits), 0, [0; 3]);
    let mut play = |number: usize, has_weights: bool| {
        let (seat, mut history) = (Seat(number % start.seats()), History::new(start.clone()));
        let mut rng = Rng::new(number as u64);
        engines.iter_mut().for_each(|engine| engine.reset(number as u64));
        while history.moves().len() < MOST_PLIES {
            let game = history.position();
            nodes += 1;
            if let Some(payoffs) = game.payoffs() {
                return Some(payoffs[seat]);
            } else if budget.is_spent(nodes) {
                return None;
            }
            history.play(match game.turn() {
                // Each seat's first move is random, so that the games differ.
                Turn::Seat(mover) if history.moves().len() >= start.seats() => {
                    let engine = &mut engines[usize::from(has_weights && mover == seat)];
                    let decision = engine.choose(&history.view(mover), &search).ok()?;
                    nodes += decision.nodes;
                    decision.best
                }
                _ => rng.pick_general(game, &game.legal_moves())?,
            });
        }
        Some(shared.profile().mean_payoff)
    };
    for number in 0.. {
        let Some((with, without)) =
            play(number, true).and_then(|it| Some((it, play(number, false)?)))
        else {
            break;
        };
        tally[usize::from(with <= without) + usize::from(with < without)] += 1;
    }
    tally
}
