//! What follows from the lines of a board's [`Plan`]: neighbours, and ways to map it onto itself.

use std::collections::{BTreeSet, HashSet};

use anyply_game_core::Plan;

/// The search for automorphisms tries no more images than this.
const MOST_TRIES: usize = 200_000;

/// The lines of a board, and its cells' neighbours along them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    pub lines: Vec<Vec<u16>>,
    neighbours: Vec<BTreeSet<u16>>,
}

/// A file holds the windows and the symmetries that came of the links, and not the links. So a board
/// is the same with or without them.
impl PartialEq for Links {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Links {
    /// Those of `plan`, on a board of so many `columns` and `cells`.
    pub fn of(plan: &Plan, columns: usize, cells: usize) -> Self {
        let number = |(column, row)| (row * columns + column) as u16;
        let mut neighbours = vec![BTreeSet::new(); cells];
        for [a, b] in plan.links().map(|link| link.map(number)).filter(|[a, b]| a != b) {
            neighbours[usize::from(a)].insert(b);
            neighbours[usize::from(b)].insert(a);
        }
        let line = |line: &Vec<_>| {
            line.iter().copied().filter(|&cell| plan.get(cell).is_some()).map(number).collect()
        };
        Links { lines: plan.lines.iter().map(line).collect(), neighbours }
    }

    pub fn neighbours(&self, cell: u16) -> impl Iterator<Item = u16> {
        self.neighbours.get(usize::from(cell)).into_iter().flatten().copied()
    }

    /// Up to `most` permutations of the cells that keep every link. A cell with none stays in place.
    pub fn automorphisms(&self, most: usize) -> Vec<Vec<u16>> {
        let (order, mut found) = (self.breadth_first(), Vec::new());
        let cells = self.neighbours.len();
        let (mut images, mut is_taken) = (vec![None::<u16>; cells], vec![false; cells]);
        let degree = |cell: u16| self.neighbours[usize::from(cell)].len();
        // For each cell of `order` that has been reached, the images yet to try.
        let mut untried = Vec::from_iter((!order.is_empty()).then(|| order.clone()));
        for _ in 0..MOST_TRIES {
            let Some(depth) = untried.len().checked_sub(1).filter(|_| found.len() < most) else {
                break;
            };
            let cell = order[depth];
            if let Some(old) = images[usize::from(cell)].take() {
                is_taken[usize::from(old)] = false;
            }
            let Some(image) = untried[depth].pop() else {
                untried.pop();
                continue;
            };
            let keeps_links = (self.neighbours(cell).filter_map(|it| images[usize::from(it)]))
                .all(|other| self.neighbours[usize::from(image)].contains(&other));
            if is_taken[usize::from(image)] || degree(image) != degree(cell) || !keeps_links {
                continue;
            }
            (images[usize::from(cell)], is_taken[usize::from(image)]) = (Some(image), true);
            match order.get(depth + 1) {
                None => found.push((0..).zip(&images).map(|(at, it)| it.unwrap_or(at)).collect()),
                Some(&next) => {
                    let anchor = self.neighbours(next).find_map(|it| images[usize::from(it)]);
                    untried.push(
                        anchor.map_or_else(|| order.clone(), |it| self.neighbours(it).collect()),
                    );
                }
            }
        }
        found
    }

    /// The cells that have links, each after one of its neighbours where that can be.
    fn breadth_first(&self) -> Vec<u16> {
        let (mut order, mut seen, mut next) = (Vec::new(), HashSet::new(), 0);
        for first in (0..self.neighbours.len() as u16).filter(|&it| self.neighbours(it).count() > 0)
        {
            order.extend(seen.insert(first).then_some(first));
            while let Some(&cell) = order.get(next) {
                order.extend(self.neighbours(cell).filter(|&it| seen.insert(it)));
                next += 1;
            }
        }
        order
    }
}

#[test]
fn a_ring_turns_and_mirrors_until_it_has_a_tail() {
    let ring = Plan::new(7, 1).line([0, 3, 1, 4, 2, 0].map(|column| (column, 0)));
    let count = |plan: &Plan, most| Links::of(plan, 7, 7).automorphisms(most).len();
    assert_eq!([count(&ring, 99), count(&ring, 4), count(&Plan::new(7, 1), 99)], [10, 4, 0]);
    let mut tailed = Links::of(&ring.line([(0, 0), (5, 0)]), 7, 7).automorphisms(99);
    tailed.sort();
    assert_eq!(tailed, [[0, 1, 2, 3, 4, 5, 6], [0, 4, 3, 2, 1, 5, 6]]);
}
