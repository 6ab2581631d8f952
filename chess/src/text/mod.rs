//! Moves and positions as text.

mod epd;
mod fen;
pub(crate) mod illegal;
mod letters;
pub(crate) mod move_list;
pub(crate) mod moves;
mod pasted;
mod position;
mod puzzle;
pub(crate) mod spelling;
pub(crate) mod symbols;
pub(crate) mod tags;
pub(crate) mod tokens;

use anyply_game_core::{Game, InputError, Notation, Side};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, EnPassantMode};

use crate::remarks::remarks;
use crate::{Chess, ChessMove};
pub use epd::{Epd, EpdReader};
pub use letters::PieceLetters;

impl Chess {
    /// The position that a FEN describes. It is Chess960 if its castling rights need that.
    ///
    /// Stale castling and en passant fields are dropped, and missing counters filled in.
    /// [`Notation::read_position`] reports such repairs.
    pub fn from_fen(fen: &str) -> Result<Self, InputError> {
        let rights = |game: &Chess| game.position().castling.count();
        let (letters, mut repairs) = (PieceLetters::default(), Vec::new());
        let standard = read_position(fen, CastlingMode::Standard, &letters, &mut repairs);
        if repairs.is_empty() {
            return standard;
        }
        let repaired_as_standard = std::mem::take(&mut repairs).len();
        match (standard, read_position(fen, CastlingMode::Chess960, &letters, &mut repairs)) {
            (Ok(standard), Ok(shuffled))
                if repairs.len() < repaired_as_standard
                    && rights(&shuffled) > rights(&standard) =>
            {
                Ok(shuffled)
            }
            (standard, _) => standard,
        }
    }

    /// This position as a FEN.
    pub fn fen(&self) -> String {
        Fen::from_position(&self.to_shakmaty(), EnPassantMode::Legal).to_string()
    }

    /// A legal move as the UCI protocol writes it, such as `e2e4`.
    pub fn uci(&self, mv: ChessMove) -> String {
        mv.to_shakmaty().to_uci(self.position().castling_mode).to_string()
    }

    /// The legal move that `text` names in the UCI protocol's spelling, and no other.
    ///
    /// ```
    /// let game = anyply_chess::Chess::default();
    /// assert!(game.read_uci("g1f3").is_ok());
    /// assert!(game.read_uci("Nf3").is_err());
    /// ```
    pub fn read_uci(&self, text: &str) -> Result<ChessMove, InputError> {
        moves::read_uci(&self.to_shakmaty(), text).map(ChessMove::from_shakmaty)
    }

    /// The number that the next move has in the game's score, from 1.
    pub fn move_number(&self) -> u32 {
        self.position().fullmoves.get()
    }
}

impl PieceLetters {
    /// [`Notation::read_move`], with these letters.
    pub fn read_move(&self, game: &Chess, text: &str) -> Result<ChessMove, InputError> {
        moves::read(&game.to_shakmaty(), text, self, None).map(ChessMove::from_shakmaty)
    }

    /// [`Notation::read_moves`], with these letters.
    pub fn read_moves(&self, game: &Chess, text: &str) -> Result<Vec<ChessMove>, InputError> {
        move_list::read(game, text, self)
    }

    /// [`Notation::read_position`], with these letters
    /// in any moves that follow the FEN. A FEN's own letters are English everywhere.
    pub fn read_position(
        &self,
        start: &Chess,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Chess, InputError> {
        read_position(text, start.position().castling_mode, self, warnings)
    }
}

/// A FEN, an EPD line, either with `moves ...` after it as in UCI, or a puzzle's row.
pub(crate) fn read_position(
    text: &str,
    mode: CastlingMode,
    letters: &PieceLetters,
    warnings: &mut Vec<String>,
) -> Result<Chess, InputError> {
    if let Some(row) = puzzle::Row::find(text) {
        warnings.push("this is a puzzle; took the position after its first move".to_owned());
        return row.read(warnings).map(|(game, _)| game);
    }
    position::read(text, mode, letters, warnings)
}

impl Notation for Chess {
    fn write_move(&self, mv: ChessMove) -> String {
        spelling::san(&self.to_shakmaty(), mv.to_shakmaty())
    }

    fn read_move(&self, text: &str) -> Result<ChessMove, InputError> {
        PieceLetters::default().read_move(self, text)
    }

    fn read_moves(&self, text: &str) -> Result<Vec<ChessMove>, InputError> {
        PieceLetters::default().read_moves(self, text)
    }

    fn write_position(&self) -> Option<String> {
        Some(self.fen())
    }

    fn read_position(&self, text: &str, warnings: &mut Vec<String>) -> Result<Self, InputError> {
        PieceLetters::default().read_position(self, text, warnings)
    }

    fn side_name(side: Side) -> &'static str {
        ["White", "Black"][side.index()]
    }

    fn ending(&self) -> Option<&'static str> {
        self.ending_rule()
    }

    fn timeout_is_draw(&self) -> bool {
        !self.can_mate(!self.turn())
    }

    fn remarks(&self) -> Vec<String> {
        remarks(self)
    }
}
