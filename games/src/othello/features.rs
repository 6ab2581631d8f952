use anyply_game_core::{FeatureSet, Features, Side};

use super::{Othello, board};
use crate::bits::{count, places};

const SQUARES: usize = 64;
/// More moves, frontier discs or stable discs than this count as this.
const MAX_COUNTED: i32 = 31;
const COUNTS: usize = MAX_COUNTED as usize + 1;
/// After the discs come the corners in reach and the three counts.
const COUNTED: usize = 2 * SQUARES;

/// Discs, corners that could be taken, and what a small model could not work out from those: the
/// numbers of moves, frontier discs and stable discs.
impl Features for Othello {
    fn feature_set(&self) -> FeatureSet {
        let set = FeatureSet::new(
            format!("othello:{}", self.size),
            "discs and counts",
            COUNTED + 3 * COUNTS,
        );
        let (size, width) = (self.size(), usize::from(board::WIDTH));
        let moved = |feature: usize, image: &dyn Fn(usize, usize) -> (usize, usize)| {
            let (row, column) = (feature % SQUARES / width, feature % width);
            if feature >= COUNTED || row.max(column) >= size {
                return feature;
            }
            let (row, column) = image(row, column);
            feature / SQUARES * SQUARES + row * width + column
        };
        set.most_at_once(SQUARES + 2 * (4 + 3))
            .mirror(|feature| moved(feature, &|row, column| (row, size - 1 - column)))
            .mirror(|feature| moved(feature, &|row, column| (size - 1 - row, column)))
            .mirror(|feature| moved(feature, &|row, column| (column, row)))
    }

    #[inline(always)]
    fn features(&self, mut add: impl FnMut(Side, usize)) {
        let frontier = board::around(self.empty());
        for (side, discs, moves) in
            [(self.turn, self.own, self.legal), (!self.turn, self.other, self.replies())]
        {
            places(discs).for_each(|square| add(side, square.into()));
            places(moves & self.corners)
                .for_each(|square| add(side, SQUARES + usize::from(square)));
            for (kind, set) in [moves, discs & frontier, self.stable(discs)].into_iter().enumerate()
            {
                add(side, COUNTED + kind * COUNTS + count(set).min(MAX_COUNTED) as usize);
            }
        }
    }

    #[inline]
    fn phase(&self) -> u8 {
        (255 * count(self.own | self.other) / count(self.squares)) as u8
    }
}
