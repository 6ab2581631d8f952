//! Finds out from random games which paths matter, if any.

use std::collections::BTreeMap;

use anyply_game_core::{Outcome, Side};

use super::{Measure, NEIGHBOURS, Offset, Pathfinder, Paths};
use crate::board::gauges::gcd;
use crate::board::{Board, TokenKind};

/// Visits each position of the survey: its states and its outcome.
type Replay<'a> = &'a dyn Fn(&mut dyn FnMut(&[u8], Option<Outcome>));

/// A token is a piece if it moved in this share of all positions.
const LEAST_MOVES: f32 = 0.02;
/// A direction is a step if it has this share of the pieces' moves.
const LEAST_STEPS: f32 = 0.025;
/// Pieces slide if this share of their moves are longer than a step.
const LEAST_SLIDES: f32 = 0.2;
/// A connection is what wins if the last move made one in this share of the games that were won.
const LEAST_WINS: f32 = 0.7;

impl Paths {
    pub(in crate::board) fn find(board: &Board, replay: Replay) -> Option<Paths> {
        of_pieces(board, replay).or_else(|| of_connections(board, replay))
    }
}

/// What the tokens did.
#[derive(Default)]
struct Movement<'a> {
    positions: usize,
    /// How often each kind of token moved, and by how much.
    moves: BTreeMap<&'a TokenKind, BTreeMap<(isize, isize), usize>>,
    /// A cell that each moved to.
    cells: BTreeMap<&'a TokenKind, usize>,
    /// How often each came onto the board.
    placed: BTreeMap<&'a TokenKind, usize>,
}

impl<'a> Movement<'a> {
    fn watch(board: &'a Board, replay: Replay) -> Self {
        let (mut movement, mut last) = (Movement::default(), None::<Vec<u8>>);
        replay(&mut |states, outcome| {
            last.take().into_iter().for_each(|before| movement.add(board, &before, states));
            last = outcome.is_none().then(|| states.to_vec());
        });
        movement
    }

    fn add(&mut self, board: &'a Board, before: &[u8], after: &[u8]) {
        self.positions += 1;
        let changed = Vec::from_iter((0..after.len()).filter(|&cell| before[cell] != after[cell]));
        let kind = |cell: usize, states: &[u8]| {
            board.alphabet(cell).get(usize::from(states[cell]).checked_sub(1)?)
        };
        for (to, arrived) in changed.iter().filter_map(|&to| Some((to, kind(to, after)?))) {
            let with = |states| {
                Vec::from_iter(changed.iter().filter(|&&it| kind(it, states) == Some(arrived)))
            };
            match (&with(before)[..], with(after).len()) {
                ([], _) => *self.placed.entry(arrived).or_default() += 1,
                (&[&from], 1) => {
                    let gap = |to: usize, from: usize| to as isize - from as isize;
                    let columns = board.columns;
                    let offset =
                        (gap(to % columns, from % columns), gap(to / columns, from / columns));
                    *self.moves.entry(arrived).or_default().entry(offset).or_default() += 1;
                    self.cells.insert(arrived, to);
                }
                _ => {}
            }
        }
    }
}

/// For a game in which pieces move among obstacles that the players put down.
fn of_pieces(board: &Board, replay: Replay) -> Option<Paths> {
    let Movement { positions, mut moves, cells, placed } = Movement::watch(board, replay);
    let is_common = |count: usize| count as f32 >= LEAST_MOVES * positions as f32;
    moves.retain(|kind, offsets| {
        kind.owner < 2 && kind.number.is_none() && is_common(offsets.values().sum())
    });
    let obstacles = placed.iter().filter(|(kind, _)| !moves.contains_key(*kind));
    let has_piece = |side| moves.keys().any(|kind| kind.owner == side);
    if !is_common(obstacles.map(|(_, count)| count).sum()) || !has_piece(0) || !has_piece(1) {
        return None;
    }

    // For each direction, how often a move had each length.
    let mut directions = BTreeMap::<Offset, BTreeMap<u32, usize>>::new();
    for (&(across, down), count) in moves.values().flatten() {
        let length = gcd(across.unsigned_abs() as u32, down.unsigned_abs() as u32);
        let unit = |part: isize| i8::try_from(part / length as isize).ok();
        *directions.entry((unit(across)?, unit(down)?)).or_default().entry(length).or_default() +=
            count;
    }
    let all = directions.values().flat_map(BTreeMap::values).sum::<usize>() as f32;
    directions.retain(|_, lengths| lengths.values().sum::<usize>() as f32 >= LEAST_STEPS * all);
    let stride = directions.values().flat_map(BTreeMap::keys).copied().fold(0, gcd).clamp(1, 2);
    let longer = directions.values().flatten().filter(|&(&length, _)| length > stride);
    let slides = longer.map(|(_, count)| count).sum::<usize>() as f32 >= LEAST_SLIDES * all;

    let cell = cells[moves.keys().next()?];
    let first = |place: usize| (place % stride as usize) as u8;
    let mut paths = Paths {
        stride: stride as u8,
        origin: (first(cell % board.columns), first(cell / board.columns)),
        steps: directions.into_keys().collect(),
        pieces: pieces(board, |kind| moves.contains_key(kind)),
        measure: Measure::Territory { slides },
    };
    if let Some(goals) = goals(board, &paths, replay) {
        paths.measure = Measure::Race(goals);
    }
    (!paths.steps.is_empty() && paths.fits(board)).then_some(paths)
}

fn pieces(board: &Board, is_piece: impl Fn(&TokenKind) -> bool) -> Vec<Vec<Option<u8>>> {
    let owner = |kind: &TokenKind| (kind.owner < 2 && is_piece(kind)).then_some(kind.owner);
    let owners = |alphabet: &Vec<_>| [None].into_iter().chain(alphabet.iter().map(owner)).collect();
    board.alphabets.iter().map(owners).collect()
}

/// The nodes of the top, bottom, left and right edges.
fn edges(board: &Board, paths: &Paths) -> [Vec<u16>; 4] {
    let (columns, rows) = paths.size(board);
    let row = |row: usize| (0..columns).map(|column| (row * columns + column) as u16).collect();
    let column = |column: usize| (0..rows).map(|row| (row * columns + column) as u16).collect();
    [row(0), row(rows - 1), column(0), column(columns - 1)]
}

/// For each side, the nodes where its pieces stood only once it had won, and any edge where they
/// never stood before the end: few random games are won.
fn goals(board: &Board, paths: &Paths, replay: Replay) -> Option<[Vec<u16>; 2]> {
    let cells = paths.cells(board);
    // For each side and node, the positions with its piece there that it had won, and the others.
    let mut visits = [0, 1].map(|_| vec![[0; 2]; cells.len()]);
    replay(&mut |states, outcome| {
        let winner = outcome.and_then(Outcome::winner).map(Side::index);
        for (node, &cell) in cells.iter().enumerate() {
            let pieces = &paths.pieces[usize::from(board.class(cell))];
            if let Some(side) = pieces[usize::from(states[cell])].map(usize::from) {
                visits[side][node][usize::from(winner != Some(side))] += 1;
            }
        }
    });
    let goals = visits.map(|visits| {
        let is_unvisited = |edge: &Vec<u16>| edge.iter().all(|&it| visits[usize::from(it)][1] == 0);
        let always_won = (0..).zip(&visits).filter(|(_, [won, other])| *won > 1 && *other == 0);
        let edges = edges(board, paths).into_iter().filter(is_unvisited).flatten();
        Vec::from_iter(edges.chain(always_won.map(|(node, _)| node)))
    });
    goals.iter().all(|goal| !goal.is_empty()).then_some(goals)
}

/// For a game that is won by joining opposite edges. It takes the neighbourhood and the edges that
/// explain the most wins.
fn of_connections(board: &Board, replay: Replay) -> Option<Paths> {
    let mut candidates = Vec::new();
    for (neighbours, is_first_across) in
        [4, 6, 8].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let mut paths = Paths {
            stride: 1,
            origin: (0, 0),
            steps: NEIGHBOURS[..neighbours].into(),
            pieces: pieces(board, |_| true),
            measure: Measure::Territory { slides: false },
        };
        let [top, bottom, left, right] = edges(board, &paths);
        let mut ends = [[top, bottom], [left, right]];
        ends.rotate_left(is_first_across.into());
        paths.measure = Measure::Connection(ends.clone());
        let finder = paths.fits(board).then(|| Pathfinder::new(board, &paths));
        paths.measure = Measure::Bridges(ends);
        candidates.extend(finder.map(|finder| (finder, paths, 0)));
    }
    let (mut wins, mut before) = (0, Vec::new());
    replay(&mut |states, outcome| {
        if let Some(winner) = outcome.and_then(Outcome::winner).filter(|_| !before.is_empty()) {
            wins += 1;
            for (finder, _, explained) in &mut candidates {
                let mut is_joined = |states| finder.measure(states).nth(winner.index()) == Some(0);
                *explained += usize::from(is_joined(states) && !is_joined(&before));
            }
        }
        before = states.to_vec();
    });
    let (_, paths, explained) = candidates.into_iter().max_by_key(|&(.., explained)| explained)?;
    (explained > 0 && explained as f32 >= LEAST_WINS * wins as f32).then_some(paths)
}
