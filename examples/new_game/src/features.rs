use anyply::prelude::*;

use crate::Breakthrough;

/// A feature is a pawn on a square, counted from its own side's home row.
impl Features for Breakthrough {
    fn feature_set(&self) -> FeatureSet {
        let (columns, rows) = (usize::from(self.columns), usize::from(self.rows));
        FeatureSet::new(format!("breakthrough:{columns},{rows}"), "pawns", columns * rows)
            .most_at_once(4 * columns)
            .mirror(|square| square / columns * columns + columns - 1 - square % columns)
    }

    fn features(&self, mut add: impl FnMut(Side, usize)) {
        let second = self.pawns[1].swap_bytes() >> (64 - 8 * self.rows);
        for (side, mut pawns) in [(Side::First, self.pawns[0]), (Side::Second, second)] {
            while pawns != 0 {
                let square = pawns.trailing_zeros() as usize;
                add(side, square / 8 * usize::from(self.columns) + square % 8);
                pawns &= pawns - 1;
            }
        }
    }
}
