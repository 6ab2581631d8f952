use anyply_io::game_texts::GameText;
use anyply_io::pasted::{move_words, whole_words};
use anyply_io::words::{nearest, quote, trim, words};

use crate::{Game, InputError, Side};

/// A message lists the legal moves if there are no more than this.
const MAX_MOVES_LISTED: usize = 12;

/// A position, and the moves that were played from it.
pub type Line<G> = (G, Vec<<G as Game>::Move>);

/// Moves and positions as text. Only [`write_move`](Notation::write_move) is required.
///
/// [`Game`] has an example.
pub trait Notation: Game {
    /// The name of a legal move: one word, unlike that of any other move here.
    fn write_move(&self, mv: Self::Move) -> String;

    /// The legal move that `text` names. By default, [`text::find_move`](crate::text::find_move).
    fn read_move(&self, text: &str) -> Result<Self::Move, InputError> {
        find_move(self, text)
    }

    /// Reads a list of moves that starts here, as the moves themselves. By default, it may come
    /// with whatever [`text::move_words`](crate::text::move_words) leaves out, but dashes separate
    /// only names that have nothing but letters and digits.
    fn read_moves(&self, text: &str) -> Result<Vec<Self::Move>, InputError> {
        find_moves(self, text)
    }

    /// A line of moves that starts here, by name.
    fn write_moves(&self, moves: &[Self::Move]) -> Vec<String> {
        let mut game = self.clone();
        let name_and_apply = |&mv| {
            let name = game.write_move(mv);
            game.apply(mv);
            name
        };
        moves.iter().map(name_and_apply).collect()
    }

    /// This position as one line. With `None`, the default, the moves that led here stand for it.
    fn write_position(&self) -> Option<String> {
        None
    }

    /// The position that `text` describes; by default, a list of moves. `self` is a new game, which
    /// supplies the board's size. Whatever had to be repaired is described in `warnings`.
    fn read_position(&self, text: &str, _warnings: &mut Vec<String>) -> Result<Self, InputError> {
        Ok(position_after(self, &self.read_moves(text)?))
    }

    /// Reads a record in a format that only this game has, and refuses one of another game or board.
    /// With `None`, the default, it is read as a position, a list of moves or PGN. For SGF, there is
    /// [`text::SgfGame`](crate::text::SgfGame).
    fn read_record(
        &self,
        _record: &GameText,
        _warnings: &mut Vec<String>,
    ) -> Result<Option<Line<Self>>, InputError> {
        Ok(None)
    }

    /// What players call a side.
    fn side_name(side: Side) -> &'static str {
        Side::NAMES[side.index()]
    }

    /// The rule that ended this game, such as `stalemate`, if it has several.
    fn ending(&self) -> Option<&'static str> {
        None
    }

    /// Whether the side to move draws, and does not lose, if its time runs out here.
    fn timeout_is_draw(&self) -> bool {
        false
    }

    /// Whatever else is worth pointing out about the position, a line each.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The position that legal `moves` lead to from `start`.
pub fn position_after<G: Game>(start: &G, moves: &[G::Move]) -> G {
    let mut game = start.clone();
    for &mv in moves {
        game.apply(mv);
    }
    game
}

/// The legal move whose name is `text`. Letter case counts only where two names differ by it.
pub fn find_move<G: Notation>(game: &G, text: &str) -> Result<G::Move, InputError> {
    let (moves, mut names) = (game.legal_moves(), Vec::new());
    for &mv in &moves {
        names.push(game.write_move(mv));
    }
    Ok(moves[find_name(&names, text)?])
}

/// What [`Notation::read_moves`] does by default.
pub fn find_moves<G: Notation>(game: &G, text: &str) -> Result<Vec<G::Move>, InputError> {
    let as_written = read_each(game, words(text));
    as_written.or_else(|_| read_each(game, whole_words(text))).or_else(|error| {
        let is_plain = |mv| game.write_move(mv).chars().all(char::is_alphanumeric);
        match game.legal_moves().into_iter().all(is_plain) {
            true => read_each(game, move_words(text)),
            false => Err(error),
        }
    })
}

fn find_name(names: &[String], text: &str) -> Result<usize, InputError> {
    let text = trim(text);
    if let Some(index) = names.iter().position(|name| name == text) {
        return Ok(index);
    }
    let alike: Vec<usize> =
        (0..names.len()).filter(|&index| names[index].eq_ignore_ascii_case(text)).collect();
    let cause = match alike[..] {
        [index] => return Ok(index),
        [a, b, ..] => format!("is ambiguous: {} or {}", names[a], names[b]),
        [] if names.is_empty() => "cannot be played: the game is over".to_owned(),
        [] if names.len() <= MAX_MOVES_LISTED => {
            format!("is not a legal move; choose from {}", names.join(" "))
        }
        [] => match nearest(text, names) {
            Some(name) => format!("is not a legal move; the nearest is {name}"),
            None => format!("is not a legal move; one that is legal is {}", names[0]),
        },
    };
    Err(InputError::new(format!("{} {cause}", quote(text))))
}

/// Reads `names` as moves played one after another from `start`. An error says which one failed.
pub fn read_each<G: Notation>(
    start: &G,
    names: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<G::Move>, InputError> {
    let mut game = start.clone();
    let mut moves = Vec::new();
    for name in names {
        let location = format_args!("move {}", moves.len() + 1);
        let mv = game.read_move(name.as_ref()).map_err(|error| error.at(location))?;
        game.apply(mv);
        moves.push(mv);
    }
    Ok(moves)
}
