//! The game itself: shakmaty's position, with undo, keys, and the rules that need a history.

use anyply_game_core::{Game, InputError, Moves, Outcome, Side};
use shakmaty::{Bitboard, Board, CastlingMode, Color, Position, Role, Setup};

use crate::piece_values::{immediate_gain, value};
use crate::state::{State, checkers};
use crate::{ChessMove, generate, zobrist};

/// The fifty-move rule, in plies.
pub(crate) const FIFTY_MOVE_PLIES: u32 = 100;
const CHESS960_STARTS: u32 = 960;

/// A position of chess or Chess960, with the moves that led to it. White is the first side.
///
/// Threefold repetition, the fifty-move rule and insufficient material give an outcome at once,
/// but moves are still listed and may be applied, since real games go on past them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chess {
    /// Every position so far, the current one last. Never empty.
    states: Vec<State>,
    /// The current position's turn again, where the search's inner loops reach it soonest.
    pub(crate) mover: Color,
}

/// What undoing a move needs: nothing, since a [`Chess`] keeps its own history.
#[derive(Debug)]
pub struct ChessUndo(());

impl Chess {
    /// The Chess960 start with this Scharnagl number, below 960. Number 518 is the usual array.
    pub fn chess960(number: u32) -> Result<Self, InputError> {
        let refuse = || InputError::new(format!("Chess960 starts go from 0 to 959, not {number}"));
        if number >= CHESS960_STARTS {
            return Err(refuse());
        }
        let board = Board::chess960(number);
        let setup = Setup { castling_rights: board.rooks(), board, ..Setup::initial() };
        setup.position(CastlingMode::Chess960).map(Chess::from_position).map_err(|_| refuse())
    }

    /// Whether this is Chess960, where UCI writes castling as the king taking its own rook.
    pub fn is_chess960(&self) -> bool {
        self.position().castles().mode().is_chess960()
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.now().checkers.any()
    }

    pub(crate) fn from_position(position: shakmaty::Chess) -> Self {
        let key_of_pieces = |squares: Bitboard| {
            let pieces = position.board().iter().filter(|&(square, _)| squares.contains(square));
            pieces.fold(0, |key, (square, piece)| key ^ zobrist::piece(piece, square))
        };
        let en_passant = position.legal_ep_square();
        let key = key_of_pieces(Bitboard::FULL)
            ^ zobrist::castling(position.castles().castling_rights())
            ^ zobrist::en_passant(en_passant)
            ^ position.turn().fold_wb(0, zobrist::BLACK_TO_MOVE);
        let now = State {
            key,
            pawn_key: key_of_pieces(position.board().pawns()),
            checkers: checkers(&position),
            en_passant,
            reversible_plies: 0,
            repeats_after: 0,
            is_threefold: false,
            position,
        };
        Chess { mover: now.position.turn(), states: vec![now] }
    }

    #[inline]
    pub(crate) fn position(&self) -> &shakmaty::Chess {
        &self.now().position
    }

    /// Makes a null move, which is impossible in check.
    #[inline]
    pub(crate) fn apply_null(&mut self) -> Option<ChessUndo> {
        let position = self.position().clone().swap_turn().ok()?;
        let next = State {
            position,
            key: self.now().key
                ^ zobrist::BLACK_TO_MOVE
                ^ zobrist::en_passant(self.now().en_passant),
            en_passant: None,
            reversible_plies: 0,
            repeats_after: 0,
            is_threefold: false,
            ..*self.now()
        };
        self.states.push(next);
        self.mover = !self.mover;
        Some(ChessUndo(()))
    }

    #[inline(always)]
    pub(crate) fn step_back(&mut self) {
        self.states.truncate(self.states.len().max(2) - 1);
        self.mover = !self.mover;
    }

    /// The name of the rule that has ended the game, if one has.
    pub(crate) fn ending_rule(&self) -> Option<&'static str> {
        match (self.has_moves(), self.is_check()) {
            (false, true) => Some("checkmate"),
            (false, false) => Some("stalemate"),
            (true, _) => self.drawing_rule(),
        }
    }

    #[inline(always)]
    fn drawing_rule(&self) -> Option<&'static str> {
        let (position, board) = (self.position(), self.position().board());
        if self.now().is_threefold {
            Some("threefold repetition")
        } else if position.halfmoves() >= FIFTY_MOVE_PLIES {
            Some("fifty-move rule")
        } else if (board.pawns() | board.rooks_and_queens()).is_empty()
            && position.is_insufficient_material()
        {
            Some("insufficient material")
        } else {
            None
        }
    }

    fn has_moves(&self) -> bool {
        generate::has_obvious_move(self.now()) || !self.position().legal_moves().is_empty()
    }

    #[inline(always)]
    pub(crate) fn now(&self) -> &State {
        self.states.last().expect("there is a current position")
    }
}

impl Default for Chess {
    /// The usual start.
    fn default() -> Self {
        Chess::from_position(shakmaty::Chess::new())
    }
}

#[inline]
pub(crate) fn side_of(color: Color) -> Side {
    color.fold_wb(Side::First, Side::Second)
}

impl Game for Chess {
    type Move = ChessMove;
    type Undo = ChessUndo;

    const ALTERNATES: bool = true;
    const HISTORY_MATTERS: bool = true;

    #[inline]
    fn turn(&self) -> Side {
        side_of(self.mover)
    }

    #[inline(always)]
    fn moves(&self, out: &mut Moves<ChessMove>) {
        generate::moves::<true, true>(self.now(), out);
    }

    #[inline(always)]
    fn apply(&mut self, mv: ChessMove) -> ChessUndo {
        self.states.push(self.now().clone());
        let (now, past) = self.states.split_last_mut().expect("there is a current position");
        mv.for_each_change(now.position.turn(), |piece, square, _| {
            let number = zobrist::piece(piece, square);
            now.key ^= number;
            now.pawn_key ^= if piece.role == Role::Pawn { number } else { 0 };
        });
        let rights = now.position.castles().castling_rights();
        now.position.play_unchecked(mv.to_shakmaty());
        let en_passant = now.position.legal_ep_square();
        now.key ^= zobrist::BLACK_TO_MOVE
            ^ zobrist::castling(rights ^ now.position.castles().castling_rights())
            ^ zobrist::en_passant(now.en_passant)
            ^ zobrist::en_passant(en_passant);
        now.en_passant = en_passant;
        now.checkers = checkers(&now.position);
        now.reversible_plies =
            if now.position.halfmoves() == 0 { 0 } else { now.reversible_plies.saturating_add(1) };
        now.find_repetition(past);
        self.mover = !self.mover;
        ChessUndo(())
    }

    #[inline(always)]
    fn undo(&mut self, _: ChessMove, _: ChessUndo) {
        self.step_back();
    }

    fn outcome(&self) -> Option<Outcome> {
        match (self.has_moves(), self.is_check()) {
            (false, true) => Some(Outcome::Win(!self.turn())),
            (false, false) => Some(Outcome::Draw),
            (true, _) => self.drawing_rule().map(|_| Outcome::Draw),
        }
    }

    #[inline(always)]
    fn quick_outcome(&self) -> Option<Outcome> {
        // Checkmate outranks the fifty-move rule, so a draw by rule needs the full test.
        self.drawing_rule().and_then(|_| self.outcome())
    }

    #[inline]
    fn key(&self) -> u64 {
        self.now().key
    }

    /// Chess960 differs only in its start and its notation.
    fn rules_key(&self) -> Option<u64> {
        Some(0)
    }

    fn idle_plies(&self) -> u32 {
        self.position().halfmoves()
    }

    /// A position that has occurred twice would draw the next time.
    fn history_free_plies(&self) -> Option<u32> {
        let mut reversible =
            self.states.iter().rev().take(usize::from(self.now().reversible_plies) + 1);
        let left = FIFTY_MOVE_PLIES.saturating_sub(self.position().halfmoves() + 1);
        Some(if reversible.any(|state| state.repeats_after != 0) { 0 } else { left })
    }

    /// MVV-LVA: the most valuable victim first, and among equals the least valuable attacker.
    /// Underpromotions that take nothing come last.
    #[inline(always)]
    fn priority(&self, mv: ChessMove) -> i16 {
        if mv.is_plain() {
            0
        } else if generate::is_noisy(mv) {
            (immediate_gain(mv) - value(mv.role()) / value(Role::Pawn)) as i16
        } else {
            -1
        }
    }

    #[inline]
    fn move_code(&self, mv: ChessMove) -> u16 {
        mv.code()
    }
}
