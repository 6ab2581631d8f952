//! Dots and Boxes: whoever draws a box's fourth side owns it and moves again. The most boxes win.

mod evaluator;
mod lines;
mod text;

use anyply_game_core::{Game, InputError, Moves, Outcome, Score, Side, Symmetries, key_of};

pub use evaluator::basic;
use lines::{Lines, count};

/// The dots must fit a set of 128.
const LARGEST: usize = 10;

/// Later positions seldom meet their mirror images.
const MOST_MIRRORED_LINES: i32 = 12;

/// A line between two neighbouring dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DotsMove {
    /// The dot at its left or lower end.
    dot: u8,
    is_upright: bool,
}

/// A position.
///
/// ```
/// use anyply_game_core::{Game, Notation, Outcome};
/// use anyply_games::Dots;
///
/// let game = Dots::new(1, 1)?.read_position("a1b1 a1a2 a2b2 b1b2", &mut Vec::new())?;
/// assert_eq!(game.outcome(), Some(Outcome::Margin(-1)));
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dots {
    drawn: Lines,
    /// Every box of the board, by the dot at its lower left.
    boxes: u128,
    owned: [u128; 2],
    turn: Side,
    columns: u8,
    rows: u8,
}

impl Dots {
    /// A new game on a board of 1 to 10 boxes each way.
    pub fn new(columns: usize, rows: usize) -> Result<Self, InputError> {
        if !(1..=LARGEST).contains(&columns) || !(1..=LARGEST).contains(&rows) {
            return Err(InputError::new(format!(
                "a board has 1 to {LARGEST} columns and rows of boxes, not {columns} by {rows}"
            )));
        }
        Ok(Self::start(columns as u8, rows as u8))
    }

    fn start(columns: u8, rows: u8) -> Self {
        let boxes = (0..rows).map(|row| ((1 << columns) - 1) << (row * lines::STRIDE)).sum();
        Dots { drawn: Lines::NONE, boxes, owned: [0; 2], turn: Side::First, columns, rows }
    }

    /// The numbers of columns and of rows of boxes.
    pub fn size(&self) -> (usize, usize) {
        (self.columns.into(), self.rows.into())
    }

    /// How many boxes `side` has closed.
    pub fn boxes(&self, side: Side) -> u32 {
        self.owned[side.index()].count_ones()
    }

    #[inline(always)]
    fn open_boxes(&self) -> u128 {
        self.boxes & !(self.owned[0] | self.owned[1])
    }

    #[inline(always)]
    fn lead(&self, side: Side) -> i32 {
        count(self.owned[side.index()]) - count(self.owned[(!side).index()])
    }

    #[inline(always)]
    fn undrawn(&self) -> Lines {
        Lines::around(self.boxes).without(self.drawn)
    }
}

impl Default for Dots {
    /// Four by four boxes.
    fn default() -> Self {
        Self::start(4, 4)
    }
}

impl Game for Dots {
    type Move = DotsMove;
    /// The side that moved.
    type Undo = Side;

    #[inline]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline]
    fn moves(&self, out: &mut Moves<DotsMove>) {
        self.undrawn().list(out);
    }

    #[inline]
    fn apply(&mut self, mv: DotsMove) -> Side {
        let mover = self.turn;
        self.drawn = self.drawn.with(Lines::of(mv));
        let closed = self.drawn.four_sided() & self.open_boxes();
        self.owned[mover.index()] |= closed;
        self.turn = if closed == 0 { !mover } else { mover };
        mover
    }

    #[inline]
    fn undo(&mut self, mv: DotsMove, mover: Side) {
        self.drawn = self.drawn.without(Lines::of(mv));
        self.owned[mover.index()] &= self.drawn.four_sided();
        self.turn = mover;
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        (self.open_boxes() == 0).then(|| Outcome::Margin(self.lead(Side::First)))
    }

    /// It matters how many boxes a side has, and not which.
    #[inline]
    fn key(&self) -> u64 {
        key_of(&(self.drawn, 2 * self.lead(Side::First) + self.turn.index() as i32))
    }

    fn rules_key(&self) -> Option<u64> {
        Some(key_of(&self.size()))
    }

    /// Lines that close a box come first, and those that give one away last.
    #[inline]
    fn priority(&self, mv: DotsMove) -> i16 {
        let (after, beside) = (self.drawn.with(Lines::of(mv)), Lines::of(mv).beside());
        match count(after.four_sided() & beside & self.boxes) {
            0 => -count(after.three_sided() & beside & self.boxes) as i16,
            closed => closed as i16,
        }
    }

    #[inline]
    fn move_code(&self, mv: DotsMove) -> u16 {
        let (column, row) = (u16::from(mv.dot % lines::STRIDE), u16::from(mv.dot / lines::STRIDE));
        let columns = u16::from(self.columns);
        1 + row * (2 * columns + 1) + column + if mv.is_upright { columns } else { 0 }
    }

    #[inline]
    fn bounds(&self) -> (Score, Score) {
        let (lead, open) = (self.lead(self.turn), count(self.open_boxes()));
        (Score::margin(lead - open), Score::margin(lead + open))
    }

    /// Declining a box can only pay where taking it would open the next box of a chain.
    #[inline]
    fn candidate_moves(&self, out: &mut Moves<DotsMove>) {
        let closing = Lines::around(self.drawn.three_sided() & self.boxes).without(self.drawn);
        match closing.without(Lines::around(self.drawn.two_sided() & self.boxes)).first() {
            Some(mv) => out.push(mv),
            None => self.moves(out),
        }
    }

    /// What is left to win depends on the lines alone.
    #[inline]
    fn symmetric_key(&self) -> u64 {
        if self.drawn.len() > MOST_MIRRORED_LINES {
            return key_of(&self.drawn);
        }
        let (columns, rows) = self.size();
        let board = Symmetries::of_grid(2 * columns + 1, 2 * rows + 1);
        board.key(self.drawn.middles().map(|middle| (middle, 0)))
    }

    #[inline]
    fn settled_lead(&self) -> i32 {
        self.lead(self.turn)
    }
}
