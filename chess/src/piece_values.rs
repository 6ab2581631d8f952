//! The pieces' names, and their values for material, move ordering and static exchange evaluation.

use shakmaty::Role;

use crate::ChessMove;

pub(crate) fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

/// In hundredths of a pawn. The king is never taken, so it needs no value.
#[inline]
pub(crate) const fn value(role: Role) -> i32 {
    [0, 100, 300, 300, 500, 900, 0][role as usize]
}

#[inline]
pub(crate) const fn promotion_gain(role: Role) -> i32 {
    value(role) - value(Role::Pawn)
}

/// The material that `mv` gains before any reply.
#[inline]
pub(crate) fn immediate_gain(mv: ChessMove) -> i32 {
    mv.captured().map_or(0, value) + mv.promotion().map_or(0, promotion_gain)
}
