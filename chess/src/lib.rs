//! Chess and Chess960, with shakmaty's notation, validation and attack tables.
//!
//! ```
//! use anyply_chess::Chess;
//! use anyply_game_core::{Game, Notation};
//!
//! let mut game = Chess::default();
//! for mv in game.read_moves("f3 e5 g4 Qh4")? {
//!     game.apply(mv);
//! }
//! assert_eq!(game.ending(), Some("checkmate"));
//! # Ok::<(), anyply_game_core::InputError>(())
//! ```

mod bare_king;
mod basic;
mod bench;
mod board;
mod book;
mod chess_move;
mod drawish;
mod exchange;
mod features;
mod generate;
mod learned;
mod material;
pub mod pgn;
mod piece_values;
mod position;
mod remarks;
mod rules;
mod sliders;
mod state;
mod syzygy;
mod tactics;
mod text;
mod view;
mod warnings;
mod zobrist;
mod zstd;

pub use basic::basic;
pub use bench::{BENCH_DEPTH, BENCH_POSITIONS};
pub use book::{BookBuilder, PolyglotBook};
pub use chess_move::ChessMove;
pub use learned::{NNUE_FILE, nnue, pst, small_nnue};
pub use material::Material;
pub use rules::{Chess, ChessUndo};
pub use syzygy::Syzygy;
pub use tactics::ChessTactics;
pub use text::{Epd, EpdReader, PieceLetters};
pub use zstd::is_zstd;
