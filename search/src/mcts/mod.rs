//! Monte Carlo tree search: plain UCT here, and on the same tree a stronger search in `adaptive`
//! and one for a model in `puct`.

mod adaptive;
mod playout;
mod puct;
mod summary;
mod tree;

use anyply_game_core::{Blind, Evaluator, Game, Rng};

use crate::continuity::Continuity;
use crate::growth::MemoryCap;
use crate::report::root_moves;
use crate::threads::run_workers;
use crate::toolkit::Cursor;
use crate::{Limits, MAX_THREADS, Report, Search, SearchError, Signal};
pub use adaptive::{AdaptiveMcts, Playouts, Techniques, VisitedMove};
use playout::{Settings, Worker};
pub use puct::{Puct, Selected, Visited};
use summary::summarise;
use tree::{ROOT, Tree};

/// Progress is reported after each round of playouts. Rounds double in size, up to a limit.
const FIRST_ROUND: u64 = 1 << 8;
const LARGEST_ROUND: u64 = 1 << 18;
/// A rollout's result is mostly luck, so it takes more visits to trust than an evaluation does.
const ROLLOUT_EXPLORATION: f64 = 1.4;
const EVALUATOR_EXPLORATION: f64 = 0.5;

/// Monte Carlo tree search (UCT), for any game. It needs nothing but the rules.
///
/// - It keeps the part of its tree that the next position leaves useful: see
///   [`advance`](Search::advance).
/// - Wins and losses are proven as they are found, and the search ends once the root's is. A score
///   such as "win in 7" is then certain, though there may be a faster win.
/// - Each thread grows a tree of its own, and their visits are added up at the root.
/// - Once its memory is full, it goes on playing out from the leaves that it has.
/// - A depth limit ends the search when the tree would outgrow that depth or its memory.
///
/// ```
/// use anyply_search::{Mcts, prelude::*};
/// use anyply_tictactoe::TicTacToe;
///
/// let game = TicTacToe::default().read_position("xx./oo./...", &mut Vec::new()).unwrap();
/// let mut mcts = Mcts::new();
/// let report = mcts.search(&game, &Limits::new().nodes(10_000))?;
/// assert_eq!(game.write_move(report.best), "c3");
/// assert!(mcts.playouts() > 0);
/// # Ok::<(), anyply_search::SearchError>(())
/// ```
pub struct Mcts<G: Game, E = Blind> {
    evaluator: E,
    settings: Settings,
    threads: usize,
    lines: usize,
    trees: Vec<Tree<G::Move>>,
    rng: Rng,
    playouts: u64,
    continuity: Continuity,
}

impl<G: Game> Mcts<G> {
    /// A search that judges a leaf by playing it out at random.
    pub fn new() -> Self {
        Mcts::with_evaluator(Blind).rollouts()
    }
}

impl<G: Game> Default for Mcts<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game, E> Mcts<G, E> {
    /// A search that judges a leaf by `evaluator`.
    pub fn with_evaluator(evaluator: E) -> Self {
        let (exploration, memory) = (EVALUATOR_EXPLORATION, MemoryCap::DEFAULT);
        let settings = Settings { rolls_out: false, exploration, memory };
        Mcts {
            evaluator,
            settings,
            threads: 1,
            lines: 1,
            trees: Vec::new(),
            rng: Rng::new(0),
            playouts: 0,
            continuity: Continuity::default(),
        }
    }

    /// Judges a leaf by playing it out at random, whatever the evaluator.
    pub fn rollouts(mut self) -> Self {
        self.settings.rolls_out = true;
        self.exploration(ROLLOUT_EXPLORATION)
    }

    /// Searches on this many threads, from 1 to [`MAX_THREADS`].
    pub fn threads(self, threads: usize) -> Self {
        Mcts { threads: threads.clamp(1, MAX_THREADS), trees: Vec::new(), ..self }
    }

    /// Lets the trees of all threads grow to `mib` MiB together, and not to 256.
    pub fn memory(mut self, mib: usize) -> Result<Self, SearchError> {
        self.settings.memory = MemoryCap::new(mib)?;
        Ok(Mcts { trees: Vec::new(), ..self })
    }

    /// Sets UCT's constant, for results from -1 to 1. Higher values spread the visits more evenly.
    /// It is 1.4 with rollouts and 0.5 with an evaluator.
    pub fn exploration(mut self, constant: f64) -> Self {
        self.settings.exploration = constant.max(0.0).min(f32::MAX.into());
        self
    }

    /// The playouts of the last search, over all threads.
    pub fn playouts(&self) -> u64 {
        self.playouts
    }

    /// The playouts behind the last search's choice, those kept from earlier searches included.
    pub fn root_visits(&self) -> u64 {
        self.trees.iter().map(|tree| u64::from(tree.nodes[ROOT].visits)).sum()
    }
}

impl<G: Game, E: Evaluator<G> + Clone> Search<G> for Mcts<G, E> {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let mut moves = root_moves(game)?;
        self.rng.shuffle(&mut moves);
        let root_settled = Signal::new();
        let mut share = limits.running().stop_on(&root_settled);
        let threads = limits.usable_threads(self.threads);
        share.nodes = limits.nodes.map(|nodes| nodes / threads as u64);
        let memory = self.settings.memory.shared_by(threads);
        let settings = Settings { memory, ..self.settings };

        if !self.continuity.begin(game, G::HISTORY_MATTERS) {
            self.trees.iter_mut().for_each(|tree| tree.nodes.clear());
        }
        self.trees.resize_with(threads, || Tree { nodes: Vec::new() });
        let mut workers = Vec::new();
        for tree in &mut self.trees {
            tree.move_root(game.key(), &moves, !G::HISTORY_MATTERS);
            let cursor = Cursor::new(game, self.evaluator.clone());
            workers.push(Worker::new(tree, cursor, &share, settings, Rng::new(self.rng.bits())));
        }

        let mut round = FIRST_ROUND;
        loop {
            run_workers(&mut workers, |worker| worker.run(round, &root_settled));
            let report = report(game, &workers, self.lines);
            progress(&report);
            if root_settled.is_raised() || workers[0].finished {
                self.playouts = workers.iter().map(|worker| worker.playouts).sum();
                return Ok(report);
            }
            round = LARGEST_ROUND.min(2 * round);
        }
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.trees.clear();
        self.rng = Rng::new(seed.unwrap_or(0));
    }

    fn advance(&mut self, moves: &[G::Move]) {
        self.continuity.advance();
        // In other games the next search finds its root by the key, whatever line leads there.
        if G::HISTORY_MATTERS {
            self.trees.iter_mut().for_each(|tree| tree.follow(moves));
        }
    }

    fn want_lines(&mut self, lines: usize) {
        self.lines = lines.max(1);
    }
}

fn report<G: Game, E: Evaluator<G>>(
    game: &G,
    workers: &[Worker<G, E>],
    lines: usize,
) -> Report<G::Move> {
    let trees: Vec<_> = workers.iter().map(|worker| &*worker.tree).collect();
    Report {
        longest_line: workers.iter().map(|worker| worker.longest_line).max().unwrap_or(0),
        nodes: workers.iter().map(|worker| worker.cursor.nodes()).sum(),
        elapsed: workers[0].budget.elapsed(),
        ..summarise(game, &trees, lines)
    }
}
