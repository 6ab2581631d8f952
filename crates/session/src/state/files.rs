//! The one reader of games and positions, and the writer of saved games.
//!
//! Text is a saved game in the plain format, or else is in the game's own format, or else holds
//! records that `text::read_game` reads. Every command takes all three.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyply_arena::{PlayedGame, TimeControl};
use anyply_game_core::text::{self, GameText, Lines, game_texts};
use anyply_game_core::{InputError, Notation, Side};

use super::{LoadedGame, LoadedGames, MoveId, State, StateFormat};
use crate::format::{Details, GameTree, plain};

/// A file's format is told from at most this many bytes.
const HEAD_BYTES: usize = 1 << 16;
/// A line with this many slashes is meant as a position. A date or a draw has fewer.
const SLASHES_OF_A_POSITION: usize = 4;

impl State {
    fn format(&self) -> Option<&dyn StateFormat> {
        self.sided()?.format()
    }

    /// The file extension of a saved game, without the dot.
    pub fn file_extension(&self) -> &'static str {
        self.format().map_or(plain::EXTENSION, |format| format.extension())
    }

    /// Whether the game has a [format](crate::RecordFormat) of its own.
    pub fn has_own_format(&self) -> bool {
        self.format().is_some()
    }

    /// The number of the next move, if the game's format counts a turn of each side as one move.
    pub fn move_number(&self) -> Option<u32> {
        self.format()?.move_number()
    }

    /// The moves so far as a tree, with a comment after each that has one.
    pub fn line(&self, comments: &[String]) -> GameTree {
        GameTree::of_line(self.history().iter().map(|mv| mv.name.clone()).collect(), comments)
    }

    /// The game as the text of a file.
    pub fn save(&self, details: &Details) -> String {
        self.write(details, None)
    }

    /// Like [`save`](State::save), with the moves of `tree` from this game's start.
    pub fn save_tree(
        &self,
        details: &Details,
        tree: &GameTree,
        warnings: &mut Vec<String>,
    ) -> Result<String, InputError> {
        if self.format().is_some_and(|own| !own.keeps_trees()) && !tree.is_bare() {
            warnings.push("its variations, marks and other tags are not kept".to_owned());
        }
        Ok(self.rewound(0).after_main_line(tree)?.write(details, Some(tree)))
    }

    fn write(&self, details: &Details, tree: Option<&GameTree>) -> String {
        if self.general().is_some() {
            return plain::write_general(self.name(), details, tree.unwrap_or(&self.line(&[])));
        }
        let start = self.rewound(0).position();
        if let Some(format) = self.format() {
            return format.write(&start, details, tree);
        }
        let line = self.line(&[]);
        plain::write(self.name(), details, &start, tree.unwrap_or(&line))
    }

    /// This game of a match in the game's own format; empty if it has none.
    pub fn write_played(&self, game: &PlayedGame, clock: Option<TimeControl>) -> String {
        self.format().map(|format| format.write_played(game, clock)).unwrap_or_default()
    }

    /// Checks every move of `tree`, and plays its main line.
    fn after_main_line(mut self, tree: &GameTree) -> Result<State, InputError> {
        let moves = tree.map_moves(&self, |_, mv| mv)?;
        tree.main_line().into_iter().for_each(|index| self.play_move(moves[index]));
        Ok(self)
    }

    /// Reads the first game of a file of this game, with all its annotations.
    pub fn load(&self, file: &mut dyn Read) -> Result<LoadedGame, InputError> {
        let mut bytes = Vec::new();
        file.take(plain::MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        let own = self.format().filter(|_| !plain::is_saved_game(&bytes));
        let own = match own.map(|format| (format.recognises(&bytes), format.read(&bytes))) {
            Some((true, Ok(game))) => return Ok(LoadedGame { is_in_saved_format: true, ..game }),
            other => other.map(|(_, read)| read),
        };
        let mut games = self.read_games(Box::new(Cursor::new(bytes)));
        let first = games.next().unwrap_or_else(|| Err(InputError::new("it holds no game")));
        match (first, own) {
            (Err(_), Some(Err(error))) | (Err(error), _) => Err(error),
            (Ok(mut game), _) if games.next().is_some() => {
                game.warnings.push("it holds several games; this is the first".to_owned());
                Ok(game)
            }
            // The game's own format keeps the annotations too.
            (Ok(game), Some(Ok(own))) if own.state.position() == game.state.position() => Ok(own),
            (Ok(game), _) => Ok(game),
        }
    }

    /// Reads the games and positions in a file of this game, as they are needed.
    pub fn read_games(&self, file: Box<dyn Read + Send>) -> LoadedGames {
        let (start, mut file) = (self.new_game(), BufReader::with_capacity(HEAD_BYTES, file));
        // Only what has come is looked at, so that a pipe's first line is answered at once.
        let head = match file.fill_buf() {
            Ok(head) => head,
            Err(error) => return Box::new(std::iter::once(Err(unreadable(error)))),
        };
        if plain::is_saved_game(head) {
            return Box::new(std::iter::once(start.read_plain(&mut file)));
        }
        match start.format().filter(|format| format.recognises(head)) {
            Some(format) => format.read_all(Box::new(file)),
            None => start.read_records(file),
        }
    }

    /// See [`RecordFormat::longest_opening`](crate::RecordFormat::longest_opening).
    pub fn longest_opening(&self) -> Option<usize> {
        self.format()?.longest_opening()
    }

    /// One position or game that was pasted. `self` is a new game.
    pub(super) fn read_pasted(
        &self,
        text: &str,
        warnings: &mut Vec<String>,
    ) -> Result<State, InputError> {
        if plain::is_saved_game(text.as_bytes()) {
            return Ok(self.read_plain(&mut text.as_bytes())?.state);
        }
        let mut repairs = Vec::new();
        let Some(position) = self.sided().and_then(|it| it.read_typed_position(text, &mut repairs))
        else {
            let (start, moves) = text::read_pasted(self, text, warnings)?;
            return Ok(start.after(moves));
        };
        if is_record(text, position.is_ok()) {
            let game = self.load(&mut text.as_bytes())?;
            warnings.extend(game.warnings);
            return Ok(game.state);
        }
        let position = position.inspect(|_| warnings.append(&mut repairs));
        position.map(|state| state.with_origin(text)).or_else(|error| {
            // What is no position may be a list of moves, if nothing else stands beside it.
            let mut games = self.read_games(Box::new(Cursor::new(text.to_owned())));
            let game = games.next().and_then(Result::ok).filter(|it| it.warnings.is_empty());
            game.filter(|_| games.next().is_none()).map(|game| game.state).ok_or(error)
        })
    }

    fn after(mut self, moves: Vec<MoveId>) -> State {
        moves.into_iter().for_each(|mv| self.play_move(mv));
        self
    }

    fn read_plain(&self, file: &mut dyn Read) -> Result<LoadedGame, InputError> {
        let is_this_game = |game: &str| self.info().are_same(game, self.name());
        let plain::Fields { details, position, moves, tree, mut warnings, is_general } =
            plain::read(self.name(), &is_this_game, file)?;
        if is_general != self.general().is_some() {
            let kind = if is_general { "a general game" } else { "a game of two sides" };
            let cause = format!("its version is that of {kind}, which {} is not", self.name());
            return Err(InputError::new(cause));
        }
        let named = details.all_players().enumerate().filter(|(_, name)| !name.is_empty());
        let seats = named.map(|(seat, _)| seat).chain(details.forfeit.map(|seat| seat.0));
        if let Some(seat) = seats.max().filter(|&seat| seat >= self.seats().len()) {
            return Err(InputError::new(format!("{} has no seat {seat}", self.name())));
        }
        let start = match &position[..] {
            "" => self.clone(),
            text => {
                let start = self.read_position(text, &mut warnings);
                start.map_err(|error| error.at("position"))?
            }
        };
        let state = match &tree {
            Some(tree) => start.after_main_line(tree)?,
            None => {
                let moves = start.read_moves(&moves)?;
                start.after(moves)
            }
        };
        let is_in_saved_format = !self.has_own_format();
        Ok(LoadedGame { details, tree, is_in_saved_format, ..LoadedGame::new(state, 1, warnings) })
    }

    /// Records of one line each, or of several as in PGN. Titles before the first are skipped.
    fn read_records(self, file: impl Read + Send + 'static) -> LoadedGames {
        let (mut may_be_title, mut warnings) = (true, Vec::new());
        let read = move |record: Result<GameText, InputError>| {
            let (record, mut repairs) = (record?, Vec::new());
            let (place, state) =
                (format!("line {}", record.line), self.read_any(&record, &mut repairs));
            may_be_title &=
                state.is_err() && !record.has_tags() && text::is_title(&self, &record.text);
            if may_be_title {
                warnings.push(format!("{place}: taking {} for a title", text::quote(&record.text)));
                return Ok(None);
            }
            let state = state.map_err(|error| error.at(&place))?;
            warnings.extend(repairs.iter().map(|repair| format!("{place}: {repair}")));
            let mut game = LoadedGame::new(state, record.line, std::mem::take(&mut warnings));
            if self.sided().is_some() {
                game.details.players = record.players(Side::BOTH.map(|side| self.seat_name(side)));
            }
            Ok(Some(game))
        };
        Box::new(game_texts(Lines::new(file)).map(read).filter_map(Result::transpose))
    }

    fn read_any(&self, record: &GameText, warnings: &mut Vec<String>) -> Result<State, InputError> {
        if let Some(position) = self.sided().filter(|_| !record.has_tags()) {
            if let Some(Ok(moves)) = position.read_typed_moves(&record.text) {
                return Ok(self.clone().after(moves));
            } else if let Some(Ok(state)) = position.read_typed_position(&record.text, warnings) {
                return Ok(state.with_origin(&record.text));
            }
        }
        let (start, moves) = text::read_game(record, self, warnings)?;
        Ok(start.after(moves))
    }
}

/// Whether pasted text is meant as the record of a game. If it `holds_position`, it is only where
/// that is one of several tags.
fn is_record(text: &str, holds_position: bool) -> bool {
    let is_position = |record: &GameText| {
        !record.has_tags() && record.text.matches('/').count() >= SLASHES_OF_A_POSITION
    };
    let records = game_texts(Lines::new(text.as_bytes())).map_while(Result::ok);
    records.take_while(|record| !is_position(record)).any(|record| match holds_position {
        true => record.tag("FEN").is_some() && record.tags().len() > 1,
        false => record.is_pgn(),
    })
}

fn unreadable(error: std::io::Error) -> InputError {
    InputError::new(error.to_string())
}
