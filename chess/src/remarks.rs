//! Checks, pins and hanging pieces, in words. Searches use none of this.

use anyply_game_core::Game;
use shakmaty::{Color, Square};

use crate::Chess;
use crate::generate::for_each_pin;
use crate::piece_values::{immediate_gain, role_name};

pub(crate) fn remarks(game: &Chess) -> Vec<String> {
    let board = game.board();
    let name = |square: Square| {
        let piece = board.piece_at(square);
        let piece = piece.map(|piece| format!("{} {}", piece.color, role_name(piece.role)));
        format!("the {} on {square}", piece.unwrap_or_default())
    };
    let checkers = game.position().checkers.into_iter();
    let mut lines: Vec<String> = checkers.map(|by| format!("Check from {}", name(by))).collect();
    for color in [Color::White, Color::Black] {
        let Some(king) = board.king_of(color) else { continue };
        for_each_pin(board, color, king, |pinned, by| {
            lines.push(format!("Pinned: {}, by {}", name(pinned), name(by)));
        });
    }
    for (square, gain) in [hanging(game, Color::White), hanging(game, Color::Black)].concat() {
        let pawns = f64::from(gain) / 100.0;
        lines.push(format!("Hanging: {} (taking it wins {pawns})", name(square)));
    }
    lines
}

/// Each piece of `color` that the opponent would gain by taking if it were their move, with the
/// gain in centipawns. A side in check has none: the check comes first.
fn hanging(game: &Chess, color: Color) -> Vec<(Square, i32)> {
    let mut game = Chess::starting_at(*game.position());
    if game.mover == color && game.apply_null().is_none() {
        return Vec::new();
    }
    let pieces = game.board().by_color(color).into_iter();
    let gains = pieces.map(|square| (square, exchange_on(&game, square)));
    gains.filter(|&(_, gain)| gain > 0).collect()
}

/// What the side to move wins by capturing on `square`; 0 if it had better not, or cannot. Only
/// legal captures count, so pins and checks do.
fn exchange_on(game: &Chess, square: Square) -> i32 {
    let moves = game.legal_moves().into_iter();
    let captures = moves.filter(|mv| mv.is_capture() && mv.capture_square() == square);
    let Some(cheapest) = captures.min_by_key(|&mv| (mv.role(), -immediate_gain(mv))) else {
        return 0;
    };
    let mut after = Chess::starting_at(*game.position());
    after.apply(cheapest);
    (immediate_gain(cheapest) - exchange_on(&after, cheapest.to())).max(0)
}
