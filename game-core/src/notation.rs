use crate::{Game, InputError, Side, text};

/// Moves and positions as text. Only [`write_move`](Notation::write_move) is required.
///
/// [`Game`] has an example.
pub trait Notation: Game {
    /// The name of a legal move: one word, unlike that of any other move here.
    fn write_move(&self, mv: Self::Move) -> String;

    /// The legal move that `text` names. By default, [`text::find_move`].
    fn read_move(&self, text: &str) -> Result<Self::Move, InputError> {
        text::find_move(self, text)
    }

    /// Reads a list of moves that starts here, as the moves themselves. By default, it may come
    /// with whatever [`text::move_words`] leaves out, but dashes part only names that have nothing
    /// but letters and digits.
    fn read_moves(&self, text: &str) -> Result<Vec<Self::Move>, InputError> {
        let as_written = text::read_each(self, text::words(text));
        as_written.or_else(|_| text::read_each(self, anyply_io::pasted::whole_words(text))).or_else(
            |error| {
                let is_plain = |mv| self.write_move(mv).chars().all(char::is_alphanumeric);
                match self.legal_moves().into_iter().all(is_plain) {
                    true => text::read_each(self, text::move_words(text)),
                    false => Err(error),
                }
            },
        )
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
        let mut game = self.clone();
        for mv in self.read_moves(text)? {
            game.apply(mv);
        }
        Ok(game)
    }

    /// What players call a side.
    fn side_name(side: Side) -> &'static str {
        ["First", "Second"][side.index()]
    }

    /// The rule that ended this game, such as `stalemate`, if it has several.
    fn ending(&self) -> Option<&'static str> {
        None
    }

    /// Whatever else is worth pointing out about the position, a line each.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }
}
