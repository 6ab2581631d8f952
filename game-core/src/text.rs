//! Reads what people type and what programs save: helpers for a [`Notation`](crate::Notation), and
//! the one reader of positions and games.

pub use anyply_io::game_texts::{GameText, game_texts};
pub use anyply_io::lines::{Lines, MAX_LINE_BYTES, open_file};
pub use anyply_io::pasted::{bare, move_words};
pub use anyply_io::quantities::{count, duration, switch};
pub use anyply_io::words::{advice, letters, nearest, quote, trim, words};

pub use crate::notation::{Line, find_move, find_moves, position_after, read_each};
pub use crate::records::{is_title, read_game, read_pasted, read_pasted_moves};
pub use crate::sgf::SgfGame;
