//! `--piece-letters`, for the moves that a person types.

use anyply_app::MoveReader;
use anyply_app::prelude::*;
use anyply_chess::{Chess, ChessMove, PieceLetters};

/// The letters that the program was started with.
pub fn given(registry: &Registry) -> Result<PieceLetters, InputError> {
    registry.piece_letters().map_or(Ok(PieceLetters::default()), str::parse)
}

pub struct Typed(pub PieceLetters);

impl MoveReader<Chess> for Typed {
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
