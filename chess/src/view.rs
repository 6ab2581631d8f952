use anyply_game_core::{Cell, Picture, Side, Standing, Surface, Token, View};
use shakmaty::{Color, File, Piece, Rank, Role, Square};

use crate::piece_values::{role_name, value};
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

fn token_of(piece: Piece) -> Token {
    let (symbol, name) = (FIGURINES[piece.role as usize - 1], role_name(piece.role));
    Token::new(side_of(piece.color), piece.char()).symbol(symbol).name(name)
}

impl View for Chess {
    fn picture(&self) -> Picture {
        let token = |(column, row): Cell| {
            let square = Square::from_coords(File::ALL[column], Rank::ALL[7 - row]);
            self.board().piece_at(square).map(token_of)
        };
        let checked_king = self.board().king_of(self.mover).filter(|_| self.is_check());
        let picture = Picture::new(8, 8, token).lettered().surface(Surface::Checkered);
        picture.alerts(checked_king.map(cell_of))
    }

    /// The pieces that `side` has won and not paid for in kind, and its lead in pawns.
    fn standing(&self, side: Side) -> Option<Standing> {
        let own = Color::from_white(side_of(Color::White) == side);
        let count = |role: Role, colour| self.board().by_piece(role.of(colour)).count() as i32;
        let surplus = Role::ALL.map(|role| (role, count(role, own) - count(role, !own)));
        let lead: i32 = surplus.iter().map(|&(role, more)| more * value(role)).sum();
        let won =
            surplus.iter().rev().flat_map(|&(role, more)| (0..more).map(move |_| role.of(!own)));
        let standing =
            Standing::new("Material", lead / value(Role::Pawn)).pieces(won.map(token_of));
        (!standing.pieces.is_empty()).then_some(standing)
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
