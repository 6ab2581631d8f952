//! Games between two searches.

use anyply_search::prelude::*;

/// The points of `search` in so many `games` against `opponent`, who starts every other one. A draw
/// is half a point.
pub fn points_against<G: Game>(
    start: &G,
    search: &mut dyn Search<G>,
    opponent: &mut dyn Search<G>,
    limits: &Limits,
    games: u64,
) -> f64 {
    let mut points = 0.0;
    for seed in 0..games {
        let (mut game, mut dice) = (start.clone(), Rng::new(seed));
        let side = Side::BOTH[seed as usize % 2];
        search.reset(Some(dice.bits()));
        opponent.reset(Some(dice.bits()));
        while game.outcome().is_none() {
            let mv = if game.is_chance() {
                dice.pick_move(&game, &game.legal_moves()).unwrap()
            } else if game.turn() == side {
                search.search(&game, limits).unwrap().best
            } else {
                opponent.search(&game, limits).unwrap().best
            };
            game.apply(mv);
        }
        let winner = game.outcome().and_then(Outcome::winner);
        points += winner.map_or(0.5, |winner| f64::from(winner == side));
    }
    points
}
