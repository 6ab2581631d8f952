use anyply_arena::write_atomically as _;
use anyply_arena::Ending as _;
use anyply_arena::Entrant as _;
use anyply_arena::GameResult as _;
use anyply_arena::MAX_JOBS as _;
use anyply_arena::Match as _;
use anyply_arena::MatchError as _;
use anyply_arena::MatchFormat as _;
use anyply_arena::OpeningFile as _;
use anyply_arena::PlayedGame as _;
use anyply_arena::Ply as _;
use anyply_arena::TimeControl as _;
use anyply_arena::Player as _;
use anyply_arena::PlayerError as _;
use anyply_arena::Request as _;
use anyply_arena::Level as _;
use anyply_arena::RandomPlayer as _;
use anyply_arena::Searcher as _;
use anyply_arena::Record as _;
use anyply_arena::Roster as _;
use anyply_arena::RosterBuilder as _;
use anyply_arena::Keys as _;
use anyply_arena::PlayerSpec as _;
use anyply_arena::Elo as _;
use anyply_arena::EloModel as _;
use anyply_arena::Pairing as _;
use anyply_arena::PlayerTotals as _;
use anyply_arena::Sprt as _;
use anyply_arena::Standings as _;
use anyply_arena::Tally as _;
use anyply_arena::Verdict as _;
use anyply_arena::read_params as _;
fn ending_has_rules(it: anyply_arena::Ending) -> bool { matches!(it, anyply_arena::Ending::Rules { .. }) }
fn ending_has_adjudication(it: anyply_arena::Ending) -> bool { matches!(it, anyply_arena::Ending::Adjudication { .. }) }
fn ending_has_length_limit(it: anyply_arena::Ending) -> bool { matches!(it, anyply_arena::Ending::LengthLimit { .. }) }
fn ending_has_resignation(it: anyply_arena::Ending) -> bool { matches!(it, anyply_arena::Ending::Resignation { .. }) }
fn ending_has_time_forfeit(it: anyply_arena::Ending) -> bool { matches!(it, anyply_arena::Ending::TimeForfeit { .. }) }
fn ending_has_illegal_move(it: anyply_arena::Ending) -> bool { matches!(it, anyply_arena::Ending::IllegalMove { .. }) }
fn ending_has_no_answer(it: anyply_arena::Ending) -> bool { matches!(it, anyply_arena::Ending::NoAnswer { .. }) }
fn ending_has_failure(it: anyply_arena::Ending) -> bool { matches!(it, anyply_arena::Ending::Failure { .. }) }
fn ending_is(it: anyply_arena::Ending) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize { it }
fn ending_is1<'de>(it: anyply_arena::Ending) -> impl serde::Deserialize<'de> { it }
fn entrant_is<G: anyply_game_core::Game>(it: anyply_arena::Entrant<G>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin { it }
fn entrant_is1<G: Clone + anyply_game_core::Game>(it: anyply_arena::Entrant<G>) -> impl Clone { it }
fn game_result_has_first(it: anyply_arena::GameResult) -> bool { matches!(it, anyply_arena::GameResult::First { .. }) }
fn game_result_has_second(it: anyply_arena::GameResult) -> bool { matches!(it, anyply_arena::GameResult::Second { .. }) }
fn game_result_has_draw(it: anyply_arena::GameResult) -> bool { matches!(it, anyply_arena::GameResult::Draw { .. }) }
fn game_result_is(it: anyply_arena::GameResult) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize { it }
fn game_result_is1<'de>(it: anyply_arena::GameResult) -> impl serde::Deserialize<'de> { it }
fn max_jobs() { let _: &usize = &anyply_arena::MAX_JOBS; }
fn match_is<G: anyply_game_core::Game>(it: anyply_arena::Match<G>) -> impl std::marker::Send + std::marker::Sync { it }
fn match_is1<G: anyply_game_core::Game>(it: anyply_arena::Match<G>) -> impl std::marker::Unpin where G: std::marker::Unpin, G::Move: std::marker::Unpin { it }
fn match_error_has_input(it: anyply_arena::MatchError) -> bool { matches!(it, anyply_arena::MatchError::Input { .. }) }
fn match_error_has_io(it: anyply_arena::MatchError) -> bool { matches!(it, anyply_arena::MatchError::Io { .. }) }
fn match_error_is(it: anyply_arena::MatchError) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + std::convert::From<anyply_game_core::InputError> + std::convert::From<std::io::Error> { it }
fn opening_file_has_openings<G: anyply_game_core::Game>(it: anyply_arena::OpeningFile<G>) { let _: Vec<anyply_arena::Record<G>> = it.openings; }
fn opening_file_has_warnings<G: anyply_game_core::Game>(it: anyply_arena::OpeningFile<G>) { let _: Vec<String> = it.warnings; }
fn opening_file_has_errors<G: anyply_game_core::Game>(it: anyply_arena::OpeningFile<G>) { let _: Vec<anyply_game_core::InputError> = it.errors; }
fn opening_file_is<G: anyply_game_core::Game>(it: anyply_arena::OpeningFile<G>) -> impl std::marker::Send + std::marker::Sync + std::default::Default { it }
fn opening_file_is1<G: anyply_game_core::Game>(it: anyply_arena::OpeningFile<G>) -> impl std::marker::Unpin where G: std::marker::Unpin, G::Move: std::marker::Unpin { it }
fn opening_file_is2<G: anyply_game_core::Game>(it: anyply_arena::OpeningFile<G>) -> impl std::panic::UnwindSafe where G: std::panic::UnwindSafe, G::Move: std::panic::UnwindSafe { it }
fn opening_file_is3<G: anyply_game_core::Game>(it: anyply_arena::OpeningFile<G>) -> impl std::panic::RefUnwindSafe where G: std::panic::RefUnwindSafe, G::Move: std::panic::RefUnwindSafe { it }
fn opening_file_is4<G: std::fmt::Debug + anyply_game_core::Game>(it: anyply_arena::OpeningFile<G>) -> impl std::fmt::Debug { it }
fn played_game_has_number(it: anyply_arena::PlayedGame) { let _: u64 = it.number; }
fn played_game_has_players(it: anyply_arena::PlayedGame) { let _: [String; 2] = it.players; }
fn played_game_has_result(it: anyply_arena::PlayedGame) { let _: anyply_arena::GameResult = it.result; }
fn played_game_has_ending(it: anyply_arena::PlayedGame) { let _: anyply_arena::Ending = it.ending; }
fn played_game_has_detail(it: anyply_arena::PlayedGame) { let _: Option<String> = it.detail; }
fn played_game_has_margin(it: anyply_arena::PlayedGame) { let _: Option<i32> = it.margin; }
fn played_game_has_finished(it: anyply_arena::PlayedGame) { let _: String = it.finished; }
fn played_game_has_start(it: anyply_arena::PlayedGame) { let _: Option<String> = it.start; }
fn played_game_has_plies(it: anyply_arena::PlayedGame) { let _: Vec<anyply_arena::Ply> = it.plies; }
fn played_game_is(it: anyply_arena::PlayedGame) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + serde::Serialize { it }
fn played_game_is1<'de>(it: anyply_arena::PlayedGame) -> impl serde::Deserialize<'de> { it }
fn ply_has_name(it: anyply_arena::Ply) { let _: String = it.name; }
fn ply_has_depth(it: anyply_arena::Ply) { let _: u32 = it.depth; }
fn ply_has_nodes(it: anyply_arena::Ply) { let _: u64 = it.nodes; }
fn ply_is(it: anyply_arena::Ply) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + serde::Serialize { it }
fn ply_is1<'de>(it: anyply_arena::Ply) -> impl serde::Deserialize<'de> { it }
fn time_control_is(it: anyply_arena::TimeControl) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::str::FromStr + std::fmt::Display { it }
fn player_error_has_resigned(it: anyply_arena::PlayerError) -> bool { matches!(it, anyply_arena::PlayerError::Resigned { .. }) }
fn player_error_has_search(it: anyply_arena::PlayerError) -> bool { matches!(it, anyply_arena::PlayerError::Search { .. }) }
fn player_error_has_illegal_move(it: anyply_arena::PlayerError) -> bool { matches!(it, anyply_arena::PlayerError::IllegalMove { .. }) }
fn player_error_has_unresponsive(it: anyply_arena::PlayerError) -> bool { matches!(it, anyply_arena::PlayerError::Unresponsive { .. }) }
fn player_error_has_failed(it: anyply_arena::PlayerError) -> bool { matches!(it, anyply_arena::PlayerError::Failed { .. }) }
fn player_error_has_system(it: anyply_arena::PlayerError) -> bool { matches!(it, anyply_arena::PlayerError::System { .. }) }
fn player_error_is(it: anyply_arena::PlayerError) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::error::Error + std::fmt::Display + std::convert::From<anyply_search::SearchError> { it }
fn request_has_limits(it: anyply_arena::Request) { let _: anyply_search::Limits = it.limits; }
fn request_has_alternatives(it: anyply_arena::Request) { let _: usize = it.alternatives; }
fn request_has_opponent_clock(it: anyply_arena::Request) { let _: Option<anyply_search::Clock> = it.opponent_clock; }
fn request_has_endless(it: anyply_arena::Request) { let _: bool = it.endless; }
fn request_is(it: anyply_arena::Request) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::default::Default { it }
fn level_full() { let _: anyply_arena::Level = <anyply_arena::Level>::FULL; }
fn level_is(it: anyply_arena::Level) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord { it }
fn random_player_is(it: anyply_arena::RandomPlayer) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::default::Default { it }
fn random_player_is1<G: anyply_game_core::Game>(it: anyply_arena::RandomPlayer) -> impl anyply_arena::Player<G> { it }
fn searcher_is<S>(it: anyply_arena::Searcher<S>) -> impl std::marker::Send where S: std::marker::Send { it }
fn searcher_is1<S>(it: anyply_arena::Searcher<S>) -> impl std::marker::Sync where S: std::marker::Sync { it }
fn searcher_is2<S>(it: anyply_arena::Searcher<S>) -> impl std::marker::Unpin where S: std::marker::Unpin { it }
fn searcher_is3<S>(it: anyply_arena::Searcher<S>) -> impl std::panic::UnwindSafe where S: std::panic::UnwindSafe { it }
fn searcher_is4<S>(it: anyply_arena::Searcher<S>) -> impl std::panic::RefUnwindSafe where S: std::panic::RefUnwindSafe { it }
fn searcher_is5<G: anyply_game_core::Game, S: anyply_search::Search<G>>(it: anyply_arena::Searcher<S>) -> impl anyply_arena::Player<G> { it }
fn record_is<G: anyply_game_core::Game>(it: anyply_arena::Record<G>) -> impl std::marker::Send + std::marker::Sync + std::iter::Extend<G::Move> { it }
fn record_is1<G: anyply_game_core::Game>(it: anyply_arena::Record<G>) -> impl std::marker::Unpin where G: std::marker::Unpin, G::Move: std::marker::Unpin { it }
fn record_is2<G: anyply_game_core::Game>(it: anyply_arena::Record<G>) -> impl std::panic::UnwindSafe where G: std::panic::UnwindSafe, G::Move: std::panic::UnwindSafe { it }
fn record_is3<G: anyply_game_core::Game>(it: anyply_arena::Record<G>) -> impl std::panic::RefUnwindSafe where G: std::panic::RefUnwindSafe, G::Move: std::panic::RefUnwindSafe { it }
fn record_is4<G: Clone + anyply_game_core::Game>(it: anyply_arena::Record<G>) -> impl Clone where G::Move: Clone { it }
fn record_is5<G: std::fmt::Debug + anyply_game_core::Game>(it: anyply_arena::Record<G>) -> impl std::fmt::Debug where G::Move: std::fmt::Debug { it }
fn roster_search<G: anyply_game_core::Game, S: anyply_search::Search<G> + 'static>(at0: anyply_arena::Roster<G>, name: &'static str, make: impl std::ops::Fn(anyply_game_core::AnyEvaluator<G>, &mut anyply_arena::Keys<'_>) -> Result<S, anyply_game_core::InputError> + std::marker::Send + std::marker::Sync + 'static) { let _: anyply_arena::Roster<G> = <anyply_arena::Roster<G>>::search::<S>(at0, name, make); }
fn roster_depth_first<G: anyply_game_core::Game>(at0: anyply_arena::Roster<G>, name: &'static str, iteration: anyply_search::toolkit::Iteration<G, anyply_game_core::AnyEvaluator<G>>) { let _: anyply_arena::Roster<G> = <anyply_arena::Roster<G>>::depth_first(at0, name, iteration); }
fn roster_is<G: anyply_game_core::Game>(it: anyply_arena::Roster<G>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::default::Default { it }
fn roster_is1<G: Clone + anyply_game_core::Game>(it: anyply_arena::Roster<G>) -> impl Clone { it }
fn roster_builder_is<G: anyply_game_core::Game, T>(it: anyply_arena::RosterBuilder<G, T>) -> impl std::marker::Send where T: std::marker::Send { it }
fn roster_builder_is1<G: anyply_game_core::Game, T>(it: anyply_arena::RosterBuilder<G, T>) -> impl std::marker::Sync where T: std::marker::Sync { it }
fn roster_builder_is2<G: anyply_game_core::Game, T>(it: anyply_arena::RosterBuilder<G, T>) -> impl std::marker::Unpin where T: std::marker::Unpin { it }
fn keys_is<'a>(it: anyply_arena::Keys<'a>) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it }
fn player_spec_is(it: anyply_arena::PlayerSpec) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::str::FromStr + std::fmt::Display { it }
fn elo_has_estimate(it: anyply_arena::Elo) { let _: f64 = it.estimate; }
fn elo_has_low(it: anyply_arena::Elo) { let _: f64 = it.low; }
fn elo_has_high(it: anyply_arena::Elo) { let _: f64 = it.high; }
fn elo_is(it: anyply_arena::Elo) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::fmt::Display { it }
fn elo_model_has_logistic(it: anyply_arena::EloModel) -> bool { matches!(it, anyply_arena::EloModel::Logistic { .. }) }
fn elo_model_has_normalized(it: anyply_arena::EloModel) -> bool { matches!(it, anyply_arena::EloModel::Normalized { .. }) }
fn elo_model_is(it: anyply_arena::EloModel) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::str::FromStr + std::fmt::Display { it }
fn pairing_has_players(it: anyply_arena::Pairing) { let _: [usize; 2] = it.players; }
fn pairing_has_tally(it: anyply_arena::Pairing) { let _: anyply_arena::Tally = it.tally; }
fn pairing_has_wins_by_side(it: anyply_arena::Pairing) { let _: [u64; 2] = it.wins_by_side; }
fn pairing_has_endings(it: anyply_arena::Pairing) { let _: std::collections::BTreeMap<String, u64> = it.endings; }
fn pairing_has_plies(it: anyply_arena::Pairing) { let _: u64 = it.plies; }
fn pairing_is(it: anyply_arena::Pairing) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::default::Default { it }
fn player_totals_has_name(it: anyply_arena::PlayerTotals) { let _: String = it.name; }
fn player_totals_has_tally(it: anyply_arena::PlayerTotals) { let _: anyply_arena::Tally = it.tally; }
fn player_totals_has_moves(it: anyply_arena::PlayerTotals) { let _: u64 = it.moves; }
fn player_totals_has_nodes(it: anyply_arena::PlayerTotals) { let _: u64 = it.nodes; }
fn player_totals_has_time(it: anyply_arena::PlayerTotals) { let _: std::time::Duration = it.time; }
fn player_totals_is(it: anyply_arena::PlayerTotals) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::default::Default { it }
fn sprt_with_model(at0: anyply_arena::Sprt, model: anyply_arena::EloModel) { let _: anyply_arena::Sprt = <anyply_arena::Sprt>::with_model(at0, model); }
fn sprt_model(at0: &anyply_arena::Sprt) { let _: anyply_arena::EloModel = <anyply_arena::Sprt>::model(at0); }
fn sprt_is(it: anyply_arena::Sprt) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::str::FromStr { it }
fn standings_has_players(it: anyply_arena::Standings) { let _: Vec<anyply_arena::PlayerTotals> = it.players; }
fn standings_has_pairings(it: anyply_arena::Standings) { let _: Vec<anyply_arena::Pairing> = it.pairings; }
fn standings_has_played(it: anyply_arena::Standings) { let _: u64 = it.played; }
fn standings_has_resumed(it: anyply_arena::Standings) { let _: u64 = it.resumed; }
fn standings_has_planned(it: anyply_arena::Standings) { let _: u64 = it.planned; }
fn standings_has_verdict(it: anyply_arena::Standings) { let _: Option<anyply_arena::Verdict> = it.verdict; }
fn standings_has_warnings(it: anyply_arena::Standings) { let _: Vec<String> = it.warnings; }
fn standings_is(it: anyply_arena::Standings) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
fn tally_has_wins(it: anyply_arena::Tally) { let _: u64 = it.wins; }
fn tally_has_draws(it: anyply_arena::Tally) { let _: u64 = it.draws; }
fn tally_has_losses(it: anyply_arena::Tally) { let _: u64 = it.losses; }
fn tally_has_pairs(it: anyply_arena::Tally) { let _: [u64; 5] = it.pairs; }
fn tally_is(it: anyply_arena::Tally) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq { it }
fn verdict_has_low(it: anyply_arena::Verdict) -> bool { matches!(it, anyply_arena::Verdict::Low { .. }) }
fn verdict_has_high(it: anyply_arena::Verdict) -> bool { matches!(it, anyply_arena::Verdict::High { .. }) }
fn verdict_is(it: anyply_arena::Verdict) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn read_params(path: impl std::convert::AsRef<std::path::Path>) { let _: Result<anyply_search::Params, anyply_game_core::InputError> = anyply_arena::read_params(path); }
