use std::fmt;

use shakmaty::{CastlingSide, Color, Move, Piece, Role, Square};

/// A move in a particular position. [`Notation`](anyply_game_core::Notation) reads and writes it.
//
// From the low bits: from 6, to 6, promotion 3, castles 1; then what the position implies: role 3,
// captured role 3, en passant 1. In castling, "to" is the rook's square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChessMove(u32);

const TO: u32 = 6;
const PROMOTION: u32 = 12;
const CASTLES: u32 = 1 << 15;
const ROLE: u32 = 16;
const CAPTURED: u32 = 19;
const EN_PASSANT: u32 = 1 << 22;

/// Roles by their three bits.
pub(crate) const ROLES: [Option<Role>; 8] = [
    None,
    Some(Role::Pawn),
    Some(Role::Knight),
    Some(Role::Bishop),
    Some(Role::Rook),
    Some(Role::Queen),
    Some(Role::King),
    None,
];

impl ChessMove {
    /// Whether the move takes a piece.
    #[inline]
    pub(crate) fn is_capture(self) -> bool {
        self.0 & 7 << CAPTURED != 0
    }

    /// Whether it neither captures nor promotes.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.0 & (7 << CAPTURED | 7 << PROMOTION) == 0
    }

    /// The role that moves and where it goes, as a number below 6 times 64.
    #[inline(always)]
    pub(crate) fn role_and_target(self) -> usize {
        ((self.0 >> ROLE & 7) as usize - 1) * 64 + self.to().to_usize()
    }

    #[inline]
    pub(crate) fn new(role: Role, from: Square, to: Square, captured: Option<Role>) -> Self {
        let captured = captured.map_or(0, |role| role as u32);
        ChessMove(from.to_u32() | to.to_u32() << TO | (role as u32) << ROLE | captured << CAPTURED)
    }

    #[inline]
    pub(crate) fn promoting(self, role: Role) -> Self {
        ChessMove(self.0 | (role as u32) << PROMOTION)
    }

    #[inline]
    pub(crate) fn castling(king: Square, rook: Square) -> Self {
        ChessMove(ChessMove::new(Role::King, king, rook, None).0 | CASTLES)
    }

    #[inline]
    pub(crate) fn en_passant(from: Square, to: Square) -> Self {
        ChessMove(ChessMove::new(Role::Pawn, from, to, Some(Role::Pawn)).0 | EN_PASSANT)
    }

    /// The 16 bits that tell this move from any other in its position.
    #[inline]
    pub(crate) fn code(self) -> u16 {
        self.0 as u16
    }

    /// A move of which only the squares, the promotion and whether it castles are known.
    #[inline]
    pub(crate) fn from_code(code: u16) -> Self {
        ChessMove(code.into())
    }

    #[inline]
    pub(crate) fn from(self) -> Square {
        Square::new(self.0 & 63)
    }

    #[inline]
    pub(crate) fn to(self) -> Square {
        Square::new(self.0 >> TO & 63)
    }

    #[inline]
    pub(crate) fn role(self) -> Role {
        match self.0 >> ROLE & 7 {
            1 => Role::Pawn,
            2 => Role::Knight,
            3 => Role::Bishop,
            4 => Role::Rook,
            5 => Role::Queen,
            _ => Role::King,
        }
    }

    #[inline]
    pub(crate) fn captured(self) -> Option<Role> {
        self.role_at(CAPTURED)
    }

    #[inline]
    pub(crate) fn promotion(self) -> Option<Role> {
        self.role_at(PROMOTION)
    }

    /// What stands on the destination afterwards.
    #[inline]
    pub(crate) fn arriving_role(self) -> Role {
        self.promotion().unwrap_or(self.role())
    }

    #[inline]
    pub(crate) fn is_castling(self) -> bool {
        self.0 & CASTLES != 0
    }

    /// Where the captured piece stands, which in en passant is not the destination.
    #[inline]
    pub(crate) fn capture_square(self) -> Square {
        if self.0 & EN_PASSANT == 0 {
            self.to()
        } else {
            Square::from_coords(self.to().file(), self.from().rank())
        }
    }

    /// Calls `change` with each piece that the move lifts (-1) or puts down (1). Everything that
    /// is kept up to date move by move is built on this.
    #[inline(always)]
    pub(crate) fn for_each_change(self, mover: Color, mut change: impl FnMut(Piece, Square, i32)) {
        change(self.role().of(mover), self.from(), -1);
        if let Some((king, rook)) = self.castling_squares() {
            change(mover.rook(), self.to(), -1);
            change(mover.rook(), rook, 1);
            change(mover.king(), king, 1);
            return;
        }
        if let Some(role) = self.captured() {
            change(role.of(!mover), self.capture_square(), -1);
        }
        change(self.arriving_role().of(mover), self.to(), 1);
    }

    /// Where the king and the rook end up, if the move castles.
    #[inline]
    pub(crate) fn castling_squares(self) -> Option<(Square, Square)> {
        self.is_castling().then(|| {
            let side = CastlingSide::from_king_side(self.from() < self.to());
            let on_rank = |file| Square::from_coords(file, self.from().rank());
            (on_rank(side.king_to_file()), on_rank(side.rook_to_file()))
        })
    }

    #[inline]
    fn role_at(self, shift: u32) -> Option<Role> {
        ROLES[(self.0 >> shift & 7) as usize]
    }

    #[inline]
    pub(crate) fn from_shakmaty(mv: Move) -> Self {
        let (from, to) = (mv.from().unwrap_or(mv.to()), mv.to());
        match mv {
            Move::Castle { .. } => ChessMove::castling(from, to),
            Move::EnPassant { .. } => ChessMove::en_passant(from, to),
            _ => {
                let plain = ChessMove::new(mv.role(), from, to, mv.capture());
                mv.promotion().map_or(plain, |role| plain.promoting(role))
            }
        }
    }

    #[inline]
    pub(crate) fn to_shakmaty(self) -> Move {
        let (from, to) = (self.from(), self.to());
        match self.0 & (CASTLES | EN_PASSANT) {
            CASTLES => Move::Castle { king: from, rook: to },
            EN_PASSANT => Move::EnPassant { from, to },
            _ => Move::Normal {
                role: self.role(),
                from,
                capture: self.captured(),
                to,
                promotion: self.promotion(),
            },
        }
    }
}

impl fmt::Debug for ChessMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.to_shakmaty())
    }
}
