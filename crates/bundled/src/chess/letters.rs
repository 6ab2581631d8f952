//! Reads typed moves with another language's piece letters.

use anyply_chess::{Chess, ChessMove, PieceLetters};
use anyply_session::MoveReader;
use anyply_session::prelude::*;

pub struct LocalisedReader(pub PieceLetters);

impl MoveReader<Chess> for LocalisedReader {
    fn read_move(&self, game: &Chess, text: &str) -> Result<ChessMove, InputError> {
        self.0.read_move(game, text)
    }

    fn read_moves(&self, game: &Chess, text: &str) -> Result<Vec<ChessMove>, InputError> {
        self.0.read_moves(game, text)
    }

    fn read_position(
        &self,
        start: &Chess,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Chess, InputError> {
        self.0.read_position(start, text, warnings)
    }
}
