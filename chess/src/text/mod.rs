//! Moves and positions as text.

mod fen;
mod moves;

use anyply_game_core::{InputError, Notation, Side};

use crate::{Chess, ChessMove};

impl Notation for Chess {
    fn write_move(&self, mv: ChessMove) -> String {
        moves::write(self, mv)
    }

    fn read_move(&self, text: &str) -> Result<ChessMove, InputError> {
        moves::read(self, text)
    }

    fn write_position(&self) -> Option<String> {
        Some(self.fen())
    }

    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<Self, InputError> {
        fen::read(text, self.is_chess960(), warnings)
    }

    fn side_name(side: Side) -> &'static str {
        ["White", "Black"][side.index()]
    }

    fn ending(&self) -> Option<&'static str> {
        self.ending_rule()
    }

    fn remarks(&self) -> Vec<String> {
        self.threats_in_words()
    }
}
