//! Runs the method that suits a game, on one thread or several.

use std::cmp::Ordering;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use anyply_game_core::{Game, Moves, Outcome, Score};

use super::dfpn::Goal;
use super::pacer::{Guides, Task};
use super::root::{Question, Root};
use super::shared::SharedState;
use super::solution::Bounds;
use super::weak::{self, Method};
use super::{Progress, Solution, Solver};
use crate::report::refuse_dice;
use crate::threads::{Helper, lock, run_with_helpers};
use crate::toolkit::{Budget, Turn};
use crate::{Limits, SearchError, sort};

/// Finding the line may take this many nodes, and half as many as the solution took.
const LINE_NODES: u64 = 1_000_000;

/// Where both methods take turns: the nodes of a first turn, and how many alpha-beta has at a time.
const FIRST_TURN: u64 = 20_000;
const ALPHA_BETA_TURNS: u64 = 3;

struct Request<'a, G: Game> {
    game: &'a G,
    guides: Guides<'a, G>,
    threads: usize,
}

impl Solver {
    /// Solves by alpha-beta, with whatever the table holds. Players need no more than this, so a
    /// program that only plays leaves proof-number search out.
    pub(crate) fn solve_on<G: Game>(
        &mut self,
        game: &G,
        guides: Guides<G>,
        limits: &Limits,
        progress: Progress<G>,
    ) -> Result<Solution<G::Move>, SearchError> {
        if let Some(finished) = self.begin(game)? {
            return Ok(finished);
        }
        let request = Request { game, guides, threads: limits.usable_threads(self.threads) };
        Ok(self.alpha_beta(&request, &Solution::unknown(), &limits.running(), progress))
    }

    /// Readies the table. Returns the solution of a game that is over.
    fn begin<G: Game>(&mut self, game: &G) -> Result<Option<Solution<G::Move>>, SearchError> {
        refuse_dice::<G>("the solver")?;
        if !self.continuity.begin(game, G::HISTORY_MATTERS) {
            self.clear();
        }
        let score = Score::of(game.outcome().unwrap_or(Outcome::Draw), game.turn(), 0);
        Ok(game.legal_moves().is_empty().then(|| Solution::new(Bounds::exactly(score), None)))
    }

    pub(super) fn solve_by_best_method<G: Game>(
        &mut self,
        game: &G,
        guides: Guides<G>,
        limits: &Limits,
        progress: Progress<G>,
    ) -> Result<Solution<G::Move>, SearchError> {
        if let Some(finished) = self.begin(game)? {
            return Ok(finished);
        }
        let limits = &limits.running();
        let request = Request { game, guides, threads: limits.usable_threads(self.threads) };
        let method = match self.is_weak && limits.depth.is_none() {
            true => weak::method(game),
            false => Method::AlphaBeta,
        };
        let (mut solution, takes_proof_numbers) = self.run(method, &request, limits, progress);
        if self.finds_line && self.is_solved(&solution) {
            let mut limits = limits.clone().nodes(LINE_NODES + solution.nodes / 2);
            (limits.time, limits.clock) = (None, None);
            solution.line = match solution.result() {
                Some(Ordering::Equal) if takes_proof_numbers => Vec::from_iter(solution.best),
                _ if takes_proof_numbers => {
                    let winner = if solution.lower.is_win() { game.turn() } else { !game.turn() };
                    self.run_alone(game, guides, &limits, |task| {
                        weak::line(task, Goal::win(winner))
                    })
                }
                _ => self.follow(game, solution.clone(), limits),
            };
            solution.best = solution.line.first().copied().or(solution.best);
        }
        Ok(solution)
    }

    fn is_solved<M: Copy>(&self, solution: &Solution<M>) -> bool {
        solution.score.is_some() || self.is_weak && solution.result().is_some()
    }

    /// Also returns whether proof-number search found the solution.
    fn run<G: Game>(
        &mut self,
        mut method: Method,
        request: &Request<G>,
        limits: &Limits,
        progress: Progress<G>,
    ) -> (Solution<G::Move>, bool) {
        let (mut solution, mut turn) = (Solution::unknown(), FIRST_TURN);
        let mut takes_proof_numbers = method == Method::ProofNumbers;
        loop {
            let end =
                solution.nodes + if takes_proof_numbers { turn } else { ALPHA_BETA_TURNS * turn };
            let own = if method == Method::Both { &limits.clone().at_most(end) } else { limits };
            solution = match takes_proof_numbers {
                true => self.proof_numbers(request, &solution, own, progress),
                false => self.alpha_beta(request, &solution, own, progress),
            };
            let is_spent = Budget::new(&limits.portion(1.0, 0)).is_spent(solution.nodes);
            if self.is_solved(&solution) || is_spent || method == Method::AlphaBeta {
                return (solution, takes_proof_numbers);
            }
            // Cycles have left proof-number search with nothing to say.
            if takes_proof_numbers && solution.proof_numbers.is_none() {
                method = Method::AlphaBeta;
            }
            takes_proof_numbers = !takes_proof_numbers;
            turn += turn / 2;
        }
    }

    /// Each method goes on from an `earlier` solution's count of nodes, and from what the table
    /// holds.
    fn proof_numbers<G: Game>(
        &mut self,
        &Request { game, guides, threads }: &Request<G>,
        earlier: &Solution<G::Move>,
        limits: &Limits,
        progress: Progress<G>,
    ) -> Solution<G::Move> {
        if G::HISTORY_MATTERS {
            self.table.clear();
        }
        let shared = &SharedState::new(threads);
        shared.nodes.store(earlier.nodes, Relaxed);
        let limits = &limits.clone().stop_on(&shared.done);
        let task = Task { game, limits, table: &self.table, shared, guides };
        self.run_threads(threads, &task, weak::solve, progress)
    }

    /// It takes the `earlier` bounds too.
    fn alpha_beta<G: Game>(
        &mut self,
        &Request { game, guides, threads }: &Request<G>,
        earlier: &Solution<G::Move>,
        limits: &Limits,
        progress: Progress<G>,
    ) -> Solution<G::Move> {
        let mut moves = Moves::new();
        game.candidate_moves(&mut moves);
        match &mut self.ties {
            Some(rng) => rng.shuffle(&mut moves),
            None => sort::by_rank(&mut moves, |&mv| game.priority(mv).into()),
        }
        let (known, mut nodes) =
            (Bounds { lower: earlier.lower, upper: earlier.upper }, earlier.nodes);
        loop {
            let hashes_path = G::HISTORY_MATTERS || self.saw_history;
            if hashes_path {
                self.table.clear();
            }
            let shared = &SharedState::new(threads);
            shared.nodes.store(nodes, Relaxed);
            let limits = &limits.clone().stop_on(&shared.done);
            let task = Task { game, limits, table: &self.table, shared, guides };
            let question = Question { moves: &moves, known, is_weak: self.is_weak, hashes_path };
            let solve =
                |task: &Task<G>, progress: Progress<G>| Root::new(task, question, progress).solve();
            let solution = self.run_threads(threads, &task, solve, progress);
            if !shared.saw_history.load(Relaxed) {
                return solution;
            }
            (nodes, self.saw_history) = (solution.nodes, true);
        }
    }

    /// The best moves from `game` on, whose value alpha-beta has just found.
    fn follow<G: Game>(
        &mut self,
        game: &G,
        mut last: Solution<G::Move>,
        limits: Limits,
    ) -> Vec<G::Move> {
        let (mut game, mut line) = (game.clone(), Vec::new());
        last.nodes = 0;
        while let Some(mv) = last.best.filter(|_| self.is_solved(&last)) {
            let mover = game.turn();
            game.apply(mv);
            line.push(mv);
            if game.outcome().is_some()
                || game.legal_moves().is_empty()
                || line.len() >= Score::MAX_PLIES as usize
            {
                break;
            }
            let mut known = Bounds { lower: last.lower, upper: last.upper };
            if self.is_weak {
                known = known.by_result();
            }
            let known = known.across_move(Turn::between(mover, &game)).delayed(-1);
            (last.lower, last.upper) = (known.lower, known.upper);
            last = self.alpha_beta(
                &Request { game: &game, guides: &|| None, threads: 1 },
                &last,
                &limits,
                &mut |_| {},
            );
        }
        line
    }

    pub(super) fn run_alone<G: Game, T>(
        &self,
        game: &G,
        guides: Guides<G>,
        limits: &Limits,
        work: impl FnOnce(&Task<G>) -> T,
    ) -> T {
        let (limits, shared) = (&limits.running(), &SharedState::new(1));
        work(&Task { game, limits, table: &self.table, shared, guides })
    }

    fn run_threads<G: Game>(
        &self,
        threads: usize,
        task: &Task<G>,
        solve: impl Fn(&Task<G>, Progress<G>) -> Solution<G::Move> + Sync,
        progress: Progress<G>,
    ) -> Solution<G::Move> {
        // The table cannot grow while several threads use it.
        while threads > 1 && !self.table.is_fully_grown() {
            self.table.grow();
        }
        // Whichever thread proves the value first stops the others.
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
        Solution { nodes: task.shared.nodes.load(Relaxed), ..best }
    }
}
