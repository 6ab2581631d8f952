//! The exact solver.
//!
//! `root` narrows the value with null-window searches, `targets` chooses their thresholds, `prover`
//! runs them, `table` stores proven bounds, and `shared` coordinates the threads.

mod node;
mod prover;
mod root;
mod shared;
mod solution;
mod table;
mod targets;

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyply_game_core::{Game, Moves, Outcome, Rng, Score};

use crate::continuity::Continuity;
use crate::report::refuse_dice;
use crate::threads::{Helper, run_with_helpers};
use crate::{Limits, MAX_THREADS, Report, Search, SearchError, sort};
use root::{Root, Task};
use shared::SharedState;
use solution::Bounds;
pub use solution::Solution;
use table::Table;

/// Finds the exact value of a position in a game without dice, and a move that has it.
///
/// ```
/// use anyply_search::{Solver, prelude::*};
/// use anyply_tictactoe::TicTacToe;
///
/// let mut solver = Solver::new(16)?;
/// let solution = solver.solve(&TicTacToe::new(4, 3, 3)?, &Limits::new())?;
/// assert_eq!(solution.score, Some(Score::win_in(7)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// It needs only the rules, and is much faster with [`Game::bounds`], [`Game::candidate_moves`],
/// [`Game::priority`] and [`Game::symmetric_key`].
///
/// # What a proof rests on
///
/// - **Keys.** The table compares all 64 bits. With one-to-one keys a proof is certain. With hashed
///   ones, a probe matches a wrong entry with a probability of at most 2⁻⁶⁴ for each entry.
/// - **Lines that never end** prove nothing, and are cut off after [`Score::MAX_PLIES`]. If the
///   value depends on them, the solution has bounds and no score.
/// - **Rules that depend on history**, such as draws by repetition, are declared by
///   [`Game::HISTORY_MATTERS`]. A result is then reused only after the very same moves. The solver
///   also restarts in that mode if it sees a game end in a position that occurred earlier in the
///   line.
///
/// As a [`Search`] it plays the best move that it could prove within the limits, and keeps its
/// table from move to move.
pub struct Solver {
    table: Table,
    threads: usize,
    ties: Option<Rng>,
    /// Whether the rules were found to depend on history, without `HISTORY_MATTERS`.
    saw_history: bool,
    continuity: Continuity,
}

impl Solver {
    /// A table size, in MiB, that suits solves of up to a minute or so.
    pub const DEFAULT_TABLE_MIB: usize = 128;

    /// A solver on one thread with a table of `mib` MiB, of which it touches only what it needs.
    pub fn new(mib: usize) -> Result<Self, SearchError> {
        Ok(Solver {
            table: Table::new(mib)?,
            threads: 1,
            ties: None,
            saw_history: false,
            continuity: Continuity::default(),
        })
    }

    /// Uses this many threads, from 1 to [`MAX_THREADS`].
    pub fn threads(self, threads: usize) -> Self {
        Solver { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Solves `game` from an empty table, or as far as `limits` allow. A finished game has its
    /// result as its score, and no best move.
    pub fn solve<G: Game>(
        &mut self,
        game: &G,
        limits: &Limits,
    ) -> Result<Solution<G::Move>, SearchError> {
        self.solve_with(game, limits, &mut |_| {})
    }

    /// [`solve`](Solver::solve), calling `progress` whenever a bound moves, and every second.
    pub fn solve_with<G: Game>(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solution<G::Move>),
    ) -> Result<Solution<G::Move>, SearchError> {
        self.clear();
        self.solve_on(game, limits, progress)
    }

    fn clear(&mut self) {
        self.table.clear();
        self.saw_history = false;
    }

    /// Solves with whatever the table holds.
    fn solve_on<G: Game>(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solution<G::Move>),
    ) -> Result<Solution<G::Move>, SearchError> {
        refuse_dice::<G>("the solver")?;
        if !self.continuity.begin(game, G::HISTORY_MATTERS) {
            self.clear();
        }
        let threads = limits.usable_threads(self.threads);
        let mut moves = Moves::new();
        game.candidate_moves(&mut moves);
        if moves.is_empty() {
            let score = Score::of(game.outcome().unwrap_or(Outcome::Draw), game.turn(), 0);
            return Ok(Solution::new(Bounds::exactly(score), None));
        }
        match &mut self.ties {
            Some(rng) => rng.shuffle(&mut moves),
            None => sort::by_rank(&mut moves, |&mv| game.priority(mv).into()),
        }
        let limits = limits.clone().started_at(limits.started.unwrap_or_else(Instant::now));
        let mut nodes = 0;
        loop {
            let hashes_path = G::HISTORY_MATTERS || self.saw_history;
            if hashes_path {
                self.table.clear();
            }
            let shared = &SharedState::new(threads);
            shared.nodes.store(nodes, Relaxed);
            let limits = &limits.clone().stop_on(&shared.done);
            let task =
                Task { game, moves: &moves, limits, table: &self.table, shared, hashes_path };
            let solution = self.run_threads(threads, &task, progress);
            nodes = shared.nodes.load(Relaxed);
            if !shared.saw_history.load(Relaxed) {
                return Ok(Solution { nodes, ..solution });
            }
            self.saw_history = true;
        }
    }

    fn run_threads<G: Game>(
        &self,
        threads: usize,
        task: &Task<G>,
        progress: &mut dyn FnMut(&Solution<G::Move>),
    ) -> Solution<G::Move> {
        // The table cannot grow while several threads use it.
        while threads > 1 && !self.table.is_fully_grown() {
            self.table.grow();
        }
        // Whichever thread proves the value first stops the others.
        let (proven, mut own) = (OnceLock::new(), None);
        let mut helpers: Vec<Helper> = Vec::new();
        for _ in 1..threads {
            helpers.push(Box::new(|| {
                let solution = Root::new(task, &mut |_| {}).solve();
                if solution.score.is_some() {
                    let _ = proven.set(solution);
                }
            }));
        }
        run_with_helpers(helpers, &mut || own = Some(Root::new(task, progress).solve()));
        let own = own.expect("the main thread has searched");
        proven.into_inner().filter(|_| own.score.is_none()).unwrap_or(own)
    }
}

impl<G: Game> Search<G> for Solver {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let mut tell =
            |solution: &Solution<G::Move>| solution.report().iter().for_each(&mut *progress);
        self.solve_on(game, limits, &mut tell)?.report().ok_or(SearchError::GameOver)
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.clear();
        self.ties = seed.map(Rng::new);
    }

    fn advance(&mut self, _moves: &[G::Move]) {
        self.continuity.advance();
    }
}
