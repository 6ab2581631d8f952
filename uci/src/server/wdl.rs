//! The chances of a win, a draw and a loss, by the score and the material left.
//!
//! The chance of a win is a logistic curve over the score, and that of a loss is its mirror image.
//! `dev/scripts/wdl.py` fits the numbers to games of this engine against itself.

use anyply_chess::Chess;
use anyply_game_core::{Game, Score};

/// The material, in pawns, at which the curve is given. In between it is interpolated.
const MATERIAL: [f64; 4] = [6.0, 24.0, 50.0, 78.0];
/// The score at which half of the games are won.
const MIDPOINT: [f64; 4] = [143.0, 96.0, 100.0, 115.0];
/// The points that multiply the odds of a win by e.
const SPREAD: [f64; 4] = [28.0, 34.0, 60.0, 97.0];

/// In thousandths, for the side to move.
pub fn chances(game: &Chess, score: Score) -> [i32; 3] {
    let [midpoint, spread] =
        [MIDPOINT, SPREAD].map(|values| interpolate(values, game.material_left().into()));
    let [win, loss] = [(game.turn(), score), (!game.turn(), -score)].map(|(side, score)| {
        let chance = 1.0 / (1.0 + ((midpoint - f64::from(score.raw())) / spread).exp());
        if game.can_mate(side) { (1000.0 * chance).round() as i32 } else { 0 }
    });
    [win, 1000 - win - loss, loss]
}

fn interpolate(values: [f64; 4], material: f64) -> f64 {
    let upper = MATERIAL.partition_point(|&knot| knot < material).clamp(1, MATERIAL.len() - 1);
    let part = (material - MATERIAL[upper - 1]) / (MATERIAL[upper] - MATERIAL[upper - 1]);
    values[upper - 1] + part.clamp(0.0, 1.0) * (values[upper] - values[upper - 1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_rise_with_the_score_and_are_certain_where_the_result_is() {
        let start = Chess::default();
        let all = (-900..=900).map(|score| chances(&start, Score::new(score)));
        assert!(all.clone().all(|shares| shares.iter().all(|&share| share >= 0)));
        assert!(all.map(|[win, _, loss]| win - loss).is_sorted());
        assert_eq!(chances(&start, Score::win_in(3)), [1000, 0, 0]);
        assert_eq!(chances(&start, -Score::known_win(0)), [0, 0, 1000]);
        let at = |fen, score| chances(&Chess::from_fen(fen).unwrap(), Score::new(score));
        assert_eq!(at("8/8/4k3/8/8/4K3/8/8 w - -", 0), [0, 1000, 0]);
        assert_eq!(at("8/8/4k3/4p3/8/4K3/8/8 w - -", 0)[0], 0);
    }
}
