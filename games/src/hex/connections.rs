//! Virtual connections: links to an edge that the other side cannot break, whatever it plays.
//!
//! They are built up from each edge as in H-search. A link's *carrier* is the set of empty cells
//! that it needs. A link that needs one move first is a *threat*, and threats whose carriers have
//! no cell in common make a link, since one move cannot stop them all.

use crate::bits::{count, places};

/// A set has eight cells to a row, so larger boards do not fit.
pub const STRIDE: usize = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;
/// A cell keeps only so many links to an edge, and so many threats.
const MOST_LINKS: usize = 6;
const MOST_THREATS: usize = 12;

/// The cells that touch `set`, on the board or off it.
fn beside(set: u64) -> u64 {
    let (right, left) = ((set & !LAST_COLUMN) << 1, (set & !FIRST_COLUMN) >> 1);
    right | left | (set | right) >> STRIDE | (set | left) << STRIDE
}

/// Carriers, of which none holds another.
#[derive(Clone, Copy)]
struct Carriers<const MOST: usize> {
    sets: [u64; MOST],
    len: usize,
}

impl<const MOST: usize> Carriers<MOST> {
    const NONE: Self = Carriers { sets: [0; MOST], len: 0 };

    fn all(&self) -> &[u64] {
        &self.sets[..self.len]
    }

    fn covers(&self, carrier: u64) -> bool {
        self.all().iter().any(|known| known & !carrier == 0)
    }

    /// Returns whether it is new, and there was room.
    fn add(&mut self, carrier: u64) -> bool {
        if self.covers(carrier) {
            return false;
        }
        let old = std::mem::replace(self, Self::NONE);
        for set in old.all().iter().copied().filter(|known| carrier & !known != 0).chain([carrier])
        {
            let Some(slot) = self.sets.get_mut(self.len) else { return false };
            (*slot, self.len) = (set, self.len + 1);
        }
        true
    }
}

/// What is known of the way from one edge to somewhere.
#[derive(Clone, Copy)]
struct Ways {
    links: Carriers<MOST_LINKS>,
    threats: Carriers<MOST_THREATS>,
}

impl Ways {
    const NONE: Ways = Ways { links: Carriers::NONE, threats: Carriers::NONE };

    /// Returns the link that this threat makes with the earlier ones, if any.
    fn add_threat(&mut self, carrier: u64) -> Option<u64> {
        if self.links.covers(carrier) || !self.threats.add(carrier) {
            return None;
        }
        let (mut common, mut union) = (carrier, carrier);
        while common != 0 {
            let helpful = self.threats.all().iter().filter(|&&other| common & !other != 0);
            let best =
                helpful.min_by_key(|&&other| (count(common & other), count(union | other)))?;
            (common, union) = (common & best, union | best);
        }
        Some(union)
    }
}

/// One side's view. A *node* is an empty cell or a group of its stones, known by its first cell.
pub struct Connections {
    empty: u64,
    nodes: u64,
    /// For each node, its cells, and the empty cells that touch it.
    cells: [u64; 64],
    liberties: [u64; 64],
}

impl Connections {
    pub fn new(mut own: u64, empty: u64) -> Self {
        let mut all = Connections { empty, nodes: 0, cells: [0; 64], liberties: [0; 64] };
        places(empty).for_each(|place| all.add_node(1 << place));
        while own != 0 {
            let mut group = 1 << own.trailing_zeros();
            while beside(group) & own & !group != 0 {
                group |= beside(group) & own;
            }
            all.add_node(group);
            own ^= group;
        }
        all
    }

    fn add_node(&mut self, cells: u64) {
        let node = cells.trailing_zeros() as usize;
        (self.cells[node], self.liberties[node]) = (cells, beside(cells) & self.empty & !cells);
        self.nodes |= 1 << node;
    }

    /// The size of the smallest carrier found that joins the two `edges`, which are their rows of
    /// cells. With `moves_first`, a threat will do.
    pub fn join(&self, edges: [u64; 2], moves_first: bool) -> Option<i32> {
        let ([near, far], mut across) = (edges.map(|edge| self.reach(edge)), Ways::NONE);
        for node in places(self.nodes).map(usize::from) {
            let key = self.cells[node] & self.empty;
            for one in near[node].links.all() {
                for other in far[node].links.all().iter().filter(|&other| one & other == 0) {
                    let link = if key == 0 {
                        Some(one | other)
                    } else {
                        across.add_threat(one | other | key)
                    };
                    link.into_iter().for_each(|link| _ = across.links.add(link));
                }
            }
        }
        let threats = if moves_first { across.threats.all() } else { &[] };
        across.links.all().iter().chain(threats).map(|&carrier| count(carrier)).min()
    }

    /// The ways from `edge` to each node.
    fn reach(&self, edge: u64) -> [Ways; 64] {
        let mut ways = [Ways::NONE; 64];
        let touches = |&node: &usize| self.cells[node] & edge != 0;
        let nodes = places(self.nodes).map(usize::from);
        let mut new: Vec<(usize, u64)> = nodes.filter(touches).map(|node| (node, 0)).collect();
        new.iter().for_each(|&(node, link)| _ = ways[node].links.add(link));
        let mut next = 0;
        while let Some(&(from, carrier)) = new.get(next) {
            next += 1;
            let key = self.cells[from] & self.empty;
            for to in places(self.nodes & !carrier & !(1 << from)).map(usize::from) {
                let Some(step) = self.step(from, to, carrier) else { continue };
                let link = if key == 0 {
                    Some(carrier | step)
                } else {
                    ways[to].add_threat(carrier | step | key)
                };
                new.extend(link.filter(|&link| ways[to].links.add(link)).map(|link| (to, link)));
            }
        }
        ways
    }

    /// The carrier of a link between two nodes that touch or form a bridge, outside `taken`.
    fn step(&self, from: usize, to: usize, taken: u64) -> Option<u64> {
        if self.liberties[from] & self.cells[to] | self.liberties[to] & self.cells[from] != 0 {
            return Some(0);
        }
        let mut between = places(self.liberties[from] & self.liberties[to] & !taken);
        Some(1 << between.next()? | 1 << between.next()?)
    }
}
