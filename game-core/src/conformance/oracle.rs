//! A small reference search that uses no hooks, and so can check them.

use std::fmt;

use crate::{Game, Moves, Score};

/// The node limit of one search. It solves most games a few plies before their end.
const NODES: u32 = 800;
const DEPTHS: [usize; 7] = [1, 2, 3, 5, 8, 14, 40];

/// The scores between which a position's exact value lies.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub lower: Score,
    pub upper: Score,
}

impl Range {
    pub fn contains(self, score: Score) -> bool {
        (self.lower..=self.upper).contains(&score)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |score| if score == Score::DRAW { "draw".into() } else { format!("{score}") };
        if self.lower == self.upper {
            write!(f, "a {}", name(self.lower))
        } else {
            write!(f, "between a {} and a {}", name(self.lower), name(self.upper))
        }
    }
}

/// What an unfinished position is worth to the side to move.
pub(super) fn value<G: Game>(game: &G) -> Range {
    value_among(game, &game.legal_moves())
}

/// The same, if the side to move may choose only among `moves`.
pub(super) fn value_among<G: Game>(game: &G, moves: &[G::Move]) -> Range {
    let mut range = Range { lower: Score::loss_in(1), upper: Score::win_in(1) };
    let mut oracle =
        Oracle { game: game.clone(), root: game, nodes_left: NODES, optimistic: false };
    let full_window = (-Score::INFINITE, Score::INFINITE);
    let mut lists = Vec::new();
    for depth in DEPTHS {
        if oracle.nodes_left == 0 || range.lower == range.upper || game.is_chance() {
            break;
        }
        lists.resize_with(depth - 1, Moves::new);
        oracle.optimistic = false;
        range.lower = range.lower.max(oracle.choose(moves, &mut lists, 0, full_window));
        oracle.optimistic = true;
        range.upper = range.upper.min(oracle.choose(moves, &mut lists, 0, full_window));
    }
    range
}

/// Alpha-beta for the root's mover. Unsearched positions count as wins if `optimistic`, and
/// otherwise as losses.
struct Oracle<'a, G> {
    game: G,
    root: &'a G,
    nodes_left: u32,
    optimistic: bool,
}

impl<G: Game> Oracle<'_, G> {
    fn choose(
        &mut self,
        moves: &[G::Move],
        deeper: &mut [Moves<G::Move>],
        ply: u32,
        (mut alpha, mut beta): (Score, Score),
    ) -> Score {
        let maximises = self.game.turn() == self.root.turn();
        for &mv in moves {
            self.nodes_left = self.nodes_left.saturating_sub(1);
            let undo = self.game.apply(mv);
            let score = self.node(deeper, ply + 1, (alpha, beta));
            self.game.undo(mv, undo);
            if maximises {
                alpha = alpha.max(score)
            } else {
                beta = beta.min(score)
            }
            if alpha >= beta {
                break;
            }
        }
        if maximises { alpha } else { beta }
    }

    fn node(&mut self, lists: &mut [Moves<G::Move>], ply: u32, window: (Score, Score)) -> Score {
        let unknown =
            if self.optimistic { Score::win_in(ply + 1) } else { Score::loss_in(ply + 1) };
        if let Some(outcome) = self.game.outcome() {
            // A draw by rule depends on the path, which a hook need not know.
            let is_by_rule = outcome.winner().is_none() && !self.game.legal_moves().is_empty();
            return if is_by_rule { unknown } else { Score::of(outcome, self.root.turn(), ply) };
        }
        let Some((moves, deeper)) = lists.split_first_mut() else { return unknown };
        if self.nodes_left == 0 || self.game.is_chance() {
            return unknown;
        }
        moves.clear();
        self.game.moves(moves);
        self.choose(moves, deeper, ply, window)
    }
}
