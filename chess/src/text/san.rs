//! Writes standard algebraic notation.

use shakmaty::san::SanPlus;
use shakmaty::{Chess as Board, Move};

/// A move in standard algebraic notation, with `+` or `#`.
pub(super) fn san(position: &Board, mv: Move) -> String {
    SanPlus::from_move(position.clone(), mv).to_string()
}
