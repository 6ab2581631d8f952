use anyply_games::checkers::basic as _;
use anyply_games::checkers::CheckersMove as _;
use anyply_games::checkers::Checkers as _;
use anyply_games::checkers::CheckersUndo as _;
use anyply_games::connect_four::ConnectFourTactics as _;
use anyply_games::connect_four::basic as _;
use anyply_games::connect_four::ConnectFour as _;
use anyply_games::connect_four::ConnectFourUndo as _;
use anyply_games::dots::basic as _;
use anyply_games::dots::DotsMove as _;
use anyply_games::dots::Dots as _;
use anyply_games::hex::HexMove as _;
use anyply_games::hex::Hex as _;
use anyply_games::hex::HexUndo as _;
use anyply_games::kalah::KalahTactics as _;
use anyply_games::kalah::basic as _;
use anyply_games::kalah::Kalah as _;
use anyply_games::othello::OthelloTactics as _;
use anyply_games::othello::basic as _;
use anyply_games::othello::OthelloMove as _;
use anyply_games::othello::Othello as _;
use anyply_games::othello::OthelloUndo as _;
use anyply_games::pig::PigMove as _;
use anyply_games::pig::Pig as _;
use anyply_games::pig::basic as _;
use anyply_games::Checkers as _;
use anyply_games::CheckersMove as _;
use anyply_games::ConnectFour as _;
use anyply_games::ConnectFourTactics as _;
use anyply_games::Dots as _;
use anyply_games::DotsMove as _;
use anyply_games::Hex as _;
use anyply_games::HexMove as _;
use anyply_games::Kalah as _;
use anyply_games::KalahTactics as _;
use anyply_games::Othello as _;
use anyply_games::OthelloMove as _;
use anyply_games::OthelloTactics as _;
use anyply_games::Pig as _;
use anyply_games::PigMove as _;
fn checkers_basic(game: &anyply_games::Checkers) { let _: anyply_game_core::Score = anyply_games::checkers::basic(game); }
fn checkers_undo_is(it: anyply_games::checkers::CheckersUndo) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it }
fn connect_four_basic(game: &anyply_games::ConnectFour) { let _: anyply_game_core::Score = anyply_games::connect_four::basic(game); }
fn connect_four_undo_is(it: anyply_games::connect_four::ConnectFourUndo) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it }
fn dots_basic(game: &anyply_games::Dots) { let _: anyply_game_core::Score = anyply_games::dots::basic(game); }
fn hex_undo_is(it: anyply_games::hex::HexUndo) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it }
fn kalah_basic(game: &anyply_games::Kalah) { let _: anyply_game_core::Score = anyply_games::kalah::basic(game); }
fn othello_basic(game: &anyply_games::Othello) { let _: anyply_game_core::Score = anyply_games::othello::basic(game); }
fn othello_undo_is(it: anyply_games::othello::OthelloUndo) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug { it }
fn pig_basic(game: &anyply_games::Pig) { let _: anyply_game_core::Score = anyply_games::pig::basic(game); }
fn checkers_is(it: anyply_games::Checkers) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + anyply_game_core::Notation + anyply_game_core::View + Clone + std::fmt::Debug + std::default::Default + anyply_game_core::Game { it }
fn checkers_move_is(it: anyply_games::CheckersMove) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash { it }
fn connect_four_is(it: anyply_games::ConnectFour) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + anyply_game_core::Features + anyply_game_core::Notation + anyply_game_core::View + Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + anyply_game_core::Game { it }
fn connect_four_is1(it: anyply_games::ConnectFourTactics) -> impl anyply_game_core::Tactics<anyply_games::ConnectFour> { it }
fn connect_four_tactics_is(it: anyply_games::ConnectFourTactics) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + anyply_game_core::Tactics<anyply_games::ConnectFour> { it }
fn dots_new(columns: usize, rows: usize) { let _: Result<anyply_games::Dots, anyply_game_core::InputError> = <anyply_games::Dots>::new(columns, rows); }
fn dots_size(at0: &anyply_games::Dots) { let _: (usize, usize) = <anyply_games::Dots>::size(at0); }
fn dots_boxes(at0: &anyply_games::Dots, side: anyply_game_core::Side) { let _: u32 = <anyply_games::Dots>::boxes(at0, side); }
fn dots_is(it: anyply_games::Dots) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + anyply_game_core::Notation + anyply_game_core::View + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::default::Default + anyply_game_core::Game { it }
fn dots_move_is(it: anyply_games::DotsMove) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash { it }
fn hex_new(size: usize) { let _: Result<anyply_games::Hex, anyply_game_core::InputError> = <anyply_games::Hex>::new(size); }
fn hex_swap_rule(at0: anyply_games::Hex, has_swap_rule: bool) { let _: anyply_games::Hex = <anyply_games::Hex>::swap_rule(at0, has_swap_rule); }
fn hex_size(at0: &anyply_games::Hex) { let _: usize = <anyply_games::Hex>::size(at0); }
fn hex_is(it: anyply_games::Hex) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + anyply_game_core::Notation + anyply_game_core::View + Clone + std::fmt::Debug + std::default::Default + anyply_game_core::Game { it }
fn hex_move_swap() { let _: anyply_games::HexMove = <anyply_games::HexMove>::SWAP; }
fn hex_move_is(it: anyply_games::HexMove) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash { it }
fn kalah_empty_capture(at0: anyply_games::Kalah, captures_empty: bool) { let _: anyply_games::Kalah = <anyply_games::Kalah>::empty_capture(at0, captures_empty); }
fn kalah_is(it: anyply_games::Kalah) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + anyply_game_core::Features + anyply_game_core::Notation + anyply_game_core::View + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::default::Default + anyply_game_core::Game { it }
fn kalah_is1(it: anyply_games::KalahTactics) -> impl anyply_game_core::Tactics<anyply_games::Kalah> { it }
fn kalah_tactics_is(it: anyply_games::KalahTactics) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + anyply_game_core::Tactics<anyply_games::Kalah> { it }
fn othello_is(it: anyply_games::Othello) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + anyply_game_core::Features + anyply_game_core::Notation + anyply_game_core::View + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::default::Default + anyply_game_core::Game { it }
fn othello_is1(it: anyply_games::OthelloTactics) -> impl anyply_game_core::Tactics<anyply_games::Othello> { it }
fn othello_move_pass() { let _: anyply_games::OthelloMove = <anyply_games::OthelloMove>::PASS; }
fn othello_move_is(it: anyply_games::OthelloMove) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash { it }
fn othello_tactics_is(it: anyply_games::OthelloTactics) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + anyply_game_core::Tactics<anyply_games::Othello> { it }
fn pig_is(it: anyply_games::Pig) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::default::Default + anyply_game_core::Game + anyply_game_core::Notation + anyply_game_core::View + anyply_game_core::Features { it }
fn pig_move_has_roll(it: anyply_games::PigMove) -> bool { matches!(it, anyply_games::PigMove::Roll { .. }) }
fn pig_move_has_hold(it: anyply_games::PigMove) -> bool { matches!(it, anyply_games::PigMove::Hold { .. }) }
fn pig_move_has_die(it: anyply_games::PigMove) -> bool { matches!(it, anyply_games::PigMove::Die { .. }) }
fn pig_move_is(it: anyply_games::PigMove) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash { it }
