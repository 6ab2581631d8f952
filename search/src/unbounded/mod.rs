//! A best-first search for learned evaluators. `tree.rs` chooses a leaf and backs values up, and
//! `worker.rs` expands the leaf.

mod tree;
mod worker;

use std::sync::Mutex;

use anyply_game_core::{AnyEvaluator, Evaluator, Game, Rng, Score};

use crate::continuity::Continuity;
use crate::endgame::{Endgame, is_solvable};
use crate::growth::{MemoryCap, is_exact};
use crate::report::root_moves;
use crate::threads::{lock, run_workers};
use crate::time::Instant;
use crate::toolkit::Budget;
use crate::{Limits, Line, Lookahead, MAX_THREADS, Params, Report, Search, SearchError};
use tree::{Edge, Selection, Tree};
use worker::Worker;

/// Progress is reported after each round of expansions. Rounds double in size, up to a limit.
const FIRST_ROUND: u64 = 1 << 7;
const LARGEST_ROUND: u64 = 1 << 16;
/// Memory is checked after this many expansions.
const EXPANSIONS_PER_CHECK: u64 = 1 << 10;
/// Among this many moves, the evaluator may overlook a threat that self-play never made. So those
/// that lose within so many plies are ruled out first.
const WIDE: usize = 80;
const LOOKAHEAD_PLIES: u32 = 4;

/// Unbounded best-first minimax with exploration: the search for an evaluator that was learned by self-play.
///
/// It expands one leaf at a time, and evaluates each move there. A move is chosen for a visit as in
/// UCT, by its value and a bonus for having few visits, but values are backed up by minimax. With a
/// [policy](Evaluator::policy), a node starts with its likeliest moves and opens more as it is
/// visited. Transpositions share a node, dice are averaged, and the solver takes over near the end.
pub struct UnboundedMinimax<G: Game, E> {
    evaluator: E,
    tree: Mutex<Tree<G::Move>>,
    workers: Vec<Worker<G, E>>,
    threads: usize,
    lines: usize,
    memory: MemoryCap,
    /// Adds a little noise to the final choice, so that equal moves vary.
    ties: Option<Rng>,
    endgame: Endgame<G::Move>,
    lookahead_nodes: u64,
    continuity: Continuity,
    /// The position of the tree's root.
    root: Option<G>,
}

/// A move of the root, as [`UnboundedMinimax::explore`] found it.
#[derive(Clone, Copy, Debug)]
pub struct Choice<M> {
    /// The move or the roll.
    pub mv: M,
    /// The expected result for the mover.
    pub utility: f32,
    /// The expansions below it.
    pub visits: u32,
}

impl<G: Game, E: Evaluator<G> + Clone> UnboundedMinimax<G, E> {
    /// A search with one thread, and up to 256 MiB for its tree.
    pub fn new(evaluator: E) -> Self {
        UnboundedMinimax {
            evaluator,
            tree: Mutex::new(Tree::new(Selection::new(G::HAS_CHANCE))),
            workers: Vec::new(),
            threads: 1,
            lines: 1,
            memory: MemoryCap::DEFAULT,
            ties: None,
            endgame: Endgame::new(),
            lookahead_nodes: 0,
            continuity: Continuity::default(),
            root: None,
        }
    }

    /// Searches on this many threads, which share one tree.
    pub fn threads(self, threads: usize) -> Self {
        UnboundedMinimax { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Takes those of `params` that are for trees.
    pub fn params(self, params: &Params) -> Self {
        lock(&self.tree).params = params.for_trees();
        self
    }

    /// Keeps the tree within about `mib` MiB, by dropping its least visited parts.
    pub fn memory(self, mib: usize) -> Result<Self, SearchError> {
        Ok(UnboundedMinimax { memory: MemoryCap::new(mib)?, ..self })
    }

    /// For self-play: the evaluator of each thread, so that its weights can be replaced.
    pub fn evaluators(&mut self) -> impl Iterator<Item = &mut E> {
        let own = self.workers.iter_mut().map(|worker| worker.cursor.evaluator());
        own.chain([&mut self.evaluator])
    }

    /// For self-play: lists the rolls or the moves of an unfinished `game`, after so many `expansions`.
    /// With a policy, it takes only about the `breadth` likeliest moves.
    pub fn explore(
        &mut self,
        game: &G,
        breadth: usize,
        expansions: u64,
        choices: &mut Vec<Choice<G::Move>>,
    ) {
        let mut budget = Budget::new(&Limits::new());
        let root = self.start(game, 1, Some(breadth), &mut budget);
        let _ = self.workers[0].run(&self.tree, expansions, &mut budget);
        let tree = lock(&self.tree);
        let choice = |edge: &Edge<G::Move>| Choice {
            mv: edge.mv,
            utility: edge.estimate(tree.selection),
            visits: edge.visits,
        };
        choices.clear();
        choices.extend(tree.edges(root).iter().map(choice));
    }

    /// Readies the threads and the tree, and returns its root.
    fn start(
        &mut self,
        game: &G,
        threads: usize,
        breadth: Option<usize>,
        budget: &mut Budget,
    ) -> usize {
        let mut tree = lock(&self.tree);
        let is_same_game = self.continuity.begin(game, true);
        if !is_same_game {
            self.endgame.forget();
        }
        let last_root = self.root.replace(game.clone()).map(|root| root.key());
        if !is_same_game || last_root != Some(game.key()) || self.memory.is_under(2 * tree.bytes())
        {
            tree.clear();
        }
        self.workers.resize_with(threads, || Worker::new(game, self.evaluator.clone()));
        for worker in &mut self.workers {
            worker.cursor.restart(game);
            (worker.longest_line, worker.root_breadth) = (1, breadth);
            worker.solves_endings = false;
            worker.killers.clear();
        }
        self.workers[0].open_root(&mut tree, budget)
    }

    /// In a wide position, settles the root's moves that the lookahead shows to lose.
    fn rule_out_losers(&mut self, game: &G, root: usize, limits: &Limits) -> Option<Lookahead<G>> {
        self.lookahead_nodes = 0;
        let mut moves = game.legal_moves();
        if moves.len() < WIDE || limits.depth.is_some() {
            return None;
        }
        let limits = limits.portion(Lookahead::<G>::SHARE, self.nodes());
        let mut lookahead = Lookahead::new(game, LOOKAHEAD_PLIES, &limits);
        for (mv, loss) in lookahead.drop_losers(&mut moves) {
            lock(&self.tree).settle(root, mv, loss);
        }
        self.lookahead_nodes = lookahead.nodes();
        Some(lookahead)
    }

    /// Makes about `count` expansions on each thread. Returns whether the limits allow more.
    fn play_round(&mut self, count: u64, limits: &Limits) -> bool {
        let mut limits = limits.portion(1.0, self.endgame.nodes + self.lookahead_nodes);
        limits.nodes = limits.nodes.map(|nodes| nodes / self.workers.len() as u64);
        let tree = &self.tree;
        let run = |worker: &mut Worker<G, E>| worker.run(tree, count, &mut Budget::new(&limits));
        let goes_on = run_workers(&mut self.workers, run).is_ok();
        let mut tree = lock(tree);
        if self.memory.is_under(tree.bytes()) {
            tree.prune();
        }
        goes_on
    }

    fn nodes(&self) -> u64 {
        let own: u64 = self.workers.iter().map(|worker| worker.cursor.nodes()).sum();
        own + self.endgame.nodes + self.lookahead_nodes
    }

    /// Whether the search has nothing left to find.
    fn is_decided(&self, report: &Report<G::Move>) -> bool {
        let tree = lock(&self.tree);
        report.proven || tree.root.is_none_or(|root| tree.value(root).is_settled)
    }

    fn report(&self, budget: &Budget, seed: Option<u64>) -> Report<G::Move> {
        let tree = lock(&self.tree);
        let root = tree.root.expect("a search has a root");
        let mut edges = tree.edges(root).to_vec();
        seed.into_iter().for_each(|seed| Rng::new(seed).shuffle(&mut edges));
        let mut lines = Vec::new();
        while lines.len() < self.lines
            && let Some(place) = secure_child(&edges, tree.selection)
        {
            let first = edges.swap_remove(place);
            let (score, visits) = (first.value.score(), Some(first.visits.into()));
            lines.push(Line::of(score, line_from(first, &tree), visits));
        }
        let mut own = Report::of_lines(lines);
        own.proven = tree.value(root).is_settled && is_exact(own.score);
        let longest_line = self.workers.iter().map(|worker| worker.longest_line).max().unwrap_or(1);
        let report = self.endgame.better_of(own);
        Report { nodes: self.nodes(), elapsed: budget.elapsed(), longest_line, ..report }
    }
}

/// The place of the move with the best lower confidence bound: one with few visits may be overrated.
fn secure_child<M>(edges: &[Edge<M>], selection: Selection) -> Option<usize> {
    let rank = |edge: &Edge<M>| {
        let margin = if edge.value.is_settled { 0.0 } else { selection.uncertainty };
        let margin = margin / (edge.visits as f32 + 1.0).sqrt();
        (edge.value.certain, edge.estimate(selection) - margin)
    };
    let ranks = edges.iter().map(rank).enumerate();
    ranks.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(place, _)| place)
}

/// The principal variation from `edge` on, up to the first roll.
fn line_from<M: Copy + Eq>(mut edge: Edge<M>, tree: &Tree<M>) -> Vec<M> {
    let mut line = vec![edge.mv];
    while let Some(node) = edge.child().filter(|&node| !tree.node(node).is_chance)
        && let Some(place) = secure_child(tree.edges(node), tree.selection)
    {
        edge = tree.edges(node)[place];
        line.push(edge.mv);
    }
    line
}

impl<G: Game, E: Evaluator<G> + Clone> Search<G> for UnboundedMinimax<G, E> {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let moves = root_moves(game)?;
        let mut limits = limits.running();
        let mut budget = Budget::new(&limits.portion(1.0, 0));
        let root = self.start(game, limits.usable_threads(self.threads), None, &mut budget);
        if lock(&self.tree).edges(root).is_empty() {
            return Ok(Report::new(moves[0], Score::DRAW));
        }
        self.endgame.begin();
        // A limit of nodes or depth would not count that work.
        let solves_endings = is_solvable(game, &limits) && limits.nodes.is_none();
        self.workers.iter_mut().for_each(|worker| worker.solves_endings = solves_endings);
        let mut lookahead = self.rule_out_losers(game, root, &limits);
        let seed = self.ties.as_mut().map(Rng::bits);
        let (mut round, mut goes_on) = (FIRST_ROUND, true);
        loop {
            let (started, nodes_before) = (Instant::now(), self.nodes());
            for _ in 0..round.div_ceil(EXPANSIONS_PER_CHECK) {
                goes_on = goes_on && self.play_round(round.min(EXPANSIONS_PER_CHECK), &limits);
            }
            goes_on |= limits.end_pondering();
            let mut report = self.report(&budget, seed);
            if goes_on && self.lines == 1 && !report.proven {
                let effort = (self.nodes() - nodes_before, started.elapsed());
                let limits = limits.portion(1.0, self.nodes());
                let evaluator = Mutex::new(&mut self.evaluator);
                let guides = || Some(AnyEvaluator::new(lock(&evaluator).clone()));
                self.endgame.try_solver(game, effort, report.score.is_decisive(), &guides, &limits);
                report = self.report(&budget, seed);
            }
            let is_last = !goes_on || self.is_decided(&report);
            if is_last && let Some(lookahead) = &mut lookahead {
                lookahead.recheck(&mut report);
            }
            progress(&report);
            if is_last {
                return Ok(report);
            }
            round = LARGEST_ROUND.min(2 * round);
        }
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.root = None;
        self.endgame.forget();
        self.ties = seed.map(Rng::new);
    }

    fn advance(&mut self, moves: &[G::Move]) {
        self.continuity.advance();
        let mut tree = lock(&self.tree);
        for &mv in moves {
            let is_legal = |root: &mut G| tree.has_move(mv) || root.legal_moves().contains(&mv);
            let Some(mut root) = self.root.take_if(is_legal) else { return self.root = None };
            root.apply(mv);
            self.root = Some(root);
            tree.follow(mv);
        }
    }

    fn want_lines(&mut self, lines: usize) {
        self.lines = lines.max(1);
    }
}
