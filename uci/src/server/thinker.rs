//! Everything that goes into a move: the book, the tablebases, the engine and the level.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, SystemTime};

use anyply_chess::{Chess, ChessMove, ChessTactics, Material, PolyglotBook, Syzygy, basic, pst};
use anyply_game_core::{Book, Evaluator, Features, Rng, Score, Tablebase, key_of};
use anyply_network::Model;
use anyply_search::{Engine, Limits, Report, Search, SearchError, Signal};

use super::Options;
use super::go::Go;
use super::network::built_in_network;
use super::output::{say_best, say_finished, say_report, warn};

/// On a clock, iterations this early are not reported: reading them costs the GUI our time.
const QUIET_START: Duration = Duration::from_millis(50);

/// The signals between the command thread and one search. They exist before the search starts, so
/// none can come too early.
#[derive(Clone, Default)]
pub struct Control {
    pub stop: Signal,
    pub ponder_hit: Signal,
    /// Raised just before `bestmove`, so that whatever the GUI sends next finds the engine idle.
    pub answered: Signal,
}

/// The engine, whichever evaluator it has.
pub trait ChessEngine: Search<Chess> {
    fn set_table(&mut self, mib: usize) -> Result<(), SearchError>;

    fn prepare(
        &mut self,
        threads: usize,
        lines: usize,
        tablebase: Option<Arc<dyn Tablebase<Chess>>>,
    );

    fn search_among(
        &mut self,
        game: &Chess,
        moves: &[ChessMove],
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<ChessMove>),
    ) -> Result<Report<ChessMove>, SearchError>;
}

impl<E: Evaluator<Chess> + Clone> ChessEngine for Engine<Chess, E, ChessTactics> {
    fn set_table(&mut self, mib: usize) -> Result<(), SearchError> {
        Engine::set_table(self, mib)
    }

    fn prepare(
        &mut self,
        threads: usize,
        lines: usize,
        tablebase: Option<Arc<dyn Tablebase<Chess>>>,
    ) {
        self.set_threads(threads);
        self.set_lines(lines);
        self.set_tablebase(tablebase);
    }

    fn search_among(
        &mut self,
        game: &Chess,
        moves: &[ChessMove],
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<ChessMove>),
    ) -> Result<Report<ChessMove>, SearchError> {
        Engine::search_among(self, game, moves, limits, progress)
    }
}

/// An engine with the weights of `EvalFile`, or else with the `Evaluator`.
pub fn engine_with(options: &Options) -> Box<dyn ChessEngine> {
    let from_file = match options.eval_file.as_str() {
        "" => None,
        path => Model::open(path, &Chess::default().feature_set()).map_err(warn).ok(),
    };
    let model = match (from_file, options.evaluator) {
        (Some(model), _) => model,
        (_, "material") => return Box::new(Engine::new(Material).tactics(ChessTactics)),
        (_, "basic") => basic(),
        (_, "pst") => pst(),
        _ => built_in_network().expect("it was checked at the start"),
    };
    Box::new(Engine::new(model).tactics(ChessTactics))
}

pub struct Thinker {
    /// The options in force.
    options: Options,
    engine: Box<dyn ChessEngine>,
    book: Option<PolyglotBook>,
    tables: Arc<Syzygy>,
    /// For book moves and a level's errors, which should differ from game to game.
    rng: Rng,
}

impl Thinker {
    pub fn new() -> Self {
        // A size that no option has, so that the first `configure` makes the table.
        let options = Options { hash_mib: 0, ..Options::default() };
        let engine = engine_with(&options);
        Thinker {
            options,
            engine,
            book: None,
            tables: Arc::new(Syzygy::open_usable("")),
            rng: Rng::new(key_of(&SystemTime::now())),
        }
    }

    /// Brings `new` into force, and redoes only what has changed.
    pub fn configure(&mut self, new: &Options) {
        let old = std::mem::replace(&mut self.options, new.clone());
        let is_new_engine = (new.evaluator, &new.eval_file) != (old.evaluator, &old.eval_file);
        if is_new_engine {
            self.engine = engine_with(new);
        }
        if is_new_engine || new.hash_mib != old.hash_mib {
            self.engine.set_table(new.hash_mib).unwrap_or_else(warn);
            // Touches every page now, and not on the clock.
            self.new_game();
        } else if (new.clears, &new.syzygy_path) != (old.clears, &old.syzygy_path) {
            self.new_game();
        }
        if (new.own_book, &new.book_file) != (old.own_book, &old.book_file) {
            self.book = match new.book_file.as_str() {
                _ if !new.own_book => None,
                "" => Some(PolyglotBook::builtin()),
                path => PolyglotBook::open(path).map_err(warn).ok(),
            };
        }
        if new.syzygy_path != old.syzygy_path {
            self.tables = Arc::new(Syzygy::open_usable(&new.syzygy_path));
            self.tables.take_warnings().iter().for_each(warn);
        }
        let tablebase =
            (self.tables.files() > 0).then(|| self.tables.clone() as Arc<dyn Tablebase<Chess>>);
        self.engine.prepare(new.threads, new.lines.max(new.level.lines()), tablebase);
    }

    pub fn new_game(&mut self) {
        self.engine.reset(None);
    }

    /// Answers a `go` with exactly one `bestmove`.
    pub fn answer(&mut self, game: Result<Chess, String>, go: Go, control: &Control) {
        let report = match &game {
            Ok(game) => self.think(game, &go, control).map_err(|_| say_finished(game)).ok(),
            Err(cause) => {
                warn(format_args!("no position to search: {cause}"));
                None
            }
        };
        while !control.stop.is_raised()
            && (go.infinite || (go.ponder && !control.ponder_hit.is_raised()))
        {
            thread::park();
        }
        self.tables.take_warnings().iter().for_each(warn);
        let answer = game.as_ref().ok().zip(report.as_ref());
        if let Some((game, report)) = answer {
            say_report(game, report, self.options.lines, self.options.show_wdl);
        }
        control.answered.raise();
        say_best(answer.map(|(game, report)| (game, &report.line[..])));
    }

    /// Analysis is never answered from the book.
    fn book_move(&mut self, game: &Chess, go: &Go) -> Option<ChessMove> {
        let is_play = !go.infinite && go.mate.is_none() && go.search_moves.is_empty();
        let entries = self.book.as_ref().filter(|_| is_play)?.entries(game);
        let entry = match self.options.best_book_move {
            true => entries.into_iter().max_by_key(|&(_, weight)| weight),
            false => self.rng.weighted(&entries, |(_, weight)| weight),
        };
        entry.map(|(mv, _)| mv)
    }

    fn think(
        &mut self,
        game: &Chess,
        go: &Go,
        control: &Control,
    ) -> Result<Report<ChessMove>, SearchError> {
        if let Some(mv) = self.book_move(game, go) {
            // Tournament managers want a score with every move.
            return self.engine.search_among(game, &[mv], &Limits::new().depth(1), &mut |_| {});
        }
        let Options { lines, show_wdl, level, .. } = self.options;
        let mate_found = Signal::new();
        let mut limits = level.limit(go.limits.clone()).stop_on(&control.stop).stop_on(&mate_found);
        if go.ponder {
            limits = limits.ponder_until(&control.ponder_hit);
        }
        let report = self.engine.search_among(game, &go.search_moves, &limits, &mut |report| {
            if limits.clock.is_none() || report.elapsed >= QUIET_START {
                say_report(game, report, lines, show_wdl);
            }
            if go.mate.is_some_and(|moves| report.score >= Score::win_in(moves.saturating_mul(2))) {
                mate_found.raise();
            }
        })?;
        Ok(level.choose(report, &mut self.rng))
    }
}
