//! Breadth-first search on bitboards, a whole frontier at a time.

use std::array::from_fn;
use std::ops::BitOr;

use anyply_game_core::Side;
use fearless_simd::{Level, dispatch};

use super::connection::{Connector, Grid};
use super::nodes::Nodes;
use super::{MAX_NODES, Measure, Paths, shift};
use crate::board::{Board, Change, for_each_difference};

const WORDS: usize = MAX_NODES / 64;
/// The room that a piece has in a race is counted in units of this many nodes.
const NODES_PER_AREA: i32 = 4;

/// The numbers of one side. A measure that has fewer leaves the last unused.
type SideGauges = [i32; 3];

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
    /// The cell of each node.
    cells: Vec<usize>,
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
            Measure::Connection(ends) | Measure::Bridges(ends) => {
                from_fn(|side| from_fn(|end| Nodes::of(&ends[side][end])))
            }
        };
        Pathfinder {
            paths: paths.clone(),
            roles,
            states: vec![0; board.cells()],
            steps,
            pieces: [Nodes::NONE; 2],
            empty,
            ends,
            cells,
            level: Level::new(),
        }
    }

    /// The [gauges](Paths::gauges) of the position with these `states`.
    pub fn measure(&mut self, states: &[u8]) -> impl Iterator<Item = i32> + use<> {
        self.move_to(states);
        let numbers = dispatch!(self.level, _simd => match self.cells.len() {
            ..=64 => self.flood::<1>(),
            65..=128 => self.flood::<2>(),
            129..=256 => self.flood::<4>(),
            _ => self.flood::<WORDS>(),
        });
        numbers.into_iter().take(self.paths.gauges())
    }

    /// Gives each cell one bit of `marks` for each side whose shortest paths go through it. Other
    /// bits are for a cell between two nodes of a race, or a liberty of stones that reach an edge.
    /// With any other measure it leaves `marks` alone.
    pub fn mark_routes(&mut self, states: &[u8], mover: Side, marks: &mut Vec<u8>) {
        if !matches!(self.paths.measure, Measure::Race(_) | Measure::Bridges(_)) {
            return;
        }
        self.move_to(states);
        marks.clear();
        marks.resize(states.len(), 0);
        // Two bits apart, so that the marks of a move's cells can be added up.
        for (side, mark) in [(!mover, 1), (mover, 1 << 2)] {
            match self.cells.len() {
                ..=128 => self.mark_route::<2>(side.index(), mark, marks),
                _ => self.mark_route::<WORDS>(side.index(), mark, marks),
            }
        }
    }

    #[inline(always)]
    fn move_to(&mut self, states: &[u8]) {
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
    }

    fn mark_route<const N: usize>(&self, side: usize, mark: u8, marks: &mut [u8]) {
        if self.paths.has_bridges() {
            let connector = self.connector::<N>(side);
            connector.route().iter().for_each(|node| marks[self.cells[node]] |= mark << 4);
            connector.liberties().iter().for_each(|node| marks[self.cells[node]] |= mark);
            return;
        }
        let (open, goals) = (self.empty | self.pieces[1 - side], self.ends[side][1]);
        let route = self.route::<N>(self.pieces[side].first(), open.first(), goals.first());
        route.iter().for_each(|node| marks[self.cells[node]] |= mark << 4);
        for step in self.steps.iter().filter(|_| self.paths.stride == 2) {
            for to in ((route & step.from.first()).shifted(step.shift) & route).iter() {
                let from = to.wrapping_add_signed((-step.shift).into());
                marks[self.cells[to].midpoint(self.cells[from])] |= mark;
            }
        }
    }

    /// The nodes of all shortest paths from `frontier` to the `goals`, through `open` nodes.
    fn route<const N: usize>(
        &self,
        frontier: Nodes<N>,
        open: Nodes<N>,
        goals: Nodes<N>,
    ) -> Nodes<N> {
        if !frontier.any() || (frontier & goals).any() {
            return frontier & goals;
        }
        let next = self.around(frontier) & open;
        let rest = self.route(next, open & !next, goals);
        let leads_on = |step: &Step| rest.shifted(-step.shift) & step.from.first() & frontier;
        self.steps.iter().map(leads_on).fold(rest, Nodes::bitor)
    }

    #[inline(always)]
    fn flood<const N: usize>(&self) -> [i32; 6] {
        let [first, second] = match self.paths.measure {
            Measure::Race(_) => [self.race::<N>(0), self.race::<N>(1)],
            Measure::Territory { slides } => self.territory::<N>(slides),
            Measure::Connection(_) => [self.connection::<N>(0), self.connection::<N>(1)],
            Measure::Bridges(_) => [self.bridges::<N>(0), self.bridges::<N>(1)],
        };
        from_fn(|gauge| [first, second][gauge % 2][gauge / 2])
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
        2 * self.cells.len().isqrt() as i32
    }

    /// Pieces move on, so they are not in the way.
    #[inline(always)]
    fn race<const N: usize>(&self, side: usize) -> SideGauges {
        let (all, goals) =
            ((self.empty | self.pieces[1 - side]).first::<N>(), self.ends[side][1].first());
        let (mut frontier, mut open, mut steps) = (self.pieces[side].first(), all, 0);
        let (mut nearest, mut farthest) = (None, 0);
        while frontier.any() {
            if (frontier & goals).any() {
                (nearest, farthest) = (nearest.or(Some(steps)), steps);
            }
            frontier = self.around(frontier & !goals) & open;
            (open, steps) = (open & !frontier, steps + 1);
        }
        match nearest {
            Some(nearest) => [nearest, farthest - nearest, (all & !open).count() / NODES_PER_AREA],
            None => [steps.max(self.no_path()), 0, 0],
        }
    }

    #[inline(always)]
    fn territory<const N: usize>(&self, slides: bool) -> [SideGauges; 2] {
        let (empty, mut numbers) = (self.empty.first::<N>(), [[0; 3]; 2]);
        let (mut frontiers, mut open) = ([self.pieces[0].first(), self.pieces[1].first()], empty);
        for moves in 0.. {
            for frontier in &mut frontiers {
                let reached =
                    if slides { self.in_sight(*frontier, empty) } else { self.around(*frontier) };
                *frontier = reached & open;
            }
            let [first, second] = frontiers;
            if moves == 0 {
                (numbers[0][0], numbers[1][0]) = (first.count(), second.count());
            }
            if !(first | second).any() {
                break;
            }
            numbers[0][1] += (first & !second).count();
            numbers[1][1] += (second & !first).count();
            open = open & !(first | second);
        }
        numbers
    }

    #[inline(always)]
    fn connection<const N: usize>(&self, side: usize) -> SideGauges {
        [self.connector::<N>(side).solid_distance().unwrap_or(self.no_path()), 0, 0]
    }

    #[inline(always)]
    fn bridges<const N: usize>(&self, side: usize) -> SideGauges {
        let connector = self.connector::<N>(side);
        let (distance, width) = connector.distance_and_width().unwrap_or((self.no_path(), 0));
        [distance, width, connector.two_distance().unwrap_or(self.no_path())]
    }

    #[inline(always)]
    fn connector<const N: usize>(&self, side: usize) -> Connector<N> {
        let ([right, left, down], [start, end]) =
            (from_fn(|step| &self.steps[step]), &self.ends[side]);
        Connector {
            grid: Grid::new([right.from.first(), left.from.first()], down.shift, self.steps.len()),
            own: self.pieces[side].first(),
            empty: self.empty.first(),
            start: start.first(),
            end: end.first(),
        }
    }
}
