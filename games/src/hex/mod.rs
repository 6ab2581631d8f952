//! Hex: the sides place stones in turn, and the first to join its two edges wins.

mod board;
mod chain;
mod connections;
mod records;
mod text;

use anyply_game_core::{Cell, Game, InputError, Moves, Outcome, Score, Side, Symmetries, key_of};

use board::{Board, LARGEST, Place};
use connections::{Connections, STRIDE};

/// Later positions seldom meet their mirror images.
const MOST_MIRRORED_STONES: usize = 4;

/// A stone put on a cell, or the swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HexMove(Place);

impl HexMove {
    /// Blue takes over the first stone: it turns blue, and is mirrored in the long diagonal.
    pub const SWAP: HexMove = HexMove(Place::NOWHERE);
}

/// A position. The first side is Red, which joins top and bottom. Blue joins left and right.
///
/// ```
/// use anyply_game_core::{Game, Notation, Outcome, Side};
/// use anyply_games::Hex;
///
/// let game = Hex::new(3)?.read_position("b2 a1 c1 b1 a3", &mut Vec::new())?;
/// assert_eq!(game.outcome(), Some(Outcome::Win(Side::First)));
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hex {
    board: Board,
    turn: Side,
    has_swap_rule: bool,
}

impl Hex {
    /// A new game with the swap rule, on a board of 1 to 19 cells a side.
    pub fn new(size: usize) -> Result<Self, InputError> {
        if !(1..=LARGEST).contains(&size) {
            let cause = format!("a board has 1 to {LARGEST} cells a side, not {size}");
            return Err(InputError::new(cause));
        }
        Ok(Self::start(size))
    }

    fn start(size: usize) -> Self {
        Hex { board: Board::new(size), turn: Side::First, has_swap_rule: true }
    }

    /// Whether Blue may answer the first stone with [`HexMove::SWAP`].
    pub fn swap_rule(self, has_swap_rule: bool) -> Self {
        Hex { has_swap_rule, ..self }
    }

    /// The number of cells along a side.
    pub fn size(&self) -> usize {
        self.board.size()
    }

    #[inline]
    fn can_swap(&self) -> bool {
        self.board.stones() == 1
            && self.has_swap_rule
            && self.turn == Side::Second
            && self.board.first_stone(Side::First).is_some()
    }

    fn stones(&self) -> impl Iterator<Item = (Cell, Side)> {
        let cells =
            (0..self.size()).flat_map(|row| (0..self.size()).map(move |column| (column, row)));
        cells.filter_map(|cell| Some((cell, self.board.owner(Place::of(cell))?)))
    }

    /// Within how many of its own moves `side` is sure to win, by its virtual connections.
    fn moves_to_connect(&self, side: Side) -> Option<u32> {
        let (last, mut stones) = (self.size() - 1, [0; 2]);
        for ((column, row), owner) in self.stones() {
            stones[owner.index()] |= 1 << (row * STRIDE + column);
        }
        let (top, left): (u64, u64) =
            ((2 << last) - 1, (0..=last).map(|row| 1 << (row * STRIDE)).sum());
        let edges = [[top, top << (last * STRIDE)], [left, left << last]][side.index()];
        let connections =
            Connections::new(stones[side.index()], (top * left) & !(stones[0] | stones[1]));
        connections.join(edges, side == self.turn).map(|cells| cells.max(1) as u32)
    }

    /// Gives the only stone to `side`.
    #[cold]
    fn hand_over(&mut self, side: Side) {
        let place = self.board.first_stone(!side).expect("a swap follows the first stone");
        let (column, row) = place.cell();
        self.board = Board::new(self.size());
        self.board.put(Place::of((row, column)), side);
    }
}

impl Default for Hex {
    /// Eleven by eleven, with the swap rule.
    fn default() -> Self {
        Self::start(11)
    }
}

/// What taking a move back needs.
#[derive(Debug)]
pub struct HexUndo(usize);

impl Game for Hex {
    type Move = HexMove;
    type Undo = HexUndo;

    const ALTERNATES: bool = true;

    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<HexMove>) {
        if self.board.winner().is_none() {
            for part in self.board.empty() {
                out.extend(part.iter().map(|&place| HexMove(place)));
            }
            if self.can_swap() {
                out.push(HexMove::SWAP);
            }
        }
    }

    fn apply(&mut self, mv: HexMove) -> HexUndo {
        let undo = HexUndo(self.board.linked_count());
        match mv {
            HexMove::SWAP => self.hand_over(Side::Second),
            HexMove(place) => self.board.put(place, self.turn),
        }
        self.turn = !self.turn;
        undo
    }

    fn undo(&mut self, mv: HexMove, HexUndo(linked_count): HexUndo) {
        self.turn = !self.turn;
        match mv {
            HexMove::SWAP => self.hand_over(Side::First),
            HexMove(place) => self.board.take_back(place, self.turn, linked_count),
        }
    }

    /// A full board always has a winner.
    fn outcome(&self) -> Option<Outcome> {
        self.board.winner().map(Outcome::Win)
    }

    #[inline]
    fn key(&self) -> u64 {
        self.board.key() ^ self.turn.index() as u64
    }

    fn rules_key(&self) -> Option<u64> {
        Some(key_of(&(self.size(), self.has_swap_rule)))
    }

    /// Cells near the centre, in steps across the hexagons.
    #[inline]
    fn priority(&self, mv: HexMove) -> i16 {
        if mv == HexMove::SWAP {
            return 0;
        }
        let (column, row) = mv.0.cell();
        let [across, down] = [column, row].map(|at| (2 * at + 1) as i16 - self.size() as i16);
        -(across.abs() + down.abs() + (across + down).abs())
    }

    #[inline]
    fn move_code(&self, mv: HexMove) -> u16 {
        let (column, row) = if mv == HexMove::SWAP { (0, self.size()) } else { mv.0.cell() };
        (1 + row * self.size() + column) as u16
    }

    fn bounds(&self) -> (Score, Score) {
        let (worst, best) = (Score::loss_in(2), Score::win_in(1));
        let may_swap = self.has_swap_rule && self.board.stones() == 0 || self.can_swap();
        if self.size() > STRIDE || may_swap {
            (worst, best)
        } else if let Some(moves) = self.moves_to_connect(self.turn) {
            (Score::win_in(2 * moves - 1), best)
        } else {
            (
                worst,
                self.moves_to_connect(!self.turn).map_or(best, |moves| Score::loss_in(2 * moves)),
            )
        }
    }

    fn symmetric_key(&self) -> u64 {
        if self.board.stones() > MOST_MIRRORED_STONES {
            return self.key();
        }
        let stones = self.stones().map(|(cell, side)| (cell, side as u8));
        Symmetries::of_half_turn(self.size(), self.size()).key(stones) ^ self.turn.index() as u64
    }
}
