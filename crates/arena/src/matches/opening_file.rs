//! Openings from a file of lines.

use std::path::Path;

use anyply_game_core::text::{Lines, game_texts, is_title, move_words, read_game};
use anyply_game_core::{Game, InputError, Notation};

use crate::Record;

/// The openings in a file, and what was wrong with it.
#[derive(Debug)]
#[non_exhaustive]
pub struct OpeningFile<G: Game> {
    /// The good openings.
    pub openings: Vec<Record<G>>,
    /// What was repaired, each with its line.
    pub warnings: Vec<String>,
    /// What was left out, each with its line.
    pub errors: Vec<InputError>,
}

impl<G: Game> Default for OpeningFile<G> {
    fn default() -> Self {
        OpeningFile { openings: Vec::new(), warnings: Vec::new(), errors: Vec::new() }
    }
}

impl<G: Notation> OpeningFile<G> {
    /// Reads a position or a list of moves, cut to `plies`, from each line, or a game from several
    /// in the manner of PGN. `start` is a new game. Blank lines, a title, and lines that start with
    /// `#` are skipped.
    pub fn read_lines(path: &Path, start: &G, plies: Option<usize>) -> Result<Self, InputError> {
        let mut file = OpeningFile::default();
        let mut may_be_title = true;
        for game in game_texts(Lines::open(path)?.records()) {
            let game = game.map_err(|error| error.at(path.display()))?;
            let (number, text, mut warnings) = (game.line, &game.text[..], Vec::new());
            let opening = match read_game(&game, start, &mut warnings) {
                Ok((start, moves)) => Ok(Record::with_moves(
                    start,
                    moves.into_iter().take(plies.unwrap_or(usize::MAX)),
                )),
                Err(error) if game.has_tags() => Err(error),
                Err(as_moves) => {
                    start.read_position(text, &mut warnings).map(Record::new).map_err(|error| {
                        let first = move_words(text).into_iter().next().unwrap_or_default();
                        let is_list = !text.contains('/') && start.read_move(&first).is_ok();
                        if is_list { as_moves } else { error }
                    })
                }
            };
            may_be_title &= opening.is_err() && !game.has_tags() && is_title(start, text);
            match may_be_title {
                true => warnings.push("a title".to_owned()),
                false => file.add(number, opening),
            }
            file.warnings.extend(warnings.iter().map(|text| format!("line {number}: {text}")));
        }
        Ok(file)
    }
}

impl<G: Game> OpeningFile<G> {
    /// Adds what was read at `line`. A finished game is no opening.
    pub fn add(&mut self, line: impl std::fmt::Display, opening: Result<Record<G>, InputError>) {
        let error = match opening {
            Ok(record) if record.position().outcome().is_none() => {
                return self.openings.push(record);
            }
            Ok(_) => InputError::new("the game is already over"),
            Err(error) => error,
        };
        self.errors.push(error.at(format_args!("line {line}")));
    }
}
