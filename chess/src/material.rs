use anyply_game_core::{Evaluator, Score};
use shakmaty::Role;

use crate::Chess;
use crate::piece_values::value;

/// The evaluator `material`: a pawn is 100, a knight or bishop 300, a rook 500 and a queen 900.
#[derive(Clone, Copy, Debug, Default)]
pub struct Material;

impl Evaluator<Chess> for Material {
    #[inline]
    fn evaluate(&mut self, game: &Chess) -> Score {
        let position = game.position();
        let lead = |role| position.our(role).count() as i32 - position.their(role).count() as i32;
        Score::new(Role::ALL.into_iter().map(|role| value(role) * lead(role)).sum())
    }
}
