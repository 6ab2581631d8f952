use anyply_app::{Analysis, Command, Console, Details, Entry, GameInfo, NamedLine, NamedMove, Playable, RecordFormat, RecordedGames, Registry, SavedGame, Session, Thinker, Turn};
use anyply_arena::{MatchFormat, PlayerError, PlayerSpec, Record, Request, Roster};
use anyply_game_core::{Cell, Evaluator, Features, Game, InputError, Outcome, Picture, Rng, Score, Side};
use anyply_learn::{LearnError, RecordedGame};
use anyply_picture::{Drawing};
use anyply_search::{SearchError, Signal};
use std::ffi::{OsString};
use std::fmt::{Debug, Display};
use std::io::{Read};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path};
use std::process::{ExitCode};
use std::time::{Duration};

fn analysis_fields(it: Analysis) { let _: String = it.best; let _: Score = it.score; let _: Vec<NamedLine> = it.lines; let _: bool = it.proven; let _: u32 = it.depth; let _: u64 = it.nodes; let _: Duration = it.elapsed; }
fn analysis_is_searched(it: &Analysis) { let _: bool = Analysis::is_searched(it); }
fn analysis_is(it: Analysis) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq { it }

fn command_run<It: Command>(it: It, registry: &Registry, console: &Console) { let _: Result<(), anyply_app::Error> = <It as Command>::run(it, registry, console); }

fn console_wants_json(it: &Console) { let _: bool = Console::wants_json(it); }
fn console_line(it: &Console, line: impl Display) { let _: Result<(), anyply_app::Error> = Console::line(it, line); }
fn console_text(it: &Console, text: impl Display) { let _: Result<(), anyply_app::Error> = Console::text(it, text); }
fn console_note(it: &Console, note: impl Display) { let _: () = Console::note(it, note); }
fn console_warn(it: &Console, warning: impl Display) { let _: () = Console::warn(it, warning); }
fn console_error(it: &Console, error: impl Display) { let _: () = Console::error(it, error); }
fn console_progress(it: &Console, line: impl Display) { let _: () = Console::progress(it, line); }
fn console_interrupt(it: &Console) { let _: Signal = Console::interrupt(it); }
fn console_input(it: &Console) -> impl Read + Send { Console::input(it) }
fn console_is(it: Console) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug { it }

fn details_fields(it: Details) { let _: [String; 2] = it.players; let _: Option<u64> = it.seed; let _: Option<Outcome> = it.result; let _: Vec<String> = it.comments; }
fn details_is(it: Details) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq { it }

fn entry_new<G: Playable>(name: impl Into<String>, start: G) { let _: Entry<G> = <Entry<G>>::new(name, start); }
fn entry_about<G: Playable>(it: Entry<G>, about: impl Into<String>) { let _: Entry<G> = <Entry<G>>::about(it, about); }
fn entry_alias<G: Playable>(it: Entry<G>, alias: impl Into<String>) { let _: Entry<G> = <Entry<G>>::alias(it, alias); }
fn entry_options<G: Playable, const N: usize>(it: Entry<G>, names: [&str; N], new: impl Fn([usize; N]) -> Result<G, InputError> + Send + Sync + 'static) { let _: Entry<G> = <Entry<G>>::options::<N>(it, names, new); }
fn entry_evaluator<G: Playable>(it: Entry<G>, evaluator: impl Evaluator<G> + Clone + Sync) { let _: Entry<G> = <Entry<G>>::evaluator(it, evaluator); }
fn entry_roster<G: Playable>(it: Entry<G>, roster: Roster<G>) { let _: Entry<G> = <Entry<G>>::roster(it, roster); }
fn entry_learns<G: Playable>(it: Entry<G>) where G: Features { let _: Entry<G> = <Entry<G>>::learns(it); }
fn entry_game_reader<G: Playable>(it: Entry<G>, read: fn(&G, &Path) -> Result<RecordedGames<G>, InputError>) { let _: Entry<G> = <Entry<G>>::game_reader(it, read); }
fn entry_record_format<G: Playable>(it: Entry<G>, format: impl RecordFormat<G>) { let _: Entry<G> = <Entry<G>>::record_format(it, format); }
fn entry_match_format<G: Playable>(it: Entry<G>, format: impl MatchFormat<G> + 'static) { let _: Entry<G> = <Entry<G>>::match_format(it, format); }
fn entry_random_start<G: Playable>(it: Entry<G>, draw: impl Fn(&mut Rng) -> G + Send + Sync + 'static) { let _: Entry<G> = <Entry<G>>::random_start(it, draw); }
fn entry_turns_round<G: Playable>(it: Entry<G>) { let _: Entry<G> = <Entry<G>>::turns_round(it); }
fn entry_guest<G: Playable>(it: Entry<G>, player: PlayerSpec) { let _: Entry<G> = <Entry<G>>::guest(it, player); }
fn entry_bench_depth<G: Playable>(it: Entry<G>, depth: u32) { let _: Entry<G> = <Entry<G>>::bench_depth(it, depth); }
fn entry_bench_positions<G: Playable>(it: Entry<G>, positions: impl IntoIterator<Item = impl Into<String>>) { let _: Entry<G> = <Entry<G>>::bench_positions(it, positions); }
fn entry_is<G: Playable>(it: Entry<G>) -> impl Send + Sync { it }

fn error_variants(it: anyply_app::Error) { match it { anyply_app::Error::Input { 0: f0 } => { let _: String = f0; } anyply_app::Error::Failed { 0: f0 } => { let _: String = f0; } anyply_app::Error::Output { 0: f0 } => { let _: std::io::Error = f0; } _ => {} } }
fn error_status(it: &anyply_app::Error) { let _: u8 = anyply_app::Error::status(it); }
fn error_is(it: anyply_app::Error) -> impl Send + Sync + Unpin + Debug + std::error::Error + Display { it }
fn error_is1(it: anyply_app::Error) -> impl From<LearnError> { it }
fn error_is2(it: anyply_app::Error) -> impl From<InputError> { it }
fn error_is3(it: anyply_app::Error) -> impl From<PlayerError> { it }
fn error_is4(it: anyply_app::Error) -> impl From<SearchError> { it }

fn game_info_fields(it: GameInfo) { let _: String = it.name; let _: Vec<String> = it.aliases; let _: String = it.about; let _: Vec<String> = it.options; let _: Vec<String> = it.evaluators; let _: bool = it.has_dice; let _: Vec<PlayerSpec> = it.guests; }
fn game_info_usage(it: &GameInfo) { let _: String = GameInfo::usage(it); }
fn game_info_is(it: GameInfo) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug { it }

fn named_line_fields(it: NamedLine) { let _: Score = it.score; let _: Vec<String> = it.moves; }
fn named_line_is(it: NamedLine) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq { it }

fn named_move_fields(it: NamedMove) { let _: String = it.name; let _: Turn = it.by; let _: Vec<Cell> = it.cells; }
fn named_move_is(it: NamedMove) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq { it }

fn record_format_extension<It: RecordFormat<G>, G: Game>(it: &It) { let _: &'static str = <It as RecordFormat<G>>::extension(it); }
fn record_format_write<It: RecordFormat<G>, G: Game>(it: &It, name: &str, saved: &SavedGame<G>) { let _: String = <It as RecordFormat<G>>::write(it, name, saved); }
fn record_format_read<It: RecordFormat<G>, G: Game>(it: &It, name: &str, start: &G, file: &mut dyn Read, warnings: &mut Vec<String>) { let _: Result<SavedGame<G>, InputError> = <It as RecordFormat<G>>::read(it, name, start, file, warnings); }
fn record_format_object<G: Game>(_: &dyn RecordFormat<G>) {}

fn recorded_games_alias<G: Game>(it: RecordedGames<G>) -> Box<dyn Iterator<Item = Result<RecordedGame<G>, InputError>> + Send> { it }

fn registry_command<C: Command>(it: Registry, name: &'static str) { let _: Registry = Registry::command::<C>(it, name); }
fn registry_run(it: &Registry) { let _: ExitCode = Registry::run(it); }
fn registry_run_with(it: &Registry, arguments: impl IntoIterator<Item = impl Into<OsString>>) { let _: ExitCode = Registry::run_with(it, arguments); }
fn registry_new() { let _: Registry = Registry::new(); }
fn registry_game<G: Playable>(it: Registry, entry: Entry<G>) { let _: Registry = Registry::game::<G>(it, entry); }
fn registry_games(it: &Registry) -> impl ExactSizeIterator<Item = &GameInfo> { Registry::games(it) }
fn registry_session(it: &Registry, game: &str) { let _: Result<Box<dyn Session>, InputError> = Registry::session(it, game); }
fn registry_is(it: Registry) -> impl Send + Sync + Unpin + Default { it }

fn saved_game_fields<G: Game>(it: SavedGame<G>) { let _: Record<G> = it.record; let _: Details = it.details; let _: String = it.origin; }
fn saved_game_new<G: Game>(record: Record<G>, details: Details) { let _: SavedGame<G> = <SavedGame<G>>::new(record, details); }
fn saved_game_is<G: Game>(it: SavedGame<G>) -> impl Send + Sync { it }
fn saved_game_is1<G: Clone + Game>(it: SavedGame<G>) -> impl Clone { it }

fn session_name<It: Session>(it: &It) { let _: &str = <It as Session>::name(it); }
fn session_side_name<It: Session>(it: &It, side: Side) { let _: &'static str = <It as Session>::side_name(it, side); }
fn session_has_dice<It: Session>(it: &It) { let _: bool = <It as Session>::has_dice(it); }
fn session_turns_round<It: Session>(it: &It) { let _: bool = <It as Session>::turns_round(it); }
fn session_turn<It: Session>(it: &It) { let _: Turn = <It as Session>::turn(it); }
fn session_legal_moves<It: Session>(it: &It) { let _: Vec<NamedMove> = <It as Session>::legal_moves(it); }
fn session_history<It: Session>(it: &It) { let _: &[NamedMove] = <It as Session>::history(it); }
fn session_position<It: Session>(it: &It) { let _: String = <It as Session>::position(it); }
fn session_picture<It: Session>(it: &It) { let _: Picture = <It as Session>::picture(it); }
fn session_outcome<It: Session>(it: &It) { let _: Option<Outcome> = <It as Session>::outcome(it); }
fn session_ending<It: Session>(it: &It) { let _: Option<&'static str> = <It as Session>::ending(it); }
fn session_remarks<It: Session>(it: &It) { let _: Vec<String> = <It as Session>::remarks(it); }
fn session_set_position<It: Session>(it: &mut It, position: &str) { let _: Result<Vec<String>, InputError> = <It as Session>::set_position(it, position); }
fn session_deal<It: Session>(it: &mut It, rng: &mut Rng) { let _: () = <It as Session>::deal(it, rng); }
fn session_play<It: Session>(it: &mut It, mv: &str) { let _: Result<(), InputError> = <It as Session>::play(it, mv); }
fn session_play_all<It: Session>(it: &mut It, moves: &str) { let _: Result<(), InputError> = <It as Session>::play_all(it, moves); }
fn session_play_random<It: Session>(it: &mut It, rng: &mut Rng) { let _: () = <It as Session>::play_random(it, rng); }
fn session_rewind<It: Session>(it: &mut It, plies: usize) { let _: () = <It as Session>::rewind(it, plies); }
fn session_fork<It: Session>(it: &It) { let _: Box<dyn Session> = <It as Session>::fork(it); }
fn session_player_kinds<It: Session>(it: &It) { let _: Vec<&'static str> = <It as Session>::player_kinds(it); }
fn session_player<It: Session>(it: &It, spec: &PlayerSpec) { let _: Result<Box<dyn Thinker>, InputError> = <It as Session>::player(it, spec); }
fn session_opponent<It: Session>(it: &It, spec: &PlayerSpec) { let _: Result<Box<dyn Thinker>, InputError> = <It as Session>::opponent(it, spec); }
fn session_file_extension<It: Session>(it: &It) { let _: &'static str = <It as Session>::file_extension(it); }
fn session_save<It: Session>(it: &It, details: &Details) { let _: String = <It as Session>::save(it, details); }
fn session_load<It: Session>(it: &mut It, saved: &mut dyn Read, warnings: &mut Vec<String>) { let _: Result<Details, InputError> = <It as Session>::load(it, saved, warnings); }
fn session_drawing<It: Session>(it: &It) { let _: Drawing = <It as Session>::drawing(it); }
fn session_status<It: Session>(it: &It) { let _: String = <It as Session>::status(it); }
fn session_object(_: &dyn Session) {}

fn thinker_think<It: Thinker>(it: &mut It, session: &dyn Session, request: &Request, progress: &mut dyn FnMut(&Analysis)) { let _: Result<Analysis, PlayerError> = <It as Thinker>::think(it, session, request, progress); }
fn thinker_new_game<It: Thinker>(it: &mut It, seed: u64) { let _: () = <It as Thinker>::new_game(it, seed); }
fn thinker_object(_: &dyn Thinker) {}

fn turn_variants(it: Turn) { match it { Turn::Side { 0: f0 } => { let _: Side = f0; } Turn::Chance { 0: f0 } => { let _: Side = f0; } } }
fn turn_side(it: Turn) { let _: Side = Turn::side(it); }
fn turn_is(it: Turn) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
