//! One thread's playouts: select a leaf, expand it, judge it, and carry the result back up.

use anyply_game_core::{Evaluator, Game, Moves, Outcome, Rng, Score};

use super::tree::{ROOT, Tree, average_value, decided_value, roll};
use crate::expected::ExpectedValue;
use crate::growth::MemoryCap;
use crate::toolkit::{AppliedMove, Budget, Cursor, Stopped};
use crate::{Limits, Signal};

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub rolls_out: bool,
    pub exploration: f64,
    pub memory: MemoryCap,
}

/// A rollout that lasts this long counts as a draw.
const LONGEST_ROLLOUT: usize = 1_000;
const PLAYOUTS_BETWEEN_CLOCK_CHECKS: u64 = 16;

/// A node on the way from the root to the leaf.
#[derive(Clone, Copy)]
struct Visit {
    node: usize,
    /// The utility of a settled sibling that is better than this node looks. The mover would play
    /// that one, so it is what the parent is worth, though the visit is spent where it can teach.
    fallback: Option<f64>,
}

pub(super) struct Worker<'a, G: Game, E> {
    pub tree: &'a mut Tree<G::Move>,
    pub cursor: Cursor<G, E>,
    pub budget: Budget,
    pub playouts: u64,
    pub longest_line: u32,
    pub finished: bool,
    settings: Settings,
    ends_at_depth: bool,
    rng: Rng,
    moves: Moves<G::Move>,
    path: Vec<Visit>,
}

impl<'a, G: Game, E: Evaluator<G>> Worker<'a, G, E> {
    pub fn new(
        tree: &'a mut Tree<G::Move>,
        cursor: Cursor<G, E>,
        limits: &Limits,
        settings: Settings,
        rng: Rng,
    ) -> Self {
        Worker {
            tree,
            cursor,
            budget: Budget::new(limits),
            playouts: 0,
            longest_line: 0,
            finished: false,
            settings,
            ends_at_depth: limits.depth.is_some(),
            rng,
            moves: Moves::new(),
            path: Vec::new(),
        }
    }

    /// Makes up to `count` playouts. If they settle the root, it tells the other threads.
    pub fn run(&mut self, count: u64, root_settled: &Signal) {
        let mut steps = Vec::new();
        for _ in 0..count {
            if self.finished || self.tree.nodes[ROOT].settled {
                break;
            }
            let result = self.playout(&mut steps);
            while let Some(step) = steps.pop() {
                self.cursor.undo(step);
            }
            self.playouts += u64::from(result.is_ok());
            self.finished = result.is_err()
                || self.playouts.is_multiple_of(PLAYOUTS_BETWEEN_CLOCK_CHECKS)
                    && self.budget.is_past_share(1.0);
        }
        if self.tree.nodes[ROOT].settled {
            self.finished = true;
            root_settled.raise();
        }
    }

    fn playout(&mut self, steps: &mut Vec<AppliedMove<G>>) -> Result<(), Stopped> {
        let leaf = self.descend(steps)?;
        self.longest_line = self.longest_line.max(self.cursor.ply());
        if self.tree.nodes[leaf].visits == 0 {
            let (game, node) = (self.cursor.game(), &mut self.tree.nodes[leaf]);
            node.key = game.key();
            if let Some((outcome, step)) = game.outcome().zip(steps.last()) {
                let value = ExpectedValue::ending::<G>(Score::of(outcome, game.turn(), 0));
                node.settle(step.turn().value(value));
            }
        }
        let result = if self.tree.nodes[leaf].settled { None } else { Some(self.evaluate_leaf()?) };
        self.back_up(steps, result);
        Ok(())
    }

    /// Follows the tree to a node that is new or settled, or that cannot be expanded.
    fn descend(&mut self, steps: &mut Vec<AppliedMove<G>>) -> Result<usize, Stopped> {
        self.path.clear();
        let mut at = ROOT;
        loop {
            let visit = if G::HAS_CHANCE && self.cursor.game().is_chance() {
                let place = roll(self.cursor.game(), self.tree.children(at), &mut self.rng);
                Visit { node: self.tree.nodes[at].children().start + place, fallback: None }
            } else {
                self.select(at)
            };
            at = visit.node;
            self.path.push(visit);
            let node = self.tree.nodes[at];
            self.budget.check(self.cursor.nodes())?;
            steps.push(self.cursor.apply(node.mv));
            if node.visits == 0 || node.settled || node.children().is_empty() && !self.expand(at)? {
                return Ok(at);
            }
        }
    }

    /// UCT: the open child with the highest upper confidence bound.
    fn select(&self, parent: usize) -> Visit {
        let parent = &self.tree.nodes[parent];
        let exploration = self.settings.exploration * f64::from(parent.visits.max(1)).ln().sqrt();
        let (mut node, mut best_bound) = (parent.children().start, f64::NEG_INFINITY);
        let mut best_settled = f64::NEG_INFINITY;
        for (index, child) in parent.children().zip(&self.tree.nodes[parent.children()]) {
            if child.settled {
                best_settled = best_settled.max(child.utility);
            } else if child.visits == 0 {
                return Visit { node: index, fallback: None };
            } else {
                let bound = child.utility + exploration / f64::from((child.visits as f32).sqrt());
                if bound > best_bound {
                    (node, best_bound) = (index, bound);
                }
            }
        }
        let fallback = (best_settled > self.tree.nodes[node].utility).then_some(best_settled);
        Visit { node, fallback }
    }

    /// Gives a leaf its children, if the depth and the memory allow it.
    fn expand(&mut self, leaf: usize) -> Result<bool, Stopped> {
        self.moves.clear();
        self.cursor.game().moves(&mut self.moves);
        let fits = self.cursor.ply() < self.budget.max_depth()
            && self.settings.memory.make_room(&mut self.tree.nodes, self.moves.len());
        if !fits {
            return if self.ends_at_depth { Err(Stopped) } else { Ok(false) };
        }
        self.rng.shuffle(&mut self.moves);
        self.tree.expand(leaf, &self.moves);
        Ok(!self.moves.is_empty())
    }

    /// What the current position is worth to the side to move.
    fn evaluate_leaf(&mut self) -> Result<f64, Stopped> {
        if !self.settings.rolls_out {
            return Ok(self.cursor.evaluate().utility());
        }
        // A copy needs no undo, and spares the evaluator from following the moves.
        let mut game = self.cursor.game().clone();
        let side = game.turn();
        for _ in 0..LONGEST_ROLLOUT {
            self.moves.clear();
            if game.quick_outcome().is_none() {
                game.moves(&mut self.moves);
            }
            let Some(mv) = self.rng.pick_move(&game, &self.moves) else { break };
            self.budget.check(self.cursor.nodes())?;
            self.cursor.count_node();
            game.apply(mv);
        }
        let score = Score::of(game.outcome().unwrap_or(Outcome::Draw), side, 0);
        Ok(if G::HAS_CHANCE { ExpectedValue::ending::<G>(score).utility } else { score.utility() })
    }

    /// Takes the moves back, and credits each with the leaf's `result`; `None` for a settled leaf.
    fn back_up(&mut self, steps: &mut Vec<AppliedMove<G>>, result: Option<f64>) {
        let mut result = result.unwrap_or(0.0);
        // The value of the current position, if that has just become known.
        let mut settled = None;
        while let Some(step) = steps.pop() {
            let turn = step.turn();
            self.cursor.undo(step);
            let visit = self.path[steps.len()];
            let node = &mut self.tree.nodes[visit.node];
            if let Some(value) = settled.take() {
                node.settle(turn.value(value));
            }
            result = if node.settled { node.utility } else { turn.value(result) };
            node.record(result);
            if node.settled {
                let parent = steps.len().checked_sub(1).map_or(ROOT, |ply| self.path[ply].node);
                let (game, children) = (self.cursor.game(), self.tree.children(parent));
                settled = match game.is_chance() {
                    true => average_value(children, |roll| game.weight(roll.mv).into()),
                    false => decided_value(children),
                };
            }
            result = visit.fallback.unwrap_or(result);
        }
        let root = &mut self.tree.nodes[ROOT];
        root.record(result);
        root.settled = settled.is_some();
    }
}
