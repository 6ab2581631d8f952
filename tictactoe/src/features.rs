use anyply_game_core::{FeatureSet, Features, Game, Side};

use crate::{Square, TicTacToe};

/// A feature is a mark on a square.
impl Features for TicTacToe {
    fn feature_set(&self) -> FeatureSet {
        let (rows, columns) = self.grid.dim();
        let game = format!("mnk:{columns},{rows},{}", self.k);
        FeatureSet::new(game, "marks", self.grid.len())
            .most_at_once(self.grid.len())
            .mirror(|square| square / columns * columns + columns - 1 - square % columns)
            .mirror(|square| (rows - 1 - square / columns) * columns + square % columns)
    }

    fn features(&self, mut add: impl FnMut(Side, usize)) {
        for (square, cell) in self.grid.iter().enumerate() {
            cell.iter().for_each(|&side| add(side, square));
        }
    }

    fn feature_changes(
        &self,
        (row, column): Square,
        mut change: impl FnMut(Side, usize, i32),
    ) -> bool {
        change(self.turn(), usize::from(row) * self.grid.ncols() + usize::from(column), 1);
        true
    }

    fn phase(&self) -> u8 {
        (255 * self.marks / self.grid.len()) as u8
    }
}
