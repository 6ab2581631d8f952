//! How a compiled position looks. Learning reads that at every position, so it needs no Python.

use anyply_game_core::{Cell, Picture, Side, Token};

use super::{Array, Function, Move, Rules};

/// A state without a shape is shown in rows of this many numbers.
const ROW: usize = 16;

impl Array {
    /// Without `picture`, the board is the first numbers of the state, and the rest are counters.
    pub fn picture(&self, rules: &Rules) -> Picture {
        let (functions, state) = (rules.functions(), self.state());
        let (rows, columns) =
            functions.about.shape.unwrap_or((state.len().div_ceil(ROW), state.len().min(ROW)));
        let picture = self.with_board(rules, |board| {
            Picture::new(columns, rows, |(column, row)| {
                token_of(*board.get(row * columns + column)?, functions.about.marks)
            })
        });
        let shown = if functions.has(Function::Picture) { state.len() } else { rows * columns };
        let counter = |picture: Picture, (place, &value): (usize, &i32)| {
            picture.counter(format!("state[{place}]"), None, value)
        };
        state.iter().enumerate().skip(shown).fold(picture, counter)
    }

    /// The cell that the mover leaves and the one that it goes to, if the board shows them.
    pub fn cells(&self, rules: &Rules, mv: Move) -> Vec<Cell> {
        let about = &rules.functions().about;
        let Some((_, columns)) = about.shape.filter(|_| !self.status.is_chance) else {
            return Vec::new();
        };
        let mut child = self.clone();
        child.apply(rules, mv);
        let [before, after] = [self, &child].map(|it| it.with_board(rules, <[i32]>::to_vec));
        let only = |fits: &dyn Fn(usize, i32, i32) -> bool| {
            let changed = (0..before.len()).filter(|&at| before[at] != after[at]);
            let mut found = changed.filter(|&at| fits(at, before[at], after[at]));
            found.next().filter(|_| found.next().is_none())
        };
        let is_own = |number| side_of(number, about.marks) == Some(self.status.turn);
        let from = only(&|_, old, new| is_own(old) && new == 0);
        let to = only(&|at, _, _| Some(at) != from).or_else(|| only(&|_, old, _| old == 0));
        from.into_iter().chain(to).map(|at| (at % columns, at / columns)).collect()
    }

    /// Has `read` take the numbers of the board, row by row.
    fn with_board<T>(&self, rules: &Rules, read: impl FnOnce(&[i32]) -> T) -> T {
        let (functions, state) = (rules.functions(), self.state());
        if !functions.has(Function::Picture) {
            let cells = functions.about.shape.map_or(state.len(), |(rows, columns)| rows * columns);
            return read(&state[..cells]);
        }
        let drawn = functions.query(Function::Picture, state, 0, |_, _, board| read(board));
        drawn.unwrap_or_else(|fault| self.fail(rules, fault))
    }
}

/// If the marks have opposite signs, every number with a mark's sign is that side's.
#[inline]
fn side_of(number: i32, (first, second): (i32, i32)) -> Option<Side> {
    let goes_by_sign = first.signum() * second.signum() < 0;
    let fits = |mark: i32| mark == number || goes_by_sign && mark.signum() == number.signum();
    Side::BOTH.into_iter().find(|side| fits([first, second][side.index()]))
}

#[inline]
fn token_of(number: i32, marks: (i32, i32)) -> Option<Token> {
    let side = side_of(number, marks);
    match number {
        0 => None,
        // A character is quicker to write than a number.
        1..=9 => Some(Token::new(side, char::from(b'0' + number as u8))),
        _ => Some(Token::new(side, number)),
    }
}
