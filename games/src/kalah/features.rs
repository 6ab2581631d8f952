use anyply_game_core::{FeatureSet, Features, Side};

use super::Kalah;

/// More seeds in a pit, or a larger lead, than this count as this.
const MAX_COUNTED: usize = 23;

/// The seeds in each pit, and the lead in the stores of the side that has one.
impl Features for Kalah {
    fn feature_set(&self) -> FeatureSet {
        let places = self.pits() + 1;
        let rule = if self.captures_empty { "" } else { " and no empty capture" };
        let set = FeatureSet::new(
            format!("kalah with {} pits{rule}", self.pits()),
            "seeds and lead",
            places * (MAX_COUNTED + 1),
        );
        set.most_at_once(2 * places)
    }

    #[inline(always)]
    fn features(&self, mut add: impl FnMut(Side, usize)) {
        for side in Side::BOTH {
            let lead = (self.store(side) - self.store(!side)).max(0) as usize;
            let pits = self.row(side)[..self.pits()].iter().map(|&seeds| usize::from(seeds));
            for (place, seeds) in pits.chain([lead]).enumerate() {
                add(side, place * (MAX_COUNTED + 1) + seeds.min(MAX_COUNTED));
            }
        }
    }

    #[inline]
    fn phase(&self) -> u8 {
        let stored = self.store(Side::First) + self.store(Side::Second);
        (255 * stored / (stored + self.in_play(Side::First) + self.in_play(Side::Second)).max(1))
            as u8
    }
}
