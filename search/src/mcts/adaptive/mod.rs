//! A Monte Carlo tree search that learns the game as it plays. Start reading at `worker.rs`:
//!
//! | File | Holds |
//! |---|---|
//! | `worker.rs` | One playout: descend, expand, play out, back up |
//! | `select.rs` | Which child to visit: RAVE, priors and exploration |
//! | `rollout/` | Playing a leaf out, move by move |
//! | `policy.rs` | What playouts have taught about moves: MAST and N-grams |
//! | `replies.rs` | The last good reply to each move |
//! | `decisive.rs` | Playout heuristics: whether it pays to look for wins and for extra turns |
//! | `cutoff.rs` | Whether it pays to stop early, and judge by mobility |
//! | `widths.rs` | Whether moves get used up, so that AMAF can be trusted |
//! | `reward.rs` | What an ending is worth |
//! | `rounds.rs` | One search: rounds of playouts, the solver, the lookahead |
//! | `snapshot.rs` | A copy of the tree, for the explorer |

mod cutoff;
mod decisive;
mod meter;
mod policy;
mod replies;
mod reward;
mod rollout;
mod rounds;
mod select;
mod snapshot;
mod widths;
mod worker;

use anyply_game_core::{Game, Moves, Rng};

use super::tree::ROOT;
use crate::continuity::Continuity;
use crate::endgame::Endgame;
use crate::engine::TreeParams;
use crate::growth::MemoryCap;
use crate::report::root_moves;
use crate::{Limits, MAX_THREADS, Params, Report, Search, SearchError};
use rounds::Rounds;
pub use snapshot::{Playouts, VisitedMove};
use worker::Worker;

/// The techniques of an [`AdaptiveMcts`]. Switch one off to see what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Techniques {
    /// Rapid action value estimation: a move is also credited with the playouts in which it was
    /// made later on.
    pub rave: bool,
    /// Move-average sampling, with N-grams: playouts prefer the moves and the replies that have
    /// done well.
    pub mast: bool,
    /// Decisive and anti-decisive moves: playouts take wins and extra turns, and avoid moves that
    /// lose at once, in games where that pays.
    pub decisive: bool,
    /// Leaves only the extra turns of `decisive`, whose look for wins takes many nodes.
    pub skips_wins: bool,
    /// Playouts stop early and are judged by mobility, in games where that foretells the result.
    pub cutoff: bool,
    /// The [`Solver`](crate::Solver) gets a share of the effort when the end of the game is near.
    pub solver: bool,
    /// It waits until the end is nearer. With few nodes, its failed tries cost too many playouts.
    pub solves_late: bool,
    /// The chosen move is checked for a forced loss within this many plies.
    pub lookahead: u32,
}

impl Techniques {
    /// Every technique.
    pub const ALL: Self = Self {
        rave: true,
        mast: true,
        decisive: true,
        skips_wins: false,
        cutoff: true,
        solver: true,
        solves_late: false,
        lookahead: 4,
    };
    /// None of them.
    pub const NONE: Self = Self {
        rave: false,
        mast: false,
        decisive: false,
        skips_wins: false,
        cutoff: false,
        solver: false,
        solves_late: false,
        lookahead: 0,
    };
}

/// Monte Carlo tree search at full strength, for any game. It needs nothing but the rules, and uses
/// a game's hints if there are any.
///
/// To what [`Mcts`](crate::Mcts) does, it adds [`Techniques`], and:
///
/// - It need not try every move of a node, so it can search a game with a thousand moves a turn.
/// - In a game of points, a larger margin counts for more.
///
/// What it learns about moves is kept until [`reset`](Search::reset).
///
/// ```
/// use anyply_search::{AdaptiveMcts, prelude::*};
/// use anyply_tictactoe::TicTacToe;
///
/// // X has three in a row with both ends open, and O must block it.
/// let game = TicTacToe::new(9, 9, 5)?.read_position("d5 a1 e5 i9 f5", &mut Vec::new())?;
/// let report = AdaptiveMcts::new().playouts(100).search(&game, &Limits::new())?;
/// assert!(["c5", "g5"].contains(&&*game.write_move(report.best)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AdaptiveMcts<G: Game> {
    settings: Settings,
    workers: Vec<Worker<G>>,
    endgame: Endgame<G::Move>,
    rng: Rng,
    continuity: Continuity,
}

#[derive(Clone, Copy)]
struct Settings {
    techniques: Techniques,
    threads: usize,
    lines: usize,
    playouts: u64,
    memory: MemoryCap,
    params: TreeParams,
    is_observed: bool,
}

impl<G: Game> AdaptiveMcts<G> {
    /// A search with every technique, one thread, and up to 256 MiB for its tree.
    pub fn new() -> Self {
        let (techniques, memory) = (Techniques::ALL, MemoryCap::DEFAULT);
        AdaptiveMcts {
            settings: Settings {
                techniques,
                threads: 1,
                lines: 1,
                playouts: u64::MAX,
                memory,
                params: Params::default().for_trees(),
                is_observed: false,
            },
            workers: Vec::new(),
            endgame: Endgame::new(),
            rng: Rng::new(0),
            continuity: Continuity::default(),
        }
    }

    /// Uses only these techniques.
    pub fn techniques(mut self, techniques: Techniques) -> Self {
        self.settings.techniques = techniques;
        self.workers.clear();
        self
    }

    /// Takes those of `params` whose names start with `tree_`.
    pub fn params(mut self, params: &Params) -> Self {
        self.settings.params = params.for_trees();
        self
    }

    /// Multiplies the exploration term, after [`params`](Self::params) has set it.
    pub fn exploring(mut self, factor: f32) -> Self {
        self.settings.params.exploration *= factor;
        self
    }

    /// Searches on this many threads, from 1 to [`MAX_THREADS`]. Each grows a tree of its own.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads.clamp(1, MAX_THREADS);
        self
    }

    /// Lets the trees of all threads grow to `mib` MiB together.
    pub fn memory(mut self, mib: usize) -> Result<Self, SearchError> {
        self.settings.memory = MemoryCap::new(mib)?;
        Ok(self)
    }

    /// Ends each search after this many playouts, if its limits have not ended it sooner. Unlike
    /// nodes, playouts mean about the same in a short game and in a long one.
    pub fn playouts(mut self, playouts: u64) -> Self {
        self.settings.playouts = playouts;
        self
    }

    /// The playouts behind the last search's choice, those kept from earlier searches included.
    pub fn root_visits(&self) -> u64 {
        self.workers.iter().map(|worker| u64::from(worker.tree.nodes[ROOT].visits)).sum()
    }
}

impl<G: Game> Default for AdaptiveMcts<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Search<G> for AdaptiveMcts<G> {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let limits = limits.running();
        let mut moves = root_moves(game)?;
        if self.settings.lines == 1 && game.outcome().is_none() {
            let mut candidates = Moves::new();
            game.candidate_moves(&mut candidates);
            moves = candidates.into();
        }
        self.rng.shuffle(&mut moves);

        let threads = limits.usable_threads(self.settings.threads);
        let settings =
            Settings { memory: self.settings.memory.shared_by(threads), ..self.settings };
        let keeps_tree = self.continuity.begin(game, G::HISTORY_MATTERS);
        if !keeps_tree {
            self.endgame.forget();
        }
        self.workers.resize_with(threads, || Worker::new(settings, Rng::new(self.rng.bits())));
        for worker in &mut self.workers {
            worker.start(game, &moves, settings, keeps_tree);
        }
        Ok(Rounds::new(game, limits, settings, &mut self.workers, &mut self.endgame).run(progress))
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.workers.clear();
        self.endgame.forget();
        self.rng = Rng::new(seed.unwrap_or(0));
    }

    fn advance(&mut self, moves: &[G::Move]) {
        self.continuity.advance();
        // In other games the next search finds its root by the key, whatever line leads there.
        if G::HISTORY_MATTERS {
            self.workers.iter_mut().for_each(|worker| worker.tree.follow(moves));
        }
    }

    fn want_lines(&mut self, lines: usize) {
        self.settings.lines = lines.max(1);
    }
}
