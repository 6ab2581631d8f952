//! Breadth-first search on bitboards, a whole frontier at a time.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::{Level, dispatch};

use super::{MAX_NODES, Measure, Paths, shift};
use crate::board::{Board, Change, for_each_difference};

const WORDS: usize = MAX_NODES / 64;

/// A set of nodes.
#[derive(Clone, Copy, PartialEq)]
struct Nodes<const N: usize>([u64; N]);

impl<const N: usize> Nodes<N> {
    const NONE: Self = Nodes([0; N]);

    fn of(nodes: &[u16]) -> Self {
        let mut set = Self::NONE;
        nodes.iter().for_each(|&node| set.set(node, true));
        set
    }

    #[inline(always)]
    fn set(&mut self, node: u16, is_in: bool) {
        let (word, bit) = (&mut self.0[usize::from(node / 64)], node % 64);
        *word = *word & !(1 << bit) | u64::from(is_in) << bit;
    }

    #[inline(always)]
    fn first<const M: usize>(&self) -> Nodes<M> {
        Nodes(from_fn(|word| self.0[word]))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    fn count(self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    /// Adds `shift`, which is under 64 either way, to each node.
    #[inline(always)]
    fn shifted(self, shift: i8) -> Self {
        let (word, bits) = (|at: usize| self.0.get(at).map_or(0, |&it| it), shift.unsigned_abs());
        Nodes(match shift > 0 {
            true => from_fn(|at| word(at) << bits | word(at.wrapping_sub(1)) >> (64 - bits)),
            false => from_fn(|at| word(at) >> bits | word(at + 1) << (64 - bits)),
        })
    }
}

impl<const N: usize> BitAnd for Nodes<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Nodes(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Nodes<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Nodes(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> Not for Nodes<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Nodes(from_fn(|word| !self.0[word]))
    }
}

#[derive(Clone, Copy)]
struct Step {
    shift: i8,
    /// The nodes from which it stays on the board and meets no wall.
    from: Nodes<WORDS>,
}

/// What a cell is to the graph.
#[derive(Clone)]
enum Role {
    Node {
        node: u16,
        class: u16,
    },
    /// A token here stops each of these steps, from its node.
    Wall(Vec<(u8, u16)>),
}

/// Measures [`Paths`] in one position after another.
#[derive(Clone)]
pub(crate) struct Pathfinder {
    paths: Paths,
    roles: Vec<Role>,
    /// The states of the cells that the sets below are for.
    states: Vec<u8>,
    steps: Vec<Step>,
    pieces: [Nodes<WORDS>; 2],
    empty: Nodes<WORDS>,
    /// For each side, where its paths start and where they end.
    ends: [[Nodes<WORDS>; 2]; 2],
    nodes: usize,
    level: Level,
}

impl Pathfinder {
    pub(in crate::board) fn new(board: &Board, paths: &Paths) -> Self {
        let ((columns, rows), cells) = (paths.size(board), paths.cells(board));
        let step = |&offset| Step { shift: shift(offset, columns) as i8, from: Nodes::NONE };
        let mut steps = Vec::from_iter(paths.steps.iter().map(step));
        let (mut roles, mut empty) = (vec![Role::Wall(Vec::new()); board.cells()], Nodes::NONE);
        for (node, &cell) in (0..).zip(&cells) {
            roles[cell] = Role::Node { node, class: board.class(cell) };
            empty.set(node, board.states(cell) > 1);
            for (index, &(across, down)) in (0..).zip(&paths.steps) {
                let column = (usize::from(node) % columns).wrapping_add_signed(across.into());
                let row = (usize::from(node) / columns).wrapping_add_signed(down.into());
                if column < columns && row < rows {
                    steps[usize::from(index)].from.set(node, true);
                    let between = cell.midpoint(cells[row * columns + column]);
                    if let (2, Role::Wall(stopped)) = (paths.stride, &mut roles[between]) {
                        stopped.push((index, node));
                    }
                }
            }
        }
        let ends = match &paths.measure {
            Measure::Race(goals) => goals.each_ref().map(|goal| [Nodes::NONE, Nodes::of(goal)]),
            Measure::Territory { .. } => [[Nodes::NONE; 2]; 2],
            Measure::Connection(ends) => from_fn(|side| from_fn(|end| Nodes::of(&ends[side][end]))),
        };
        Pathfinder {
            paths: paths.clone(),
            roles,
            states: vec![0; board.cells()],
            steps,
            pieces: [Nodes::NONE; 2],
            empty,
            ends,
            nodes: cells.len(),
            level: Level::new(),
        }
    }

    /// The [gauges](Paths::gauges) of the position with these `states`.
    pub fn measure(&mut self, states: &[u8]) -> impl Iterator<Item = i32> + use<> {
        let Pathfinder { paths, roles, steps, pieces, empty, .. } = self;
        for_each_difference(&mut self.states, states, |Change { cell, new, .. }| {
            match &roles[usize::from(cell)] {
                &Role::Node { node, class } => {
                    let owner = paths.pieces[usize::from(class)][usize::from(new)];
                    (0..)
                        .zip(&mut *pieces)
                        .for_each(|(side, it)| it.set(node, owner == Some(side)));
                    empty.set(node, new == 0);
                }
                Role::Wall(stopped) => {
                    for &(step, node) in stopped {
                        steps[usize::from(step)].from.set(node, new == 0);
                    }
                }
            }
        });
        let numbers = dispatch!(self.level, _simd => match self.nodes {
            ..=64 => self.flood::<1>(),
            65..=128 => self.flood::<2>(),
            129..=256 => self.flood::<4>(),
            _ => self.flood::<WORDS>(),
        });
        numbers.into_iter().take(self.paths.gauges())
    }

    #[inline(always)]
    fn flood<const N: usize>(&self) -> [i32; 4] {
        match self.paths.measure {
            Measure::Race(_) => [self.race::<N>(0), self.race::<N>(1), 0, 0],
            Measure::Territory { slides } => self.territory::<N>(slides),
            Measure::Connection(_) => [self.connection::<N>(0), self.connection::<N>(1), 0, 0],
        }
    }

    /// The nodes that are a step from `nodes`.
    #[inline(always)]
    fn around<const N: usize>(&self, nodes: Nodes<N>) -> Nodes<N> {
        let mut around = Nodes::NONE;
        for step in &self.steps {
            around = around | (nodes & step.from.first()).shifted(step.shift);
        }
        around
    }

    /// The `empty` nodes in a straight line from `nodes`.
    #[inline(always)]
    fn in_sight<const N: usize>(&self, nodes: Nodes<N>, empty: Nodes<N>) -> Nodes<N> {
        let mut seen = Nodes::NONE;
        for step in &self.steps {
            let mut ray = nodes;
            while ray.any() {
                ray = (ray & step.from.first()).shifted(step.shift) & empty;
                seen = seen | ray;
            }
        }
        seen
    }

    /// What a path that does not exist counts as.
    #[inline(always)]
    fn no_path(&self) -> i32 {
        2 * self.nodes.isqrt() as i32
    }

    /// Pieces move on, so they are not in the way.
    #[inline(always)]
    fn race<const N: usize>(&self, side: usize) -> i32 {
        let mut open = (self.empty | self.pieces[1 - side]).first::<N>();
        let (mut frontier, mut steps) = (self.pieces[side].first(), 0);
        while !(frontier & self.ends[side][1].first()).any() {
            frontier = self.around(frontier) & open;
            if !frontier.any() {
                return steps.max(self.no_path());
            }
            (open, steps) = (open & !frontier, steps + 1);
        }
        steps
    }

    #[inline(always)]
    fn territory<const N: usize>(&self, slides: bool) -> [i32; 4] {
        let (empty, mut numbers) = (self.empty.first::<N>(), [0; 4]);
        let (mut frontiers, mut open) = ([self.pieces[0].first(), self.pieces[1].first()], empty);
        for moves in 0.. {
            for frontier in &mut frontiers {
                let reached =
                    if slides { self.in_sight(*frontier, empty) } else { self.around(*frontier) };
                *frontier = reached & open;
            }
            let [first, second] = frontiers;
            if moves == 0 {
                (numbers[0], numbers[1]) = (first.count(), second.count());
            }
            if !(first | second).any() {
                break;
            }
            numbers[2] += (first & !second).count();
            numbers[3] += (second & !first).count();
            open = open & !(first | second);
        }
        numbers
    }

    /// A side's own pieces cost nothing to pass.
    #[inline(always)]
    fn connection<const N: usize>(&self, side: usize) -> i32 {
        let (own, empty) = (self.pieces[side].first::<N>(), self.empty.first());
        let (mut reached, mut next) = (Nodes::NONE, self.ends[side][0].first());
        for missing in 0.. {
            let mut joined = next & own & !reached;
            while joined.any() {
                reached = reached | joined;
                next = next | self.around(joined);
                joined = next & own & !reached;
            }
            if (reached & self.ends[side][1].first()).any() {
                return missing;
            }
            let filled = next & empty & !reached;
            if !filled.any() {
                break;
            }
            reached = reached | filled;
            next = self.around(filled);
        }
        self.no_path()
    }
}
