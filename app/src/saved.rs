//! Saved games, and the format for games that have none of their own.

use std::io::Read;

use anyply_arena::Record;
use anyply_game_core::text::{self, Lines, quote};
use anyply_game_core::{Game, InputError, Notation, Side};

use crate::format;

const SIGNATURE: &str = "anyply game";
const VERSION: u32 = 1;
const SIDE_KEYS: [&str; 2] = ["first", "second"];
const KEYS: [&str; 7] = ["game", "first", "second", "seed", "resigned", "position", "moves"];

/// What a saved game tells besides its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// The first and the second player, as `--first` describes one or else by name; or empty.
    pub players: [String; 2],
    /// The seed of the dice.
    pub seed: Option<u64>,
    /// The side that gave up.
    pub resigned: Option<Side>,
    /// What is said after each move, up to the last that has a comment. PGN keeps these; the plain
    /// format does not.
    pub comments: Vec<String>,
}

/// All that is saved of a game.
#[derive(Clone)]
#[non_exhaustive]
pub struct SavedGame<G: Game> {
    /// Its start and its moves.
    pub record: Record<G>,
    /// The rest.
    pub details: Details,
    /// The text that its start was read from; empty for the usual start. A game that can write
    /// positions has no use for it.
    pub origin: String,
}

impl<G: Game> SavedGame<G> {
    /// A game to save, or one that has been read.
    pub fn new(record: Record<G>, details: Details) -> Self {
        SavedGame { record, details, origin: String::new() }
    }
}

/// How a game is kept in a file, as chess is in PGN. `name` is the game's, with its options.
pub trait RecordFormat<G: Game>: Send + Sync + 'static {
    /// What the names of its files end with, after the dot.
    fn extension(&self) -> &'static str {
        "game"
    }

    /// The whole text of the file.
    fn write(&self, name: &str, saved: &SavedGame<G>) -> String;

    /// Reads a file. `start` is a new game. Whatever had to be repaired is described in `warnings`.
    fn read(
        &self,
        name: &str,
        start: &G,
        file: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<SavedGame<G>, InputError>;
}

/// A signature with a version, and then lines of `key: value`.
pub(crate) struct PlainFormat;

impl<G: Notation> RecordFormat<G> for PlainFormat {
    fn write(&self, name: &str, saved: &SavedGame<G>) -> String {
        let start = saved.record.start();
        let position = start.write_position().unwrap_or_else(|| saved.origin.clone());
        write_fields(name, &saved.details, &position, &start.write_moves(saved.record.moves()))
    }

    fn read(
        &self,
        name: &str,
        start: &G,
        file: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<SavedGame<G>, InputError> {
        let Fields { details, position, moves } = read_fields(name, file)?;
        let mut record = Record::new(match &position[..] {
            "" => start.clone(),
            _ => start.read_position(&position, warnings).map_err(|e| e.at("position"))?,
        });
        record.extend(record.start().read_moves(&moves)?);
        Ok(SavedGame { record, details, origin: position })
    }
}

fn write_fields(name: &str, details: &Details, position: &str, moves: &[String]) -> String {
    let [first, second] = details.players.clone();
    let seed = details.seed.map(|seed| seed.to_string()).unwrap_or_default();
    let resigned = details.resigned.map_or("", |side| SIDE_KEYS[side.index()]);
    let mut file = format!("{SIGNATURE} {VERSION}\n");
    for (key, value) in KEYS.into_iter().zip([name, &first, &second, &seed, resigned, position]) {
        if !value.is_empty() {
            file += &format!("{key}: {}\n", value.replace(char::is_control, " "));
        }
    }
    file + &format::wrap("moves:", moves) + "\n"
}

#[derive(Default)]
struct Fields {
    details: Details,
    position: String,
    moves: String,
}

fn read_fields(name: &str, file: &mut dyn Read) -> Result<Fields, InputError> {
    let is_blank =
        |line: &Result<(_, String), _>| matches!(line, Ok((_, l)) if l.trim().is_empty());
    let mut lines = Lines::new(file).filter(|line| !is_blank(line));
    check_signature(&lines.next().transpose()?.map(|(_, line)| line).unwrap_or_default())?;
    let (mut fields, mut keys_seen) = (Fields::default(), Vec::new());
    for line in lines {
        let (number, line) = line?;
        let place = format!("line {number}");
        // The moves come last, on as many lines as they need.
        if keys_seen.last().is_some_and(|key| key == "moves") {
            fields.moves.extend([" ", &line]);
            continue;
        }
        let (key, value) = line.split_once(':').unwrap_or((&line, ""));
        let key = key.trim().to_lowercase();
        if keys_seen.contains(&key) {
            return Err(InputError::new(format!("{key} is given twice")).at(place));
        }
        fields.set(&key, value.trim(), name).map_err(|error| error.at(place))?;
        keys_seen.push(key);
    }
    match ["game", "moves"].into_iter().find(|key| !keys_seen.iter().any(|seen| seen == key)) {
        Some(key) => Err(InputError::new(format!("it has no line '{key}:'"))),
        None => Ok(fields),
    }
}

fn check_signature(line: &str) -> Result<(), InputError> {
    match line.trim().to_lowercase().strip_prefix(SIGNATURE).map(str::trim) {
        Some(version) if version == VERSION.to_string() => Ok(()),
        Some(version) => Err(InputError::new(format!(
            "it is a saved game of version {}, and this program reads version {VERSION}",
            quote(version)
        ))),
        None => Err(InputError::new(format!("a saved game starts with '{SIGNATURE} {VERSION}'"))),
    }
}

impl Fields {
    fn set(&mut self, key: &str, value: &str, name: &str) -> Result<(), InputError> {
        let refuse = |cause: &str| InputError::new(format!("{} {cause}", quote(value)));
        match key {
            "game" if text::trim(value).eq_ignore_ascii_case(name) => {}
            "game" => return Err(refuse(&format!("is the game that was saved, not {name}"))),
            "first" => self.details.players[0] = value.to_owned(),
            "second" => self.details.players[1] = value.to_owned(),
            "seed" => self.details.seed = Some(value.parse().map_err(|_| refuse("is no seed"))?),
            "resigned" => {
                let side = SIDE_KEYS.iter().position(|side| side.eq_ignore_ascii_case(value));
                let side = side.ok_or_else(|| refuse("is neither first nor second"))?;
                self.details.resigned = Some(Side::BOTH[side]);
            }
            "position" => self.position = value.to_owned(),
            "moves" => self.moves = value.to_owned(),
            _ => {
                return Err(InputError::new(format!(
                    "{} is none of {}",
                    quote(key),
                    KEYS.join(", ")
                )));
            }
        }
        Ok(())
    }
}
