use anyply_game_core::{Features, Game, InputError, Notation, Score, View};
use anyply_tictactoe::{TicTacToe};
use std::fmt::{Debug};
use std::panic::{RefUnwindSafe, UnwindSafe};

fn square_alias(it: anyply_tictactoe::Square) -> (u8, u8) { it }

fn tic_tac_toe_new(columns: usize, rows: usize, k: usize) { let _: Result<TicTacToe, InputError> = TicTacToe::new(columns, rows, k); }
fn tic_tac_toe_is(it: TicTacToe) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Features + Notation + View + Clone + Debug + PartialEq + Eq + Default + Game<Move = (u8, u8), Undo = ()> { it }

fn open_lines_fn(game: &TicTacToe) { let _: Score = anyply_tictactoe::open_lines(game); }
