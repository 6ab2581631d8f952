use anyply_tictactoe::open_lines as _;
use anyply_tictactoe::Square as _;
use anyply_tictactoe::TicTacToe as _;
fn open_lines(game: &anyply_tictactoe::TicTacToe) { let _: anyply_game_core::Score = anyply_tictactoe::open_lines(game); }
fn tic_tac_toe_is(it: anyply_tictactoe::TicTacToe) -> impl std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + anyply_game_core::Features + anyply_game_core::Notation + anyply_game_core::View + Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::default::Default + anyply_game_core::Game { it }
