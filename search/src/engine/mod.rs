//! The engine. Start reading at `node.rs`; each of its steps has its own file:
//!
//! | File | Holds |
//! |---|---|
//! | `root.rs`, `schedule.rs`, `soft_time.rs` | Iterative deepening, aspiration windows, multi-PV, when to stop |
//! | `node.rs` | Principal-variation search |
//! | `node_state.rs` | The state of one node |
//! | `lookup.rs` | Early exits: the end of the game, the transposition table, tablebases |
//! | `static_eval.rs`, `correction.rs` | The static evaluation, `improving` and correction history |
//! | `pruning.rs` | Pruning nodes: razoring, reverse futility, null move, ProbCut |
//! | `move_pruning.rs` | Pruning moves: late moves, futility, history, SEE |
//! | `depth.rs`, `singular.rs` | Reductions and extensions |
//! | `forcing.rs` | The lines of checks and captures that pruning and reductions spare |
//! | `quiescence.rs` | Quiescence search |
//! | `frontier.rs` | A shortcut for the last ply of a search without tactics |
//! | `small.rs` | A shortcut for a game that is nearly over |
//! | `picker.rs`, `history.rs`, `history_tables.rs` | Staged move ordering and the history heuristics |

mod correction;
mod depth;
mod forcing;
mod frontier;
mod history;
mod history_tables;
mod lookup;
mod move_pruning;
mod node;
mod node_state;
mod params;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod schedule;
mod singular;
mod small;
mod soft_time;
mod static_eval;
mod worker;

use std::sync::Arc;

use anyply_game_core::{Evaluator, Game, NoTactics, Rng, Tablebase, Tactics};

use crate::continuity::Continuity;
use crate::report::{refuse_dice, root_moves};
use crate::threads::{Helper, run_with_helpers};
use crate::toolkit::Table;
use crate::{Limits, MAX_THREADS, Report, Search, SearchError, Signal, sort};
use history_tables::History;
pub(crate) use params::TreeParams;
pub use params::{Params, Tunable};
use root::Root;
use schedule::Schedule;
use worker::{Shared, Worker};

const DEFAULT_TABLE_MIB: usize = 16;

/// The main alpha-beta search, for any game without dice.
///
/// Without [`Tactics`] it searches every move to the full depth. With them it is selective, and
/// searches the important lines much deeper. On one thread, with a depth or node limit, it is
/// deterministic.
///
/// ```
/// use anyply_search::prelude::*;
/// use anyply_tictactoe::{TicTacToe, open_lines};
///
/// let game = TicTacToe::new(4, 3, 3)?;
/// let report = Engine::new(open_lines).search(&game, &Limits::new().depth(9))?;
/// assert_eq!(report.score, Score::win_in(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine<G: Game, E, T = NoTactics> {
    evaluator: E,
    tactics: T,
    settings: Settings<G>,
    /// Each thread's history heuristics.
    histories: Vec<History>,
}

struct Settings<G: Game> {
    params: Params,
    threads: usize,
    lines: usize,
    /// Made at the first search, unless a size is set before.
    table: Option<Table>,
    small_table: Option<Table>,
    tablebase: Option<Arc<dyn Tablebase<G>>>,
    ties: Option<Rng>,
    continuity: Continuity,
}

impl<G: Game, E: Evaluator<G> + Clone> Engine<G, E> {
    /// An engine with one thread and a table of 16 MiB.
    pub fn new(evaluator: E) -> Self {
        let settings = Settings {
            params: Params::default(),
            threads: 1,
            lines: 1,
            table: None,
            small_table: None,
            tablebase: None,
            ties: None,
            continuity: Continuity::default(),
        };
        Engine { evaluator, tactics: NoTactics, settings, histories: Vec::new() }
    }
}

impl<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>> Engine<G, E, T> {
    /// The same engine, made selective by `tactics`.
    pub fn tactics<U: Tactics<G>>(self, tactics: U) -> Engine<G, E, U> {
        Engine {
            evaluator: self.evaluator,
            tactics,
            settings: Settings { continuity: Continuity::default(), ..self.settings },
            histories: Vec::new(),
        }
    }

    /// The same engine after [`set_threads`](Engine::set_threads).
    pub fn threads(mut self, threads: usize) -> Self {
        self.set_threads(threads);
        self
    }

    /// The same engine after [`set_table`](Engine::set_table).
    pub fn table(mut self, mib: usize) -> Result<Self, SearchError> {
        self.set_table(mib).map(|()| self)
    }

    /// Searches on this many threads, from 1 to [`MAX_THREADS`]. They all search the same position,
    /// and help each other only through the table (Lazy SMP).
    pub fn set_threads(&mut self, threads: usize) {
        self.settings.threads = threads.clamp(1, MAX_THREADS);
    }

    /// Replaces the table by an empty one of `mib` MiB. On an error the old one stays.
    #[doc(alias = "hash")]
    pub fn set_table(&mut self, mib: usize) -> Result<(), SearchError> {
        self.settings.table = Some(Table::new(mib)?);
        Ok(())
    }

    /// Consults `tablebase` at the root and in the search.
    pub fn set_tablebase(&mut self, tablebase: Option<Arc<dyn Tablebase<G>>>) {
        let address = |tables: &Option<Arc<_>>| {
            tables.as_ref().map(|tables| Arc::as_ptr(tables) as *const ())
        };
        if address(&tablebase) != address(&self.settings.tablebase) {
            self.settings.continuity = Continuity::default();
        }
        self.settings.tablebase = tablebase;
    }

    /// Replaces the switches and tuning numbers.
    pub fn set_params(&mut self, params: Params) {
        if params != self.settings.params {
            self.settings.continuity = Continuity::default();
        }
        self.settings.params = params;
    }

    /// [`search_with`](Search::search_with), choosing only among `moves`. Illegal ones are ignored,
    /// and with no legal one, every move is considered.
    #[doc(alias = "searchmoves")]
    pub fn search_among(
        &mut self,
        game: &G,
        moves: &[G::Move],
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        refuse_dice::<G>("the engine")?;
        if let Some(tablebase) = &self.settings.tablebase {
            // A search that ends only when it is stopped has no time to spare either.
            let is_endless = limits.depth.is_none() && limits.nodes.is_none();
            tablebase.set_timed(limits.time.is_some() || limits.clock.is_some() || is_endless);
        }
        let root = self.settings.root(game, moves)?;
        let may_skip_depths = !T::SELECTIVE && self.settings.lines == 1 && limits.is_only_depth();
        let schedule = if may_skip_depths { Schedule::Strides } else { Schedule::EveryDepth };
        let mut wasted_nodes = 0;
        if may_skip_depths
            && let Some(report) = self.search_if_small(game, &root, limits, progress)?
        {
            if report.depth > 0 {
                // The large table has not followed the game here.
                self.settings.continuity = Continuity::default();
                return Ok(report);
            }
            wasted_nodes = report.nodes;
        }
        let Settings { params, threads, lines, table, tablebase, continuity, .. } =
            &mut self.settings;
        let table = match table {
            Some(table) => table,
            None => table.insert(Table::new(DEFAULT_TABLE_MIB)?),
        };
        // A selective search relies on its tactics to tell when the game's history makes an entry
        // unsafe.
        table.next_search(continuity.begin(game, G::HISTORY_MATTERS && !T::SELECTIVE));
        // Below a root that the tablebase knows, every line would score the same.
        let shared =
            Shared::new(table, tablebase.as_deref().filter(|_| root.tablebase_score.is_none()));
        self.histories.iter_mut().for_each(|history| history.age(params.history_ageing));
        self.histories.resize_with(limits.usable_threads(*threads), || History::new::<G, T>());

        let finished = Signal::new();
        let helper_limits =
            Limits { nodes: limits.nodes, stops: limits.stops.clone(), ..Limits::new() }
                .stop_on(&finished);
        let worker = |history, limits| {
            let evaluator = self.evaluator.clone();
            Worker::new(game, evaluator, &self.tactics, params, history, &shared, limits)
        };
        let (main, others) = self.histories.split_first_mut().expect("there is a thread");
        let mut helpers: Vec<Helper> = Vec::new();
        for history in others {
            let (worker, root, limits) =
                (worker(history, &helper_limits), root.clone(), &helper_limits);
            let help =
                move || drop(worker.deepen(root, 1, Schedule::EveryDepth, limits, &mut |_| {}));
            helpers.push(Box::new(help));
        }
        let (mut main, mut report) = (Some((worker(main, limits), root)), None);
        run_with_helpers(helpers, &mut || {
            let _stop_helpers = RaiseOnDrop(&finished);
            if let Some((worker, root)) = main.take() {
                report = Some(worker.deepen(root, *lines, schedule, limits, progress));
            }
        });
        let mut report = report.expect("the main thread has searched");
        report.nodes = shared.nodes() + wasted_nodes;
        Ok(report)
    }
}

impl<G: Game> Settings<G> {
    /// The root moves to search. Of several that score the same, the earliest is played.
    fn root(&mut self, game: &G, wanted: &[G::Move]) -> Result<Root<G::Move>, SearchError> {
        let mut moves = root_moves(game)?;
        let has_all_moves = !moves.iter().any(|mv| wanted.contains(mv));
        moves.retain(|mv| has_all_moves || wanted.contains(mv));
        let probe =
            self.tablebase.as_ref().and_then(|tablebase| tablebase.best_moves(game, &moves));
        let (tablebase_score, best_moves) = probe.filter(|(_, moves)| !moves.is_empty()).unzip();
        let mut moves = best_moves.unwrap_or(moves);
        match &mut self.ties {
            Some(rng) => rng.shuffle(&mut moves),
            None => sort::by_rank(&mut moves, |&mv| game.priority(mv).into()),
        }
        Ok(Root::new(moves, tablebase_score, has_all_moves && tablebase_score.is_none()))
    }
}

/// Stops the helpers even if a game's own code panics on the main thread.
struct RaiseOnDrop<'a>(&'a Signal);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>> Search<G> for Engine<G, E, T> {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.search_among(game, &[], limits, progress)
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.settings.table.iter_mut().for_each(Table::clear);
        self.settings.ties = seed.map(Rng::new);
        self.histories.clear();
    }

    fn advance(&mut self, _moves: &[G::Move]) {
        self.settings.continuity.advance();
    }

    fn want_lines(&mut self, lines: usize) {
        self.settings.lines = lines.max(1);
    }
}
