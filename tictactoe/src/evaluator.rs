use anyply_game_core::{Game, Score};

use crate::TicTacToe;
use crate::lines::{all_lines, columns};

/// What a line with one mark is worth. One with n marks is worth n² times as much.
const LINE_VALUE: i32 = 10;

/// The evaluator `basic`: counts the lines of k cells that only one side has marks on.
pub fn open_lines(game: &TicTacToe) -> Score {
    let mut lead = 0;
    for (line, squares) in all_lines(game.grid.ncols(), game.grid.nrows()) {
        let (first, second) = (game.lines[0].line(line), game.lines[1].line(line));
        if first | second != 0 {
            lead +=
                worth(first, squares & !second, game.k) - worth(second, squares & !first, game.k);
        }
    }
    Score::new(LINE_VALUE * lead * game.turn().sign())
}

/// The sum of n² over each k `usable` squares in a row, of which n have `marks`.
#[inline]
fn worth(marks: u32, usable: u32, k: usize) -> i32 {
    let (mut open, mut marked) = (usable, marks);
    for step in 1..k {
        (open, marked) = (open & usable >> step, marked | marks >> step);
    }
    let window = (1 << k) - 1;
    let count = |start: u8| (marks >> start & window).count_ones() as i32;
    columns(open & marked).map(|start| count(start).pow(2)).sum()
}
