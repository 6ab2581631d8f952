use anyply_arena::{Elo, Ending, Entrant, GameResult, Keys, Level, Match, MatchError, MatchFormat, OpeningFile, Pairing, PlayedGame, Player, PlayerError, PlayerSpec, PlayerTotals, Ply, RandomPlayer, Record, Request, Roster, RosterBuilder, Searcher, Sprt, Standings, Tally, TimeControl, Verdict};
use anyply_game_core::{AnyEvaluator, Book, Evaluator, Game, InputError, Notation, Rng, Score, Side, Tablebase, Tactics};
use anyply_search::{Clock, Limits, Report, Search, SearchError, Signal};
use std::collections::{BTreeMap};
use std::fmt::{Debug, Display};
use std::ops::{RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::{FromStr};
use std::sync::{Arc};
use std::time::{Duration};

fn elo_fields(it: Elo) { let _: f64 = it.estimate; let _: f64 = it.low; let _: f64 = it.high; }
fn elo_error(it: &Elo) { let _: f64 = Elo::error(it); }
fn elo_is(it: Elo) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Display { it }

fn ending_variants(it: Ending) { match it { Ending::Rules => {} Ending::Adjudication => {} Ending::LengthLimit => {} Ending::Resignation => {} Ending::TimeForfeit => {} Ending::IllegalMove => {} Ending::NoAnswer => {} Ending::Failure => {} _ => {} } }
fn ending_is_fault(it: Ending) { let _: bool = Ending::is_fault(it); }
fn ending_is(it: Ending) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + serde::Serialize + serde::de::DeserializeOwned { it }

fn entrant_new<G: Game, P: Player<G> + 'static>(name: impl Into<String>, make: impl Fn() -> P + Send + Sync + 'static) { let _: Entrant<G> = <Entrant<G>>::new::<P>(name, make); }
fn entrant_from_spec<G: Game>(roster: &Roster<G>, spec: &PlayerSpec) { let _: Entrant<G> = <Entrant<G>>::from_spec(roster, spec); }
fn entrant_is<G: Game>(it: Entrant<G>) -> impl Send + Sync { it }
fn entrant_is1<G: Clone + Game>(it: Entrant<G>) -> impl Clone { it }

fn game_result_variants(it: GameResult) { match it { GameResult::First => {} GameResult::Second => {} GameResult::Draw => {} } }
fn game_result_winner(it: GameResult) { let _: Option<Side> = GameResult::winner(it); }
fn game_result_is(it: GameResult) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + serde::Serialize + serde::de::DeserializeOwned { it }

fn keys_text<'a>(it: &mut Keys<'a>, key: &'static str) { let _: Result<Option<&'a str>, InputError> = <Keys<'a>>::text(it, key); }
fn keys_count<'a>(it: &mut Keys<'a>, key: &'static str, range: RangeInclusive<u64>) { let _: Result<Option<u64>, InputError> = <Keys<'a>>::count(it, key, range); }
fn keys_real<'a>(it: &mut Keys<'a>, key: &'static str, most: f64) { let _: Result<Option<f64>, InputError> = <Keys<'a>>::real(it, key, most); }
fn keys_duration<'a>(it: &mut Keys<'a>, key: &'static str) { let _: Result<Option<Duration>, InputError> = <Keys<'a>>::duration(it, key); }
fn keys_switch<'a>(it: &mut Keys<'a>, key: &'static str) { let _: Result<Option<bool>, InputError> = <Keys<'a>>::switch(it, key); }
fn keys_choice<'a, T: Copy>(it: &mut Keys<'a>, key: &'static str, choices: &[(&str, T)]) { let _: Result<Option<T>, InputError> = <Keys<'a>>::choice::<T>(it, key, choices); }
fn keys_limits<'a>(it: &mut Keys<'a>) { let _: Result<Limits, InputError> = <Keys<'a>>::limits(it); }
fn keys_threads<'a>(it: &mut Keys<'a>) { let _: Result<Option<usize>, InputError> = <Keys<'a>>::threads(it); }
fn keys_hash<'a>(it: &mut Keys<'a>) { let _: Result<Option<usize>, InputError> = <Keys<'a>>::hash(it); }
fn keys_options<'a>(it: &mut Keys<'a>) { let _: Vec<(&'a str, &'a str)> = <Keys<'a>>::options(it); }
fn keys_refuse_others<'a>(it: &Keys<'a>) { let _: Result<(), InputError> = <Keys<'a>>::refuse_others(it); }
fn keys_is<'a>(it: Keys<'a>) -> impl Send + Sync + Debug { it }

const fn level_full_const() -> Level { Level::FULL }
fn level_new(number: u8) { let _: Option<Level> = Level::new(number); }
fn level_number(it: Level) { let _: u8 = Level::number(it); }
fn level_limit(it: Level, limits: Limits) { let _: Limits = Level::limit(it, limits); }
fn level_lines(it: Level) { let _: usize = Level::lines(it); }
fn level_choose<M: Copy>(it: Level, report: Report<M>, rng: &mut Rng) { let _: Report<M> = Level::choose::<M>(it, report, rng); }
fn level_is(it: Level) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord { it }

const _: usize = anyply_arena::MAX_JOBS;

fn match_run<G: Notation>(it: Match<G>, progress: impl FnMut(&PlayedGame, &Standings)) { let _: Result<Standings, MatchError> = <Match<G>>::run(it, progress); }
fn match_new<G: Notation>(game_name: impl Into<String>, start: G) { let _: Match<G> = <Match<G>>::new(game_name, start); }
fn match_entrant<G: Notation>(it: Match<G>, entrant: Entrant<G>) { let _: Match<G> = <Match<G>>::entrant(it, entrant); }
fn match_games<G: Notation>(it: Match<G>, games: u64) { let _: Match<G> = <Match<G>>::games(it, games); }
fn match_jobs<G: Notation>(it: Match<G>, jobs: usize) { let _: Match<G> = <Match<G>>::jobs(it, jobs); }
fn match_seed<G: Notation>(it: Match<G>, seed: u64) { let _: Match<G> = <Match<G>>::seed(it, seed); }
fn match_time_control<G: Notation>(it: Match<G>, control: TimeControl) { let _: Match<G> = <Match<G>>::time_control(it, control); }
fn match_time_margin<G: Notation>(it: Match<G>, margin: Duration) { let _: Match<G> = <Match<G>>::time_margin(it, margin); }
fn match_max_plies<G: Notation>(it: Match<G>, plies: usize) { let _: Match<G> = <Match<G>>::max_plies(it, plies); }
fn match_adjudicate<G: Notation>(it: Match<G>) { let _: Match<G> = <Match<G>>::adjudicate(it); }
fn match_openings<G: Notation>(it: Match<G>, openings: Vec<Record<G>>) { let _: Match<G> = <Match<G>>::openings(it, openings); }
fn match_opening_plies<G: Notation>(it: Match<G>, plies: usize) { let _: Match<G> = <Match<G>>::opening_plies(it, plies); }
fn match_random_start<G: Notation>(it: Match<G>, draw: impl Fn(&mut Rng) -> G + Send + Sync + 'static) { let _: Match<G> = <Match<G>>::random_start(it, draw); }
fn match_sprt<G: Notation>(it: Match<G>, sprt: Sprt) { let _: Match<G> = <Match<G>>::sprt(it, sprt); }
fn match_folder<G: Notation>(it: Match<G>, path: impl Into<PathBuf>) { let _: Match<G> = <Match<G>>::folder(it, path); }
fn match_format<G: Notation>(it: Match<G>, format: Arc<dyn MatchFormat<G>>) { let _: Match<G> = <Match<G>>::format(it, format); }
fn match_stop_on<G: Notation>(it: Match<G>, signal: &Signal) { let _: Match<G> = <Match<G>>::stop_on(it, signal); }
fn match_is<G: Game>(it: Match<G>) -> impl Send + Sync { it }

fn match_error_variants(it: MatchError) { match it { MatchError::Input { 0: f0 } => { let _: InputError = f0; } MatchError::Io { 0: f0 } => { let _: std::io::Error = f0; } _ => {} } }
fn match_error_is(it: MatchError) -> impl Send + Sync + Unpin + Debug + std::error::Error + Display { it }
fn match_error_is1(it: MatchError) -> impl From<InputError> { it }
fn match_error_is2(it: MatchError) -> impl From<std::io::Error> { it }

fn match_format_extension<It: MatchFormat<G>, G: Game>(it: &It) { let _: &'static str = <It as MatchFormat<G>>::extension(it); }
fn match_format_write<It: MatchFormat<G>, G: Game>(it: &It, record: &Record<G>, game: &PlayedGame, clock: Option<TimeControl>) { let _: String = <It as MatchFormat<G>>::write(it, record, game, clock); }
fn match_format_read_openings<It: MatchFormat<G>, G: Game>(it: &It, path: &Path, start: &G, plies: Option<usize>) { let _: Result<OpeningFile<G>, InputError> = <It as MatchFormat<G>>::read_openings(it, path, start, plies); }
fn match_format_object<G: Game>(_: &dyn MatchFormat<G>) {}

fn opening_file_fields<G: Game>(it: OpeningFile<G>) { let _: Vec<Record<G>> = it.openings; let _: Vec<String> = it.warnings; let _: Vec<InputError> = it.errors; }
fn opening_file_read_lines<G: Notation>(path: &Path, start: &G, plies: Option<usize>) { let _: Result<OpeningFile<G>, InputError> = <OpeningFile<G>>::read_lines(path, start, plies); }
fn opening_file_add<G: Game>(it: &mut OpeningFile<G>, line: impl Display, opening: Result<Record<G>, InputError>) { let _: () = <OpeningFile<G>>::add(it, line, opening); }
fn opening_file_is<G: Game>(it: OpeningFile<G>) -> impl Send + Sync + Default { it }
fn opening_file_is1<G: Debug + Game>(it: OpeningFile<G>) -> impl Debug { it }

fn pairing_fields(it: Pairing) { let _: [usize; 2] = it.players; let _: Tally = it.tally; let _: [u64; 2] = it.wins_by_side; let _: BTreeMap<String, u64> = it.endings; let _: u64 = it.plies; }
fn pairing_is(it: Pairing) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default { it }

fn played_game_fields(it: PlayedGame) { let _: u64 = it.number; let _: [String; 2] = it.players; let _: GameResult = it.result; let _: Ending = it.ending; let _: Option<String> = it.detail; let _: Option<i32> = it.margin; let _: String = it.finished; let _: Option<String> = it.start; let _: Vec<Ply> = it.plies; }
fn played_game_reason(it: &PlayedGame) { let _: String = PlayedGame::reason(it); }
fn played_game_is(it: PlayedGame) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + serde::Serialize + serde::de::DeserializeOwned { it }

fn player_choose<It: Player<G>, G: Game>(it: &mut It, record: &Record<G>, request: &Request, progress: &mut dyn FnMut(&Report<G::Move>)) { let _: Result<Report<G::Move>, PlayerError> = <It as Player<G>>::choose(it, record, request, progress); }
fn player_new_game<It: Player<G>, G: Game>(it: &mut It, seed: u64) { let _: () = <It as Player<G>>::new_game(it, seed); }
fn player_object<G: Game>(_: &dyn Player<G>) {}

fn player_error_variants(it: PlayerError) { match it { PlayerError::Resigned => {} PlayerError::Search { 0: f0 } => { let _: SearchError = f0; } PlayerError::IllegalMove { 0: f0 } => { let _: String = f0; } PlayerError::Unresponsive { 0: f0 } => { let _: String = f0; } PlayerError::Failed { 0: f0 } => { let _: String = f0; } _ => {} } }
fn player_error_is(it: PlayerError) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + std::error::Error + Display { it }
fn player_error_is1(it: PlayerError) -> impl From<SearchError> { it }

fn player_spec_new(kind: &str) { let _: PlayerSpec = PlayerSpec::new(kind); }
fn player_spec_with(it: PlayerSpec, key: &str, value: impl ToString) { let _: PlayerSpec = PlayerSpec::with(it, key, value); }
fn player_spec_kind(it: &PlayerSpec) { let _: &str = PlayerSpec::kind(it); }
fn player_spec_get(it: &PlayerSpec, key: &str) { let _: Option<&str> = PlayerSpec::get(it, key); }
fn player_spec_name(it: &PlayerSpec) { let _: String = PlayerSpec::name(it); }
fn player_spec_is(it: PlayerSpec) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + FromStr<Err = InputError> + Display { it }

fn player_totals_fields(it: PlayerTotals) { let _: String = it.name; let _: Tally = it.tally; let _: u64 = it.moves; let _: u64 = it.nodes; let _: Duration = it.time; }
fn player_totals_is(it: PlayerTotals) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default { it }

fn ply_fields(it: Ply) { let _: String = it.name; let _: u32 = it.depth; let _: u64 = it.nodes; }
fn ply_chosen_by(it: &Ply) { let _: Option<Side> = Ply::chosen_by(it); }
fn ply_score(it: &Ply) { let _: Option<Score> = Ply::score(it); }
fn ply_time(it: &Ply) { let _: Duration = Ply::time(it); }
fn ply_is(it: Ply) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned { it }

fn random_player_is(it: RandomPlayer) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default { it }
fn random_player_is1<G: Game>(it: RandomPlayer) -> impl Player<G> { it }

fn record_new<G: Game>(start: G) { let _: Record<G> = <Record<G>>::new(start); }
fn record_with_moves<G: Game>(start: G, moves: impl IntoIterator<Item = G::Move>) { let _: Record<G> = <Record<G>>::with_moves(start, moves); }
fn record_start<G: Game>(it: &Record<G>) { let _: &G = <Record<G>>::start(it); }
fn record_moves<G: Game>(it: &Record<G>) { let _: &[G::Move] = <Record<G>>::moves(it); }
fn record_position<G: Game>(it: &Record<G>) { let _: &G = <Record<G>>::position(it); }
fn record_play<G: Game>(it: &mut Record<G>, mv: G::Move) { let _: () = <Record<G>>::play(it, mv); }
fn record_undo<G: Game>(it: &mut Record<G>) { let _: Option<G::Move> = <Record<G>>::undo(it); }
fn record_is<G: Game>(it: Record<G>) -> impl Send + Sync { it }
fn record_is1<G: Clone + Game>(it: Record<G>) -> impl Clone where G::Move: Clone { it }
fn record_is2<G: Debug + Game>(it: Record<G>) -> impl Debug where G::Move: Debug { it }
fn record_is3<G: Game>(it: Record<G>) -> impl Extend<G::Move> { it }

fn request_fields(it: Request) { let _: Limits = it.limits; let _: usize = it.alternatives; let _: Option<Clock> = it.opponent_clock; let _: bool = it.endless; }
fn request_new() { let _: Request = Request::new(); }
fn request_limits(it: Request, limits: Limits) { let _: Request = Request::limits(it, limits); }
fn request_lines(it: Request, lines: usize) { let _: Request = Request::lines(it, lines); }
fn request_opponent_clock(it: Request, clock: Clock) { let _: Request = Request::opponent_clock(it, clock); }
fn request_endless(it: Request) { let _: Request = Request::endless(it); }
fn request_limits_for(it: &Request, own: &Limits, fallback: &Limits) { let _: Limits = Request::limits_for(it, own, fallback); }
fn request_is(it: Request) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default { it }

fn roster_builder<G: Game, T: Tactics<G>>(tactics: T) { let _: RosterBuilder<G, T> = <Roster<G>>::builder::<T>(tactics); }
fn roster_kind<G: Game>(it: Roster<G>, name: &'static str, make: impl Fn(&mut Keys<'_>) -> Result<Box<dyn Player<G>>, InputError> + Send + Sync + 'static) { let _: Roster<G> = <Roster<G>>::kind(it, name, make); }
fn roster_evaluator_loader<G: Game, E: Evaluator<G> + Clone + Sync>(it: Roster<G>, load: impl Fn(&Path) -> Result<E, InputError> + Send + Sync + 'static) { let _: Roster<G> = <Roster<G>>::evaluator_loader::<E>(it, load); }
fn roster_kinds<G: Game>(it: &Roster<G>) { let _: Vec<&'static str> = <Roster<G>>::kinds(it); }
fn roster_evaluator_names<G: Game>(it: &Roster<G>) { let _: Vec<&'static str> = <Roster<G>>::evaluator_names(it); }
fn roster_evaluator<G: Game>(it: &Roster<G>, name: Option<&str>) { let _: Result<AnyEvaluator<G>, InputError> = <Roster<G>>::evaluator(it, name); }
fn roster_player<G: Game>(it: &Roster<G>, spec: &PlayerSpec) { let _: Result<Box<dyn Player<G>>, InputError> = <Roster<G>>::player(it, spec); }
fn roster_opponent<G: Game>(it: &Roster<G>, spec: &PlayerSpec) { let _: Result<Box<dyn Player<G>>, InputError> = <Roster<G>>::opponent(it, spec); }
fn roster_is<G: Game>(it: Roster<G>) -> impl Send + Sync + Default { it }
fn roster_is1<G: Clone + Game>(it: Roster<G>) -> impl Clone { it }

fn roster_builder_evaluator<G: Game, T: Tactics<G>>(it: RosterBuilder<G, T>, name: &'static str, evaluator: impl Evaluator<G> + Clone + Sync) { let _: RosterBuilder<G, T> = <RosterBuilder<G, T>>::evaluator(it, name, evaluator); }
fn roster_builder_alias<G: Game, T: Tactics<G>>(it: RosterBuilder<G, T>, name: &'static str) { let _: RosterBuilder<G, T> = <RosterBuilder<G, T>>::alias(it, name); }
fn roster_builder_book_loader<G: Game, T: Tactics<G>, B: Book<G> + 'static>(it: RosterBuilder<G, T>, load: impl Fn(&Path) -> Result<B, InputError> + Send + Sync + 'static) { let _: RosterBuilder<G, T> = <RosterBuilder<G, T>>::book_loader::<B>(it, load); }
fn roster_builder_default_book<G: Game, T: Tactics<G>>(it: RosterBuilder<G, T>, book: impl Book<G> + 'static) { let _: RosterBuilder<G, T> = <RosterBuilder<G, T>>::default_book(it, book); }
fn roster_builder_tablebase_loader<G: Game, T: Tactics<G>, B: Tablebase<G> + 'static>(it: RosterBuilder<G, T>, key: &'static str, load: impl Fn(&Path) -> Result<B, InputError> + Send + Sync + 'static) { let _: RosterBuilder<G, T> = <RosterBuilder<G, T>>::tablebase_loader::<B>(it, key, load); }
fn roster_builder_build<G: Game, T: Tactics<G>>(it: RosterBuilder<G, T>) { let _: Roster<G> = <RosterBuilder<G, T>>::build(it); }
fn roster_builder_is<G: Game, T>(it: RosterBuilder<G, T>) -> impl Send where T: Send { it }
fn roster_builder_is1<G: Game, T>(it: RosterBuilder<G, T>) -> impl Sync where T: Sync { it }

fn searcher_new<S>(search: S) { let _: Searcher<S> = <Searcher<S>>::new(search); }
fn searcher_limits<S>(it: Searcher<S>, own: Limits) { let _: Searcher<S> = <Searcher<S>>::limits(it, own); }
fn searcher_fallback<S>(it: Searcher<S>, fallback: Limits) { let _: Searcher<S> = <Searcher<S>>::fallback(it, fallback); }
fn searcher_is<S>(it: Searcher<S>) -> impl Send where S: Send { it }
fn searcher_is1<S>(it: Searcher<S>) -> impl Sync where S: Sync { it }
fn searcher_is2<G: Game, S: Search<G>>(it: Searcher<S>) -> impl Player<G> { it }

fn sprt_new(low: f64, high: f64) { let _: Result<Sprt, InputError> = Sprt::new(low, high); }
fn sprt_elos(it: &Sprt) { let _: (f64, f64) = Sprt::elos(it); }
fn sprt_bound(it: &Sprt) { let _: f64 = Sprt::bound(it); }
fn sprt_ratio(it: &Sprt, tally: &Tally) { let _: f64 = Sprt::ratio(it, tally); }
fn sprt_verdict(it: &Sprt, tally: &Tally) { let _: Option<Verdict> = Sprt::verdict(it, tally); }
fn sprt_is(it: Sprt) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + FromStr<Err = InputError> { it }

fn standings_fields(it: Standings) { let _: Vec<PlayerTotals> = it.players; let _: Vec<Pairing> = it.pairings; let _: u64 = it.played; let _: u64 = it.resumed; let _: u64 = it.planned; let _: Option<Verdict> = it.verdict; }
fn standings_is_complete(it: &Standings) { let _: bool = Standings::is_complete(it); }
fn standings_names(it: &Standings, pairing: &Pairing) { let _: [&str; 2] = Standings::names(it, pairing); }
fn standings_is(it: Standings) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug { it }

fn tally_fields(it: Tally) { let _: u64 = it.wins; let _: u64 = it.draws; let _: u64 = it.losses; let _: [u64; 5] = it.pairs; }
fn tally_of_pairs(pairs: [u64; 5]) { let _: Tally = Tally::of_pairs(pairs); }
fn tally_games(it: &Tally) { let _: u64 = Tally::games(it); }
fn tally_score(it: &Tally) { let _: f64 = Tally::score(it); }
fn tally_score_interval(it: &Tally) { let _: (f64, f64) = Tally::score_interval(it); }
fn tally_elo(it: &Tally) { let _: Elo = Tally::elo(it); }
fn tally_is(it: Tally) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq { it }

fn time_control_new(time: Duration, increment: Duration) { let _: TimeControl = TimeControl::new(time, increment); }
fn time_control_is(it: TimeControl) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + FromStr<Err = InputError> + Display { it }

fn verdict_variants(it: Verdict) { match it { Verdict::Low => {} Verdict::High => {} } }
fn verdict_is(it: Verdict) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }

fn write_atomically_fn(path: impl AsRef<Path>, write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>) { let _: std::io::Result<()> = anyply_arena::write_atomically(path, write); }
