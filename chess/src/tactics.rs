use anyply_game_core::{Moves, Score, Tactics};
use shakmaty::{Bitboard, Role, attacks};

use crate::piece_values::value;
use crate::rules::FIFTY_MOVE_PLIES;
use crate::{Chess, ChessMove, ChessUndo, bare_king, drawish, generate, zobrist};

/// What a selective search needs to know about chess, for evaluators in which a pawn is about 100.
#[derive(Clone, Copy, Debug, Default)]
pub struct ChessTactics;

impl Tactics<Chess> for ChessTactics {
    const HAS_NOISY: bool = true;
    const SLOTS: usize = 12 * 64;
    const VICTIMS: usize = 6;
    const THREAT_CLASSES: usize = 4;

    #[inline]
    fn unit(&self) -> Option<i32> {
        Some(value(Role::Pawn))
    }

    #[inline]
    fn is_noisy(&self, _: &Chess, mv: ChessMove) -> bool {
        generate::is_noisy(mv)
    }

    #[inline(always)]
    fn noisy_moves(&self, game: &Chess, out: &mut Moves<ChessMove>) {
        generate::moves::<true, false>(game.position(), out);
    }

    #[inline(always)]
    fn quiet_moves(&self, game: &Chess, out: &mut Moves<ChessMove>) {
        generate::moves::<false, true>(game.position(), out);
    }

    #[inline(always)]
    fn decode(&self, game: &Chess, code: u16) -> Option<ChessMove> {
        generate::decode(game.position(), code)
    }

    /// Right unless castling rights or en passant change.
    #[inline(always)]
    fn likely_key(&self, game: &Chess, mv: ChessMove) -> Option<u64> {
        let mut key = game.position().key ^ zobrist::BLACK_TO_MOVE;
        mv.for_each_change(game.mover, |piece, square, _| key ^= zobrist::piece(piece, square));
        Some(key)
    }

    #[inline(always)]
    fn in_check(&self, game: &Chess) -> bool {
        game.is_check()
    }

    /// Only checks by the piece that moves.
    #[inline(always)]
    fn gives_check(&self, game: &Chess, mv: ChessMove) -> bool {
        let position = game.position();
        let (to, king, occupied) = (mv.to(), position.their(Role::King), position.board.occupied());
        king.intersects(match mv.arriving_role() {
            Role::Pawn => attacks::pawn_attacks(position.turn, to),
            role => generate::piece_attacks(role, to, occupied),
        })
    }

    fn exchange(&self, game: &Chess, mv: ChessMove) -> i32 {
        game.exchange(mv)
    }

    #[inline(always)]
    fn exchange_reaches(&self, game: &Chess, mv: ChessMove, threshold: i32) -> bool {
        game.exchange_reaches(mv, threshold)
    }

    /// With only king and pawns, zugzwang is common.
    #[inline]
    fn allows_null(&self, game: &Chess) -> bool {
        let (position, board) = (game.position(), game.board());
        (position.us() & !board.pawns() & !board.kings()).any()
    }

    #[inline]
    fn apply_null(&self, game: &mut Chess) -> Option<ChessUndo> {
        game.apply_null()
    }

    #[inline]
    fn undo_null(&self, game: &mut Chess, _: ChessUndo) {
        game.step_back();
    }

    #[inline(always)]
    fn slot(&self, game: &Chess, mv: ChessMove) -> usize {
        game.mover.fold_wb(0, Self::SLOTS / 2) + mv.role_and_target()
    }

    #[inline]
    fn victim(&self, _: &Chess, mv: ChessMove) -> usize {
        mv.captured().map_or(0, |role| role as usize)
    }

    /// The squares that the opponent attacks.
    #[inline(always)]
    fn threats(&self, game: &Chess) -> u64 {
        generate::attacked_by(game.board(), !game.mover).into()
    }

    /// Whether the square that the piece leaves is attacked, and whether the one that it goes to is.
    #[inline(always)]
    fn threat_class(&self, threats: u64, mv: ChessMove) -> usize {
        let is_attacked = |square| usize::from(Bitboard(threats).contains(square));
        2 * is_attacked(mv.from()) + is_attacked(mv.to())
    }

    #[inline]
    fn structure_key(&self, game: &Chess) -> Option<u64> {
        Some(game.position().pawn_key)
    }

    /// The pawns, each side's other pieces, and the kings with the minor pieces.
    #[inline(always)]
    fn structure_keys(&self, game: &Chess, mut add: impl FnMut(u64)) {
        let board = game.board();
        add(game.position().pawn_key);
        add((board.white() & !board.pawns()).into());
        add((board.black() & !board.pawns()).into());
        add((board.knights() | board.bishops() | board.kings()).into());
    }

    #[inline(always)]
    fn drawish_ending(&self, game: &Chess, score: Score) -> Score {
        drawish::scale(game.position(), score)
    }

    #[inline(always)]
    fn simple_ending(&self, game: &Chess) -> Option<Score> {
        bare_king::evaluate(game.position())
    }

    #[inline]
    fn repeats_within(&self, game: &Chess, plies: u32) -> bool {
        (1..=plies).contains(&game.now().repeats_after.into())
    }

    #[inline]
    fn plies_until_draw(&self, game: &Chess) -> u32 {
        FIFTY_MOVE_PLIES.saturating_sub(game.position().halfmoves)
    }
}
