//! How far a side is from joining two edges.
//!
//! Two stones form a *bridge* if they have two empty neighbours in common: the other side can take
//! only one of those. A stone and an edge form one likewise.

use super::nodes::Nodes;

/// A route that lacks more stones counts as none.
const MOST_MISSING: usize = 32;
/// More choices than this for one stone make a route no safer.
const WIDE: i32 = 4;

/// A grid on which each node has four, six or eight neighbours.
#[derive(Clone, Copy)]
pub(super) struct Grid<const N: usize> {
    /// The nodes that have a neighbour to the right, and to the left.
    inner: [Nodes<N>; 2],
    columns: i8,
    /// All nodes if the rising diagonal joins neighbours, and else none. Likewise the falling one.
    diagonals: [Nodes<N>; 2],
}

impl<const N: usize> Grid<N> {
    #[inline(always)]
    pub fn new(inner: [Nodes<N>; 2], columns: i8, neighbours: usize) -> Self {
        let all_if = |is_joined| if is_joined { !Nodes::NONE } else { Nodes::NONE };
        // The mask tells the compiler which way the shifts go.
        Grid {
            inner,
            columns: columns & 63,
            diagonals: [all_if(neighbours >= 6), all_if(neighbours >= 8)],
        }
    }

    /// The nodes with a neighbour in `nodes`, and those with two or more.
    #[inline(always)]
    fn around(&self, nodes: Nodes<N>) -> [Nodes<N>; 2] {
        let (right, left) =
            ((nodes & self.inner[0]).shifted(1), (nodes & self.inner[1]).shifted(-1));
        let [rising, falling] = self.diagonals;
        let (mut once, mut twice) = (right | left, right & left);
        for (one, other, shift) in [
            (right & rising, left & falling, -self.columns),
            (left & rising, right & falling, self.columns),
        ] {
            let any = (nodes | one | other).shifted(shift);
            twice = twice | once & any | (nodes & (one | other) | one & other).shifted(shift);
            once = once | any;
        }
        [once, twice]
    }
}

/// One side's view of a position.
#[derive(Clone, Copy)]
pub(super) struct Connector<const N: usize> {
    pub grid: Grid<N>,
    pub own: Nodes<N>,
    pub empty: Nodes<N>,
    /// The nodes along the two edges.
    pub start: Nodes<N>,
    pub end: Nodes<N>,
}

impl<const N: usize> Connector<N> {
    /// The fewest stones that would make a solid chain between the edges.
    #[inline(always)]
    pub fn solid_distance(&self) -> Option<i32> {
        let (mut reached, mut missing) = (Nodes::NONE, 0);
        while !(reached & self.end).any() {
            let next = self.touching(reached) & !reached;
            let is_free = (next & self.own).any();
            let new = next & if is_free { self.own } else { self.empty };
            new.any().then_some(())?;
            (reached, missing) = (reached | new, missing + i32::from(!is_free));
        }
        Some(missing)
    }

    /// The fewest stones that would join the edges, with bridges, and how much choice there is in
    /// placing them: first by the stone with the least, and then by the average.
    #[inline(always)]
    pub fn distance_and_width(&self) -> Option<(i32, i32)> {
        let (mut narrowest, mut all) = (WIDE, 0);
        let missing = self.shortest_routes(
            #[inline(always)]
            |choices| (narrowest, all) = (narrowest.min(choices.count()), all + choices.count()),
        )? as i32;
        let width = || WIDE * narrowest + (all / missing / 2).min(WIDE - 1);
        Some((missing, if missing == 0 { 0 } else { width() }))
    }

    /// The distance if the other side always blocks the best way on (two-distance): a node is
    /// reached only once two of its neighbours are.
    #[inline(always)]
    pub fn two_distance(&self) -> Option<i32> {
        let (end, mut touching) = (self.bridged(self.end), self.start);
        let (mut linked, mut reached, mut missing) = (Nodes::NONE, Nodes::NONE, 0);
        while !((reached | linked) & end).any() {
            let twice = self.grid.around(reached | touching & self.empty)[1];
            let next = (touching | twice) & !(reached | linked);
            if (next & self.own).any() {
                linked = linked | next & self.own;
                touching = self.touching(linked);
            } else {
                (next & self.empty).any().then_some(())?;
                (reached, missing) = (reached | next & self.empty, missing + 1);
            }
        }
        Some(missing)
    }

    /// The empty nodes on all shortest routes.
    pub fn route(&self) -> Nodes<N> {
        let mut route = Nodes::NONE;
        self.shortest_routes(|choices| route = route | choices);
        route
    }

    /// The empty nodes beside an edge, or beside a stone that is linked to one.
    pub fn liberties(&self) -> Nodes<N> {
        let from_start = |it: Self| {
            let (mut linked, mut new) = (Nodes::NONE, it.bridged(it.start) & it.own);
            while new.any() {
                linked = linked | new;
                new = it.bridged(it.touching(linked)) & it.own & !linked;
            }
            it.touching(linked)
        };
        (from_start(*self) | from_start(self.reversed())) & self.empty
    }

    /// Visits, for each stone that the shortest routes lack, the nodes where it could go. Returns
    /// the number of those stones.
    #[inline(always)]
    fn shortest_routes(&self, mut visit: impl FnMut(Nodes<N>)) -> Option<usize> {
        let mut layers = [Nodes::NONE; MOST_MISSING];
        let missing = self.flood(
            #[inline(always)]
            |distance, layer| layers[distance] = layer,
        )?;
        let mut from_end = layers[..missing].iter().rev();
        self.reversed().flood(
            #[inline(always)]
            |_, layer| from_end.next().into_iter().for_each(|&other| visit(layer & other)),
        );
        Some(missing)
    }

    /// Visits the empty nodes by the number of stones that must come before them, until the end is
    /// reached. Returns the number of stones that this takes.
    #[inline(always)]
    fn flood(&self, mut visit: impl FnMut(usize, Nodes<N>)) -> Option<usize> {
        let (end, mut reached, mut missing) = (self.bridged(self.end), Nodes::NONE, 0);
        while !(reached & end).any() {
            let next = self.bridged(self.touching(reached)) & !reached;
            if (next & self.own).any() {
                reached = reached | next & self.own;
            } else if (next & self.empty).any() && missing < MOST_MISSING {
                visit(missing, next & self.empty);
                (reached, missing) = (reached | next & self.empty, missing + 1);
            } else {
                return None;
            }
        }
        Some(missing)
    }

    /// The nodes that touch the start or these `stones`.
    #[inline(always)]
    fn touching(&self, stones: Nodes<N>) -> Nodes<N> {
        self.start | self.grid.around(stones)[0]
    }

    /// The nodes that are `touching` something, and those that form a bridge with it.
    #[inline(always)]
    fn bridged(&self, touching: Nodes<N>) -> Nodes<N> {
        touching | self.grid.around(touching & self.empty)[1]
    }

    #[inline(always)]
    fn reversed(&self) -> Self {
        Connector { start: self.end, end: self.start, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The view of `x`, who joins the top and the bottom of a rhombus of hexagons.
    fn hex(rows: &[&str]) -> Connector<1> {
        let (cells, columns) = (rows.concat().into_bytes(), rows[0].len());
        let all = |is_in: &dyn Fn(usize) -> bool| {
            Nodes::of(&Vec::from_iter((0..cells.len() as u16).filter(|&it| is_in(it.into()))))
        };
        let inner = [all(&|it| it % columns < columns - 1), all(&|it| it % columns > 0)];
        Connector {
            grid: Grid::new(inner, columns as i8, 6),
            own: all(&|it| cells[it] == b'x'),
            empty: all(&|it| cells[it] == b'.'),
            start: all(&|it| it < columns),
            end: all(&|it| it >= cells.len() - columns),
        }
    }

    #[test]
    fn bridges_join_the_edges_until_one_is_entered() {
        let safe = hex(&[".....", "..x..", ".....", ".x...", "....."]);
        assert_eq!((safe.distance_and_width(), safe.two_distance()), (Some((0, 0)), Some(0)));
        assert_eq!(safe.solid_distance(), Some(3));

        let entered = hex(&["oo..o", "ooxoo", "oo.oo", "oxooo", "..ooo"]);
        assert_eq!(entered.distance_and_width(), Some((1, WIDE)));
        assert_eq!(Vec::from_iter(entered.route().iter()), [12]);
        assert_eq!(Vec::from_iter(entered.liberties().iter()), [2, 3, 12, 20, 21]);
    }

    #[test]
    fn a_chain_follows_only_one_diagonal() {
        assert_eq!(hex(&["..x", ".x.", "x.."]).solid_distance(), Some(0));
        assert_eq!(hex(&["x..", ".x.", "..x"]).solid_distance(), Some(2));
        let cut = hex(&["...", "ooo", "..."]);
        assert_eq!((cut.distance_and_width(), cut.two_distance()), (None, None));
    }

    #[test]
    fn a_way_that_one_stone_blocks_is_short_but_has_no_two_distance() {
        let narrow = hex(&["o.o", "o.o", "o.o"]);
        assert_eq!((narrow.distance_and_width(), narrow.two_distance()), (Some((3, WIDE)), None));
    }
}
