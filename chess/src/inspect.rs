//! Attackers, pins and hanging pieces, for display. Searches use none of this.

use anyply_game_core::{Game, Side};
use shakmaty::{Color, Position, Role};

use crate::generate::for_each_pin;
use crate::piece_values::value;
use crate::{Chess, ChessMove, Square};

fn color_of(side: Side) -> Color {
    Color::from_white(side == Side::First)
}

impl Chess {
    /// The pieces of `side` that attack `square`, or defend it, pinned or not.
    pub fn attackers(&self, square: Square, side: Side) -> Vec<Square> {
        let all = self.board().attackers(square.0, self.board().occupied());
        (all & self.board().by_color(color_of(side))).into_iter().map(Square).collect()
    }

    /// The pieces that give check.
    pub fn checkers(&self) -> Vec<Square> {
        self.position().checkers.into_iter().map(Square).collect()
    }

    /// Each piece of `side` that is pinned to its king, with the piece that pins it.
    pub fn pins(&self, side: Side) -> Vec<(Square, Square)> {
        let (board, color) = (self.board(), color_of(side));
        let mut pins = Vec::new();
        if let Some(king) = board.king_of(color) {
            for_each_pin(board, color, king, |shield, slider| {
                pins.push((Square(shield), Square(slider)))
            });
        }
        pins
    }

    /// The legal moves of the piece on `square`.
    pub fn moves_from(&self, square: Square) -> Vec<ChessMove> {
        self.legal_moves().into_iter().filter(|mv| mv.origin() == square).collect()
    }

    /// Each piece of `side` that the opponent would gain by taking if it were their move, with the
    /// gain in hundredths of a pawn. A side in check has none: the check comes first.
    pub fn hanging(&self, side: Side) -> Vec<(Square, i32)> {
        let mut game = Chess::starting_at(*self.position());
        if game.turn() == side && game.apply_null().is_none() {
            return Vec::new();
        }
        let pieces = self.board().by_color(color_of(side)).into_iter().map(Square);
        pieces
            .map(|square| (square, game.exchange_on(square)))
            .filter(|&(_, gain)| gain > 0)
            .collect()
    }

    /// The material of both sides together, in pawns: 78 at the start.
    #[doc(hidden)]
    pub fn material_left(&self) -> i32 {
        let worth = |role| value(role) * self.board().by_role(role).count() as i32;
        Role::ALL.map(worth).iter().sum::<i32>() / value(Role::Pawn)
    }

    /// Whether `side` has the material to mate, even with the opponent's help.
    #[doc(hidden)]
    pub fn can_mate(&self, side: Side) -> bool {
        !self.to_shakmaty().has_insufficient_material(color_of(side))
    }

    /// Checks, pins and hanging pieces, in words.
    pub(crate) fn threats_in_words(&self) -> Vec<String> {
        let name = |square: Square| {
            const ROLES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
            let piece = self.board().piece_at(square.0);
            let piece =
                piece.map(|piece| format!("{} {}", piece.color, ROLES[piece.role as usize - 1]));
            format!("the {} on {square}", piece.unwrap_or_default())
        };
        let mut lines: Vec<String> =
            self.checkers().into_iter().map(|by| format!("Check from {}", name(by))).collect();
        for (pinned, by) in Side::BOTH.into_iter().flat_map(|side| self.pins(side)) {
            lines.push(format!("Pinned: {}, by {}", name(pinned), name(by)));
        }
        for (square, gain) in Side::BOTH.into_iter().flat_map(|side| self.hanging(side)) {
            lines.push(format!(
                "Hanging: {} (taking it wins {})",
                name(square),
                f64::from(gain) / 100.0
            ));
        }
        lines
    }
}
