use anyply_game_core::{Evaluator, Game, InputError, Score, Tablebase, Tactics};
use anyply_search::{Algorithm, BestFirst, Clock, Conclusion, Engine, Expectimax, Expectiminimax, Limits, Line, Mcts, MoveOrder, Observer, Params, Report, Search, SearchError, Signal, Solution, Solver, Source, Textbook};
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc};
use std::time::{Duration, Instant};

fn algorithm_variants(it: Algorithm) { match it { Algorithm::Minimax => {} Algorithm::AlphaBeta => {} Algorithm::NegaScout => {} _ => {} } }
fn algorithm_is(it: Algorithm) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }

fn best_first_new<E>(evaluator: E) { let _: BestFirst<E> = <BestFirst<E>>::new(evaluator); }
fn best_first_tactics<E, T, U>(it: BestFirst<E, T>, tactics: U) { let _: BestFirst<E, U> = <BestFirst<E, T>>::tactics::<U>(it, tactics); }
fn best_first_memory<E, T>(it: BestFirst<E, T>, mib: usize) { let _: Result<BestFirst<E, T>, SearchError> = <BestFirst<E, T>>::memory(it, mib); }
fn best_first_is<E, T>(it: BestFirst<E, T>) -> impl Send where E: Send, T: Send { it }
fn best_first_is1<E, T>(it: BestFirst<E, T>) -> impl Sync where E: Sync, T: Sync { it }
fn best_first_is2<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(it: BestFirst<E, T>) -> impl Search<G> { it }

fn clock_fields(it: Clock) { let _: Duration = it.remaining; let _: Duration = it.increment; let _: Option<u32> = it.moves_to_go; let _: Duration = it.overhead; }
fn clock_new(remaining: Duration, increment: Duration) { let _: Clock = Clock::new(remaining, increment); }
fn clock_moves_to_go(it: Clock, moves: u32) { let _: Clock = Clock::moves_to_go(it, moves); }
fn clock_overhead(it: Clock, overhead: Duration) { let _: Clock = Clock::overhead(it, overhead); }
fn clock_is(it: Clock) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }

fn conclusion_fields(it: Conclusion) { let _: Score = it.alpha; let _: Score = it.beta; let _: Score = it.score; let _: Source = it.source; }
fn conclusion_is(it: Conclusion) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }

fn engine_new<G: Game, E: Evaluator<G> + Clone>(evaluator: E) { let _: Engine<G, E> = <Engine<G, E>>::new(evaluator); }
fn engine_tactics<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>, U: Tactics<G>>(it: Engine<G, E, T>, tactics: U) { let _: Engine<G, E, U> = <Engine<G, E, T>>::tactics::<U>(it, tactics); }
fn engine_threads<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(it: Engine<G, E, T>, threads: usize) { let _: Engine<G, E, T> = <Engine<G, E, T>>::threads(it, threads); }
fn engine_table<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(it: Engine<G, E, T>, mib: usize) { let _: Result<Engine<G, E, T>, SearchError> = <Engine<G, E, T>>::table(it, mib); }
fn engine_set_threads<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(it: &mut Engine<G, E, T>, threads: usize) { let _: () = <Engine<G, E, T>>::set_threads(it, threads); }
fn engine_set_table<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(it: &mut Engine<G, E, T>, mib: usize) { let _: Result<(), SearchError> = <Engine<G, E, T>>::set_table(it, mib); }
fn engine_set_lines<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(it: &mut Engine<G, E, T>, lines: usize) { let _: () = <Engine<G, E, T>>::set_lines(it, lines); }
fn engine_set_tablebase<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(it: &mut Engine<G, E, T>, tablebase: Option<Arc<dyn Tablebase<G>>>) { let _: () = <Engine<G, E, T>>::set_tablebase(it, tablebase); }
fn engine_set_params<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(it: &mut Engine<G, E, T>, params: Params) { let _: () = <Engine<G, E, T>>::set_params(it, params); }
fn engine_search_among<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(it: &mut Engine<G, E, T>, game: &G, moves: &[G::Move], limits: &Limits, progress: &mut dyn FnMut(&Report<G::Move>)) { let _: Result<Report<G::Move>, SearchError> = <Engine<G, E, T>>::search_among(it, game, moves, limits, progress); }
fn engine_is<G: Game, E, T>(it: Engine<G, E, T>) -> impl Send where E: Send, T: Send { it }
fn engine_is1<G: Game, E, T>(it: Engine<G, E, T>) -> impl Sync where E: Sync, T: Sync { it }
fn engine_is2<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(it: Engine<G, E, T>) -> impl Search<G> { it }

fn expectimax_new<E>(evaluator: E) { let _: Expectimax<E> = <Expectimax<E>>::new(evaluator); }
fn expectimax_is<E>(it: Expectimax<E>) -> impl Send where E: Send { it }
fn expectimax_is1<E>(it: Expectimax<E>) -> impl Sync where E: Sync { it }
fn expectimax_is2<G: Game, E: Evaluator<G> + Clone>(it: Expectimax<E>) -> impl Search<G> { it }

fn expectiminimax_new<E>(evaluator: E) { let _: Expectiminimax<E> = <Expectiminimax<E>>::new(evaluator); }
fn expectiminimax_table<E>(it: Expectiminimax<E>, mib: usize) { let _: Result<Expectiminimax<E>, SearchError> = <Expectiminimax<E>>::table(it, mib); }
fn expectiminimax_pruning<E>(it: Expectiminimax<E>, prunes: bool) { let _: Expectiminimax<E> = <Expectiminimax<E>>::pruning(it, prunes); }
fn expectiminimax_observe<E, G: Game>(it: &mut Expectiminimax<E>, game: &G, depth: u32, limits: &Limits, observer: &mut dyn Observer<G>) where E: Evaluator<G> + Clone { let _: Result<Report<G::Move>, SearchError> = <Expectiminimax<E>>::observe::<G>(it, game, depth, limits, observer); }
fn expectiminimax_is<E>(it: Expectiminimax<E>) -> impl Send where E: Send { it }
fn expectiminimax_is1<E>(it: Expectiminimax<E>) -> impl Sync where E: Sync { it }
fn expectiminimax_is2<G: Game, E: Evaluator<G> + Clone>(it: Expectiminimax<E>) -> impl Search<G> { it }

fn limits_fields(it: Limits) { let _: Option<u32> = it.depth; let _: Option<u64> = it.nodes; let _: Option<Duration> = it.time; let _: Option<Clock> = it.clock; }
fn limits_new() { let _: Limits = Limits::new(); }
fn limits_depth(it: Limits, plies: u32) { let _: Limits = Limits::depth(it, plies); }
fn limits_nodes(it: Limits, nodes: u64) { let _: Limits = Limits::nodes(it, nodes); }
fn limits_time(it: Limits, time: Duration) { let _: Limits = Limits::time(it, time); }
fn limits_clock(it: Limits, clock: Clock) { let _: Limits = Limits::clock(it, clock); }
fn limits_stop_on(it: Limits, signal: &Signal) { let _: Limits = Limits::stop_on(it, signal); }
fn limits_ponder_until(it: Limits, signal: &Signal) { let _: Limits = Limits::ponder_until(it, signal); }
fn limits_started_at(it: Limits, instant: Instant) { let _: Limits = Limits::started_at(it, instant); }
fn limits_is_stopped(it: &Limits) { let _: bool = Limits::is_stopped(it); }
fn limits_is(it: Limits) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default { it }

fn line_fields<M>(it: Line<M>) { let _: Score = it.score; let _: Vec<M> = it.moves; }
fn line_new<M>(score: Score, moves: Vec<M>) { let _: Option<Line<M>> = <Line<M>>::new(score, moves); }
fn line_is<M>(it: Line<M>) -> impl Send where M: Send { it }
fn line_is1<M>(it: Line<M>) -> impl Sync where M: Sync { it }
fn line_is2<M: Clone>(it: Line<M>) -> impl Clone { it }
fn line_is3<M: Debug>(it: Line<M>) -> impl Debug { it }
fn line_is4<M: PartialEq>(it: Line<M>) -> impl PartialEq { it }

const _: u32 = anyply_search::MAX_DEPTH;

const _: usize = anyply_search::MAX_TABLE_MIB;

const _: usize = anyply_search::MAX_THREADS;

fn mcts_new<G: Game>() { let _: Mcts<G> = <Mcts<G>>::new(); }
fn mcts_with_evaluator<G: Game, E>(evaluator: E) { let _: Mcts<G, E> = <Mcts<G, E>>::with_evaluator(evaluator); }
fn mcts_threads<G: Game, E>(it: Mcts<G, E>, threads: usize) { let _: Mcts<G, E> = <Mcts<G, E>>::threads(it, threads); }
fn mcts_memory<G: Game, E>(it: Mcts<G, E>, mib: usize) { let _: Result<Mcts<G, E>, SearchError> = <Mcts<G, E>>::memory(it, mib); }
fn mcts_exploration<G: Game, E>(it: Mcts<G, E>, constant: f64) { let _: Mcts<G, E> = <Mcts<G, E>>::exploration(it, constant); }
fn mcts_playouts<G: Game, E>(it: &Mcts<G, E>) { let _: u64 = <Mcts<G, E>>::playouts(it); }
fn mcts_is<G: Game, E>(it: Mcts<G, E>) -> impl Send where E: Send { it }
fn mcts_is1<G: Game, E>(it: Mcts<G, E>) -> impl Sync where E: Sync { it }
fn mcts_is2<G: Game>(it: Mcts<G>) -> impl Default { it }
fn mcts_is3<G: Game, E: Evaluator<G> + Clone>(it: Mcts<G, E>) -> impl Search<G> { it }

fn move_order_variants(it: MoveOrder) { match it { MoveOrder::Listed => {} MoveOrder::Hints => {} MoveOrder::Evaluation => {} _ => {} } }
fn move_order_is(it: MoveOrder) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }

fn observer_apply<It: Observer<G>, G: Game>(it: &mut It, before: &G, mv: G::Move) { let _: () = <It as Observer<G>>::apply(it, before, mv); }
fn observer_conclude<It: Observer<G>, G: Game>(it: &mut It, game: &G, conclusion: Conclusion) { let _: () = <It as Observer<G>>::conclude(it, game, conclusion); }
fn observer_undo<It: Observer<G>, G: Game>(it: &mut It) { let _: () = <It as Observer<G>>::undo(it); }
fn observer_object<G: Game>(_: &dyn Observer<G>) {}

const fn params_names_const() -> &'static [&'static str] { Params::NAMES }
fn params_exact() { let _: Params = Params::exact(); }
fn params_set(it: &mut Params, name: &str, value: &str) { let _: Result<(), InputError> = Params::set(it, name, value); }
fn params_is(it: Params) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Default { it }

fn report_fields<M>(it: Report<M>) { let _: M = it.best; let _: Score = it.score; let _: Vec<M> = it.line; let _: Vec<Line<M>> = it.alternatives; let _: bool = it.proven; let _: u32 = it.depth; let _: u32 = it.longest_line; let _: u64 = it.nodes; let _: Duration = it.elapsed; let _: u32 = it.table_permille; let _: u64 = it.tablebase_hits; }
fn report_new<M: Copy>(best: M, score: Score) { let _: Report<M> = <Report<M>>::new(best, score); }
fn report_is_searched<M: Copy>(it: &Report<M>) { let _: bool = <Report<M>>::is_searched(it); }
fn report_lines<M: Copy>(it: &Report<M>) -> impl Iterator<Item = (Score, &[M])> { <Report<M>>::lines(it) }
fn report_is<M>(it: Report<M>) -> impl Send where M: Send { it }
fn report_is1<M>(it: Report<M>) -> impl Sync where M: Sync { it }
fn report_is2<M: Clone>(it: Report<M>) -> impl Clone { it }
fn report_is3<M: Debug>(it: Report<M>) -> impl Debug { it }
fn report_is4<M: PartialEq>(it: Report<M>) -> impl PartialEq { it }

const _: usize = anyply_search::STACK_BYTES;

fn search_search_with<It: Search<G>, G: Game>(it: &mut It, game: &G, limits: &Limits, progress: &mut dyn FnMut(&Report<G::Move>)) { let _: Result<Report<G::Move>, SearchError> = <It as Search<G>>::search_with(it, game, limits, progress); }
fn search_search<It: Search<G>, G: Game>(it: &mut It, game: &G, limits: &Limits) { let _: Result<Report<G::Move>, SearchError> = <It as Search<G>>::search(it, game, limits); }
fn search_reset<It: Search<G>, G: Game>(it: &mut It, seed: Option<u64>) { let _: () = <It as Search<G>>::reset(it, seed); }
fn search_object<G: Game>(_: &dyn Search<G>) {}

fn search_error_variants(it: SearchError) { match it { SearchError::GameOver => {} SearchError::ChanceToMove => {} SearchError::Dice { 0: f0 } => { let _: &'static str = f0; } SearchError::TableSize { 0: f0 } => { let _: usize = f0; } _ => {} } }
fn search_error_is(it: SearchError) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + std::error::Error + Display { it }

fn signal_new() { let _: Signal = Signal::new(); }
fn signal_raise(it: &Signal) { let _: () = Signal::raise(it); }
fn signal_is_raised(it: &Signal) { let _: bool = Signal::is_raised(it); }
fn signal_is(it: Signal) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default { it }

fn solution_fields<M>(it: Solution<M>) { let _: Option<Score> = it.score; let _: Score = it.lower; let _: Score = it.upper; let _: Option<M> = it.best; let _: u32 = it.longest_line; let _: u64 = it.nodes; let _: Duration = it.elapsed; }
fn solution_is<M>(it: Solution<M>) -> impl Send where M: Send { it }
fn solution_is1<M>(it: Solution<M>) -> impl Sync where M: Sync { it }
fn solution_is2<M: Clone>(it: Solution<M>) -> impl Clone { it }
fn solution_is3<M: Debug>(it: Solution<M>) -> impl Debug { it }
fn solution_is4<M: PartialEq>(it: Solution<M>) -> impl PartialEq { it }
fn solution_is5<M: Eq>(it: Solution<M>) -> impl Eq { it }

const fn solver_default_table_mib_const() -> usize { Solver::DEFAULT_TABLE_MIB }
fn solver_new(mib: usize) { let _: Result<Solver, SearchError> = Solver::new(mib); }
fn solver_threads(it: Solver, threads: usize) { let _: Solver = Solver::threads(it, threads); }
fn solver_solve<G: Game>(it: &mut Solver, game: &G, limits: &Limits) { let _: Result<Solution<G::Move>, SearchError> = Solver::solve::<G>(it, game, limits); }
fn solver_solve_with<G: Game>(it: &mut Solver, game: &G, limits: &Limits, progress: &mut dyn FnMut(&Solution<G::Move>)) { let _: Result<Solution<G::Move>, SearchError> = Solver::solve_with::<G>(it, game, limits, progress); }
fn solver_is(it: Solver) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe { it }
fn solver_is1<G: Game>(it: Solver) -> impl Search<G> { it }

fn source_variants(it: Source) { match it { Source::Leaf => {} Source::Table => {} Source::Moves => {} _ => {} } }
fn source_is(it: Source) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }

fn textbook_new<E>(algorithm: Algorithm, evaluator: E) { let _: Textbook<E> = <Textbook<E>>::new(algorithm, evaluator); }
fn textbook_ordering<E>(it: Textbook<E>, ordering: MoveOrder) { let _: Textbook<E> = <Textbook<E>>::ordering(it, ordering); }
fn textbook_table<E>(it: Textbook<E>, mib: usize) { let _: Result<Textbook<E>, SearchError> = <Textbook<E>>::table(it, mib); }
fn textbook_observe<E, G: Game>(it: &mut Textbook<E>, game: &G, depth: u32, limits: &Limits, observer: &mut dyn Observer<G>) where E: Evaluator<G> + Clone { let _: Result<Report<G::Move>, SearchError> = <Textbook<E>>::observe::<G>(it, game, depth, limits, observer); }
fn textbook_is<E>(it: Textbook<E>) -> impl Send where E: Send { it }
fn textbook_is1<E>(it: Textbook<E>) -> impl Sync where E: Sync { it }
fn textbook_is2<G: Game, E: Evaluator<G> + Clone>(it: Textbook<E>) -> impl Search<G> { it }

fn available_cores_fn() { let _: usize = anyply_search::available_cores(); }

fn benchmark_fn<G: Game>(name: &str, game: &G, evaluator: impl Evaluator<G> + Clone, tactics: impl Tactics<G>) { let _: () = anyply_search::benchmark::<G>(name, game, evaluator, tactics); }
