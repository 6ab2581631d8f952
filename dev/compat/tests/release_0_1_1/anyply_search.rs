use anyply_search::toolkit::Budget as _;
use anyply_search::toolkit::Stopped as _;
use anyply_search::toolkit::Cursor as _;
use anyply_search::toolkit::Step as _;
use anyply_search::toolkit::Turn as _;
use anyply_search::toolkit::Deepening as _;
use anyply_search::toolkit::Iteration as _;
use anyply_search::toolkit::Bound as _;
use anyply_search::toolkit::Entry as _;
use anyply_search::toolkit::Table as _;
use anyply_search::toolkit::MoveOrder as _;
use anyply_search::toolkit::Walk as _;
use anyply_search::prelude::Blind as _;
use anyply_search::prelude::Book as _;
use anyply_search::prelude::Cell as _;
use anyply_search::prelude::Evaluator as _;
use anyply_search::prelude::FeatureSet as _;
use anyply_search::prelude::Features as _;
use anyply_search::prelude::Game as _;
use anyply_search::prelude::InputError as _;
use anyply_search::prelude::Moves as _;
use anyply_search::prelude::NoTactics as _;
use anyply_search::prelude::Notation as _;
use anyply_search::prelude::Outcome as _;
use anyply_search::prelude::Picture as _;
use anyply_search::prelude::Playouts as _;
use anyply_search::prelude::Rng as _;
use anyply_search::prelude::Score as _;
use anyply_search::prelude::ScoreKind as _;
use anyply_search::prelude::Side as _;
use anyply_search::prelude::Surface as _;
use anyply_search::prelude::Tablebase as _;
use anyply_search::prelude::Tactics as _;
use anyply_search::prelude::Token as _;
use anyply_search::prelude::View as _;
use anyply_search::prelude::conformance as _;
use anyply_search::prelude::key_of as _;
use anyply_search::prelude::perft as _;
use anyply_search::prelude::text as _;
use anyply_search::prelude::Clock as _;
use anyply_search::prelude::Engine as _;
use anyply_search::prelude::Expectiminimax as _;
use anyply_search::prelude::Limits as _;
use anyply_search::prelude::Mcts as _;
use anyply_search::prelude::Report as _;
use anyply_search::prelude::Search as _;
use anyply_search::prelude::SearchError as _;
use anyply_search::prelude::Signal as _;
use anyply_search::prelude::Solver as _;
use anyply_search::benchmark as _;
use anyply_search::BestFirst as _;
use anyply_search::Engine as _;
use anyply_search::Params as _;
use anyply_search::Expectimax as _;
use anyply_search::Expectiminimax as _;
use anyply_search::Clock as _;
use anyply_search::Limits as _;
use anyply_search::MAX_DEPTH as _;
use anyply_search::MAX_TABLE_MIB as _;
use anyply_search::MAX_THREADS as _;
use anyply_search::STACK_BYTES as _;
use anyply_search::Signal as _;
use anyply_search::available_cores as _;
use anyply_search::AdaptiveMcts as _;
use anyply_search::Mcts as _;
use anyply_search::Techniques as _;
use anyply_search::Conclusion as _;
use anyply_search::Observer as _;
use anyply_search::Source as _;
use anyply_search::Line as _;
use anyply_search::Report as _;
use anyply_search::Search as _;
use anyply_search::SearchError as _;
use anyply_search::Mates as _;
use anyply_search::Solution as _;
use anyply_search::Solver as _;
use anyply_search::Algorithm as _;
use anyply_search::Textbook as _;
use anyply_search::MoveOrder as _;
fn budget_new(limits: &anyply_search::Limits) { let _: anyply_search::toolkit::Budget = <anyply_search::toolkit::Budget>::new(limits); }
fn budget_max_depth(at0: &anyply_search::toolkit::Budget) { let _: u32 = <anyply_search::toolkit::Budget>::max_depth(at0); }
fn budget_elapsed(at0: &anyply_search::toolkit::Budget) { let _: std::time::Duration = <anyply_search::toolkit::Budget>::elapsed(at0); }
fn budget_is_spent(at0: &mut anyply_search::toolkit::Budget, nodes: u64) { let _: bool = <anyply_search::toolkit::Budget>::is_spent(at0, nodes); }
fn budget_is_past_share(at0: &mut anyply_search::toolkit::Budget, scale: f64) { let _: bool = <anyply_search::toolkit::Budget>::is_past_share(at0, scale); }
fn budget_is(it: anyply_search::toolkit::Budget) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
fn stopped_is(it: anyply_search::toolkit::Stopped) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug { it }
fn cursor_new<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(root: &G, evaluator: E) { let _: anyply_search::toolkit::Cursor<G, E> = <anyply_search::toolkit::Cursor<G, E>>::new(root, evaluator); }
fn cursor_game<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &anyply_search::toolkit::Cursor<G, E>) { let _: &G = <anyply_search::toolkit::Cursor<G, E>>::game(at0); }
fn cursor_ply<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &anyply_search::toolkit::Cursor<G, E>) { let _: u32 = <anyply_search::toolkit::Cursor<G, E>>::ply(at0); }
fn cursor_nodes<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &anyply_search::toolkit::Cursor<G, E>) { let _: u64 = <anyply_search::toolkit::Cursor<G, E>>::nodes(at0); }
fn cursor_apply<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &mut anyply_search::toolkit::Cursor<G, E>, mv: G::Move) { let _: anyply_search::toolkit::Step<G> = <anyply_search::toolkit::Cursor<G, E>>::apply(at0, mv); }
fn cursor_undo<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &mut anyply_search::toolkit::Cursor<G, E>, step: anyply_search::toolkit::Step<G>) { let _: () = <anyply_search::toolkit::Cursor<G, E>>::undo(at0, step); }
fn cursor_evaluate<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &mut anyply_search::toolkit::Cursor<G, E>) { let _: anyply_game_core::Score = <anyply_search::toolkit::Cursor<G, E>>::evaluate(at0); }
fn cursor_score_of<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &mut anyply_search::toolkit::Cursor<G, E>, outcome: anyply_game_core::Outcome) { let _: anyply_game_core::Score = <anyply_search::toolkit::Cursor<G, E>>::score_of(at0, outcome); }
fn cursor_is<G, E>(it: anyply_search::toolkit::Cursor<G, E>) -> impl std::marker::Send where G: std::marker::Send, E: std::marker::Send { it }
fn cursor_is1<G, E>(it: anyply_search::toolkit::Cursor<G, E>) -> impl std::marker::Sync where G: std::marker::Sync, E: std::marker::Sync { it }
fn cursor_is2<G, E>(it: anyply_search::toolkit::Cursor<G, E>) -> impl std::marker::Unpin where G: std::marker::Unpin, E: std::marker::Unpin { it }
fn cursor_is3<G, E>(it: anyply_search::toolkit::Cursor<G, E>) -> impl std::panic::UnwindSafe where G: std::panic::UnwindSafe, E: std::panic::UnwindSafe { it }
fn cursor_is4<G, E>(it: anyply_search::toolkit::Cursor<G, E>) -> impl std::panic::RefUnwindSafe where G: std::panic::RefUnwindSafe, E: std::panic::RefUnwindSafe { it }
fn step_turn<G: anyply_game_core::Game>(at0: &anyply_search::toolkit::Step<G>) { let _: anyply_search::toolkit::Turn = <anyply_search::toolkit::Step<G>>::turn(at0); }
fn step_is<G: anyply_game_core::Game>(it: anyply_search::toolkit::Step<G>) -> impl std::marker::Send where G::Undo: std::marker::Send { it }
fn step_is1<G: anyply_game_core::Game>(it: anyply_search::toolkit::Step<G>) -> impl std::marker::Sync where G::Undo: std::marker::Sync { it }
fn step_is2<G: anyply_game_core::Game>(it: anyply_search::toolkit::Step<G>) -> impl std::marker::Unpin where G::Move: std::marker::Unpin, G::Undo: std::marker::Unpin { it }
fn step_is3<G: anyply_game_core::Game>(it: anyply_search::toolkit::Step<G>) -> impl std::panic::UnwindSafe where G::Move: std::panic::UnwindSafe, G::Undo: std::panic::UnwindSafe { it }
fn step_is4<G: anyply_game_core::Game>(it: anyply_search::toolkit::Step<G>) -> impl std::panic::RefUnwindSafe where G::Move: std::panic::RefUnwindSafe, G::Undo: std::panic::RefUnwindSafe { it }
fn turn_changed(at0: anyply_search::toolkit::Turn) { let _: bool = <anyply_search::toolkit::Turn>::changed(at0); }
fn turn_value<V: std::ops::Neg<Output = V>>(at0: anyply_search::toolkit::Turn, value: V) { let _: V = <anyply_search::toolkit::Turn>::value::<V>(at0, value); }
fn turn_window<V: std::ops::Neg<Output = V>>(at0: anyply_search::toolkit::Turn, alpha: V, beta: V) { let _: (V, V) = <anyply_search::toolkit::Turn>::window::<V>(at0, alpha, beta); }
fn turn_is(it: anyply_search::toolkit::Turn) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug { it }
fn deepening_new<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G> + Clone>(evaluator: E, iteration: anyply_search::toolkit::Iteration<G, E>) { let _: anyply_search::toolkit::Deepening<G, E> = <anyply_search::toolkit::Deepening<G, E>>::new(evaluator, iteration); }
fn deepening_ordering<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G> + Clone>(at0: anyply_search::toolkit::Deepening<G, E>, ordering: anyply_search::MoveOrder) { let _: anyply_search::toolkit::Deepening<G, E> = <anyply_search::toolkit::Deepening<G, E>>::ordering(at0, ordering); }
fn deepening_table<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G> + Clone>(at0: anyply_search::toolkit::Deepening<G, E>, mib: usize) { let _: Result<anyply_search::toolkit::Deepening<G, E>, anyply_search::SearchError> = <anyply_search::toolkit::Deepening<G, E>>::table(at0, mib); }
fn deepening_observe<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G> + Clone>(at0: &mut anyply_search::toolkit::Deepening<G, E>, game: &G, depth: u32, limits: &anyply_search::Limits, observer: &mut dyn anyply_search::Observer<G>) { let _: Result<anyply_search::Report<G::Move>, anyply_search::SearchError> = <anyply_search::toolkit::Deepening<G, E>>::observe(at0, game, depth, limits, observer); }
fn deepening_is<G: anyply_game_core::Game, E>(it: anyply_search::toolkit::Deepening<G, E>) -> impl std::marker::Send where E: std::marker::Send { it }
fn deepening_is1<G: anyply_game_core::Game, E>(it: anyply_search::toolkit::Deepening<G, E>) -> impl std::marker::Sync where E: std::marker::Sync { it }
fn deepening_is2<G: anyply_game_core::Game, E>(it: anyply_search::toolkit::Deepening<G, E>) -> impl std::marker::Unpin where E: std::marker::Unpin { it }
fn deepening_is3<G: anyply_game_core::Game, E>(it: anyply_search::toolkit::Deepening<G, E>) -> impl std::panic::UnwindSafe where E: std::panic::UnwindSafe { it }
fn deepening_is4<G: anyply_game_core::Game, E>(it: anyply_search::toolkit::Deepening<G, E>) -> impl std::panic::RefUnwindSafe where E: std::panic::RefUnwindSafe { it }
fn deepening_is5<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G> + Clone>(it: anyply_search::toolkit::Deepening<G, E>) -> impl anyply_search::Search<G> { it }
fn bound_has_upper(it: anyply_search::toolkit::Bound) -> bool { matches!(it, anyply_search::toolkit::Bound::Upper { .. }) }
fn bound_has_lower(it: anyply_search::toolkit::Bound) -> bool { matches!(it, anyply_search::toolkit::Bound::Lower { .. }) }
fn bound_has_exact(it: anyply_search::toolkit::Bound) -> bool { matches!(it, anyply_search::toolkit::Bound::Exact { .. }) }
fn bound_of(score: anyply_game_core::Score, alpha: anyply_game_core::Score, beta: anyply_game_core::Score) { let _: anyply_search::toolkit::Bound = <anyply_search::toolkit::Bound>::of(score, alpha, beta); }
fn bound_settles(at0: anyply_search::toolkit::Bound, score: anyply_game_core::Score, alpha: anyply_game_core::Score, beta: anyply_game_core::Score) { let _: bool = <anyply_search::toolkit::Bound>::settles(at0, score, alpha, beta); }
fn bound_is(it: anyply_search::toolkit::Bound) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn entry_has_code(it: anyply_search::toolkit::Entry) { let _: Option<u16> = it.code; }
fn entry_has_score(it: anyply_search::toolkit::Entry) { let _: anyply_game_core::Score = it.score; }
fn entry_has_bound(it: anyply_search::toolkit::Entry) { let _: anyply_search::toolkit::Bound = it.bound; }
fn entry_has_depth(it: anyply_search::toolkit::Entry) { let _: i32 = it.depth; }
fn entry_is(it: anyply_search::toolkit::Entry) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn table_new(mib: usize) { let _: Result<anyply_search::toolkit::Table, anyply_search::SearchError> = <anyply_search::toolkit::Table>::new(mib); }
fn table_clear(at0: &mut anyply_search::toolkit::Table) { let _: () = <anyply_search::toolkit::Table>::clear(at0); }
fn table_next_search(at0: &mut anyply_search::toolkit::Table, keeps: bool) { let _: () = <anyply_search::toolkit::Table>::next_search(at0, keeps); }
fn table_probe(at0: &anyply_search::toolkit::Table, key: u64, ply: u32) { let _: Option<anyply_search::toolkit::Entry> = <anyply_search::toolkit::Table>::probe(at0, key, ply); }
fn table_store(at0: &anyply_search::toolkit::Table, key: u64, ply: u32, entry: anyply_search::toolkit::Entry) { let _: () = <anyply_search::toolkit::Table>::store(at0, key, ply, entry); }
fn table_is(it: anyply_search::toolkit::Table) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }
fn walk_game<'a, G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &anyply_search::toolkit::Walk<'a, G, E>) { let _: &G = <anyply_search::toolkit::Walk<'a, G, E>>::game(at0); }
fn walk_ply<'a, G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &anyply_search::toolkit::Walk<'a, G, E>) { let _: u32 = <anyply_search::toolkit::Walk<'a, G, E>>::ply(at0); }
fn walk_enter<'a, G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &mut anyply_search::toolkit::Walk<'a, G, E>, depth: u32, window: (anyply_game_core::Score, anyply_game_core::Score)) { let _: Result<Option<anyply_game_core::Score>, anyply_search::toolkit::Stopped> = <anyply_search::toolkit::Walk<'a, G, E>>::enter(at0, depth, window); }
fn walk_moves<'a, G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &mut anyply_search::toolkit::Walk<'a, G, E>) { let _: &mut [G::Move] = <anyply_search::toolkit::Walk<'a, G, E>>::moves(at0); }
fn walk_child<'a, G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>, V>(at0: &mut anyply_search::toolkit::Walk<'a, G, E>, mv: G::Move, visit: impl std::ops::FnOnce(&mut anyply_search::toolkit::Walk<'a, G, E>, anyply_search::toolkit::Turn) -> Result<V, anyply_search::toolkit::Stopped>) { let _: Result<V, anyply_search::toolkit::Stopped> = <anyply_search::toolkit::Walk<'a, G, E>>::child::<V>(at0, mv, visit); }
fn walk_set_best<'a, G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &mut anyply_search::toolkit::Walk<'a, G, E>, mv: G::Move) { let _: () = <anyply_search::toolkit::Walk<'a, G, E>>::set_best(at0, mv); }
fn walk_leave<'a, G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G>>(at0: &mut anyply_search::toolkit::Walk<'a, G, E>, depth: u32, window: (anyply_game_core::Score, anyply_game_core::Score), score: anyply_game_core::Score) { let _: anyply_game_core::Score = <anyply_search::toolkit::Walk<'a, G, E>>::leave(at0, depth, window, score); }
fn walk_is<'a, G: anyply_game_core::Game, E>(it: anyply_search::toolkit::Walk<'a, G, E>) -> impl std::marker::Unpin where G: std::marker::Unpin, E: std::marker::Unpin, G::Move: std::marker::Unpin { it }
fn benchmark<G: anyply_game_core::Game>(name: &str, game: &G, evaluator: impl anyply_game_core::Evaluator<G> + Clone, tactics: impl anyply_game_core::Tactics<G>) { let _: () = anyply_search::benchmark::<G>(name, game, evaluator, tactics); }
fn best_first_is<E, T>(it: anyply_search::BestFirst<E, T>) -> impl std::marker::Send where E: std::marker::Send, T: std::marker::Send { it }
fn best_first_is1<E, T>(it: anyply_search::BestFirst<E, T>) -> impl std::marker::Sync where E: std::marker::Sync, T: std::marker::Sync { it }
fn best_first_is2<E, T>(it: anyply_search::BestFirst<E, T>) -> impl std::marker::Unpin where E: std::marker::Unpin, T: std::marker::Unpin { it }
fn best_first_is3<E, T>(it: anyply_search::BestFirst<E, T>) -> impl std::panic::UnwindSafe where E: std::panic::UnwindSafe, T: std::panic::UnwindSafe { it }
fn best_first_is4<E, T>(it: anyply_search::BestFirst<E, T>) -> impl std::panic::RefUnwindSafe where E: std::panic::RefUnwindSafe, T: std::panic::RefUnwindSafe { it }
fn best_first_is5<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G> + Clone, T: anyply_game_core::Tactics<G>>(it: anyply_search::BestFirst<E, T>) -> impl anyply_search::Search<G> { it }
fn engine_is<G: anyply_game_core::Game, E, T>(it: anyply_search::Engine<G, E, T>) -> impl std::marker::Send where E: std::marker::Send, T: std::marker::Send { it }
fn engine_is1<G: anyply_game_core::Game, E, T>(it: anyply_search::Engine<G, E, T>) -> impl std::marker::Sync where E: std::marker::Sync, T: std::marker::Sync { it }
fn engine_is2<G: anyply_game_core::Game, E, T>(it: anyply_search::Engine<G, E, T>) -> impl std::marker::Unpin where E: std::marker::Unpin, T: std::marker::Unpin { it }
fn engine_is3<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G> + Clone, T: anyply_game_core::Tactics<G>>(it: anyply_search::Engine<G, E, T>) -> impl anyply_search::Search<G> { it }
fn params_names() { let _: &[&str] = <anyply_search::Params>::NAMES; }
fn params_is(it: anyply_search::Params) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::default::Default { it }
fn expectimax_is<E>(it: anyply_search::Expectimax<E>) -> impl std::marker::Send where E: std::marker::Send { it }
fn expectimax_is1<E>(it: anyply_search::Expectimax<E>) -> impl std::marker::Sync where E: std::marker::Sync { it }
fn expectimax_is2<E>(it: anyply_search::Expectimax<E>) -> impl std::marker::Unpin where E: std::marker::Unpin { it }
fn expectimax_is3<E>(it: anyply_search::Expectimax<E>) -> impl std::panic::UnwindSafe where E: std::panic::UnwindSafe { it }
fn expectimax_is4<E>(it: anyply_search::Expectimax<E>) -> impl std::panic::RefUnwindSafe where E: std::panic::RefUnwindSafe { it }
fn expectimax_is5<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G> + Clone>(it: anyply_search::Expectimax<E>) -> impl anyply_search::Search<G> { it }
fn expectiminimax_is<E>(it: anyply_search::Expectiminimax<E>) -> impl std::marker::Send where E: std::marker::Send { it }
fn expectiminimax_is1<E>(it: anyply_search::Expectiminimax<E>) -> impl std::marker::Sync where E: std::marker::Sync { it }
fn expectiminimax_is2<E>(it: anyply_search::Expectiminimax<E>) -> impl std::marker::Unpin where E: std::marker::Unpin { it }
fn expectiminimax_is3<E>(it: anyply_search::Expectiminimax<E>) -> impl std::panic::UnwindSafe where E: std::panic::UnwindSafe { it }
fn expectiminimax_is4<E>(it: anyply_search::Expectiminimax<E>) -> impl std::panic::RefUnwindSafe where E: std::panic::RefUnwindSafe { it }
fn expectiminimax_is5<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G> + Clone>(it: anyply_search::Expectiminimax<E>) -> impl anyply_search::Search<G> { it }
fn clock_has_remaining(it: anyply_search::Clock) { let _: std::time::Duration = it.remaining; }
fn clock_has_increment(it: anyply_search::Clock) { let _: std::time::Duration = it.increment; }
fn clock_has_moves_to_go(it: anyply_search::Clock) { let _: Option<u32> = it.moves_to_go; }
fn clock_has_overhead(it: anyply_search::Clock) { let _: std::time::Duration = it.overhead; }
fn clock_is(it: anyply_search::Clock) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn limits_has_depth(it: anyply_search::Limits) { let _: Option<u32> = it.depth; }
fn limits_has_nodes(it: anyply_search::Limits) { let _: Option<u64> = it.nodes; }
fn limits_has_time(it: anyply_search::Limits) { let _: Option<std::time::Duration> = it.time; }
fn limits_has_clock(it: anyply_search::Limits) { let _: Option<anyply_search::Clock> = it.clock; }
fn limits_is(it: anyply_search::Limits) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::default::Default { it }
fn max_depth() { let _: &u32 = &anyply_search::MAX_DEPTH; }
fn max_table_mib() { let _: &usize = &anyply_search::MAX_TABLE_MIB; }
fn max_threads() { let _: &usize = &anyply_search::MAX_THREADS; }
fn stack_bytes() { let _: &usize = &anyply_search::STACK_BYTES; }
fn signal_is(it: anyply_search::Signal) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::default::Default { it }
fn available_cores() { let _: usize = anyply_search::available_cores(); }
fn adaptive_mcts_new<G: anyply_game_core::Game>() { let _: anyply_search::AdaptiveMcts<G> = <anyply_search::AdaptiveMcts<G>>::new(); }
fn adaptive_mcts_techniques<G: anyply_game_core::Game>(at0: anyply_search::AdaptiveMcts<G>, techniques: anyply_search::Techniques) { let _: anyply_search::AdaptiveMcts<G> = <anyply_search::AdaptiveMcts<G>>::techniques(at0, techniques); }
fn adaptive_mcts_params<G: anyply_game_core::Game>(at0: anyply_search::AdaptiveMcts<G>, params: &anyply_search::Params) { let _: anyply_search::AdaptiveMcts<G> = <anyply_search::AdaptiveMcts<G>>::params(at0, params); }
fn adaptive_mcts_threads<G: anyply_game_core::Game>(at0: anyply_search::AdaptiveMcts<G>, threads: usize) { let _: anyply_search::AdaptiveMcts<G> = <anyply_search::AdaptiveMcts<G>>::threads(at0, threads); }
fn adaptive_mcts_memory<G: anyply_game_core::Game>(at0: anyply_search::AdaptiveMcts<G>, mib: usize) { let _: Result<anyply_search::AdaptiveMcts<G>, anyply_search::SearchError> = <anyply_search::AdaptiveMcts<G>>::memory(at0, mib); }
fn adaptive_mcts_playouts<G: anyply_game_core::Game>(at0: anyply_search::AdaptiveMcts<G>, playouts: u64) { let _: anyply_search::AdaptiveMcts<G> = <anyply_search::AdaptiveMcts<G>>::playouts(at0, playouts); }
fn adaptive_mcts_is<G: anyply_game_core::Game>(it: anyply_search::AdaptiveMcts<G>) -> impl std::marker::Send + std::marker::Sync + std::default::Default + anyply_search::Search<G> { it }
fn adaptive_mcts_is1<G: anyply_game_core::Game>(it: anyply_search::AdaptiveMcts<G>) -> impl std::marker::Unpin where G::Move: std::marker::Unpin { it }
fn adaptive_mcts_is2<G: anyply_game_core::Game>(it: anyply_search::AdaptiveMcts<G>) -> impl std::panic::UnwindSafe where G::Move: std::panic::UnwindSafe { it }
fn adaptive_mcts_is3<G: anyply_game_core::Game>(it: anyply_search::AdaptiveMcts<G>) -> impl std::panic::RefUnwindSafe where G::Move: std::panic::RefUnwindSafe { it }
fn mcts_is<G: anyply_game_core::Game, E>(it: anyply_search::Mcts<G, E>) -> impl std::marker::Send where E: std::marker::Send { it }
fn mcts_is1<G: anyply_game_core::Game, E>(it: anyply_search::Mcts<G, E>) -> impl std::marker::Sync where E: std::marker::Sync { it }
fn mcts_is2<G: anyply_game_core::Game, E>(it: anyply_search::Mcts<G, E>) -> impl std::marker::Unpin where E: std::marker::Unpin, G::Move: std::marker::Unpin { it }
fn mcts_is3<G: anyply_game_core::Game, E>(it: anyply_search::Mcts<G, E>) -> impl std::panic::UnwindSafe where E: std::panic::UnwindSafe, G::Move: std::panic::UnwindSafe { it }
fn mcts_is4<G: anyply_game_core::Game, E>(it: anyply_search::Mcts<G, E>) -> impl std::panic::RefUnwindSafe where E: std::panic::RefUnwindSafe, G::Move: std::panic::RefUnwindSafe { it }
fn mcts_is5<G: anyply_game_core::Game>(it: anyply_search::Mcts<G>) -> impl std::default::Default { it }
fn mcts_is6<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G> + Clone>(it: anyply_search::Mcts<G, E>) -> impl anyply_search::Search<G> { it }
fn techniques_has_rave(it: anyply_search::Techniques) { let _: bool = it.rave; }
fn techniques_has_mast(it: anyply_search::Techniques) { let _: bool = it.mast; }
fn techniques_has_decisive(it: anyply_search::Techniques) { let _: bool = it.decisive; }
fn techniques_has_cutoff(it: anyply_search::Techniques) { let _: bool = it.cutoff; }
fn techniques_has_solver(it: anyply_search::Techniques) { let _: bool = it.solver; }
fn techniques_has_lookahead(it: anyply_search::Techniques) { let _: u32 = it.lookahead; }
fn techniques_all() { let _: anyply_search::Techniques = <anyply_search::Techniques>::ALL; }
fn techniques_none() { let _: anyply_search::Techniques = <anyply_search::Techniques>::NONE; }
fn techniques_is(it: anyply_search::Techniques) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn conclusion_has_alpha(it: anyply_search::Conclusion) { let _: anyply_game_core::Score = it.alpha; }
fn conclusion_has_beta(it: anyply_search::Conclusion) { let _: anyply_game_core::Score = it.beta; }
fn conclusion_has_score(it: anyply_search::Conclusion) { let _: anyply_game_core::Score = it.score; }
fn conclusion_has_source(it: anyply_search::Conclusion) { let _: anyply_search::Source = it.source; }
fn conclusion_is(it: anyply_search::Conclusion) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn source_has_leaf(it: anyply_search::Source) -> bool { matches!(it, anyply_search::Source::Leaf { .. }) }
fn source_has_table(it: anyply_search::Source) -> bool { matches!(it, anyply_search::Source::Table { .. }) }
fn source_has_moves(it: anyply_search::Source) -> bool { matches!(it, anyply_search::Source::Moves { .. }) }
fn source_is(it: anyply_search::Source) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn line_has_score<M>(it: anyply_search::Line<M>) { let _: anyply_game_core::Score = it.score; }
fn line_has_moves<M>(it: anyply_search::Line<M>) { let _: Vec<M> = it.moves; }
fn line_is<M>(it: anyply_search::Line<M>) -> impl std::marker::Send where M: std::marker::Send { it }
fn line_is1<M>(it: anyply_search::Line<M>) -> impl std::marker::Sync where M: std::marker::Sync { it }
fn line_is2<M>(it: anyply_search::Line<M>) -> impl std::marker::Unpin where M: std::marker::Unpin { it }
fn line_is3<M>(it: anyply_search::Line<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
fn line_is4<M>(it: anyply_search::Line<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
fn line_is5<M: Clone>(it: anyply_search::Line<M>) -> impl Clone { it }
fn line_is6<M: std::fmt::Debug>(it: anyply_search::Line<M>) -> impl std::fmt::Debug { it }
fn line_is7<M: std::cmp::PartialEq>(it: anyply_search::Line<M>) -> impl std::cmp::PartialEq { it }
fn report_has_best<M>(it: anyply_search::Report<M>) { let _: M = it.best; }
fn report_has_score<M>(it: anyply_search::Report<M>) { let _: anyply_game_core::Score = it.score; }
fn report_has_line<M>(it: anyply_search::Report<M>) { let _: Vec<M> = it.line; }
fn report_has_alternatives<M>(it: anyply_search::Report<M>) { let _: Vec<anyply_search::Line<M>> = it.alternatives; }
fn report_has_proven<M>(it: anyply_search::Report<M>) { let _: bool = it.proven; }
fn report_has_depth<M>(it: anyply_search::Report<M>) { let _: u32 = it.depth; }
fn report_has_longest_line<M>(it: anyply_search::Report<M>) { let _: u32 = it.longest_line; }
fn report_has_nodes<M>(it: anyply_search::Report<M>) { let _: u64 = it.nodes; }
fn report_has_elapsed<M>(it: anyply_search::Report<M>) { let _: std::time::Duration = it.elapsed; }
fn report_has_table_permille<M>(it: anyply_search::Report<M>) { let _: u32 = it.table_permille; }
fn report_has_tablebase_hits<M>(it: anyply_search::Report<M>) { let _: u64 = it.tablebase_hits; }
fn report_has_algorithm<M>(it: anyply_search::Report<M>) { let _: Option<&'static str> = it.algorithm; }
fn report_is<M>(it: anyply_search::Report<M>) -> impl std::marker::Send where M: std::marker::Send { it }
fn report_is1<M>(it: anyply_search::Report<M>) -> impl std::marker::Sync where M: std::marker::Sync { it }
fn report_is2<M>(it: anyply_search::Report<M>) -> impl std::marker::Unpin where M: std::marker::Unpin { it }
fn report_is3<M>(it: anyply_search::Report<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
fn report_is4<M>(it: anyply_search::Report<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
fn report_is5<M: Clone>(it: anyply_search::Report<M>) -> impl Clone { it }
fn report_is6<M: std::fmt::Debug>(it: anyply_search::Report<M>) -> impl std::fmt::Debug { it }
fn report_is7<M: std::cmp::PartialEq>(it: anyply_search::Report<M>) -> impl std::cmp::PartialEq { it }
fn search_advance<G: anyply_game_core::Game, Own: anyply_search::Search<G>>(at0: &mut Own, _moves: &[G::Move]) { let _: () = <Own as anyply_search::Search<G>>::advance(at0, _moves); }
fn search_want_lines<G: anyply_game_core::Game, Own: anyply_search::Search<G>>(at0: &mut Own, _lines: usize) { let _: () = <Own as anyply_search::Search<G>>::want_lines(at0, _lines); }
fn search_error_has_game_over(it: anyply_search::SearchError) -> bool { matches!(it, anyply_search::SearchError::GameOver { .. }) }
fn search_error_has_chance_to_move(it: anyply_search::SearchError) -> bool { matches!(it, anyply_search::SearchError::ChanceToMove { .. }) }
fn search_error_has_dice(it: anyply_search::SearchError) -> bool { matches!(it, anyply_search::SearchError::Dice { .. }) }
fn search_error_has_table_size(it: anyply_search::SearchError) -> bool { matches!(it, anyply_search::SearchError::TableSize { .. }) }
fn search_error_is(it: anyply_search::SearchError) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::error::Error + std::fmt::Display { it }
fn mates_has_lines<M>(it: anyply_search::Mates<M>) { let _: Vec<Vec<M>> = it.lines; }
fn mates_has_is_complete<M>(it: anyply_search::Mates<M>) { let _: bool = it.is_complete; }
fn mates_has_nodes<M>(it: anyply_search::Mates<M>) { let _: u64 = it.nodes; }
fn mates_has_elapsed<M>(it: anyply_search::Mates<M>) { let _: std::time::Duration = it.elapsed; }
fn mates_is<M>(it: anyply_search::Mates<M>) -> impl std::marker::Send where M: std::marker::Send { it }
fn mates_is1<M>(it: anyply_search::Mates<M>) -> impl std::marker::Sync where M: std::marker::Sync { it }
fn mates_is2<M>(it: anyply_search::Mates<M>) -> impl std::marker::Unpin where M: std::marker::Unpin { it }
fn mates_is3<M>(it: anyply_search::Mates<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
fn mates_is4<M>(it: anyply_search::Mates<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
fn mates_is5<M: Clone>(it: anyply_search::Mates<M>) -> impl Clone { it }
fn mates_is6<M: std::fmt::Debug>(it: anyply_search::Mates<M>) -> impl std::fmt::Debug { it }
fn mates_is7<M: std::cmp::PartialEq>(it: anyply_search::Mates<M>) -> impl std::cmp::PartialEq { it }
fn mates_is8<M: std::cmp::Eq>(it: anyply_search::Mates<M>) -> impl std::cmp::Eq { it }
fn solution_has_score<M>(it: anyply_search::Solution<M>) { let _: Option<anyply_game_core::Score> = it.score; }
fn solution_has_lower<M>(it: anyply_search::Solution<M>) { let _: anyply_game_core::Score = it.lower; }
fn solution_has_upper<M>(it: anyply_search::Solution<M>) { let _: anyply_game_core::Score = it.upper; }
fn solution_has_best<M>(it: anyply_search::Solution<M>) { let _: Option<M> = it.best; }
fn solution_has_line<M>(it: anyply_search::Solution<M>) { let _: Vec<M> = it.line; }
fn solution_has_settled_moves<M>(it: anyply_search::Solution<M>) { let _: (usize, usize) = it.settled_moves; }
fn solution_has_proof_numbers<M>(it: anyply_search::Solution<M>) { let _: Option<(u64, u64)> = it.proof_numbers; }
fn solution_has_table_permille<M>(it: anyply_search::Solution<M>) { let _: u32 = it.table_permille; }
fn solution_has_longest_line<M>(it: anyply_search::Solution<M>) { let _: u32 = it.longest_line; }
fn solution_has_nodes<M>(it: anyply_search::Solution<M>) { let _: u64 = it.nodes; }
fn solution_has_elapsed<M>(it: anyply_search::Solution<M>) { let _: std::time::Duration = it.elapsed; }
fn solution_result<M: std::marker::Copy>(at0: &anyply_search::Solution<M>) { let _: Option<std::cmp::Ordering> = <anyply_search::Solution<M>>::result(at0); }
fn solution_is<M>(it: anyply_search::Solution<M>) -> impl std::marker::Send where M: std::marker::Send { it }
fn solution_is1<M>(it: anyply_search::Solution<M>) -> impl std::marker::Sync where M: std::marker::Sync { it }
fn solution_is2<M>(it: anyply_search::Solution<M>) -> impl std::marker::Unpin where M: std::marker::Unpin { it }
fn solution_is3<M>(it: anyply_search::Solution<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
fn solution_is4<M>(it: anyply_search::Solution<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
fn solution_is5<M: Clone>(it: anyply_search::Solution<M>) -> impl Clone { it }
fn solution_is6<M: std::fmt::Debug>(it: anyply_search::Solution<M>) -> impl std::fmt::Debug { it }
fn solution_is7<M: std::cmp::PartialEq>(it: anyply_search::Solution<M>) -> impl std::cmp::PartialEq { it }
fn solution_is8<M: std::cmp::Eq>(it: anyply_search::Solution<M>) -> impl std::cmp::Eq { it }
fn solver_default_table_mib() { let _: usize = <anyply_search::Solver>::DEFAULT_TABLE_MIB; }
fn solver_weak(at0: anyply_search::Solver, is_weak: bool) { let _: anyply_search::Solver = <anyply_search::Solver>::weak(at0, is_weak); }
fn solver_line(at0: anyply_search::Solver, finds_line: bool) { let _: anyply_search::Solver = <anyply_search::Solver>::line(at0, finds_line); }
fn solver_mates<G: anyply_game_core::Game>(at0: &mut anyply_search::Solver, game: &G, plies: u32, limits: &anyply_search::Limits) { let _: Result<anyply_search::Mates<G::Move>, anyply_search::SearchError> = <anyply_search::Solver>::mates::<G>(at0, game, plies, limits); }
fn solver_is(it: anyply_search::Solver) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }
fn solver_is1<G: anyply_game_core::Game>(it: anyply_search::Solver) -> impl anyply_search::Search<G> { it }
fn algorithm_has_minimax(it: anyply_search::Algorithm) -> bool { matches!(it, anyply_search::Algorithm::Minimax { .. }) }
fn algorithm_has_alpha_beta(it: anyply_search::Algorithm) -> bool { matches!(it, anyply_search::Algorithm::AlphaBeta { .. }) }
fn algorithm_has_nega_scout(it: anyply_search::Algorithm) -> bool { matches!(it, anyply_search::Algorithm::NegaScout { .. }) }
fn algorithm_is(it: anyply_search::Algorithm) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn textbook_is<E>(it: anyply_search::Textbook<E>) -> impl std::marker::Send where E: std::marker::Send { it }
fn textbook_is1<E>(it: anyply_search::Textbook<E>) -> impl std::marker::Sync where E: std::marker::Sync { it }
fn textbook_is2<E>(it: anyply_search::Textbook<E>) -> impl std::marker::Unpin where E: std::marker::Unpin { it }
fn textbook_is3<E>(it: anyply_search::Textbook<E>) -> impl std::panic::UnwindSafe where E: std::panic::UnwindSafe { it }
fn textbook_is4<E>(it: anyply_search::Textbook<E>) -> impl std::panic::RefUnwindSafe where E: std::panic::RefUnwindSafe { it }
fn textbook_is5<G: anyply_game_core::Game, E: anyply_game_core::Evaluator<G> + Clone>(it: anyply_search::Textbook<E>) -> impl anyply_search::Search<G> { it }
fn move_order_has_listed(it: anyply_search::MoveOrder) -> bool { matches!(it, anyply_search::MoveOrder::Listed { .. }) }
fn move_order_has_hints(it: anyply_search::MoveOrder) -> bool { matches!(it, anyply_search::MoveOrder::Hints { .. }) }
fn move_order_has_evaluation(it: anyply_search::MoveOrder) -> bool { matches!(it, anyply_search::MoveOrder::Evaluation { .. }) }
fn move_order_is(it: anyply_search::MoveOrder) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq { it }
