//! An m,n,k game with hooks added from outside, as a user would add them to reach larger boards.

use std::sync::Arc;

use anyply_search::prelude::*;
use anyply_tictactoe::{Square, TicTacToe};

/// The weight of a line that needs no more marks. Each one that it does need halves it.
const WHOLE: u32 = 1 << 8;

/// A board of up to 8 by 8 that knows its lines.
#[derive(Clone, Debug)]
pub struct HookedMnk {
    game: TicTacToe,
    lines: Arc<[u64]>,
    marks: [u64; 2],
}

fn bit((row, column): Square) -> u64 {
    1 << (8 * row + column)
}

impl HookedMnk {
    pub fn new(columns: i8, rows: i8, k: i8) -> Result<HookedMnk, InputError> {
        let line = |row: i8, column: i8, (down, right): (i8, i8)| -> Option<u64> {
            let cell = |step| {
                let (row, column) = (row + step * down, column + step * right);
                (row < rows && (0..columns).contains(&column))
                    .then(|| bit((row as u8, column as u8)))
            };
            (0..k).map(cell).sum()
        };
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let lines = cells.flat_map(|(row, column)| {
            [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| line(row, column, way))
        });
        let game = TicTacToe::new(columns as usize, rows as usize, k as usize)?;
        Ok(HookedMnk { game, lines: lines.flatten().collect(), marks: [0; 2] })
    }

    /// For each line that `side` can still complete, the cells that it needs.
    fn needs(&self, side: Side) -> impl Iterator<Item = u64> {
        let [own, other] = [side, !side].map(|side| self.marks[side.index()]);
        self.lines.iter().filter(move |&line| line & other == 0).map(move |line| line & !own)
    }

    fn winning_cells(&self, side: Side) -> u64 {
        self.needs(side).filter(|cells| cells.is_power_of_two()).fold(0, |all, cell| all | cell)
    }

    /// The weight of the open lines of `side` that meet `cells`.
    fn potential(&self, side: Side, cells: u64) -> u32 {
        self.needs(side)
            .filter(|needs| needs & cells != 0)
            .map(|needs| WHOLE >> needs.count_ones())
            .sum()
    }
}

impl Game for HookedMnk {
    type Move = Square;
    type Undo = ();

    fn turn(&self) -> Side {
        self.game.turn()
    }
    fn moves(&self, out: &mut Moves<Square>) {
        self.game.moves(out)
    }

    fn apply(&mut self, square: Square) {
        self.marks[self.turn().index()] ^= bit(square);
        self.game.apply(square);
    }

    fn undo(&mut self, square: Square, (): ()) {
        self.game.undo(square, ());
        self.marks[self.turn().index()] ^= bit(square);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }
    fn key(&self) -> u64 {
        self.game.key()
    }

    fn priority(&self, square: Square) -> i16 {
        Side::BOTH.iter().map(|&side| self.potential(side, bit(square)) as i16).sum()
    }

    /// By the theorem of Erdős and Selfridge, a side whose lines weigh too little cannot force a
    /// win.
    fn bounds(&self) -> (Score, Score) {
        if self.winning_cells(self.turn()) != 0 {
            return (Score::win_in(1), Score::win_in(1));
        }
        let [own, other] = [self.turn(), !self.turn()].map(|side| self.potential(side, u64::MAX));
        let worst = if other < WHOLE { Score::DRAW } else { Score::loss_in(2) };
        (worst, if own < WHOLE / 2 { Score::DRAW } else { Score::win_in(3) })
    }

    /// A win, or else a block, or else anything.
    fn candidate_moves(&self, out: &mut Moves<Square>) {
        self.moves(out);
        let urgent = [self.turn(), !self.turn()].map(|side| self.winning_cells(side));
        if let Some(cells) = urgent.into_iter().find(|&cells| cells != 0) {
            out.retain(|&square| bit(square) & cells != 0);
        }
    }
}
