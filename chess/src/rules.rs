//! The game itself: a stack of positions, and the rules that need a history.

use anyply_game_core::{Game, InputError, Moves, Outcome, Side};
use shakmaty::{Bitboard, Board, CastlingMode, Color, Position as _, Role, Setup};

use crate::piece_values::{immediate_gain, value};
use crate::position::Position;
use crate::state::State;
use crate::{ChessMove, generate};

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
        setup.position(CastlingMode::Chess960).map(Chess::from_shakmaty).map_err(|_| refuse())
    }

    /// Whether this is Chess960, where UCI writes castling as the king taking its own rook.
    pub fn is_chess960(&self) -> bool {
        self.position().castling_mode.is_chess960()
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        self.position().checkers.any()
    }

    /// The material of both sides together, in pawns: 78 at the start.
    pub fn material_left(&self) -> i32 {
        self.board().material(Bitboard::FULL) / value(Role::Pawn)
    }

    /// Whether `side` has the material to mate, even with the opponent's help.
    pub fn can_mate(&self, side: Side) -> bool {
        !self.to_shakmaty().has_insufficient_material(Color::from_white(side == Side::First))
    }

    pub(crate) fn from_shakmaty(position: shakmaty::Chess) -> Self {
        Chess::starting_at(Position::from_shakmaty(&position))
    }

    /// The current position, for notation, books and endgame tables.
    pub(crate) fn to_shakmaty(&self) -> shakmaty::Chess {
        self.position().to_shakmaty()
    }

    pub(crate) fn starting_at(position: Position) -> Self {
        Chess { mover: position.turn, states: vec![State::new(position)] }
    }

    #[inline(always)]
    pub(crate) fn position(&self) -> &Position {
        &self.now().position
    }

    #[inline(always)]
    pub(crate) fn board(&self) -> &crate::board::Board {
        &self.position().board
    }

    /// Makes a null move, which is impossible in check.
    #[inline]
    pub(crate) fn apply_null(&mut self) -> Option<ChessUndo> {
        let mut position = Some(*self.position()).filter(|_| !self.is_check())?;
        position.pass();
        self.states.push(State::new(position));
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
        if self.now().is_threefold {
            Some("threefold repetition")
        } else if self.position().halfmoves >= FIFTY_MOVE_PLIES {
            Some("fifty-move rule")
        } else if self.board().has_insufficient_material() {
            Some("insufficient material")
        } else {
            None
        }
    }

    fn has_moves(&self) -> bool {
        generate::has_obvious_move(self.position()) || !self.legal_moves().is_empty()
    }

    #[inline(always)]
    pub(crate) fn now(&self) -> &State {
        self.states.last().expect("there is a current position")
    }
}

impl Default for Chess {
    /// The usual start.
    fn default() -> Self {
        Chess::from_shakmaty(shakmaty::Chess::new())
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
        generate::moves::<true, true>(self.position(), out);
    }

    #[inline(always)]
    fn apply(&mut self, mv: ChessMove) -> ChessUndo {
        self.states.extend_from_within(self.states.len() - 1..);
        let (now, past) = self.states.split_last_mut().expect("there is a current position");
        now.position.play(mv);
        now.reversible_plies =
            if now.position.halfmoves == 0 { 0 } else { now.reversible_plies.saturating_add(1) };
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
        self.position().key
    }

    /// Chess960 differs only in its start and its notation.
    fn rules_key(&self) -> Option<u64> {
        Some(0)
    }

    fn idle_plies(&self) -> u32 {
        self.position().halfmoves
    }

    /// A position that has occurred twice would draw the next time.
    fn history_free_plies(&self) -> Option<u32> {
        let mut reversible =
            self.states.iter().rev().take(usize::from(self.now().reversible_plies) + 1);
        let left = FIFTY_MOVE_PLIES.saturating_sub(self.position().halfmoves + 1);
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
