use std::sync::LazyLock;

use anyply_game_core::{
    Cell, Effect, Game, MoveStep, Picture, Plan, Side, Standing, Surface, Token, View,
};

use super::Kalah;
use crate::fields;

/// A longer sowing is shown all at once.
const MOST_SEEDS_SHOWN: u16 = 40;

impl Kalah {
    /// Where a pit or the store of `side` is drawn. Seeds travel anticlockwise.
    fn cell(&self, side: Side, hole: usize) -> Cell {
        match side {
            Side::First => (hole + 1, 1),
            Side::Second => (self.pits() - hole, 0),
        }
    }

    /// The seeds drawn in a pit or the store. When the game ends, each side stores its last ones.
    fn seeds_shown(&self, side: Side, hole: usize) -> u16 {
        match self.is_over() {
            false => self.row(side)[hole],
            true if hole == self.pits() => self.total(side) as u16,
            true => 0,
        }
    }

    /// A step for each seed of `pit`, and one for a capture.
    fn sowing(&self, pit: usize) -> Vec<MoveStep> {
        let (mover, store, mut rows) = (self.turn, self.pits(), self.rows);
        let set = |step: MoveStep, side, hole, seeds: u16| {
            step.set(self.cell(side, hole), Token::heap(side, seeds.into()))
        };
        let hole_at = |place: usize| match place % self.lap() {
            own if own <= store => (mover, own),
            other => (!mover, other - store - 1),
        };
        let mut steps = Vec::new();
        let (mut step, mut from) = (set(MoveStep::new(), mover, pit, 0), self.cell(mover, pit));
        let seeds = usize::from(std::mem::take(&mut rows[mover.index()][pit]));
        for (side, hole) in (pit + 1..=pit + seeds).map(hole_at) {
            rows[side.index()][hole] += 1;
            let to = self.cell(side, hole);
            steps.push(set(step.throw(from, to), side, hole, rows[side.index()][hole]));
            (step, from) = (MoveStep::new(), to);
        }
        if let captured @ 1.. = self.capture(pit) as u16 {
            let last = self.last_place(pit);
            for (side, hole) in [(mover, last), (!mover, store - 1 - last)] {
                if rows[side.index()][hole] > 0 {
                    step = set(
                        step.throw(self.cell(side, hole), self.cell(mover, store)),
                        side,
                        hole,
                        0,
                    );
                }
            }
            steps.push(set(step, mover, store, rows[mover.index()][store] + captured));
        }
        steps
    }
}

/// A store at each end, and each pit's number on its owner's side.
fn stores_and_numbers(grid: Plan) -> Plan {
    let end = grid.size().0 - 1;
    let stores = grid.span((0, 0), (0, 1)).span((end, 1), (end, 0));
    (1..end).fold(stores, |plan, column| {
        plan.label((column as f32, -0.65), end - column).label((column as f32, 1.65), column)
    })
}

impl View for Kalah {
    fn picture(&self) -> Picture {
        let mut picture = Picture::new(self.pits() + 2, 2, |_| None);
        for side in Side::BOTH {
            for hole in 0..=self.pits() {
                let (column, row) = self.cell(side, hole);
                picture.rows[row][column] =
                    Some(Token::heap(side, self.seeds_shown(side, hole).into()));
            }
        }
        let [south, north] = Side::BOTH.map(|side| self.seeds_shown(side, self.pits()));
        picture
            .surface(Surface::Bare)
            .plan(stores_and_numbers)
            .colours(0xb9834f, [0xf6e7c1, 0x7fd1c7])
            .row_labels(["N", "S"])
            .caption(format!("Stores: South {south}, North {north}"))
    }

    fn cells(&self, pit: u8) -> Vec<Cell> {
        vec![self.cell(self.turn, pit.into())]
    }

    fn effect(&self, pit: u8) -> Effect {
        let (mut after, mut effect, hole) = (self.clone(), Effect::new(), usize::from(pit));
        after.apply(pit);
        if self.row(self.turn)[hole] <= MOST_SEEDS_SHOWN {
            effect.steps = self.sowing(hole);
        }
        let result = match self.capture(hole) {
            0 if after.turn == self.turn && !after.is_over() => "earned another turn".to_owned(),
            0 => return effect,
            seeds => format!("captured {}", fields::counted(seeds, "seed", "seeds")),
        };
        effect.words(format!("sowed pit {} and {result}", hole + 1))
    }

    fn standing(&self, side: Side) -> Option<Standing> {
        Some(Standing::new("Store", self.seeds_shown(side, self.pits())))
    }

    #[inline]
    fn token_changes(&self, pit: u8, mut change: impl FnMut(Cell, Option<&Token>)) -> bool {
        static HEAPS: LazyLock<[[Token; 100]; 2]> = LazyLock::new(|| {
            Side::BOTH.map(|side| std::array::from_fn(|seeds| Token::heap(side, seeds as u32)))
        });
        let mut after = self.clone();
        after.apply(pit);
        for side in Side::BOTH {
            for hole in 0..=self.pits() {
                let seeds = after.seeds_shown(side, hole);
                if seeds != self.row(side)[hole] {
                    match HEAPS[side.index()].get(usize::from(seeds)) {
                        None => {
                            change(self.cell(side, hole), Some(&Token::heap(side, seeds.into())))
                        }
                        heap => change(self.cell(side, hole), heap),
                    }
                }
            }
        }
        true
    }
}
