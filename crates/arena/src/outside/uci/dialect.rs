//! How a game's moves and positions are written in UCI.

use anyply_game_core::{Game, InputError, Notation};
use anyply_search::Limits;

use crate::{PlayerError, Program, Record, locate_program};

/// The part of UCI that depends on the game.
pub trait UciDialect<G: Game>: Send {
    /// A legal move, as the protocol writes it.
    fn write_move(game: &G, mv: G::Move) -> String;

    /// The legal move that the protocol calls `name`.
    fn read_move(game: &G, name: &str) -> Option<G::Move>;

    /// `startpos`, or `fen` and the position.
    fn write_position(&self, game: &G) -> Result<String, PlayerError>;

    /// How many of the first moves an engine need not be sent.
    fn omitted_moves(_record: &Record<G>, _limits: &Limits) -> usize {
        0
    }

    /// A check option, and whether a game from this start needs it on. An engine that lacks the
    /// option plays as if it were off.
    fn switch(_start: &G) -> Option<(&'static str, bool)> {
        None
    }

    /// The program that `command` names.
    fn locate(command: &str) -> Result<Program, InputError> {
        locate_program(command)
    }

    /// The value of the option `UCI_Variant`, for an engine that has it.
    fn variant(&self) -> Option<&str> {
        None
    }
}

/// Any game, in its own notation.
pub struct UciVariant {
    name: String,
    start_key: u64,
    takes_fen: bool,
}

impl UciVariant {
    /// The game called `name`, which begins at `start`. An engine misreads a position in silence,
    /// so it is sent the game's own text for one only if it `takes_fen`.
    pub fn new(name: &str, start: &impl Game, takes_fen: bool) -> Self {
        UciVariant { name: name.to_owned(), start_key: start.key(), takes_fen }
    }
}

impl<G: Notation> UciDialect<G> for UciVariant {
    fn write_move(game: &G, mv: G::Move) -> String {
        without_separator(game.write_move(mv))
    }

    fn read_move(game: &G, name: &str) -> Option<G::Move> {
        let is_named = |&mv: &G::Move| Self::write_move(game, mv) == name;
        game.legal_moves().into_iter().find(is_named).or_else(|| game.read_move(name).ok())
    }

    fn write_position(&self, game: &G) -> Result<String, PlayerError> {
        if game.key() == self.start_key {
            return Ok("startpos".to_owned());
        }
        let advice = match game.write_position() {
            Some(position) if self.takes_fen => return Ok(format!("fen {position}")),
            Some(position) => format!(", or add fen=on if it reads `position fen {position}`"),
            None => String::new(),
        };
        let cause = "cannot be sent this position over UCI; give the moves that lead to it";
        Err(PlayerError::Unsupported(format!("{cause}{advice}")))
    }

    fn variant(&self) -> Option<&str> {
        Some(&self.name)
    }
}

/// UCI writes `a2-a3` and `a2xb3` as two squares alone.
fn without_separator(name: String) -> String {
    let is_square = |text: &str| {
        let rank = text.strip_prefix(|file: char| file.is_ascii_lowercase());
        rank.is_some_and(|rank| rank.parse::<u8>().is_ok())
    };
    match name.split_once(['-', 'x', ':']) {
        Some((from, to)) if is_square(from) && is_square(to) => format!("{from}{to}"),
        _ => name,
    }
}

#[test]
fn only_a_separator_between_two_squares_is_dropped() {
    let names = ["a2-a3", "a9xb10", "a2a3", "11-15", "x3"].map(String::from);
    assert_eq!(names.map(without_separator), ["a2a3", "a9b10", "a2a3", "11-15", "x3"]);
}
