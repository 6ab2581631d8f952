use anyply_game_core::{Cell, Picture, Token, View};
use shakmaty::{File, Position, Rank, Square};

use crate::rules::side_of;
use crate::{Chess, ChessMove};

/// The solid figurines, for both sides: an interface colours them.
const FIGURINES: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];

impl View for Chess {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let square = Square::from_coords(File::ALL[column], Rank::ALL[7 - row]);
            let piece = self.position().board().piece_at(square)?;
            Some(
                Token::new(side_of(piece.color), piece.char())
                    .symbol(FIGURINES[piece.role as usize - 1]),
            )
        };
        Picture::new(8, 8, token).lettered().checkered()
    }

    /// In Chess960 a castling king may move one square or none, so the move ends on the rook.
    fn cells(&self, mv: ChessMove) -> Vec<Cell> {
        let end = if self.is_chess960() { crate::Square(mv.to()) } else { mv.destination() };
        [mv.origin(), end].map(|square| (square.file(), 7 - square.rank())).to_vec()
    }
}
