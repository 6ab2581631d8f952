//! Looks for two lines to the same key or picture, which random games seldom give, by searching a
//! small tree from positions of the sample.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use super::keys::{PLIES_COMPARED, compare};
use super::position::{CheckResult, Position, RawFault, after, live_moves};
use super::sample::{Sample, play};
use crate::notation::position_after;
use crate::{Game, Rng};

/// How many of a game's next moves are reordered.
const MOVES_REORDERED: usize = 6;
const MAX_TREE_NODES: usize = 200;
/// Only the first transposition in a tree is played to the end; the rest, for this many plies.
const LATER_PLIES_COMPARED: usize = 1;
/// How many moves of its own a side tries at a node of [`Tree::Traded`].
const OWN_MOVES_TRIED: usize = 2;

/// The moves that a tree is made of.
#[derive(Clone, Copy)]
pub(super) enum Tree {
    /// The game's next moves, in any order. This shows a key that forgets the last move.
    Reordered,
    /// The game's next two moves, and two that they made possible, which may take them back. This
    /// shows a key that forgets a right, such as castling.
    ThereAndBack,
    /// The game's next two moves, by either side, while the other passes the time with moves that
    /// only it has. This shows a picture that forgets whose stock a piece came from.
    Traded,
    /// Every move. This shows a key that forgets a part of the board.
    Full,
}

/// What makes two positions meet, and what must then hold.
pub(super) trait Likeness<G: Game> {
    /// Each tree, and the nodes that it may take for each position of the sample.
    const TREES: &[(Tree, usize)];

    fn hash(&mut self, game: &G) -> u64;

    /// `line` leads to `other`, which has the same hash. `is_first` is for each tree's first pair.
    fn compare(
        &mut self,
        position: &Position<G>,
        other: G,
        line: &[G::Move],
        is_first: bool,
    ) -> CheckResult<G>;
}

struct SameKey;

impl<G: Game> Likeness<G> for SameKey {
    const TREES: &[(Tree, usize)] =
        &[(Tree::Reordered, 6), (Tree::ThereAndBack, 2), (Tree::Full, 2)];

    fn hash(&mut self, game: &G) -> u64 {
        game.key()
    }

    fn compare(
        &mut self,
        position: &Position<G>,
        other: G,
        line: &[G::Move],
        is_first: bool,
    ) -> CheckResult<G> {
        compare(position, other, line, if is_first { PLIES_COMPARED } else { LATER_PLIES_COMPARED })
    }
}

pub(super) fn same_key<G: Game>(sample: &Sample<G>, end: Instant) -> Option<RawFault<G::Move>> {
    search(sample, &mut SameKey, end)
}

/// Of the faults that it finds, the one with the shortest lines.
pub(super) fn search<G: Game, L: Likeness<G>>(
    sample: &Sample<G>,
    likeness: &mut L,
    end: Instant,
) -> Option<RawFault<G::Move>> {
    let mut shortest: Option<RawFault<G::Move>> = None;
    let (mut positions, mut nodes) = (0, vec![0; L::TREES.len()]);
    for moves in &sample.games {
        let mut game = sample.context.start.clone();
        for ply in 0..moves.len() {
            if sample.is_late(end) {
                return shortest;
            }
            positions += 1;
            if shortest.as_ref().is_some_and(|fault| 2 * ply >= fault.length()) {
                break;
            }
            let next = &moves[ply..moves.len().min(ply + MOVES_REORDERED)];
            for (&(tree, share), nodes) in L::TREES.iter().zip(&mut nodes) {
                if *nodes < share * positions {
                    let probe = &mut |root: &Position<G>| tree.search(root, next, likeness, nodes);
                    let found = sample.examine(probe, &moves[..ply], &game).err();
                    shortest = shortest.into_iter().chain(found).min_by_key(RawFault::length);
                }
            }
            if !play(&mut game, moves[ply]) {
                break;
            }
        }
    }
    shortest
}

impl Tree {
    /// Searches breadth first from `root`, whose game went on with the moves `next`.
    fn search<G: Game>(
        self,
        root: &Position<G>,
        next: &[G::Move],
        likeness: &mut impl Likeness<G>,
        nodes: &mut usize,
    ) -> CheckResult<G> {
        let mut seen = HashMap::from([(likeness.hash(root.game), (root.game.clone(), Vec::new()))]);
        let mut queue = VecDeque::from([(root.game.clone(), Vec::new())]);
        let (limit, mut is_first, rng) = (*nodes + MAX_TREE_NODES, true, &mut root.rng());
        let from_start = |path: &[G::Move]| [root.line, path].concat();
        while let Some((parent, path)) = queue.pop_front().filter(|_| *nodes < limit) {
            let mut moves = live_moves(&parent);
            self.narrow(&mut moves, root.game, next, &path, rng);
            rng.shuffle(&mut moves);
            for mv in moves.into_iter().take(limit - *nodes) {
                *nodes += 1;
                let (game, path) = (after(&parent, mv), [&path[..], &[mv]].concat());
                match seen.entry(likeness.hash(&game)) {
                    Entry::Vacant(entry) => queue.push_back(entry.insert((game, path)).clone()),
                    Entry::Occupied(entry) => {
                        let ((other, other_path), line) = (entry.get(), &from_start(&path));
                        let position = Position { context: root.context, line, game: &game };
                        likeness.compare(
                            &position,
                            other.clone(),
                            &from_start(other_path),
                            is_first,
                        )?;
                        is_first = false;
                    }
                }
            }
        }
        Ok(())
    }

    /// Keeps the `moves` that this tree tries after `path`.
    fn narrow<G: Game>(
        self,
        moves: &mut Vec<G::Move>,
        root: &G,
        next: &[G::Move],
        path: &[G::Move],
        rng: &mut Rng,
    ) {
        match (self, path.len()) {
            (Tree::Reordered, 0..MOVES_REORDERED) => moves.retain(|mv| next.contains(mv)),
            (Tree::ThereAndBack, ply @ 0..2) => moves.retain(|mv| next.get(ply) == Some(mv)),
            (Tree::ThereAndBack, 2..4) => {
                let earlier = if path.len() == 2 { root.clone() } else { after(root, path[0]) };
                let earlier = live_moves(&earlier);
                moves.retain(|mv| !earlier.contains(mv));
            }
            (Tree::Traded, 0..4) => {
                let traded = &next[..next.len().min(2)];
                // The other side was to move a ply ago, or at the root, will be a ply from now.
                let line = path.split_last().map_or(&next[..1], |(_, before)| before);
                let theirs = live_moves(&position_after(root, line));
                rng.shuffle(moves);
                let own = moves.iter().filter(|mv| !traded.contains(mv) && !theirs.contains(mv));
                let own: Vec<_> = own.copied().take(OWN_MOVES_TRIED).collect();
                moves.retain(|mv| traded.contains(mv) || own.contains(mv));
            }
            (Tree::Full, _) => {}
            _ => moves.clear(),
        }
    }
}
