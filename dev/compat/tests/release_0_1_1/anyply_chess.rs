use anyply_chess::pgn::PgnReader as _;
use anyply_chess::pgn::MAX_PLIES as _;
use anyply_chess::pgn::MAX_TOKENS as _;
use anyply_chess::pgn::MAX_TAGS as _;
use anyply_chess::pgn::MAX_NESTING as _;
use anyply_chess::pgn::MAX_COMMENT_BYTES as _;
use anyply_chess::pgn::MAX_GAME_BYTES as _;
use anyply_chess::pgn::PgnGame as _;
use anyply_chess::pgn::PgnMove as _;
use anyply_chess::pgn::Variation as _;
use anyply_chess::basic as _;
use anyply_chess::BookBuilder as _;
use anyply_chess::PolyglotBook as _;
use anyply_chess::ChessMove as _;
use anyply_chess::nnue as _;
use anyply_chess::pst as _;
use anyply_chess::Material as _;
use anyply_chess::Chess as _;
use anyply_chess::ChessUndo as _;
use anyply_chess::Square as _;
use anyply_chess::Syzygy as _;
use anyply_chess::ChessTactics as _;
use anyply_chess::Epd as _;
use anyply_chess::EpdReader as _;
use anyply_chess::PieceLetters as _;
fn pgn_reader_open(path: impl std::convert::AsRef<std::path::Path>) { let _: Result<anyply_chess::pgn::PgnReader, anyply_game_core::InputError> = <anyply_chess::pgn::PgnReader>::open(path); }
fn pgn_reader_unpacking(source: impl std::io::Read + std::marker::Send + 'static) { let _: anyply_chess::pgn::PgnReader = <anyply_chess::pgn::PgnReader>::unpacking(source); }
fn pgn_reader_new<R: std::io::Read>(source: R) { let _: anyply_chess::pgn::PgnReader<R> = <anyply_chess::pgn::PgnReader<R>>::new(source); }
fn pgn_reader_piece_letters<R: std::io::Read>(at0: anyply_chess::pgn::PgnReader<R>, letters: anyply_chess::PieceLetters) { let _: anyply_chess::pgn::PgnReader<R> = <anyply_chess::pgn::PgnReader<R>>::piece_letters(at0, letters); }
fn pgn_reader_take_warnings<R: std::io::Read>(at0: &mut anyply_chess::pgn::PgnReader<R>) { let _: Vec<String> = <anyply_chess::pgn::PgnReader<R>>::take_warnings(at0); }
fn pgn_reader_is<R>(it: anyply_chess::pgn::PgnReader<R>) -> impl std::marker::Send where R: std::marker::Send { it }
fn pgn_reader_is1<R>(it: anyply_chess::pgn::PgnReader<R>) -> impl std::marker::Sync where R: std::marker::Sync { it }
fn pgn_reader_is2<R>(it: anyply_chess::pgn::PgnReader<R>) -> impl std::marker::Unpin where R: std::marker::Unpin { it }
fn pgn_reader_is3<R>(it: anyply_chess::pgn::PgnReader<R>) -> impl std::panic::UnwindSafe where R: std::panic::UnwindSafe { it }
fn pgn_reader_is4<R>(it: anyply_chess::pgn::PgnReader<R>) -> impl std::panic::RefUnwindSafe where R: std::panic::RefUnwindSafe { it }
fn pgn_reader_is5<R: std::io::Read>(it: anyply_chess::pgn::PgnReader<R>) -> impl std::iter::Iterator { it }
fn pgn_max_plies() { let _: &usize = &anyply_chess::pgn::MAX_PLIES; }
fn pgn_max_tokens() { let _: &usize = &anyply_chess::pgn::MAX_TOKENS; }
fn pgn_max_tags() { let _: &usize = &anyply_chess::pgn::MAX_TAGS; }
fn pgn_max_nesting() { let _: &usize = &anyply_chess::pgn::MAX_NESTING; }
fn pgn_max_comment_bytes() { let _: &usize = &anyply_chess::pgn::MAX_COMMENT_BYTES; }
fn pgn_max_game_bytes() { let _: &usize = &anyply_chess::pgn::MAX_GAME_BYTES; }
fn pgn_game_has_tags(it: anyply_chess::pgn::PgnGame) { let _: Vec<(String, String)> = it.tags; }
fn pgn_game_has_start(it: anyply_chess::pgn::PgnGame) { let _: anyply_chess::Chess = it.start; }
fn pgn_game_has_comments(it: anyply_chess::pgn::PgnGame) { let _: Vec<String> = it.comments; }
fn pgn_game_has_moves(it: anyply_chess::pgn::PgnGame) { let _: Vec<anyply_chess::pgn::PgnMove> = it.moves; }
fn pgn_game_has_line(it: anyply_chess::pgn::PgnGame) { let _: usize = it.line; }
fn pgn_game_new(start: anyply_chess::Chess, moves: impl std::iter::IntoIterator<Item = anyply_chess::ChessMove>) { let _: anyply_chess::pgn::PgnGame = <anyply_chess::pgn::PgnGame>::new(start, moves); }
fn pgn_game_tag(at0: &anyply_chess::pgn::PgnGame, name: &str) { let _: Option<&str> = <anyply_chess::pgn::PgnGame>::tag(at0, name); }
fn pgn_game_set_tag(at0: &mut anyply_chess::pgn::PgnGame, name: &str, value: impl std::convert::Into<String>) { let _: () = <anyply_chess::pgn::PgnGame>::set_tag(at0, name, value); }
fn pgn_game_outcome(at0: &anyply_chess::pgn::PgnGame) { let _: Option<anyply_game_core::Outcome> = <anyply_chess::pgn::PgnGame>::outcome(at0); }
fn pgn_game_set_outcome(at0: &mut anyply_chess::pgn::PgnGame, outcome: Option<anyply_game_core::Outcome>) { let _: () = <anyply_chess::pgn::PgnGame>::set_outcome(at0, outcome); }
fn pgn_game_main_line(at0: &anyply_chess::pgn::PgnGame) { let _: Vec<anyply_chess::ChessMove> = <anyply_chess::pgn::PgnGame>::main_line(at0); }
fn pgn_game_end(at0: &anyply_chess::pgn::PgnGame) { let _: anyply_chess::Chess = <anyply_chess::pgn::PgnGame>::end(at0); }
fn pgn_game_result(at0: &anyply_chess::pgn::PgnGame) { let _: &'static str = <anyply_chess::pgn::PgnGame>::result(at0); }
fn pgn_game_is(it: anyply_chess::pgn::PgnGame) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Display + Clone + std::fmt::Debug { it }
fn pgn_move_has_mv(it: anyply_chess::pgn::PgnMove) { let _: anyply_chess::ChessMove = it.mv; }
fn pgn_move_has_glyphs(it: anyply_chess::pgn::PgnMove) { let _: Vec<u8> = it.glyphs; }
fn pgn_move_has_comments(it: anyply_chess::pgn::PgnMove) { let _: Vec<String> = it.comments; }
fn pgn_move_has_variations(it: anyply_chess::pgn::PgnMove) { let _: Vec<anyply_chess::pgn::Variation> = it.variations; }
fn pgn_move_new(mv: anyply_chess::ChessMove) { let _: anyply_chess::pgn::PgnMove = <anyply_chess::pgn::PgnMove>::new(mv); }
fn pgn_move_is(it: anyply_chess::pgn::PgnMove) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq { it }
fn variation_has_comments(it: anyply_chess::pgn::Variation) { let _: Vec<String> = it.comments; }
fn variation_has_moves(it: anyply_chess::pgn::Variation) { let _: Vec<anyply_chess::pgn::PgnMove> = it.moves; }
fn variation_has_comments_after(it: anyply_chess::pgn::Variation) { let _: Vec<String> = it.comments_after; }
fn variation_new(moves: impl std::iter::IntoIterator<Item = anyply_chess::ChessMove>) { let _: anyply_chess::pgn::Variation = <anyply_chess::pgn::Variation>::new(moves); }
fn variation_is(it: anyply_chess::pgn::Variation) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq { it }
fn basic() { let _: anyply_network::Model = anyply_chess::basic(); }
fn book_builder_is(it: anyply_chess::BookBuilder) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
fn polyglot_book_is(it: anyply_chess::PolyglotBook) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + anyply_game_core::Book<anyply_chess::Chess> { it }
fn chess_move_is(it: anyply_chess::ChessMove) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::fmt::Debug { it }
fn nnue() { let _: anyply_network::Model = anyply_chess::nnue(); }
fn pst() { let _: anyply_network::Model = anyply_chess::pst(); }
fn material_is(it: anyply_chess::Material) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + anyply_game_core::Evaluator<anyply_chess::Chess> { it }
fn chess_is(it: anyply_chess::Chess) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + anyply_game_core::Features + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::default::Default + anyply_game_core::Game + anyply_game_core::Notation + anyply_game_core::View { it }
fn chess_is1(it: anyply_chess::ChessTactics) -> impl anyply_game_core::Tactics<anyply_chess::Chess> { it }
fn chess_undo_is(it: anyply_chess::ChessUndo) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it }
fn square_is(it: anyply_chess::Square) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash + std::fmt::Display + std::str::FromStr { it }
fn syzygy_is(it: anyply_chess::Syzygy) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::fmt::Debug + anyply_game_core::Tablebase<anyply_chess::Chess> { it }
fn chess_tactics_is(it: anyply_chess::ChessTactics) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + anyply_game_core::Tactics<anyply_chess::Chess> { it }
fn epd_has_position(it: anyply_chess::Epd) { let _: anyply_chess::Chess = it.position; }
fn epd_has_operations(it: anyply_chess::Epd) { let _: Vec<(String, Vec<String>)> = it.operations; }
fn epd_has_line(it: anyply_chess::Epd) { let _: usize = it.line; }
fn epd_has_solution(it: anyply_chess::Epd) { let _: Vec<anyply_chess::ChessMove> = it.solution; }
fn epd_mate(at0: &anyply_chess::Epd) { let _: Result<Option<i16>, anyply_game_core::InputError> = <anyply_chess::Epd>::mate(at0); }
fn epd_is(it: anyply_chess::Epd) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::str::FromStr { it }
fn epd_reader_unpacking(source: impl std::io::Read + std::marker::Send + 'static) { let _: anyply_chess::EpdReader<Box<(dyn std::io::Read + std::marker::Send)>> = <anyply_chess::EpdReader<Box<(dyn std::io::Read + std::marker::Send)>>>::unpacking(source); }
fn epd_reader_piece_letters<R: std::io::Read>(at0: anyply_chess::EpdReader<R>, letters: anyply_chess::PieceLetters) { let _: anyply_chess::EpdReader<R> = <anyply_chess::EpdReader<R>>::piece_letters(at0, letters); }
fn epd_reader_is<R>(it: anyply_chess::EpdReader<R>) -> impl std::marker::Send where R: std::marker::Send { it }
fn epd_reader_is1<R>(it: anyply_chess::EpdReader<R>) -> impl std::marker::Sync where R: std::marker::Sync { it }
fn epd_reader_is2<R>(it: anyply_chess::EpdReader<R>) -> impl std::marker::Unpin where R: std::marker::Unpin { it }
fn epd_reader_is3<R>(it: anyply_chess::EpdReader<R>) -> impl std::panic::UnwindSafe where R: std::panic::UnwindSafe { it }
fn epd_reader_is4<R>(it: anyply_chess::EpdReader<R>) -> impl std::panic::RefUnwindSafe where R: std::panic::RefUnwindSafe { it }
fn epd_reader_is5<R: std::fmt::Debug>(it: anyply_chess::EpdReader<R>) -> impl std::fmt::Debug { it }
fn epd_reader_is6<R: std::io::Read>(it: anyply_chess::EpdReader<R>) -> impl std::iter::Iterator { it }
fn piece_letters_read_move(at0: &anyply_chess::PieceLetters, game: &anyply_chess::Chess, text: &str) { let _: Result<anyply_chess::ChessMove, anyply_game_core::InputError> = <anyply_chess::PieceLetters>::read_move(at0, game, text); }
fn piece_letters_read_moves(at0: &anyply_chess::PieceLetters, game: &anyply_chess::Chess, text: &str) { let _: Result<Vec<anyply_chess::ChessMove>, anyply_game_core::InputError> = <anyply_chess::PieceLetters>::read_moves(at0, game, text); }
fn piece_letters_read_position(at0: &anyply_chess::PieceLetters, start: &anyply_chess::Chess, text: &str, warnings: &mut Vec<String>) { let _: Result<anyply_chess::Chess, anyply_game_core::InputError> = <anyply_chess::PieceLetters>::read_position(at0, start, text, warnings); }
fn piece_letters_is(it: anyply_chess::PieceLetters) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + std::str::FromStr + std::fmt::Display { it }
