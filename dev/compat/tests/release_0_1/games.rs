use anyply_game_core::{Features, Game, InputError, Notation, Score, Side, Tactics, View};
use anyply_games::{ConnectFour, ConnectFourTactics, Kalah, KalahTactics, Othello, OthelloMove, OthelloTactics, Pig, PigMove};
use anyply_games::connect_four::{ConnectFourUndo};
use anyply_games::othello::{OthelloUndo};
use std::fmt::{Debug};
use std::hash::{Hash};
use std::panic::{RefUnwindSafe, UnwindSafe};

fn connect_four_new(columns: usize, rows: usize) { let _: Result<ConnectFour, InputError> = ConnectFour::new(columns, rows); }
fn connect_four_columns(it: &ConnectFour) { let _: usize = ConnectFour::columns(it); }
fn connect_four_rows(it: &ConnectFour) { let _: usize = ConnectFour::rows(it); }
fn connect_four_is(it: ConnectFour) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Features + Notation + View + Clone + Debug + Default + PartialEq + Eq + Game<Move = u8, Undo = ConnectFourUndo> { it }
fn connect_four_is1(it: ConnectFourTactics) -> impl Tactics<ConnectFour> { it }

fn connect_four_tactics_literal() -> ConnectFourTactics { ConnectFourTactics {  } }
fn connect_four_tactics_is(it: ConnectFourTactics) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + Tactics<ConnectFour> { it }

fn kalah_new(pits: usize, seeds: usize) { let _: Result<Kalah, InputError> = Kalah::new(pits, seeds); }
fn kalah_pits(it: &Kalah) { let _: usize = Kalah::pits(it); }
fn kalah_is(it: Kalah) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Features + Notation + View + Clone + Debug + PartialEq + Eq + Default + Game<Move = u8, Undo = Kalah> { it }
fn kalah_is1(it: KalahTactics) -> impl Tactics<Kalah> { it }

fn kalah_tactics_literal() -> KalahTactics { KalahTactics {  } }
fn kalah_tactics_is(it: KalahTactics) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + Tactics<Kalah> { it }

fn othello_new(size: usize) { let _: Result<Othello, InputError> = Othello::new(size); }
fn othello_size(it: &Othello) { let _: usize = Othello::size(it); }
fn othello_discs(it: &Othello, side: Side) { let _: u32 = Othello::discs(it, side); }
fn othello_is(it: Othello) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Features + Notation + View + Clone + Debug + PartialEq + Eq + Default + Game<Move = OthelloMove, Undo = OthelloUndo> { it }
fn othello_is1(it: OthelloTactics) -> impl Tactics<Othello> { it }

const fn othello_move_pass_const() -> OthelloMove { OthelloMove::PASS }
fn othello_move_is(it: OthelloMove) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash { it }

fn othello_tactics_literal() -> OthelloTactics { OthelloTactics {  } }
fn othello_tactics_is(it: OthelloTactics) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + Tactics<Othello> { it }

fn pig_new(target: usize) { let _: Result<Pig, InputError> = Pig::new(target); }
fn pig_banked(it: &Pig, side: Side) { let _: u32 = Pig::banked(it, side); }
fn pig_at_stake(it: &Pig) { let _: u32 = Pig::at_stake(it); }
fn pig_is(it: Pig) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash + Default + Game<Move = PigMove, Undo = Pig> + Notation + View + Features { it }

fn pig_move_variants(it: PigMove) { match it { PigMove::Roll => {} PigMove::Hold => {} PigMove::Die { 0: f0 } => { let _: u8 = f0; } } }
fn pig_move_is(it: PigMove) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash { it }

fn connect_four_connect_four_undo_is(it: ConnectFourUndo) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug { it }

fn connect_four_basic_fn(game: &ConnectFour) { let _: Score = anyply_games::connect_four::basic(game); }

fn kalah_basic_fn(game: &Kalah) { let _: Score = anyply_games::kalah::basic(game); }

fn othello_othello_undo_is(it: OthelloUndo) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug { it }

fn othello_basic_fn(game: &Othello) { let _: Score = anyply_games::othello::basic(game); }

fn pig_basic_fn(game: &Pig) { let _: Score = anyply_games::pig::basic(game); }
