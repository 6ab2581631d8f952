//! Portable Game Notation: games with their tags, comments and variations.
//!
//! ```
//! use anyply_chess::pgn::PgnReader;
//! use anyply_game_core::Notation;
//!
//! let text = "[White \"Ann\"]\n\n1. e2-e4 {best by test} e5 (1... c5) 2. nf3! 1-0";
//! let game = PgnReader::new(text.as_bytes()).next().unwrap()?;
//! assert_eq!(game.tag("White"), Some("Ann"));
//! assert_eq!(game.start.write_moves(&game.main_line()), ["e4", "e5", "Nf3"]);
//! assert!(game.to_string().contains("1. e4 {best by test} 1... e5 (1... c5) 2. Nf3 $1 1-0"));
//! # Ok::<(), anyply_game_core::InputError>(())
//! ```

mod movetext;
mod raw_game;
mod reader;
mod writer;

use anyply_game_core::{Game, Outcome, Side};

pub use crate::text::move_list::MAX_PLIES;
use crate::text::symbols;
pub use crate::text::tokens::MAX_COMMENT_BYTES;
use crate::{Chess, ChessMove};
pub use reader::PgnReader;

/// The deepest that variations lie within each other.
pub const MAX_NESTING: usize = 128;
/// The most text in one game's tags, moves and comments.
pub const MAX_GAME_BYTES: usize = 16 << 20;

/// One game. [`Display`](std::fmt::Display) writes it as standard PGN with a blank line after it.
///
/// ```
/// use anyply_chess::Chess;
/// use anyply_chess::pgn::PgnGame;
/// use anyply_game_core::{Notation, Outcome};
///
/// let start = Chess::default();
/// let mut game = PgnGame::new(start.clone(), start.read_moves("d4 d5")?);
/// game.set_tag("White", "Ann");
/// game.set_outcome(Some(Outcome::Draw));
/// game.moves[1].comments.push("solid".to_owned());
/// assert!(game.to_string().ends_with("1. d4 d5 {solid} 1/2-1/2\n\n"));
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PgnGame {
    /// Names and values, in order. When writing, `FEN`, `SetUp` and `Variant` follow `start`.
    pub tags: Vec<(String, String)>,
    /// The position before the first move.
    pub start: Chess,
    /// The comments before the first move.
    pub comments: Vec<String>,
    /// The main line. Each move must be legal in its turn.
    pub moves: Vec<PgnMove>,
    /// The line of its file where the game starts; 0 if it was not read from one.
    pub line: usize,
}

/// A move with its annotations.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnMove {
    /// The move itself.
    pub mv: ChessMove,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, 4 is `??`, 6 is `?!`.
    #[doc(alias = "NAG")]
    pub glyphs: Vec<u8>,
    /// The comments after it. Reading turns their line breaks into spaces.
    pub comments: Vec<String>,
    /// Lines that could have been played in its place.
    pub variations: Vec<Variation>,
}

/// A line that was not played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The comments before its first move.
    pub comments: Vec<String>,
    /// Its moves. Each must be legal in its turn.
    pub moves: Vec<PgnMove>,
    /// The comments after its closing bracket.
    pub comments_after: Vec<String>,
}

impl PgnGame {
    /// A game of these moves, without tags.
    pub fn new(start: Chess, moves: impl IntoIterator<Item = ChessMove>) -> Self {
        let moves = moves.into_iter().map(PgnMove::new).collect();
        PgnGame { tags: Vec::new(), start, comments: Vec::new(), moves, line: 0 }
    }

    /// The value of a tag.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// Adds a tag, or replaces its value.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }

    /// What the `Result` tag says; `None` for a game that goes on or whose result is unknown.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.result() {
            "1-0" => Some(Outcome::Win(Side::First)),
            "0-1" => Some(Outcome::Win(Side::Second)),
            "1/2-1/2" => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// Sets the `Result` tag.
    pub fn set_outcome(&mut self, outcome: Option<Outcome>) {
        let result = match outcome.map(Outcome::winner) {
            Some(Some(Side::First)) => "1-0",
            Some(Some(Side::Second)) => "0-1",
            Some(None) => "1/2-1/2",
            None => "*",
        };
        self.set_tag("Result", result);
    }

    /// The moves that were played, without their annotations.
    pub fn main_line(&self) -> Vec<ChessMove> {
        self.moves.iter().map(|played| played.mv).collect()
    }

    /// The position after the last move.
    pub fn end(&self) -> Chess {
        let mut game = self.start.clone();
        for played in &self.moves {
            game.apply(played.mv);
        }
        game
    }

    /// The result in its standard spelling: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result(&self) -> &'static str {
        self.tag("Result").and_then(|tag| symbols::result(tag.trim())).map_or("*", |(name, _)| name)
    }
}

impl PgnMove {
    /// A move without annotations.
    pub fn new(mv: ChessMove) -> Self {
        PgnMove { mv, glyphs: Vec::new(), comments: Vec::new(), variations: Vec::new() }
    }
}

impl Variation {
    /// A line of these moves, without annotations.
    pub fn new(moves: impl IntoIterator<Item = ChessMove>) -> Self {
        Variation { moves: moves.into_iter().map(PgnMove::new).collect(), ..Variation::default() }
    }
}
