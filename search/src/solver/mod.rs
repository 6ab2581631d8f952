//! The exact solver.
//!
//! | File | Holds |
//! |---|---|
//! | `methods.rs` | The choice of a method, its threads, and the line that follows |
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
mod shared;
mod solution;
mod strategy;
mod table;
mod targets;
mod weak;

use std::cmp::Ordering;

use anyply_game_core::{Game, Rng, Score};

use crate::continuity::Continuity;
use crate::report::refuse_dice;
use crate::{Limits, MAX_THREADS, Report, Search, SearchError};
use dfpn::Goal;
pub use mates::Mates;
pub(crate) use pacer::Guides;
use pacer::Pacer;
pub use solution::Solution;
use table::Table;

type Progress<'a, G> = &'a mut dyn FnMut(&Solution<<G as Game>::Move>);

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
    is_weak: bool,
    finds_line: bool,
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
            is_weak: false,
            finds_line: false,
            ties: None,
            saw_history: false,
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
        self.solve_guided(game, &|| None, limits, progress)
    }

    /// [`solve_with`](Solver::solve_with), with an evaluator that orders the work.
    #[doc(hidden)]
    pub fn solve_guided<G: Game>(
        &mut self,
        game: &G,
        guides: Guides<G>,
        limits: &Limits,
        progress: Progress<G>,
    ) -> Result<Solution<G::Move>, SearchError> {
        self.clear();
        self.solve_by_best_method(game, guides, limits, progress)
    }

    /// Finds every move with which the side to move wins within so many `plies`, on one thread. A
    /// mate in N moves takes 2N - 1.
    pub fn mates<G: Game>(
        &mut self,
        game: &G,
        plies: u32,
        limits: &Limits,
    ) -> Result<Mates<G::Move>, SearchError> {
        self.find_mates(game, plies, true, limits)
    }

    /// With `finds_all` false, [`mates`](Solver::mates) ends at the first.
    #[doc(hidden)]
    pub fn find_mates<G: Game>(
        &mut self,
        game: &G,
        plies: u32,
        finds_all: bool,
        limits: &Limits,
    ) -> Result<Mates<G::Move>, SearchError> {
        refuse_dice::<G>("the solver")?;
        if game.legal_moves().is_empty() {
            return Err(SearchError::GameOver);
        }
        self.clear();
        let plies = plies.clamp(1, Score::MAX_PLIES);
        Ok(self.run_alone(game, &|| None, limits, |task| {
            if finds_all { mates::all(task, plies) } else { mates::first(task, plies) }
        }))
    }

    /// The steps that [prove](anyply_game_core::proof) the `result` of the last solution, which was
    /// of `game`. `None` if they are too many, or the limits come first.
    #[doc(hidden)]
    pub fn proof<G: Game>(
        &mut self,
        game: &G,
        result: Ordering,
        guides: Guides<G>,
        limits: &Limits,
    ) -> Option<Vec<Option<G::Move>>> {
        self.run_alone(game, guides, limits, |task| {
            let (mut pacer, mut steps) = (Pacer::new(task), Vec::new());
            let claims = anyply_game_core::proof::claims(game.turn(), result);
            for (side, takes_draw) in claims.into_iter().filter(|_| !game.legal_moves().is_empty())
            {
                let goal = Goal { takes_draw, ..Goal::win(side) };
                let mut search = strategy::proven(task, goal, &mut pacer).ok()??;
                strategy::write(&mut search, &mut pacer, &mut steps)?;
            }
            Some(steps)
        })
    }

    fn clear(&mut self) {
        self.table.clear();
        self.saw_history = false;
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
        self.solve_on(game, &|| None, limits, &mut tell)?.report().ok_or(SearchError::GameOver)
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.clear();
        self.ties = seed.map(Rng::new);
    }

    fn advance(&mut self, _moves: &[G::Move]) {
        self.continuity.advance();
    }
}
