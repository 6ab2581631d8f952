//! A position and its keys, made to be copied and played on quickly. Notation, validation, books
//! and endgame tables work on shakmaty's, which this converts to and from.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, CastlingMode, Color, EnPassantMode, Piece, Position as _, PositionError, Role, Setup,
    Square, attacks,
};

use crate::board::Board;
use crate::{ChessMove, zobrist};

#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Position {
    pub board: Board,
    pub turn: Color,
    /// The rooks that may still castle.
    pub castling: Bitboard,
    pub castling_mode: CastlingMode,
    /// The square that a pawn has just passed over.
    passed: Option<Square>,
    /// The same, but only if the capture is legal: otherwise the position is the same without it.
    pub en_passant: Option<Square>,
    pub halfmoves: u32,
    pub fullmoves: NonZeroU32,
    pub key: u64,
    pub pawn_key: u64,
    /// The pieces that give check.
    pub checkers: Bitboard,
}

/// The counters are left out, as in the rule on repetition.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let facts = |it: &Self| (it.board, it.turn, it.castling, it.en_passant);
        facts(self) == facts(other)
    }
}

impl Position {
    #[inline(always)]
    pub fn us(&self) -> Bitboard {
        self.board.by_color(self.turn)
    }

    #[inline(always)]
    pub fn them(&self) -> Bitboard {
        self.board.by_color(!self.turn)
    }

    #[inline(always)]
    pub fn our(&self, role: Role) -> Bitboard {
        self.board.by_piece(role.of(self.turn))
    }

    #[inline(always)]
    pub fn their(&self, role: Role) -> Bitboard {
        self.board.by_piece(role.of(!self.turn))
    }

    /// Plays a legal move.
    #[inline(always)]
    pub fn play(&mut self, mv: ChessMove) {
        let (mover, from, to) = (self.turn, mv.from(), mv.to());
        mv.for_each_change(
            mover,
            #[inline(always)]
            |piece, square, _| self.toggle(piece, square),
        );
        let moved = Bitboard::from(from).with(to);
        let home = if mv.role() == Role::King { mover.backrank().into() } else { Bitboard::EMPTY };
        let lost = self.castling & (moved | home);
        self.castling ^= lost;
        self.key ^= zobrist::castling(lost);

        let is_pawn = mv.role() == Role::Pawn;
        self.halfmoves =
            if is_pawn | mv.is_capture() { 0 } else { self.halfmoves.saturating_add(1) };
        self.fullmoves = self.fullmoves.saturating_add(mover.is_black().into());
        self.pass();
        self.checkers = self.board.checkers(self.turn);
        if is_pawn & (from.to_u32().abs_diff(to.to_u32()) == 16) {
            self.set_passed(Square::new(from.to_u32().midpoint(to.to_u32())));
        }
    }

    /// Gives the turn to the other side. On its own and out of check, this is a null move.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.key ^= zobrist::BLACK_TO_MOVE ^ zobrist::en_passant(self.en_passant);
        (self.turn, self.passed, self.en_passant) = (!self.turn, None, None);
    }

    /// The mover's pawns that can legally take the pawn that has passed over `square`.
    #[inline]
    pub fn en_passant_takers(&self, square: Square) -> Bitboard {
        let mut takers = attacks::pawn_attacks(!self.turn, square) & self.our(Role::Pawn);
        for from in takers {
            let taken = Square::from_coords(square.file(), from.rank());
            let occupied = self.board.occupied().without(from).without(taken).with(square);
            let is_attacked = |king| self.board.is_attacked(king, self.them() & occupied, occupied);
            takers.set(from, !self.board.king_of(self.turn).is_some_and(is_attacked));
        }
        takers
    }

    #[inline(always)]
    fn set_passed(&mut self, square: Square) {
        self.passed = Some(square);
        self.en_passant = self.en_passant_takers(square).any().then_some(square);
        self.key ^= zobrist::en_passant(self.en_passant);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        let number = zobrist::piece(piece, square);
        self.board.toggle(piece, square);
        self.key ^= number;
        self.pawn_key ^= if piece.role == Role::Pawn { number } else { 0 };
    }

    pub fn from_shakmaty(theirs: &shakmaty::Chess) -> Self {
        let Setup { board, turn, castling_rights, ep_square, halfmoves, fullmoves, .. } =
            theirs.to_setup(EnPassantMode::Always);
        let mut position = Position {
            board: Board::default(),
            turn,
            castling: castling_rights,
            castling_mode: theirs.castles().mode(),
            passed: None,
            en_passant: None,
            halfmoves,
            fullmoves,
            key: zobrist::castling(castling_rights) ^ turn.fold_wb(0, zobrist::BLACK_TO_MOVE),
            pawn_key: 0,
            checkers: Bitboard::EMPTY,
        };
        board.iter().for_each(|(square, piece)| position.toggle(piece, square));
        position.checkers = position.board.checkers(turn);
        ep_square.into_iter().for_each(|square| position.set_passed(square));
        position
    }

    pub fn to_shakmaty(self) -> shakmaty::Chess {
        let setup = Setup {
            board: self.board.to_shakmaty(),
            turn: self.turn,
            castling_rights: self.castling,
            ep_square: self.passed,
            halfmoves: self.halfmoves,
            fullmoves: self.fullmoves,
            ..Setup::empty()
        };
        // A valid start may still be one that no game reaches, and so may what follows from it.
        let position = setup.position(self.castling_mode);
        let position = position.or_else(PositionError::ignore_too_much_material);
        position.or_else(PositionError::ignore_impossible_check).expect("legal moves keep it valid")
    }
}
