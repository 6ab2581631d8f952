//! Runs alpha-beta and proof-number search, on one thread or several.

use std::cmp::Ordering;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use anyply_game_core::{Game, Moves, Rng, Score};

use super::dfpn::Goal;
use super::pacer::{Guides, Task};
use super::root::{FIRST_ORDERING, Question, Root};
use super::schedule::{Method, Schedule};
use super::shared::SharedState;
use super::solution::{Bounds, Solution};
use super::table::Table;
use super::targets::Aim;
use super::weak;
use crate::threads::{Helper, lock, run_with_helpers};
use crate::toolkit::{Budget, TurnChange};
use crate::{Limits, sort};

/// Finding the line may take this many nodes, and half as many as the solution took.
const LINE_NODES: u64 = 1_000_000;
/// Starting a thread costs about this many nodes, so a solve runs alone for as many per thread.
const NODES_PER_THREAD: u64 = 1_024;

pub type Progress<'a, G> = &'a mut dyn FnMut(&Solution<<G as Game>::Move>);

/// What the solver keeps from one search to the next.
pub struct Memory {
    pub table: Table,
    pub ties: Option<Rng>,
    /// Whether the rules were found to depend on history, without `HISTORY_MATTERS`.
    pub saw_history: bool,
}

impl Memory {
    pub fn clear(&mut self) {
        self.table.clear();
        self.saw_history = false;
    }

    /// Whether the table's hashes cover the path from the root, and so hold for that root alone.
    pub fn hashes_path<G: Game>(&self) -> bool {
        G::HISTORY_MATTERS || self.saw_history
    }

    pub fn run_alone<G: Game, T>(
        &self,
        game: &G,
        guides: Guides<G>,
        limits: &Limits,
        work: impl FnOnce(&Task<G>) -> T,
    ) -> T {
        let (limits, shared) = (&limits.running(), &SharedState::new(1));
        work(&Task { game, limits, table: &self.table, shared, guides })
    }
}

/// The solving of one position, which has moves.
pub struct Solve<'a, G: Game> {
    pub memory: &'a mut Memory,
    pub game: &'a G,
    pub guides: Guides<'a, G>,
    pub threads: usize,
    pub is_weak: bool,
}

impl<G: Game> Solve<'_, G> {
    pub fn is_solved(&self, solution: &Solution<G::Move>) -> bool {
        solution.score.is_some() || self.is_weak && solution.result().is_some()
    }

    /// Runs the methods that suit the game. Also returns the one that gave the solution.
    pub fn run(&mut self, limits: &Limits, progress: Progress<G>) -> (Solution<G::Move>, Method) {
        let mut schedule =
            if self.is_weak { Schedule::weak(self.game) } else { Schedule::only(Aim::Value) };
        if limits.depth.is_some() {
            schedule.drop_proof_numbers();
        }
        let mut so_far = Solution::unknown();
        loop {
            let (method, nodes) = schedule.next_slice();
            let end = so_far.nodes.saturating_add(nodes);
            let slice = &limits.clone().at_most(end);
            let solution = match method {
                Method::AlphaBeta(aim) => self.alpha_beta(aim, &so_far, slice, progress),
                Method::ProofNumbers => self.proof_numbers(so_far.nodes, slice, progress),
            };
            if self.is_solved(&solution) || is_spent(limits, solution.nodes) {
                return (solution, method);
            }
            // A method that ends early and unsolved has met endless play, or the depth limit.
            let has_given_up = solution.nodes < end;
            if method == Method::ProofNumbers {
                let Bounds { lower, upper } = so_far.bounds().intersect(solution.bounds());
                so_far = Solution { lower, upper, nodes: solution.nodes, ..so_far };
                if has_given_up {
                    schedule.drop_proof_numbers();
                }
            } else if has_given_up {
                return (solution, method);
            } else {
                so_far = solution;
            }
        }
    }

    /// The play that proves the `solution` that `method` has just found.
    pub fn line(
        &mut self,
        solution: &Solution<G::Move>,
        method: Method,
        limits: &Limits,
    ) -> Vec<G::Move> {
        let mut limits = limits.clone().nodes(LINE_NODES + solution.nodes / 2);
        (limits.time, limits.clock) = (None, None);
        let winner = if solution.lower.is_win() { self.game.turn() } else { !self.game.turn() };
        match method {
            Method::AlphaBeta(aim) => self.principal_variation(aim, solution.clone(), &limits),
            _ if solution.result() == Some(Ordering::Equal) => Vec::from_iter(solution.best),
            _ => self.memory.run_alone(self.game, self.guides, &limits, |task| {
                weak::line(task, Goal::win(winner))
            }),
        }
    }

    /// Goes on from the bounds, the best move and the node count of an `earlier` solution.
    pub fn alpha_beta(
        &mut self,
        aim: Aim,
        earlier: &Solution<G::Move>,
        limits: &Limits,
        progress: Progress<G>,
    ) -> Solution<G::Move> {
        let mut moves = Moves::new();
        self.game.candidate_moves(&mut moves);
        match &mut self.memory.ties {
            Some(rng) => rng.shuffle(&mut moves),
            None => sort::by_rank(&mut moves, |&mv| self.game.solver_priority(mv).into()),
        }
        let mut so_far = earlier.clone();
        loop {
            if let Some(place) = moves.iter().position(|&mv| Some(mv) == so_far.best) {
                moves[..=place].rotate_right(1);
            }
            let hashes_path = self.memory.hashes_path::<G>();
            let question = Question { moves: &moves, known: so_far.bounds(), aim, hashes_path };
            let solve =
                |task: &Task<G>, progress: Progress<G>| Root::new(task, question, progress).solve();
            let alone_until = self.alone_until(so_far.nodes);
            let own = &limits.clone().at_most(alone_until.unwrap_or(u64::MAX));
            let (solution, saw_history) = self.run_threads(so_far.nodes, own, solve, progress);
            if saw_history {
                self.memory.table.clear();
                self.memory.saw_history = true;
                so_far = Solution { nodes: solution.nodes, ..Solution::unknown() };
            } else if alone_until.is_none_or(|end| solution.nodes < end)
                || self.is_solved(&solution)
                || is_spent(limits, solution.nodes)
            {
                return solution;
            } else {
                so_far = solution;
            }
        }
    }

    fn proof_numbers(
        &self,
        nodes: u64,
        limits: &Limits,
        progress: Progress<G>,
    ) -> Solution<G::Move> {
        // Making the evaluator may cost more than all of an easy solve.
        let guides: Guides<G> = if nodes < FIRST_ORDERING { &|| None } else { self.guides };
        let solve = |task: &Task<G>, progress: Progress<G>| {
            weak::solve(&Task { guides, ..*task }, progress)
        };
        self.run_threads(nodes, limits, solve, progress).0
    }

    /// Solves each position of the line in turn, with the bounds that the one before has proven.
    fn principal_variation(
        &mut self,
        aim: Aim,
        mut last: Solution<G::Move>,
        limits: &Limits,
    ) -> Vec<G::Move> {
        let (mut game, mut line) = (self.game.clone(), Vec::new());
        last.nodes = 0;
        while let Some(mv) = last.best.filter(|_| self.is_solved(&last)) {
            let mover = game.turn();
            game.apply(mv);
            line.push(mv);
            if is_over(&game) || line.len() >= Score::MAX_PLIES as usize {
                break;
            }
            // In a lost position, a weak solution's move need not hold out the longest.
            if self.is_weak && last.lower < Score::DRAW {
                last.lower = -Score::INFINITE;
            }
            let known = last.bounds().across_move(TurnChange::between(mover, &game)).delayed(-1);
            let earlier = Solution { nodes: last.nodes, ..Solution::new(known, None) };
            if self.memory.hashes_path::<G>() {
                self.memory.table.clear();
            }
            let (memory, is_weak) = (&mut *self.memory, self.is_weak);
            let mut next = Solve { memory, game: &game, guides: &|| None, threads: 1, is_weak };
            last = next.alpha_beta(aim, &earlier, limits, &mut |_| {});
        }
        line
    }

    /// The node count at which the other threads start, if that is beyond `nodes`.
    fn alone_until(&self, nodes: u64) -> Option<u64> {
        Some(NODES_PER_THREAD * self.threads as u64).filter(|&end| self.threads > 1 && nodes < end)
    }

    /// Runs `solve` on each thread, counting on from `nodes`. Also returns whether the rules turned
    /// out to depend on history.
    fn run_threads(
        &self,
        nodes: u64,
        limits: &Limits,
        solve: impl Fn(&Task<G>, Progress<G>) -> Solution<G::Move> + Sync,
        progress: Progress<G>,
    ) -> (Solution<G::Move>, bool) {
        let threads = if self.alone_until(nodes).is_some() { 1 } else { self.threads };
        let shared = &SharedState::new(threads);
        shared.nodes.store(nodes, Relaxed);
        // Whichever thread proves the value first stops the others.
        let limits = &limits.clone().stop_on(&shared.done);
        let (game, table, guides) = (self.game, &self.memory.table, self.guides);
        let task = &Task { game, limits, table, shared, guides };
        let (finished, mut own) = (Mutex::new(Vec::new()), None);
        let mut helpers: Vec<Helper> = Vec::new();
        for _ in 1..threads {
            helpers.push(Box::new(|| {
                let solution = solve(task, &mut |_| {});
                lock(&finished).push(solution);
            }));
        }
        run_with_helpers(helpers, &mut || own = Some(solve(task, progress)));
        let rank = |it: &Solution<G::Move>| (self.is_solved(it), it.proof_numbers.is_none());
        let best = lock(&finished).drain(..).chain(own).max_by_key(rank).expect("a thread has run");
        (Solution { nodes: shared.nodes.load(Relaxed), ..best }, shared.saw_history.load(Relaxed))
    }
}

/// A game that is drawn by rule is over, though it may still list moves.
pub fn is_over<G: Game>(game: &G) -> bool {
    game.outcome().is_some() || game.legal_moves().is_empty()
}

fn is_spent(limits: &Limits, nodes: u64) -> bool {
    Budget::new(&limits.portion(1.0, 0)).is_spent(nodes)
}
