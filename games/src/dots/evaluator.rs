use anyply_game_core::Score;

use super::Dots;

const BOX: i32 = 100;

/// The evaluator `basic`: the lead in boxes.
#[inline]
pub fn basic(game: &Dots) -> Score {
    Score::new(BOX * game.lead(game.turn))
}
