//! The exact solver.
//!
//! | File | Holds |
//! |---|---|
//! | `schedule.rs` | Which methods a solve uses, and their shares of the nodes |
//! | `methods.rs` | Running them, their threads, and the line that follows |
//! | `root.rs`, `targets.rs` | Alpha-beta's null-window searches, and their thresholds |
//! | `prover.rs`, `node.rs` | One such search |
//! | `guide.rs` | Its move ordering by an evaluator |
//! | `dfpn` | Proof-number search |
//! | `weak.rs`, `mates.rs` | With that: who wins, and which moves win in time |
//! | `strategy.rs` | Its proofs, written out |
//! | `table.rs`, `shared.rs`, `pacer.rs` | What both methods and all threads share |

mod dfpn;
mod guide;
mod mates;
mod methods;
mod node;
mod pacer;
mod prover;
mod root;
mod schedule;
mod shared;
mod solution;
mod strategy;
mod table;
mod targets;
mod weak;

use std::cmp::Ordering;

use anyply_game_core::{Game, Outcome, Rng, Score};

use crate::continuity::Continuity;
use crate::report::refuse_dice;
use crate::{Limits, MAX_THREADS, Report, Search, SearchError};
use dfpn::Goal;
pub use mates::Mates;
use methods::{Memory, Progress, Solve, is_over};
pub(crate) use pacer::Guides;
use pacer::Pacer;
use solution::Bounds;
pub use solution::Solution;
use table::Table;
use targets::Aim;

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
/// table from move to move. Like any search, it then plays on in a game that is drawn by rule.
pub struct Solver {
    memory: Memory,
    threads: usize,
    is_weak: bool,
    finds_line: bool,
    continuity: Continuity,
}

impl Solver {
    /// A table size, in MiB, that suits solves of up to a minute or so.
    pub const DEFAULT_TABLE_MIB: usize = 128;

    /// A solver on one thread with a table of `mib` MiB, of which it touches only what it needs.
    pub fn new(mib: usize) -> Result<Self, SearchError> {
        Ok(Solver {
            memory: Memory { table: Table::new(mib)?, ties: None, saw_history: false },
            threads: 1,
            is_weak: false,
            finds_line: false,
            continuity: Continuity::default(),
        })
    }

    /// Uses this many threads, from 1 to [`MAX_THREADS`].
    pub fn threads(self, threads: usize) -> Self {
        Solver { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Proves only who wins, by proof-number search where that suits the game. A solution then has
    /// its [`result`](Solution::result), and seldom a `score`.
    pub fn weak(self, is_weak: bool) -> Self {
        Solver { is_weak, ..self }
    }

    /// Also finds each solution's [`line`](Solution::line), in time that it does not count.
    pub fn line(self, finds_line: bool) -> Self {
        Solver { finds_line, ..self }
    }

    /// Solves `game` from an empty table, or as far as `limits` allow. A finished game, even one
    /// that is drawn by rule, has its outcome as its score and no best move.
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
        self.solve_guided(game, &|| None, limits, progress)
    }

    /// [`solve_with`](Solver::solve_with), with moves ordered by the evaluator that `guides` makes.
    /// That never changes the value.
    pub fn solve_guided<G: Game>(
        &mut self,
        game: &G,
        guides: Guides<G>,
        limits: &Limits,
        progress: Progress<G>,
    ) -> Result<Solution<G::Move>, SearchError> {
        self.continuity = Continuity::default();
        let (finds_line, limits) = (self.finds_line, &limits.running());
        let mut solve = self.begin(game, guides, limits)?;
        if is_over(game) {
            return Ok(Solution::new(Bounds::exactly(final_score(game)), None));
        }
        let (mut solution, method) = solve.run(limits, progress);
        if finds_line && solve.is_solved(&solution) {
            solution.line = solve.line(&solution, method, limits);
            solution.best = solution.line.first().copied().or(solution.best);
        }
        Ok(solution)
    }

    /// Solves by alpha-beta, with whatever the table holds. Players need no more than this, so a
    /// program that only plays leaves proof-number search out.
    pub(crate) fn solve_on<G: Game>(
        &mut self,
        game: &G,
        guides: Guides<G>,
        limits: &Limits,
        progress: Progress<G>,
    ) -> Result<Solution<G::Move>, SearchError> {
        let aim = if self.is_weak { Aim::Result } else { Aim::Value };
        let mut solve = self.begin(game, guides, limits)?;
        if game.legal_moves().is_empty() {
            return Err(SearchError::GameOver);
        }
        Ok(solve.alpha_beta(aim, &Solution::unknown(), &limits.running(), progress))
    }

    /// Finds every move with which the side to move wins within `plies`, on one thread. A mate in N
    /// moves takes 2N - 1. A finished game is an error.
    pub fn mates<G: Game>(
        &mut self,
        game: &G,
        plies: u32,
        limits: &Limits,
    ) -> Result<Mates<G::Move>, SearchError> {
        self.find_mates(game, plies, true, limits)
    }

    /// With `finds_all` false, [`mates`](Solver::mates) ends at the first.
    pub fn find_mates<G: Game>(
        &mut self,
        game: &G,
        plies: u32,
        finds_all: bool,
        limits: &Limits,
    ) -> Result<Mates<G::Move>, SearchError> {
        refuse_dice::<G>("the solver")?;
        if is_over(game) {
            return Err(SearchError::GameOver);
        }
        self.memory.clear();
        let plies = plies.clamp(1, Score::MAX_PLIES);
        Ok(self.memory.run_alone(game, &|| None, limits, |task| {
            if finds_all { mates::all(task, plies) } else { mates::first(task, plies) }
        }))
    }

    /// The steps that [prove](anyply_game_core::proof) the `result` of the last solution, which was
    /// of `game`. `None` if that is not the result, the steps are too many, or the limits end it.
    pub fn proof<G: Game>(
        &mut self,
        game: &G,
        result: Ordering,
        guides: Guides<G>,
        limits: &Limits,
    ) -> Option<Vec<Option<G::Move>>> {
        if is_over(game) {
            return (final_score(game).cmp(&Score::DRAW) == result).then(Vec::new);
        }
        self.memory.run_alone(game, guides, limits, |task| {
            let (mut pacer, mut steps) = (Pacer::new(task), Vec::new());
            for (side, takes_draw) in anyply_game_core::proof::claims(game.turn(), result) {
                let goal = Goal { takes_draw, ..Goal::win(side) };
                let mut search = strategy::proven(task, goal, &mut pacer).ok()??;
                strategy::write(&mut search, &mut pacer, &mut steps)?;
            }
            Some(steps)
        })
    }

    /// Drops from the table whatever may not hold for `game`.
    fn begin<'a, G: Game>(
        &'a mut self,
        game: &'a G,
        guides: Guides<'a, G>,
        limits: &Limits,
    ) -> Result<Solve<'a, G>, SearchError> {
        refuse_dice::<G>("the solver")?;
        if !self.continuity.begin(game, G::HISTORY_MATTERS) {
            self.memory.clear();
        } else if self.memory.hashes_path::<G>() {
            self.memory.table.clear();
        }
        let (threads, is_weak) = (limits.usable_threads(self.threads), self.is_weak);
        Ok(Solve { memory: &mut self.memory, game, guides, threads, is_weak })
    }
}

fn final_score<G: Game>(game: &G) -> Score {
    Score::of(game.outcome().unwrap_or(Outcome::Draw), game.turn(), 0)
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
        self.solve_on(game, &|| None, limits, &mut tell)?.report().ok_or(SearchError::GameOver)
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.memory.clear();
        self.memory.ties = seed.map(Rng::new);
    }

    fn advance(&mut self, _moves: &[G::Move]) {
        self.continuity.advance();
    }
}
