use anyply_session::prelude::Roster as _;
use anyply_session::prelude::Entry as _;
use anyply_session::prelude::Registry as _;
use anyply_session::Entry as _;
use anyply_session::Playable as _;
use anyply_session::GameInfo as _;
use anyply_session::Analysis as _;
use anyply_session::NamedLine as _;
use anyply_session::NamedMove as _;
use anyply_session::Turn as _;
use anyply_session::MoveReader as _;
use anyply_session::RecordedGames as _;
use anyply_session::Registry as _;
use anyply_session::Details as _;
use anyply_session::RecordFormat as _;
use anyply_session::SavedGame as _;
use anyply_session::Session as _;
use anyply_session::Thinker as _;
fn entry_title<G: anyply_session::Playable>(at0: anyply_session::Entry<G>, title: impl std::convert::Into<String>) { let _: anyply_session::Entry<G> = <anyply_session::Entry<G>>::title(at0, title); }
fn entry_rules<G: anyply_session::Playable>(at0: anyply_session::Entry<G>, rules: impl std::convert::Into<String>) { let _: anyply_session::Entry<G> = <anyply_session::Entry<G>>::rules(at0, rules); }
fn entry_option_label<G: anyply_session::Playable>(at0: anyply_session::Entry<G>, name: &str, label: &str) { let _: anyply_session::Entry<G> = <anyply_session::Entry<G>>::option_label(at0, name, label); }
fn entry_option_switch<G: anyply_session::Playable>(at0: anyply_session::Entry<G>, name: &str, label: &str) { let _: anyply_session::Entry<G> = <anyply_session::Entry<G>>::option_switch(at0, name, label); }
fn entry_default_options<G: anyply_session::Playable>(at0: anyply_session::Entry<G>, numbers: impl std::iter::IntoIterator<Item = usize>) { let _: anyply_session::Entry<G> = <anyply_session::Entry<G>>::default_options(at0, numbers); }
fn entry_optional_options<G: anyply_session::Playable>(at0: anyply_session::Entry<G>, count: usize) { let _: anyply_session::Entry<G> = <anyply_session::Entry<G>>::optional_options(at0, count); }
fn entry_weights<G: anyply_session::Playable>(at0: anyply_session::Entry<G>, file: &'static [u8]) { let _: anyply_session::Entry<G> = <anyply_session::Entry<G>>::weights(at0, file); }
fn entry_game_reader_with<G: anyply_session::Playable>(at0: anyply_session::Entry<G>, read: impl std::ops::Fn(&G, &std::path::Path) -> Result<anyply_session::RecordedGames<G>, anyply_game_core::InputError> + std::marker::Send + std::marker::Sync + 'static) { let _: anyply_session::Entry<G> = <anyply_session::Entry<G>>::game_reader_with(at0, read); }
fn entry_move_reader<G: anyply_session::Playable>(at0: anyply_session::Entry<G>, reader: impl anyply_session::MoveReader<G>) { let _: anyply_session::Entry<G> = <anyply_session::Entry<G>>::move_reader(at0, reader); }
fn entry_piece_letters<G: anyply_session::Playable>(at0: anyply_session::Entry<G>, entry: impl std::ops::Fn(&str) -> Result<anyply_session::Entry<G>, anyply_game_core::InputError> + std::marker::Send + std::marker::Sync + 'static) { let _: anyply_session::Entry<G> = <anyply_session::Entry<G>>::piece_letters(at0, entry); }
fn entry_counts_mates<G: anyply_session::Playable>(at0: anyply_session::Entry<G>) { let _: anyply_session::Entry<G> = <anyply_session::Entry<G>>::counts_mates(at0); }
fn entry_is<G: anyply_session::Playable>(it: anyply_session::Entry<G>) -> impl std::marker::Send + std::marker::Sync { it }
fn entry_is1<G: anyply_session::Playable>(it: anyply_session::Entry<G>) -> impl std::marker::Unpin where G: std::marker::Unpin { it }
fn game_info_has_name(it: anyply_session::GameInfo) { let _: String = it.name; }
fn game_info_has_title(it: anyply_session::GameInfo) { let _: String = it.title; }
fn game_info_has_rules(it: anyply_session::GameInfo) { let _: String = it.rules; }
fn game_info_has_aliases(it: anyply_session::GameInfo) { let _: Vec<String> = it.aliases; }
fn game_info_has_about(it: anyply_session::GameInfo) { let _: String = it.about; }
fn game_info_has_options(it: anyply_session::GameInfo) { let _: Vec<String> = it.options; }
fn game_info_has_evaluators(it: anyply_session::GameInfo) { let _: Vec<String> = it.evaluators; }
fn game_info_has_has_dice(it: anyply_session::GameInfo) { let _: bool = it.has_dice; }
fn game_info_has_guests(it: anyply_session::GameInfo) { let _: Vec<anyply_arena::PlayerSpec> = it.guests; }
fn game_info_is(it: anyply_session::GameInfo) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
fn analysis_has_best(it: anyply_session::Analysis) { let _: String = it.best; }
fn analysis_has_score(it: anyply_session::Analysis) { let _: anyply_game_core::Score = it.score; }
fn analysis_has_lines(it: anyply_session::Analysis) { let _: Vec<anyply_session::NamedLine> = it.lines; }
fn analysis_has_proven(it: anyply_session::Analysis) { let _: bool = it.proven; }
fn analysis_has_depth(it: anyply_session::Analysis) { let _: u32 = it.depth; }
fn analysis_has_nodes(it: anyply_session::Analysis) { let _: u64 = it.nodes; }
fn analysis_has_elapsed(it: anyply_session::Analysis) { let _: std::time::Duration = it.elapsed; }
fn analysis_has_algorithm(it: anyply_session::Analysis) { let _: Option<&'static str> = it.algorithm; }
fn analysis_is(it: anyply_session::Analysis) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq { it }
fn named_line_has_score(it: anyply_session::NamedLine) { let _: anyply_game_core::Score = it.score; }
fn named_line_has_moves(it: anyply_session::NamedLine) { let _: Vec<String> = it.moves; }
fn named_line_is(it: anyply_session::NamedLine) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq { it }
fn named_move_has_name(it: anyply_session::NamedMove) { let _: String = it.name; }
fn named_move_has_by(it: anyply_session::NamedMove) { let _: anyply_session::Turn = it.by; }
fn named_move_has_cells(it: anyply_session::NamedMove) { let _: Vec<anyply_game_core::Cell> = it.cells; }
fn named_move_is(it: anyply_session::NamedMove) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn turn_has_side(it: anyply_session::Turn) -> bool { matches!(it, anyply_session::Turn::Side { .. }) }
fn turn_has_chance(it: anyply_session::Turn) -> bool { matches!(it, anyply_session::Turn::Chance { .. }) }
fn turn_is(it: anyply_session::Turn) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn move_reader_read_move<G: anyply_game_core::Notation, Own: anyply_session::MoveReader<G>>(at0: &Own, game: &G, text: &str) { let _: Result<G::Move, anyply_game_core::InputError> = <Own as anyply_session::MoveReader<G>>::read_move(at0, game, text); }
fn move_reader_read_moves<G: anyply_game_core::Notation, Own: anyply_session::MoveReader<G>>(at0: &Own, game: &G, text: &str) { let _: Result<Vec<G::Move>, anyply_game_core::InputError> = <Own as anyply_session::MoveReader<G>>::read_moves(at0, game, text); }
fn move_reader_read_position<G: anyply_game_core::Notation, Own: anyply_session::MoveReader<G>>(at0: &Own, start: &G, text: &str, warnings: &mut Vec<String>) { let _: Result<G, anyply_game_core::InputError> = <Own as anyply_session::MoveReader<G>>::read_position(at0, start, text, warnings); }
fn registry_is(it: anyply_session::Registry) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + Clone + std::default::Default { it }
fn details_has_players(it: anyply_session::Details) { let _: [String; 2] = it.players; }
fn details_has_seed(it: anyply_session::Details) { let _: Option<u64> = it.seed; }
fn details_has_result(it: anyply_session::Details) { let _: Option<anyply_game_core::Outcome> = it.result; }
fn details_has_comments(it: anyply_session::Details) { let _: Vec<String> = it.comments; }
fn details_is(it: anyply_session::Details) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq { it }
fn saved_game_has_record<G: anyply_game_core::Game>(it: anyply_session::SavedGame<G>) { let _: anyply_arena::Record<G> = it.record; }
fn saved_game_has_details<G: anyply_game_core::Game>(it: anyply_session::SavedGame<G>) { let _: anyply_session::Details = it.details; }
fn saved_game_has_origin<G: anyply_game_core::Game>(it: anyply_session::SavedGame<G>) { let _: String = it.origin; }
fn saved_game_is<G: anyply_game_core::Game>(it: anyply_session::SavedGame<G>) -> impl std::marker::Send + std::marker::Sync { it }
fn saved_game_is1<G: anyply_game_core::Game>(it: anyply_session::SavedGame<G>) -> impl std::marker::Unpin where G: std::marker::Unpin, G::Move: std::marker::Unpin { it }
fn saved_game_is2<G: anyply_game_core::Game>(it: anyply_session::SavedGame<G>) -> impl std::panic::UnwindSafe where G: std::panic::UnwindSafe, G::Move: std::panic::UnwindSafe { it }
fn saved_game_is3<G: anyply_game_core::Game>(it: anyply_session::SavedGame<G>) -> impl std::panic::RefUnwindSafe where G: std::panic::RefUnwindSafe, G::Move: std::panic::RefUnwindSafe { it }
fn saved_game_is4<G: Clone + anyply_game_core::Game>(it: anyply_session::SavedGame<G>) -> impl Clone { it }
fn session_play_typed<Own: anyply_session::Session>(at0: &mut Own, text: &str) { let _: Result<(), anyply_game_core::InputError> = <Own as anyply_session::Session>::play_typed(at0, text); }
