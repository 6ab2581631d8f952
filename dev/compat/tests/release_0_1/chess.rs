use anyply_chess::{BookBuilder, Chess, ChessMove, ChessTactics, ChessUndo, Epd, EpdReader, Material, PolyglotBook, Syzygy};
use anyply_chess::pgn::{PgnGame, PgnMove, PgnReader, Variation};
use anyply_game_core::{Book, Evaluator, Features, Game, InputError, Notation, Outcome, Side, Tablebase, Tactics, View};
use anyply_network::{Model};
use std::fmt::{Debug, Display};
use std::hash::{Hash};
use std::io::{Read};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path};
use std::str::{FromStr};

fn book_builder_new(plies: usize) { let _: BookBuilder = BookBuilder::new(plies); }
fn book_builder_add(it: &mut BookBuilder, game: &PgnGame) { let _: () = BookBuilder::add(it, game); }
fn book_builder_build(it: &BookBuilder, min_games: u32) { let _: PolyglotBook = BookBuilder::build(it, min_games); }
fn book_builder_is(it: BookBuilder) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug { it }

fn chess_exchange(it: &Chess, mv: ChessMove) { let _: i32 = Chess::exchange(it, mv); }
fn chess_exchange_on(it: &Chess, square: anyply_chess::Square) { let _: i32 = Chess::exchange_on(it, square); }
fn chess_attackers(it: &Chess, square: anyply_chess::Square, side: Side) { let _: Vec<anyply_chess::Square> = Chess::attackers(it, square, side); }
fn chess_checkers(it: &Chess) { let _: Vec<anyply_chess::Square> = Chess::checkers(it); }
fn chess_pins(it: &Chess, side: Side) { let _: Vec<(anyply_chess::Square, anyply_chess::Square)> = Chess::pins(it, side); }
fn chess_moves_from(it: &Chess, square: anyply_chess::Square) { let _: Vec<ChessMove> = Chess::moves_from(it, square); }
fn chess_hanging(it: &Chess, side: Side) { let _: Vec<(anyply_chess::Square, i32)> = Chess::hanging(it, side); }
fn chess_chess960(number: u32) { let _: Result<Chess, InputError> = Chess::chess960(number); }
fn chess_is_chess960(it: &Chess) { let _: bool = Chess::is_chess960(it); }
fn chess_is_check(it: &Chess) { let _: bool = Chess::is_check(it); }
fn chess_from_fen(fen: &str) { let _: Result<Chess, InputError> = Chess::from_fen(fen); }
fn chess_fen(it: &Chess) { let _: String = Chess::fen(it); }
fn chess_uci(it: &Chess, mv: ChessMove) { let _: String = Chess::uci(it, mv); }
fn chess_read_uci(it: &Chess, text: &str) { let _: Result<ChessMove, InputError> = Chess::read_uci(it, text); }
fn chess_move_number(it: &Chess) { let _: u32 = Chess::move_number(it); }
fn chess_is(it: Chess) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Features + Clone + Debug + PartialEq + Eq + Default + Game<Move = ChessMove, Undo = ChessUndo> + Notation + View { it }
fn chess_is1(it: PolyglotBook) -> impl Book<Chess> { it }
fn chess_is2(it: Material) -> impl Evaluator<Chess> { it }
fn chess_is3(it: Syzygy) -> impl Tablebase<Chess> { it }
fn chess_is4(it: ChessTactics) -> impl Tactics<Chess> { it }

fn chess_move_origin(it: ChessMove) { let _: anyply_chess::Square = ChessMove::origin(it); }
fn chess_move_destination(it: ChessMove) { let _: anyply_chess::Square = ChessMove::destination(it); }
fn chess_move_is_capture(it: ChessMove) { let _: bool = ChessMove::is_capture(it); }
fn chess_move_is(it: ChessMove) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + PartialEq + Eq + Hash + Debug { it }

fn chess_tactics_literal() -> ChessTactics { ChessTactics {  } }
fn chess_tactics_is(it: ChessTactics) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + Tactics<Chess> { it }

fn chess_undo_is(it: ChessUndo) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug { it }

fn epd_fields(it: Epd) { let _: Chess = it.position; let _: Vec<(String, Vec<String>)> = it.operations; let _: usize = it.line; }
fn epd_operands(it: &Epd, opcode: &str) { let _: Vec<&str> = Epd::operands(it, opcode); }
fn epd_id(it: &Epd) { let _: Option<&str> = Epd::id(it); }
fn epd_moves(it: &Epd, opcode: &str) { let _: Result<Vec<ChessMove>, InputError> = Epd::moves(it, opcode); }
fn epd_is(it: Epd) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + FromStr<Err = InputError> { it }

fn epd_reader_open(path: impl AsRef<Path>) { let _: Result<EpdReader, InputError> = EpdReader::open(path); }
fn epd_reader_new<R: Read>(source: R) { let _: EpdReader<R> = <EpdReader<R>>::new(source); }
fn epd_reader_take_warnings<R: Read>(it: &mut EpdReader<R>) { let _: Vec<String> = <EpdReader<R>>::take_warnings(it); }
fn epd_reader_is<R>(it: EpdReader<R>) -> impl Send where R: Send { it }
fn epd_reader_is1<R>(it: EpdReader<R>) -> impl Sync where R: Sync { it }
fn epd_reader_is2<R: Debug>(it: EpdReader<R>) -> impl Debug { it }
fn epd_reader_is3<R: Read>(it: EpdReader<R>) -> impl Iterator<Item = Result<Epd, InputError>> { it }

fn material_literal() -> Material { Material {  } }
fn material_is(it: Material) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + Evaluator<Chess> { it }

fn polyglot_book_builtin() { let _: PolyglotBook = PolyglotBook::builtin(); }
fn polyglot_book_open(path: impl AsRef<Path>) { let _: Result<PolyglotBook, InputError> = PolyglotBook::open(path); }
fn polyglot_book_read(source: impl Read) { let _: Result<PolyglotBook, InputError> = PolyglotBook::read(source); }
fn polyglot_book_write(it: &PolyglotBook, out: impl std::io::Write) { let _: std::io::Result<()> = PolyglotBook::write(it, out); }
fn polyglot_book_positions(it: &PolyglotBook) { let _: usize = PolyglotBook::positions(it); }
fn polyglot_book_moves(it: &PolyglotBook) { let _: usize = PolyglotBook::moves(it); }
fn polyglot_book_is(it: PolyglotBook) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + Book<Chess> { it }

fn square_file(it: anyply_chess::Square) { let _: usize = anyply_chess::Square::file(it); }
fn square_rank(it: anyply_chess::Square) { let _: usize = anyply_chess::Square::rank(it); }
fn square_is(it: anyply_chess::Square) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Display + FromStr<Err = InputError> { it }

fn syzygy_open(paths: &str) { let _: Result<Syzygy, InputError> = Syzygy::open(paths); }
fn syzygy_open_usable(paths: &str) { let _: Syzygy = Syzygy::open_usable(paths); }
fn syzygy_take_warnings(it: &Syzygy) { let _: Vec<String> = Syzygy::take_warnings(it); }
fn syzygy_files(it: &Syzygy) { let _: usize = Syzygy::files(it); }
fn syzygy_max_pieces(it: &Syzygy) { let _: usize = Syzygy::max_pieces(it); }
fn syzygy_distance_to_zeroing(it: &Syzygy, game: &Chess) { let _: Option<i32> = Syzygy::distance_to_zeroing(it, game); }
fn syzygy_is(it: Syzygy) -> impl Send + Sync + Unpin + Debug + Tablebase<Chess> { it }

fn basic_fn() { let _: Model = anyply_chess::basic(); }

fn nnue_fn() { let _: Model = anyply_chess::nnue(); }

const _: usize = anyply_chess::pgn::MAX_COMMENT_BYTES;

const _: usize = anyply_chess::pgn::MAX_GAME_BYTES;

const _: usize = anyply_chess::pgn::MAX_NESTING;

const _: usize = anyply_chess::pgn::MAX_PLIES;

const _: usize = anyply_chess::pgn::MAX_TAGS;

const _: usize = anyply_chess::pgn::MAX_TOKENS;

fn pgn_pgn_game_fields(it: PgnGame) { let _: Vec<(String, String)> = it.tags; let _: Chess = it.start; let _: Vec<String> = it.comments; let _: Vec<PgnMove> = it.moves; let _: usize = it.line; }
fn pgn_pgn_game_new(start: Chess, moves: impl IntoIterator<Item = ChessMove>) { let _: PgnGame = PgnGame::new(start, moves); }
fn pgn_pgn_game_tag(it: &PgnGame, name: &str) { let _: Option<&str> = PgnGame::tag(it, name); }
fn pgn_pgn_game_set_tag(it: &mut PgnGame, name: &str, value: impl Into<String>) { let _: () = PgnGame::set_tag(it, name, value); }
fn pgn_pgn_game_outcome(it: &PgnGame) { let _: Option<Outcome> = PgnGame::outcome(it); }
fn pgn_pgn_game_set_outcome(it: &mut PgnGame, outcome: Option<Outcome>) { let _: () = PgnGame::set_outcome(it, outcome); }
fn pgn_pgn_game_main_line(it: &PgnGame) { let _: Vec<ChessMove> = PgnGame::main_line(it); }
fn pgn_pgn_game_end(it: &PgnGame) { let _: Chess = PgnGame::end(it); }
fn pgn_pgn_game_result(it: &PgnGame) { let _: &'static str = PgnGame::result(it); }
fn pgn_pgn_game_is(it: PgnGame) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Display + Clone + Debug { it }

fn pgn_pgn_move_fields(it: PgnMove) { let _: ChessMove = it.mv; let _: Vec<u8> = it.glyphs; let _: Vec<String> = it.comments; let _: Vec<Variation> = it.variations; }
fn pgn_pgn_move_new(mv: ChessMove) { let _: PgnMove = PgnMove::new(mv); }
fn pgn_pgn_move_is(it: PgnMove) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq { it }

fn pgn_pgn_reader_open(path: impl AsRef<Path>) { let _: Result<PgnReader, InputError> = PgnReader::open(path); }
fn pgn_pgn_reader_unpacking(source: impl Read + Send + 'static) { let _: PgnReader = PgnReader::unpacking(source); }
fn pgn_pgn_reader_new<R: Read>(source: R) { let _: PgnReader<R> = <PgnReader<R>>::new(source); }
fn pgn_pgn_reader_take_warnings<R: Read>(it: &mut PgnReader<R>) { let _: Vec<String> = <PgnReader<R>>::take_warnings(it); }
fn pgn_pgn_reader_is<R>(it: PgnReader<R>) -> impl Send where R: Send { it }
fn pgn_pgn_reader_is1<R>(it: PgnReader<R>) -> impl Sync where R: Sync { it }
fn pgn_pgn_reader_is2<R: Read>(it: PgnReader<R>) -> impl Iterator<Item = Result<PgnGame, InputError>> { it }

fn pgn_variation_fields(it: Variation) { let _: Vec<String> = it.comments; let _: Vec<PgnMove> = it.moves; let _: Vec<String> = it.comments_after; }
fn pgn_variation_new(moves: impl IntoIterator<Item = ChessMove>) { let _: Variation = Variation::new(moves); }
fn pgn_variation_is(it: Variation) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq { it }

fn pst_fn() { let _: Model = anyply_chess::pst(); }
