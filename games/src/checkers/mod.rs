//! Checkers (English draughts): captures are compulsory, and a side that cannot move has lost.

mod board;
mod evaluator;
mod fen;
mod pdn;
mod text;

use anyply_game_core::{Game, Moves, Outcome, Side, key_of};

use crate::bits::places;
use board::{Board, FAR_ROWS, STEPS, is_forward, number, place, shift};
pub use evaluator::basic;

/// Forty moves each without a capture or a man's move are a draw.
const MOST_QUIET_PLIES: usize = 80;

/// A step, or a whole series of jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CheckersMove {
    from: u8,
    to: u8,
    jumps: u8,
    /// The direction of the step or of each jump, in two bits each from the lowest.
    route: u32,
}

impl CheckersMove {
    /// For each jump, the place that it passes over and the place where it lands.
    #[inline(always)]
    fn hops(self) -> impl Iterator<Item = (u8, u8)> {
        (0..self.jumps).scan(self.from, move |at, jump| {
            let step = STEPS[(self.route >> (2 * jump)) as usize % STEPS.len()];
            let over = at.wrapping_add_signed(step);
            *at = over.wrapping_add_signed(step);
            Some((over, *at))
        })
    }

    /// Every place that the piece stands on, in order.
    fn path(self) -> impl Iterator<Item = u8> {
        let landings = self.hops().map(|(_, landing)| landing);
        [self.from].into_iter().chain(landings).chain((self.jumps == 0).then_some(self.to))
    }
}

/// A position. The first side is Black, which starts on squares 1 to 12.
///
/// The game is drawn when a position arises for the third time, and after forty moves each without
/// a capture or a man's move.
///
/// ```
/// use anyply_game_core::{Game, Notation};
/// use anyply_games::Checkers;
///
/// let game = Checkers::default().read_position("1. 11-15 22-18", &mut Vec::new())?;
/// assert_eq!(game.write_moves(&game.legal_moves()), ["15x22"]);
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checkers {
    board: Board,
    /// The plies since a capture or a man's move. It stops at the limit.
    quiet_plies: usize,
    /// The keys since then, by the value that `quiet_plies` had.
    keys: [u64; MOST_QUIET_PLIES + 1],
}

impl Checkers {
    fn from_board(board: Board, quiet_plies: usize) -> Self {
        let mut game = Checkers { board, quiet_plies, keys: [0; MOST_QUIET_PLIES + 1] };
        game.keys[quiet_plies] = key(&board);
        game
    }

    /// Adds every way to finish the jumps of `mv`, which have left `prey` on the board.
    ///
    /// A man has no jump onward from the far row, so being crowned ends its move.
    fn add_jumps(&self, mv: CheckersMove, prey: u64, out: &mut Moves<CheckersMove>) {
        let is_king = self.board.kings >> mv.from & 1 != 0;
        let empty = self.board.empty() | 1 << mv.from;
        let mut is_finished = true;
        for (direction, step) in (0..).zip(STEPS) {
            let over = shift(1 << mv.to, step) & prey;
            if shift(over, step) & empty != 0 && (is_king || is_forward(step, self.board.turn)) {
                let longer = CheckersMove {
                    from: mv.from,
                    to: mv.to.wrapping_add_signed(2 * step),
                    jumps: mv.jumps + 1,
                    route: mv.route | direction << (2 * mv.jumps),
                };
                self.add_jumps(longer, prey ^ over, out);
                is_finished = false;
            }
        }
        if is_finished {
            out.push(mv);
        }
    }

    #[inline]
    fn is_third_repetition(&self) -> bool {
        let earlier = self.keys[..self.quiet_plies].iter().rev().skip(1).step_by(2);
        earlier.filter(|&&key| key == self.key()).nth(1).is_some()
    }
}

#[inline(always)]
fn key(board: &Board) -> u64 {
    // Each set has 35 bits, so the kings fit in the room that the other two leave.
    let kings = board.kings << 1 | board.turn.index() as u64;
    key_of(&(board.own | kings << 35, board.other | kings >> 29 << 35))
}

impl Default for Checkers {
    /// Twelve men each.
    fn default() -> Self {
        let men = |first: u8| (first..first + 12).map(|number| 1 << place(number)).sum();
        Self::from_board(Board { own: men(1), other: men(21), kings: 0, turn: Side::First }, 0)
    }
}

/// What taking a move back needs.
#[derive(Debug)]
pub struct CheckersUndo {
    board: Board,
    quiet_plies: usize,
    overwritten_key: u64,
}

impl Game for Checkers {
    type Move = CheckersMove;
    type Undo = CheckersUndo;

    const ALTERNATES: bool = true;
    const HISTORY_MATTERS: bool = true;

    #[inline]
    fn turn(&self) -> Side {
        self.board.turn
    }

    #[inline]
    fn moves(&self, out: &mut Moves<CheckersMove>) {
        let jumpers = self.board.jumpers();
        for from in places(jumpers) {
            let start = CheckersMove { from, to: from, jumps: 0, route: 0 };
            self.add_jumps(start, self.board.other, out);
        }
        if jumpers == 0 {
            for (route, step) in (0..).zip(STEPS) {
                for from in places(self.board.steppers(step)) {
                    let to = from.wrapping_add_signed(step);
                    out.push(CheckersMove { from, to, jumps: 0, route });
                }
            }
        }
    }

    #[inline]
    fn apply(&mut self, mv: CheckersMove) -> CheckersUndo {
        let (board, quiet_plies) = (self.board, self.quiet_plies);
        let (from, to) = (1 << mv.from, 1 << mv.to);
        let captured = mv.hops().fold(0, |all, (over, _)| all | 1 << over);
        let is_king = board.kings & from != 0;
        let crowned = if is_king { to } else { to & FAR_ROWS[board.turn.index()] };
        self.board = Board {
            own: board.other ^ captured,
            other: board.own ^ from ^ to,
            kings: board.kings & !(from | captured) | crowned,
            turn: !board.turn,
        };
        let is_quiet = is_king && captured == 0;
        self.quiet_plies = if is_quiet { MOST_QUIET_PLIES.min(quiet_plies + 1) } else { 0 };
        let overwritten_key = std::mem::replace(&mut self.keys[self.quiet_plies], key(&self.board));
        CheckersUndo { board, quiet_plies, overwritten_key }
    }

    #[inline]
    fn undo(&mut self, _: CheckersMove, undo: CheckersUndo) {
        self.keys[self.quiet_plies] = undo.overwritten_key;
        (self.board, self.quiet_plies) = (undo.board, undo.quiet_plies);
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if !self.board.can_move() {
            return Some(Outcome::Win(!self.board.turn));
        }
        let is_drawn = self.quiet_plies == MOST_QUIET_PLIES || self.is_third_repetition();
        is_drawn.then_some(Outcome::Draw)
    }

    fn idle_plies(&self) -> u32 {
        self.quiet_plies as u32
    }

    /// A position that has occurred twice would draw the next time.
    fn history_free_plies(&self) -> Option<u32> {
        let earlier = &self.keys[..self.quiet_plies];
        // The plies that a FEN only counts have no keys.
        let repeats = |(place, key): (usize, &u64)| {
            *key != 0 && (*key == self.key() || earlier[..place].contains(key))
        };
        let left = MOST_QUIET_PLIES.saturating_sub(self.quiet_plies + 1) as u32;
        Some(if earlier.iter().enumerate().any(repeats) { 0 } else { left })
    }

    #[inline]
    fn key(&self) -> u64 {
        self.keys[self.quiet_plies]
    }

    fn rules_key(&self) -> Option<u64> {
        Some(0)
    }

    /// The longest captures, and moves that crown a man.
    #[inline]
    fn priority(&self, mv: CheckersMove) -> i16 {
        let is_man = self.board.kings >> mv.from & 1 == 0;
        let crowns = is_man && FAR_ROWS[self.board.turn.index()] >> mv.to & 1 != 0;
        2 * i16::from(mv.jumps) + i16::from(crowns)
    }

    /// The square and up to two directions. Only series that part at a third jump share a code.
    #[inline]
    fn move_code(&self, mv: CheckersMove) -> u16 {
        let kind = match mv.jumps {
            0 => mv.route,
            1 => 4 + mv.route,
            _ => 8 + mv.route % 16,
        };
        32 * kind as u16 + u16::from(number(mv.from))
    }
}
