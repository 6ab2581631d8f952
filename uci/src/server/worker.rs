//! Chooses a move, using the book, the tablebases, the engine and the level.

use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyply_arena::{AnyEngine, Level, Roster, read_params};
use anyply_bundled::chess::{Tablebases, roster_with};
use anyply_chess::{Chess, ChessMove};
use anyply_game_core::{Book, Rng, Score, Tablebase};
use anyply_io::fresh_seed;
use anyply_search::{Limits, Params, Report, SearchError, Signal};

use super::go::Go;
use super::mate::prove_mate;
use super::network::built_in_network;
use super::options::Options;
use super::output::{send_bestmove, send_game_over, send_info, warn};
use super::strength::level_for;

/// On a clock, iterations this early are not reported: the time that the GUI spends reading them is
/// on our clock.
const INFO_DELAY: Duration = Duration::from_millis(50);

/// The signals between the command thread and one search. They exist before the search starts, so
/// none can come too early.
#[derive(Clone, Default)]
pub struct SearchSignals {
    pub stop: Signal,
    pub ponder_hit: Signal,
    /// Raised just before `bestmove`, so that whatever the GUI sends next finds the engine idle.
    pub answered: Signal,
}

fn roster() -> Roster<Chess> {
    let network = || built_in_network().expect("it was checked at the start");
    roster_with(network, || Arc::new(|warning| warn(warning)))
}

/// An engine with the weights of `EvalFile`, or else with the `Evaluator`.
pub fn engine_with(options: &Options) -> Box<dyn AnyEngine<Chess>> {
    let from_file = match options.eval_file.as_str() {
        "" => None,
        // With a folder in front, a file cannot be taken for an evaluator's name.
        file => roster().engine(Path::new(".").join(file).to_str()).map_err(warn).ok(),
    };
    let by_name =
        || roster().engine(Some(options.evaluator_in_use())).expect("the roster has every name");
    from_file.unwrap_or_else(by_name)
}

/// Those of `ParamsFile`, and then the parameters that were set one by one.
pub fn params_of(options: &Options) -> Params {
    let file = Some(&options.params_file).filter(|file| !file.is_empty());
    let mut params = file.and_then(|file| read_params(file).map_err(warn).ok()).unwrap_or_default();
    options.params.iter().for_each(|(name, value)| params.set(name, value).unwrap_or_else(warn));
    params
}

/// The state that a search needs. It moves to the search thread for each `go`.
pub struct Worker {
    /// The options that were last applied.
    options: Options,
    engine: Box<dyn AnyEngine<Chess>>,
    params: Params,
    book: Option<Arc<dyn Book<Chess>>>,
    tablebases: Option<Arc<Tablebases>>,
    /// For book moves and a level's errors, which should differ from game to game.
    rng: Rng,
}

impl Worker {
    pub fn new() -> Self {
        // A size that no option has, so that the first `configure` allocates the transposition
        // table.
        let options = Options { hash_mib: 0, ..Options::default() };
        let engine = engine_with(&options);
        Worker {
            options,
            engine,
            params: Params::default(),
            book: None,
            tablebases: None,
            rng: Rng::new(fresh_seed()),
        }
    }

    /// Applies the options `new`, and redoes only what has changed.
    pub fn configure(&mut self, new: &Options) {
        let old = std::mem::replace(&mut self.options, new.clone());
        let is_new_engine =
            (new.evaluator_in_use(), &new.eval_file) != (old.evaluator_in_use(), &old.eval_file);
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
            let file = Some(Path::new(&new.book_file)).filter(|_| !new.book_file.is_empty());
            let open = || roster().open_book(file).map_err(warn).ok().flatten();
            self.book = new.own_book.then(open).flatten();
        }
        if new.syzygy_path != old.syzygy_path {
            self.tablebases =
                Tablebases::open_usable(&new.syzygy_path, || Arc::new(|text| warn(text)))
                    .map(Arc::new);
        }
        if (&new.params_file, &new.params) != (&old.params_file, &old.params) {
            self.params = params_of(new);
        }
        let tablebase =
            self.tablebases.clone().map(|tablebases| tablebases as Arc<dyn Tablebase<Chess>>);
        self.engine.configure(new.threads, tablebase, self.params.clone());
    }

    pub fn new_game(&mut self) {
        self.engine.reset(None);
    }

    /// Answers a `go` with exactly one `bestmove`.
    pub fn answer(&mut self, game: Result<Chess, String>, go: Go, signals: &SearchSignals) {
        let report = match &game {
            Ok(game) => self.think(game, &go, signals).map_err(|_| send_game_over(game)).ok(),
            Err(cause) => {
                warn(format_args!("no position to search: {cause}"));
                None
            }
        };
        while !signals.stop.is_raised()
            && (go.infinite || (go.ponder && !signals.ponder_hit.is_raised()))
        {
            thread::park();
        }
        self.tablebases.iter().for_each(|tablebases| tablebases.report());
        let answer = game.as_ref().ok().zip(report.as_ref());
        if let Some((game, report)) = answer {
            send_info(game, report, self.options.lines, self.options.show_wdl);
        }
        signals.answered.raise();
        send_bestmove(answer.map(|(game, report)| (game, &report.line[..])));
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
        signals: &SearchSignals,
    ) -> Result<Report<ChessMove>, SearchError> {
        if let Some(mv) = self.book_move(game, go) {
            // Tournament managers want a score with every move.
            return self.engine.search_among(game, &[mv], &Limits::new().depth(1), &mut |_| {});
        }
        let Options { level, limits_strength, elo, .. } = self.options;
        let level = if limits_strength { level_for(elo, &mut self.rng) } else { level };
        let report = self.search(game, go, level, signals)?;
        match level.to_finish(game, report.score).filter(|_| !signals.stop.is_raised()) {
            Some(stronger) => self.search(game, go, stronger, signals),
            None => Ok(level.choose(report, &mut self.rng)),
        }
    }

    fn search(
        &mut self,
        game: &Chess,
        go: &Go,
        level: Level,
        signals: &SearchSignals,
    ) -> Result<Report<ChessMove>, SearchError> {
        let Options { lines, show_wdl, .. } = self.options;
        self.engine.want_lines(lines.max(level.lines()));
        let mate_found = Signal::new();
        let mut limits = level.limit(go.limits.clone()).stop_on(&signals.stop).stop_on(&mate_found);
        if go.ponder {
            limits = limits.ponder_until(&signals.ponder_hit);
        }
        let may_prove = go.search_moves.is_empty() && !go.ponder && limits.depth.is_none();
        if let Some(moves) = go.mate.filter(|_| may_prove) {
            limits = limits.running();
            match prove_mate(game, moves, &limits) {
                Ok(report) => return Ok(report),
                Err(spent) => limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(spent)),
            }
        }
        self.engine.search_among(game, &go.search_moves, &limits, &mut |report| {
            if limits.clock.is_none() || report.elapsed >= INFO_DELAY {
                send_info(game, report, lines, show_wdl);
            }
            if go.mate.is_some_and(|moves| report.score >= Score::win_in(moves.saturating_mul(2))) {
                mate_found.raise();
            }
        })
    }
}
