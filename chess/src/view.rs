use anyply_game_core::{Cell, Picture, Surface, Token, View};
use shakmaty::{File, Rank, Square};

use crate::piece_values::role_name;
use crate::rules::side_of;
use crate::{Chess, ChessMove};

/// The solid figurines, for both sides: an interface colours them.
const FIGURINES: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];

fn cell_of(square: Square) -> Cell {
    (square.file().into(), 7 - usize::from(square.rank()))
}

/// The square that the piece arrives on; in castling, the king's.
fn destination(mv: ChessMove) -> Square {
    mv.castling_squares().map_or(mv.to(), |(king, _)| king)
}

impl View for Chess {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let square = Square::from_coords(File::ALL[column], Rank::ALL[7 - row]);
            let piece = self.board().piece_at(square)?;
            let (symbol, name) = (FIGURINES[piece.role as usize - 1], role_name(piece.role));
            Some(Token::new(side_of(piece.color), piece.char()).symbol(symbol).name(name))
        };
        let checked_king = self.board().king_of(self.mover).filter(|_| self.is_check());
        let picture = Picture::new(8, 8, token).lettered().surface(Surface::Checkered);
        picture.alerts(checked_king.map(cell_of))
    }

    /// In Chess960 a castling king may move one square or none, so the move ends on the rook.
    fn cells(&self, mv: ChessMove) -> Vec<Cell> {
        let end = if self.is_chess960() { mv.to() } else { destination(mv) };
        [mv.from(), end].map(cell_of).to_vec()
    }

    /// Castling, by whichever of the rook and the king's destination `cells` does not end on. A
    /// single step is an ordinary king's move.
    fn other_cells(&self, mv: ChessMove) -> Vec<Cell> {
        let (king, rook, destination) = (mv.from(), mv.to(), destination(mv));
        let end = if self.is_chess960() { destination } else { rook };
        let is_other = rook != destination && king.distance(end) > 1;
        if is_other { [king, end].map(cell_of).to_vec() } else { Vec::new() }
    }
}
