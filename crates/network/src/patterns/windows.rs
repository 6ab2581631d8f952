//! Chooses the n-tuples: small groups of cells, each of whose arrangements has its own weights.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::board::Board;

/// A line that is too long for one window is cut into stretches of at most this many arrangements.
const MOST_STRETCH_STATES: usize = 800;
/// The blocks to try, as columns and rows, the largest first. Each is also taken on its side.
const BLOCKS: [(i32, i32); 6] = [(4, 4), (4, 3), (3, 3), (4, 2), (3, 2), (2, 2)];
/// A step along each kind of line. The last is none among hexagons.
const DIRECTIONS: [Offset; 4] = [(1, 0), (0, 1), (-1, 1), (1, 1)];
const MOST_CELLS: usize = 12;

type Offset = (i32, i32);

/// How large the windows are. Larger ones can know more, but need more data and memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowSize {
    /// For runs of a few seconds.
    Tiny,
    /// For runs of a few minutes.
    Small,
    /// For longer runs.
    Large,
}

impl WindowSize {
    /// The most arrangements of a whole line, and of a block.
    fn most_states(self) -> (usize, usize) {
        match self {
            WindowSize::Tiny => (250, 750),
            WindowSize::Small => (MOST_STRETCH_STATES, 3_200),
            WindowSize::Large => (6_600, 20_000),
        }
    }
}

/// A group of cells. Its arrangement is a number with one digit for each cell, the first lowest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub cells: Vec<u16>,
    /// Windows that are alike share a table of weights.
    pub table: u32,
}

/// The cells of the windows for `board`: each cell, lines in each direction, and blocks, or what its
/// links join; each marker with its cell; and each gauge.
pub fn choose(board: &Board, size: WindowSize) -> Vec<Vec<u16>> {
    let (most_line_states, most_block_states) = size.most_states();
    let mut groups = placed(board, &[(0, 0)], false);
    if !is_graph(board) {
        // A connection may bend at any cell, so straight lines would only cost time.
        if !board.has_bridges() {
            groups.extend(lines(board, most_line_states));
        }
        groups.extend(blocks(board, most_block_states));
    }
    groups.extend(linked(board, most_line_states, most_block_states));
    let (cells, first_gauge) = (board.cells() as u16, board.first_gauge() as u16);
    groups.extend((cells..first_gauge).map(|marker| vec![marker - cells, marker]));
    groups.extend((first_gauge..board.slots() as u16).map(|gauge| vec![gauge]));
    groups.sort();
    groups.dedup();
    groups
}

/// The windows of these `groups` of cells. They are told apart by their distance from an edge, up
/// to `farthest`, as far as `most_rows` allow.
pub fn tie(board: &Board, groups: &[Vec<u16>], farthest: i32, most_rows: usize) -> Vec<Window> {
    // On a graph, a shift in the grid need not keep the links.
    let reaches = is_graph(board).then_some(i32::MAX).into_iter().chain((0..=farthest).rev());
    let shared = reaches.map(|reach| share_tables(board, groups, reach));
    let mut windows = Vec::new();
    for (candidate, rows) in shared {
        windows = candidate;
        if rows <= most_rows {
            break;
        }
    }
    windows
}

/// How many arrangements these cells have.
pub fn arrangements(board: &Board, cells: &[u16]) -> usize {
    cells.iter().fold(1, |product, &cell| product.saturating_mul(board.states(cell.into())))
}

fn fits(board: &Board, cells: &[u16], most_states: usize) -> bool {
    cells.len() <= MOST_CELLS && arrangements(board, cells) <= most_states
}

/// The cell at this place, unless it is off the board or always empty.
fn live_cell(board: &Board, (column, row): Offset) -> Option<u16> {
    let cell = board.index((column.try_into().ok()?, row.try_into().ok()?))?;
    (board.states(cell) > 1).then_some(cell as u16)
}

fn places(board: &Board) -> impl Iterator<Item = Offset> + '_ {
    (0..board.cells()).map(|cell| place(board, cell as u16))
}

fn place(board: &Board, cell: u16) -> Offset {
    (i32::from(cell) % board.columns as i32, i32::from(cell) / board.columns as i32)
}

fn is_inside(board: &Board, (column, row): Offset) -> bool {
    (0..board.columns as i32).contains(&column) && (0..board.rows as i32).contains(&row)
}

/// The live cells of `shape` in each place where it fits the board, or `may_overhang` it.
fn placed(board: &Board, shape: &[Offset], may_overhang: bool) -> Vec<Vec<u16>> {
    let group = |(column, row): Offset| {
        let moved = shape.iter().map(|(across, down)| (column + across, row + down));
        let mut cells: Vec<_> = moved.clone().filter_map(|at| live_cell(board, at)).collect();
        cells.sort_unstable();
        let is_placed = may_overhang || moved.clone().all(|at| is_inside(board, at));
        (is_placed && !cells.is_empty()).then_some(cells)
    };
    places(board).filter_map(group).collect()
}

fn directions(board: &Board) -> &[Offset] {
    &DIRECTIONS[..if board.is_hexagonal { 3 } else { 4 }]
}

fn lines(board: &Board, most_states: usize) -> Vec<Vec<u16>> {
    let mut groups = Vec::new();
    for &(across, down) in directions(board) {
        let starts =
            places(board).filter(|(column, row)| !is_inside(board, (column - across, row - down)));
        for (column, row) in starts {
            let along = (0..).map(|step| (column + step * across, row + step * down));
            let along = along.take_while(|&at| is_inside(board, at));
            let line: Vec<u16> = along.filter_map(|at| live_cell(board, at)).collect();
            groups.extend(stretches(board, &line, most_states));
        }
    }
    groups
}

/// The whole `line` if it fits, and otherwise each longest stretch that does.
fn stretches(board: &Board, line: &[u16], most_states: usize) -> Vec<Vec<u16>> {
    let slides = |length| {
        line.windows(length).all(|cells| fits(board, cells, most_states.min(MOST_STRETCH_STATES)))
    };
    let length = match fits(board, line, most_states) {
        true => line.len(),
        false => (1..line.len().min(MOST_CELLS)).rev().find(|&it| slides(it)).unwrap_or(1),
    };
    if length > 2 { line.windows(length).map(<[u16]>::to_vec).collect() } else { Vec::new() }
}

/// Whether links say which cells are neighbours, for all that ever hold a token.
fn is_graph(board: &Board) -> bool {
    let mut live = places(board).filter_map(|at| live_cell(board, at));
    !board.links.lines.is_empty() && live.all(|cell| board.links.neighbours(cell).count() > 0)
}

/// The lines of the board's plan, and as far as they fit, each cell with all the lines through it, and
/// with all its neighbours or else with each.
fn linked(board: &Board, most_line_states: usize, most_block_states: usize) -> Vec<Vec<u16>> {
    let links = &board.links;
    let lines = links.lines.iter().flat_map(|line| stretches(board, line, most_line_states));
    let group = |mut cells: Vec<u16>| {
        cells.retain(|&cell| board.states(cell.into()) > 1);
        cells.sort_unstable();
        cells.dedup();
        (cells.len() > 1 && fits(board, &cells, most_block_states)).then_some(cells)
    };
    let mut groups = Vec::from_iter(lines.filter_map(group));
    for cell in 0..board.cells() as u16 {
        let through = links.lines.iter().filter(|line| line.contains(&cell));
        groups.extend(group(through.flatten().copied().collect()));
        match group(links.neighbours(cell).chain([cell]).collect()) {
            Some(star) => groups.push(star),
            None => groups.extend(links.neighbours(cell).filter_map(|it| group(vec![cell, it]))),
        }
    }
    groups
}

/// A hexagon with its neighbours, or the largest blocks that fit, or else pairs of neighbours.
fn blocks(board: &Board, most_states: usize) -> Vec<Vec<u16>> {
    let flower = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];
    let flowers = board.is_hexagonal.then(|| placed(board, &flower, true));
    let block = |columns: i32, rows: i32| {
        let shape: Vec<_> = (0..columns * rows).map(|at| (at % columns, at / columns)).collect();
        placed(board, &shape, false)
    };
    let blocks =
        BLOCKS.iter().map(|&(long, short)| [block(long, short), block(short, long)].concat());
    let all_fit = |groups: &Vec<Vec<u16>>| {
        !groups.is_empty() && groups.iter().all(|cells| fits(board, cells, most_states))
    };
    let pairs = directions(board).iter().flat_map(|&step| placed(board, &[(0, 0), step], false));
    flowers.into_iter().chain(blocks).chain([pairs.collect()]).find(all_fit).unwrap_or_default()
}

/// Gives one table to windows that a symmetry or a shift makes the same, unless the shift changes
/// their distance from an edge that is within `reach`. Also returns the rows of all tables.
fn share_tables(board: &Board, groups: &[Vec<u16>], reach: i32) -> (Vec<Window>, usize) {
    let (mut tables, mut rows) = (HashMap::new(), 0);
    let mut window = |group: &Vec<u16>| {
        let under = |images: &Vec<u16>| {
            let mut cells = group.clone();
            cells.sort_unstable_by_key(|&cell| images[usize::from(cell)]);
            let moved: Vec<u16> = cells.iter().map(|&cell| images[usize::from(cell)]).collect();
            // Single cells never share, so that the model always knows where a token stands.
            (describe(board, &moved, if group.len() == 1 { i32::MAX } else { reach }), cells)
        };
        let (description, cells) = board.symmetries.iter().map(under).min().expect("the identity");
        let next = tables.len() as u32;
        let table = *tables.entry(description).or_insert(next);
        rows += if table == next { arrangements(board, &cells) } else { 0 };
        Window { cells, table }
    };
    (groups.iter().map(&mut window).collect(), rows)
}

/// The shape and the classes of `cells`, and their distances from the four edges.
fn describe(board: &Board, cells: &[u16], reach: i32) -> (Vec<(Offset, u16)>, [i32; 4]) {
    let places = || cells.iter().map(|&cell| place(board, cell));
    let nearest = |distance: &dyn Fn(Offset) -> i32| places().map(distance).min().unwrap_or(0);
    let (left, top) = (nearest(&|(column, _)| column), nearest(&|(_, row)| row));
    let right = nearest(&|(column, _)| board.columns as i32 - 1 - column);
    let bottom = nearest(&|(_, row)| board.rows as i32 - 1 - row);
    let shape = places()
        .zip(cells)
        .map(|((column, row), &cell)| ((column - left, row - top), board.class(cell.into())));
    (shape.collect(), [left, top, right, bottom].map(|distance| distance.min(reach)))
}
