//! One thread's expansions. The tree is locked only to choose a leaf and to record the result.

use std::sync::Mutex;

use anyply_game_core::{Evaluator, Game, Moves, Outcome, Score, with_best_instructions};

use super::tree::{Edge, EdgeIndex, Leaf, Tree, Value};
use crate::expected::ExpectedValue;
use crate::limits::MAX_DEPTH;
use crate::threads::lock;
use crate::toolkit::{AppliedMove, Budget, Cursor, Stopped};

/// With a policy, a node starts with this many moves.
const FIRST_MOVES: usize = 6;
/// A move with a higher utility becomes the killer, and then has at least this prior.
const KILLER_UTILITY: f32 = 0.5;
const KILLER_PRIOR: f32 = 0.1;

/// The moves that lead from the root to the cursor.
type Steps<G> = Vec<AppliedMove<G>>;

pub(super) struct Worker<G: Game, E> {
    pub cursor: Cursor<G, E>,
    pub longest_line: u32,
    /// With a policy, how many moves the root starts with, if not all.
    pub root_breadth: Option<usize>,
    /// Whether a leaf is settled by [`Game::solve_ending`].
    pub solves_endings: bool,
    path: Vec<EdgeIndex>,
    line: Vec<G::Move>,
    moves: Moves<G::Move>,
    logits: Vec<f32>,
    /// The moves that have no edge yet, each with its prior.
    unopened: Vec<(f32, G::Move)>,
    /// The moves that have an edge already.
    opened: Vec<G::Move>,
    edges: Vec<Edge<G::Move>>,
    /// For each ply, the last move that looked like a win. It often refutes other moves too.
    pub killers: Vec<Option<G::Move>>,
}

with_best_instructions! {
    fn expand_leaves<G: Game, E: Evaluator<G>>(
        worker: &mut Worker<G, E>,
        tree: &Mutex<Tree<G::Move>>,
        count: u64,
        budget: &mut Budget,
    ) -> Result<(), Stopped> {
        // An undo need not be `Send`, so the worker cannot hold this.
        let mut steps = Vec::new();
        let (mut left, mut result) = (count, Ok(true));
        while left > 0 && matches!(result, Ok(true)) {
            result = worker.expand_leaf(tree, &mut steps, budget);
            left -= 1;
        }
        worker.cursor.undo_to_shared(&mut steps, []);
        result.map(drop)
    }
}

impl<G: Game, E: Evaluator<G>> Worker<G, E> {
    pub fn new(root: &G, evaluator: E) -> Self {
        Worker {
            cursor: Cursor::new(root, evaluator),
            longest_line: 1,
            root_breadth: None,
            solves_endings: false,
            path: Vec::new(),
            line: Vec::new(),
            moves: Moves::new(),
            logits: Vec::new(),
            unopened: Vec::new(),
            opened: Vec::new(),
            edges: Vec::new(),
            killers: Vec::new(),
        }
    }

    /// Gives the tree a root with every legal move evaluated, or as many as the budget allows.
    pub fn open_root(&mut self, tree: &mut Tree<G::Move>, budget: &mut Budget) -> usize {
        let root = tree.root.unwrap_or_else(|| tree.add_node(self.cursor.game().is_chance()));
        tree.root = Some(root);
        self.opened.clear();
        self.opened.extend(tree.edges(root).iter().map(|edge| edge.mv));
        self.moves.clear();
        self.cursor.game().moves(&mut self.moves);
        if self.opened.len() < self.moves.len() {
            let _ = self.evaluate_moves(budget);
            tree.open(root, &self.edges, self.unopened.len() - self.edges.len());
        }
        root
    }

    /// Expands up to `count` leaves, and fewer if that settles the root.
    pub fn run(
        &mut self,
        tree: &Mutex<Tree<G::Move>>,
        count: u64,
        budget: &mut Budget,
    ) -> Result<(), Stopped> {
        expand_leaves(self, tree, count, budget)
    }

    /// Returns whether there may be more to do.
    #[inline(always)]
    fn expand_leaf(
        &mut self,
        shared: &Mutex<Tree<G::Move>>,
        steps: &mut Steps<G>,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        budget.check(self.cursor.nodes())?;
        self.path.clear();
        self.line.clear();
        self.opened.clear();
        let mut tree = lock(shared);
        let Some(root) = tree.root else { return Ok(false) };
        let narrow = match tree.descend(root, &mut self.path, &mut self.line) {
            Leaf::New => None,
            Leaf::Narrow(node) => Some(node),
            Leaf::Known(node) => {
                let value = tree.value(node);
                tree.back_up(&self.path, value);
                self.cursor.count_node();
                return Ok(node != root || !value.is_settled);
            }
        };
        self.opened.extend(narrow.iter().flat_map(|&node| tree.edges(node)).map(|edge| edge.mv));
        drop(tree);

        // A closure would not be compiled with the best instructions.
        let mut result = self.go_to_leaf(steps, budget);
        if result.is_ok() {
            result = self.expand(shared, narrow, budget);
        }
        match (result, narrow, self.path.last()) {
            (Err(Stopped), Some(node), _) => lock(shared).keep_narrow(node),
            (Err(Stopped), None, Some(&last)) => lock(shared).link(last, None),
            _ => {}
        }
        // Only a limit on depth ends the search. Otherwise exploration soon leads elsewhere.
        if self.line.len() as u32 >= MAX_DEPTH {
            self.cursor.count_node();
            return Ok(true);
        }
        result.map(|()| true)
    }

    #[inline(always)]
    fn go_to_leaf(&mut self, steps: &mut Steps<G>, budget: &mut Budget) -> Result<(), Stopped> {
        if self.line.len() as u32 >= budget.max_depth() {
            return Err(Stopped);
        }
        let shared = self.cursor.undo_to_shared(steps, self.line.iter().copied());
        for (ply, &mv) in self.line.iter().enumerate() {
            budget.check(self.cursor.nodes())?;
            // A move that is kept from the last leaf counts too, as the tree had to choose it again.
            match ply < shared {
                true => self.cursor.count_node(),
                false => steps.push(self.cursor.apply(mv)),
            }
        }
        self.longest_line = self.longest_line.max(self.line.len() as u32 + 1);
        Ok(())
    }

    /// Expands the current position, or opens more moves of it if it is the node `narrow`.
    #[inline(always)]
    fn expand(
        &mut self,
        shared: &Mutex<Tree<G::Move>>,
        narrow: Option<usize>,
        budget: &mut Budget,
    ) -> Result<(), Stopped> {
        let (game, plies) = (self.cursor.game(), self.path.len());
        let key = (narrow.is_none() && !G::HISTORY_MATTERS).then(|| game.key());
        let is_chance = G::HAS_CHANCE && game.is_chance();
        let known = key.and_then(|key| lock(shared).find(key, plies));
        if self.solves_endings
            && known.is_none()
            && narrow.is_none()
            && let Some(result) = result_of_ending(game)
        {
            self.settle_leaf(shared, result);
            return Ok(());
        }
        if known.is_none() {
            self.moves.clear();
            match is_chance || narrow.is_some() && plies == 0 {
                true => game.moves(&mut self.moves),
                false => game.candidate_moves(&mut self.moves),
            }
            self.evaluate_moves(budget)?;
        }

        if known.is_none() && narrow.is_none() && self.edges.is_empty() {
            self.settle_leaf(shared, Score::DRAW);
            return Ok(());
        }
        let mut tree = lock(shared);
        let node = known.or(narrow).unwrap_or_else(|| tree.add_node(is_chance));
        if known.is_none() {
            tree.open(node, &self.edges, self.unopened.len() - self.edges.len());
            key.into_iter().for_each(|key| tree.remember(key, plies, node));
        }
        if narrow.is_none() {
            tree.link(self.path[plies - 1], Some(node));
        }
        let value = tree.value(node);
        tree.back_up(&self.path, value);
        Ok(())
    }

    fn settle_leaf(&self, shared: &Mutex<Tree<G::Move>>, score: Score) {
        let mut tree = lock(shared);
        tree.link(self.path[self.path.len() - 1], None);
        tree.back_up(&self.path, Value::of(score, true));
    }

    /// Makes edges of the likeliest moves that are not open yet, and of more for as long as all
    /// lose.
    #[inline(always)]
    fn evaluate_moves(&mut self, budget: &mut Budget) -> Result<(), Stopped> {
        let has_policy = self.set_priors();
        let ply = self.cursor.ply() as usize;
        let breadth = self.root_breadth.filter(|_| ply == 0);
        let batch = match breadth {
            Some(breadth) => breadth.saturating_sub(self.opened.len()).max(1),
            None => FIRST_MOVES.max(self.opened.len()),
        };
        // A policy can overlook a threat, so the replies to a promising move are all tried.
        let takes_all =
            !has_policy || ply == 0 && breadth.is_none() || ply == 1 && !self.opened.is_empty();
        let wanted = if takes_all { usize::MAX } else { batch };
        self.killers.resize(self.killers.len().max(ply + 1), None);
        if let Some(killer) = self.killers[ply].filter(|_| has_policy)
            && let Some((prior, _)) = self.unopened.iter_mut().find(|(_, mv)| *mv == killer)
        {
            *prior = prior.max(KILLER_PRIOR);
        }
        let mut best = KILLER_UTILITY;
        self.edges.clear();
        let mut all_lose = true;
        while self.edges.len() < self.unopened.len() && (self.edges.len() < wanted || all_lose) {
            let rest = &mut self.unopened[self.edges.len()..];
            if has_policy && self.edges.len().is_multiple_of(wanted) && rest.len() > batch {
                rest.select_nth_unstable_by(batch, |a, b| b.0.total_cmp(&a.0));
            }
            budget.check(self.cursor.nodes())?;
            let (prior, mv) = rest[0];
            let step = self.cursor.apply(mv);
            let edge = Edge::new(mv, step.turn().changed(), self.static_value(), prior);
            self.cursor.undo(step);
            all_lose &= edge.value.certain.is_loss();
            if edge.value.utility > best {
                (best, self.killers[ply]) = (edge.value.utility, Some(mv));
            }
            self.edges.push(edge);
        }
        Ok(())
    }

    /// Lists the unopened moves with their priors. Returns whether those come from a policy.
    #[inline(always)]
    fn set_priors(&mut self) -> bool {
        self.logits.clear();
        let is_chance = G::HAS_CHANCE && self.cursor.game().is_chance();
        let has_policy = !is_chance && self.cursor.policy(&self.moves, &mut self.logits);
        if has_policy {
            let highest = self.logits.iter().copied().fold(f32::MIN, f32::max);
            self.logits.iter_mut().for_each(|logit| *logit = rough_exp(*logit - highest));
        } else {
            let game = self.cursor.game();
            let odds = |&mv: &G::Move| if is_chance { game.weight(mv) as f32 } else { 1.0 };
            self.logits.extend(self.moves.iter().map(odds));
        }
        let scale = 1.0 / self.logits.iter().sum::<f32>();
        self.unopened.clear();
        let priors = self.logits.iter().zip(&self.moves).map(|(odds, &mv)| (odds * scale, mv));
        self.unopened.extend(priors);
        if !self.opened.is_empty() {
            self.unopened.retain(|(_, mv)| !self.opened.contains(mv));
        }
        has_policy
    }

    #[inline(always)]
    fn static_value(&mut self) -> Value {
        match self.cursor.game().outcome() {
            Some(outcome) => Value::settled(ExpectedValue::ending::<G>(self.ending(outcome))),
            None => Value::of(self.cursor.evaluate(), false),
        }
    }

    /// What an ending is worth, with distances counted from the ending itself.
    fn ending(&mut self, outcome: Outcome) -> Score {
        self.cursor.score_of(outcome).delayed(-(self.cursor.ply() as i32))
    }
}

/// A draw, or a bound that tells who wins, if the game's own code can prove one.
#[inline(always)]
fn result_of_ending<G: Game>(game: &G) -> Option<Score> {
    let first = game.solve_ending(Score::DRAW, &mut 0)?;
    let bound = match first == Score::DRAW {
        true => game.solve_ending(Score::DRAW.offset(1), &mut 0)?,
        false => first,
    };
    Some(bound).filter(|&bound| bound.is_decisive() || bound == Score::DRAW)
}

/// About `e` to the power of `exponent`, which is not positive. Unlike `exp`, it is rounded alike
/// on every machine. Its tail is heavier, which suits priors.
#[inline(always)]
fn rough_exp(exponent: f32) -> f32 {
    let root = 1.0 - exponent / 8.0;
    let fourth = (root * root) * (root * root);
    1.0 / (fourth * fourth)
}
