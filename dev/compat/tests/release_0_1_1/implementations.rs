//! Every new trait that a user may implement, with the required items alone.

use anyply_game_core::{InputError, Notation};

struct Least;

impl<G: Notation> anyply_session::MoveReader<G> for Least {
    fn read_move(&self, _: &G, _: &str) -> Result<G::Move, InputError> { unreachable!() }
    fn read_moves(&self, _: &G, _: &str) -> Result<Vec<G::Move>, InputError> { unreachable!() }
    fn read_position(&self, _: &G, _: &str, _: &mut Vec<String>) -> Result<G, InputError> { unreachable!() }
}
