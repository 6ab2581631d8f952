use anyply_game_core::{Game, Score};

use crate::TicTacToe;

/// Across, down, and the two diagonals.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
/// What a line with one mark is worth. One with n marks is worth n² times as much.
const LINE_VALUE: i32 = 10;

/// The evaluator `basic`: counts the lines of k cells that only one side has marks on.
pub fn open_lines(game: &TicTacToe) -> Score {
    let mut lead = 0;
    for ((row, column), _) in game.grid.indexed_iter() {
        for (down, right) in DIRECTIONS {
            let cell = |step: isize| {
                let place = (
                    row.wrapping_add_signed(step * down),
                    column.wrapping_add_signed(step * right),
                );
                game.grid.get(place)
            };
            if cell(game.k as isize - 1).is_none() {
                continue;
            }
            let mut marks = [0, 0];
            for side in (0..game.k as isize).filter_map(cell).flatten() {
                marks[side.index()] += 1;
            }
            if marks.contains(&0) {
                lead += LINE_VALUE * (marks[0] * marks[0] - marks[1] * marks[1]);
            }
        }
    }
    Score::new(lead * game.turn().sign())
}
