use anyply_game_core::{InputError, text};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, EnPassantMode};

use crate::Chess;

impl Chess {
    /// The position that a FEN describes. It is Chess960 if its castling rights need that.
    pub fn from_fen(fen: &str) -> Result<Self, InputError> {
        read(fen, false, &mut Vec::new())
    }

    /// This position as a FEN.
    pub fn fen(&self) -> String {
        Fen::from_position(self.position(), EnPassantMode::Legal).to_string()
    }
}

pub fn read(fen: &str, chess960: bool, _warnings: &mut Vec<String>) -> Result<Chess, InputError> {
    let fen = text::trim(fen).parse::<Fen>().map_err(|error| InputError::new(error.to_string()))?;
    let mode = if chess960 { CastlingMode::Chess960 } else { CastlingMode::detect(fen.as_setup()) };
    let position = fen.into_position(mode).map_err(|error| InputError::new(error.to_string()))?;
    Ok(Chess::from_position(position))
}
