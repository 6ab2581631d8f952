use anyply_game_core::{FeatureSet, Features, Game, Side};

use super::ConnectFour;
use crate::bits::places;

const CELLS: usize = 64;

/// Stones, the empty cells that would complete a four, and who started, which decides who gets a
/// cell when a column is filled by turns.
impl Features for ConnectFour {
    fn feature_set(&self) -> FeatureSet {
        let (columns, rows) = (self.columns(), self.rows());
        let set = FeatureSet::new(
            format!("connect4:{columns},{rows}"),
            "stones and threats",
            2 * CELLS + 1,
        );
        set.most_at_once(2 * columns * rows + 1).mirror(|feature| {
            let column = feature % CELLS / (rows + 1);
            match feature < 2 * CELLS && column < columns {
                true => feature + (columns - 1 - column) * (rows + 1) - column * (rows + 1),
                false => feature,
            }
        })
    }

    #[inline(always)]
    fn features(&self, mut add: impl FnMut(Side, usize)) {
        for (side, stones, fours) in
            [(self.turn(), self.own, self.fours[0]), (!self.turn(), self.other(), self.fours[1])]
        {
            places(stones).for_each(|cell| add(side, cell.into()));
            places(fours & self.empty_cells())
                .for_each(|cell| add(side, CELLS + usize::from(cell)));
        }
        add(Side::First, 2 * CELLS);
    }

    #[inline]
    fn phase(&self) -> u8 {
        (255 * usize::from(self.stones) / (self.columns() * self.rows())) as u8
    }
}
