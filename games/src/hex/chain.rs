//! The chain that wins a game.

use std::collections::{HashMap, VecDeque};

use anyply_game_core::{Cell, Side};

const NEIGHBOURS: [(isize, isize); 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];

/// A shortest chain between the edges of `side`, of the cells that it `owns`; or nothing.
pub(super) fn shortest(size: usize, side: Side, owns: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let oriented = |(a, b): Cell| if side == Side::First { (a, b) } else { (b, a) };
    let edge = (0..size).map(|along| oriented((along, 0)));
    let mut queue: VecDeque<Cell> = edge.filter(|&cell| owns(cell)).collect();
    let mut came_from: HashMap<_, _> = queue.iter().map(|&cell| (cell, None)).collect();
    while let Some(cell) = queue.pop_front() {
        if oriented(cell).1 == size - 1 {
            return std::iter::successors(Some(cell), |cell| came_from[cell]).collect();
        }
        for (across, down) in NEIGHBOURS {
            let next = (cell.0.wrapping_add_signed(across), cell.1.wrapping_add_signed(down));
            if next.0 < size && next.1 < size && owns(next) && !came_from.contains_key(&next) {
                came_from.insert(next, Some(cell));
                queue.push_back(next);
            }
        }
    }
    Vec::new()
}
