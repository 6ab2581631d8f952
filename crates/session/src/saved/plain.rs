//! The default format of saved games, for a game without one of its own.

use std::io::Read;

use anyply_arena::Record;
use anyply_game_core::text::{self, GameText, Lines, game_texts, quote};
use anyply_game_core::{InputError, Notation, Outcome, Side};
use anyply_io::layout;

use super::tree::GameTree;
use super::{Details, RecordFormat, SavedGame, movetext};
use crate::GameInfo;

const SIGNATURE: &str = "anyply game";
const VERSION: u32 = 1;
/// Adds tags, variations, comments and marks. A game without those is still written as version 1.
const TREE_VERSION: u32 = 2;
const MAX_MIB: u32 = 32;
const MAX_TAGS: usize = 1_000;
const KEYS: [&str; 7] = ["game", "first", "second", "seed", "result", "position", "moves"];
/// What `result` may be.
const RESULTS: [(&str, Outcome); 3] = [
    ("first", Outcome::Win(Side::First)),
    ("second", Outcome::Win(Side::Second)),
    ("draw", Outcome::Draw),
];

/// A signature with a version, and then lines of `key: value`. A game in PGN is read too.
pub(crate) struct PlainFormat(pub GameInfo);

impl<G: Notation> RecordFormat<G> for PlainFormat {
    fn keeps_trees(&self) -> bool {
        true
    }

    fn write(&self, name: &str, saved: &SavedGame<G>) -> String {
        let start = saved.record.start();
        let position = start.write_position().unwrap_or_else(|| saved.origin.clone());
        let tree = saved.tree.as_ref().filter(|tree| !tree.is_bare());
        let moves = tree.map_or_else(|| start.write_moves(saved.record.moves()), movetext::write);
        write_fields(name, &saved.details, &position, tree, &moves)
    }

    fn read(
        &self,
        name: &str,
        start: &G,
        file: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<SavedGame<G>, InputError> {
        let Fields { details, position, moves, mut tree } =
            match self.read_text(name, file, warnings)? {
                Contents::Fields(fields) => fields,
                Contents::Pgn(text) => return read_pgn(start, &text, warnings),
            };
        let mut record = Record::new(match &position[..] {
            "" => start.clone(),
            _ => start.read_position(&position, warnings).map_err(|e| e.at("position"))?,
        });
        if let Some(tree) = &mut tree {
            movetext::read(&moves, tree)?;
            let moves = tree.moves(record.start())?;
            record.extend(tree.main_line().into_iter().map(|index| moves[index].0));
        } else {
            record.extend(record.start().read_moves(&moves)?);
        }
        Ok(SavedGame { record, details, origin: position, tree })
    }
}

enum Contents {
    Fields(Fields),
    /// The first game of the file.
    Pgn(GameText),
}

impl PlainFormat {
    fn read_text(
        &self,
        name: &str,
        file: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<Contents, InputError> {
        let mut has_comments = false;
        let lines = Lines::new(file).up_to_mib(MAX_MIB).filter(|line| {
            let Ok((_, line)) = line else { return true };
            let is_comment = line.trim().starts_with('#');
            has_comments |= is_comment;
            !is_comment && !line.trim().is_empty()
        });
        let mut lines = lines.peekable();
        let first = lines.peek().cloned().transpose()?.unwrap_or_default();
        if game_texts(std::iter::once(Ok(first))).flatten().any(|text| text.is_pgn()) {
            let trimmed = lines.map(|line| line.map(|(number, line)| (number, line.trim().into())));
            let mut games = game_texts(trimmed);
            let text = games.next().transpose()?.unwrap_or_default();
            warnings.push("it is PGN, of which only the moves and the players are kept".to_owned());
            if games.next().is_some() {
                warnings.push("it holds several games; this is the first".to_owned());
            }
            return Ok(Contents::Pgn(text));
        }
        let fields = read_fields(name, &|game| self.0.are_same(game, name), &mut lines)?;
        has_comments |= fields.tree.is_none() && fields.moves.contains(" #");
        if has_comments || fields.position.contains(" #") {
            warnings.push("its comments are not kept".to_owned());
        }
        Ok(Contents::Fields(fields))
    }
}

/// The players are read from the tags that are named after the sides.
fn read_pgn<G: Notation>(
    start: &G,
    text: &GameText,
    warnings: &mut Vec<String>,
) -> Result<SavedGame<G>, InputError> {
    let (start, moves) = text::read_game(text, start, warnings)?;
    let players = Side::BOTH.map(|side| text.tag(G::side_name(side)).unwrap_or_default().into());
    Ok(SavedGame {
        record: Record::with_moves(start, moves),
        details: Details { players, ..Details::default() },
        origin: text.tag("FEN").unwrap_or_default().to_owned(),
        tree: None,
    })
}

fn write_fields(
    name: &str,
    details: &Details,
    position: &str,
    tree: Option<&GameTree>,
    moves: &[String],
) -> String {
    let [first, second] = details.players.clone();
    let seed = details.seed.map(|seed| seed.to_string()).unwrap_or_default();
    let result = RESULTS
        .iter()
        .find(|(_, known)| details.result.map(Outcome::winner) == Some(known.winner()));
    let result = result.map_or("", |(name, _)| name);
    let mut file = format!("{SIGNATURE} {}\n", tree.map_or(VERSION, |_| TREE_VERSION));
    let tag = |(name, value): &(String, String)| {
        format!("{} {value}", name.replace(char::is_whitespace, "_"))
    };
    let tags: Vec<String> = tree.iter().flat_map(|tree| &tree.tags).map(tag).collect();
    let fields = KEYS.into_iter().zip([name, &first, &second, &seed, result, position]);
    for (key, value) in fields.chain(tags.iter().map(|tag| ("tag", &tag[..]))) {
        if !value.is_empty() {
            file += &format!("{key}: {}\n", value.replace(char::is_control, " "));
        }
    }
    file + &layout::wrap("moves:", moves) + "\n"
}

#[derive(Default)]
struct Fields {
    details: Details,
    position: String,
    moves: String,
    /// Set in version 2.
    tree: Option<GameTree>,
}

fn read_fields(
    name: &str,
    is_this_game: &dyn Fn(&str) -> bool,
    lines: &mut dyn Iterator<Item = Result<(usize, String), InputError>>,
) -> Result<Fields, InputError> {
    let version =
        check_signature(&lines.next().transpose()?.map(|(_, line)| line).unwrap_or_default())?;
    let (mut fields, mut keys_seen) = (Fields::default(), Vec::new());
    fields.tree = (version == TREE_VERSION).then(GameTree::default);
    for line in lines {
        let (number, line) = line?;
        let location = format!("line {number}");
        if check_signature(&line).is_ok() {
            return Err(InputError::new("a second saved game starts here").at(location));
        }
        // The moves come last, on as many lines as they need.
        if keys_seen.last().is_some_and(|key| key == "moves") {
            fields.moves.extend(["\n", &line]);
            continue;
        }
        let (key, value) = line.split_once(':').unwrap_or((&line, ""));
        let key = key.trim().to_lowercase();
        if let Some(tree) = fields.tree.as_mut().filter(|_| key == "tag") {
            let (name, value) = value.trim().split_once(' ').unwrap_or((value.trim(), ""));
            if tree.tags.len() == MAX_TAGS {
                return Err(
                    InputError::new(format!("it has more than {MAX_TAGS} tags")).at(location)
                );
            }
            tree.tags.push((name.to_owned(), value.to_owned()));
            continue;
        }
        if keys_seen.contains(&key) {
            return Err(InputError::new(format!("{key} is given twice")).at(location));
        }
        if key == "game" && !is_this_game(value.trim()) {
            let cause = format!("{} is the game that was saved, not {name}", quote(value.trim()));
            return Err(InputError::new(cause).at(location));
        }
        fields.set(&key, value.trim()).map_err(|error| error.at(location))?;
        keys_seen.push(key);
    }
    match ["game", "moves"].into_iter().find(|key| !keys_seen.iter().any(|seen| seen == key)) {
        Some(key) => Err(InputError::new(format!("it has no line '{key}:'"))),
        None => Ok(fields),
    }
}

/// Returns the version.
fn check_signature(line: &str) -> Result<u32, InputError> {
    match text::trim(line)
        .replace(char::is_whitespace, " ")
        .to_lowercase()
        .strip_prefix(SIGNATURE)
        .map(str::trim)
    {
        Some(version) if version == VERSION.to_string() => Ok(VERSION),
        Some(version) if version == TREE_VERSION.to_string() => Ok(TREE_VERSION),
        Some(version) => Err(InputError::new(format!(
            "it is a saved game of version {}, and this program reads up to version {TREE_VERSION}",
            quote(version)
        ))),
        None => Err(InputError::new(format!("a saved game starts with '{SIGNATURE} {VERSION}'"))),
    }
}

impl Fields {
    fn set(&mut self, key: &str, value: &str) -> Result<(), InputError> {
        let invalid = |cause: &str| InputError::new(format!("{} {cause}", quote(value)));
        match key {
            "game" => {}
            "first" => self.details.players[0] = value.to_owned(),
            "second" => self.details.players[1] = value.to_owned(),
            "seed" => self.details.seed = Some(value.parse().map_err(|_| invalid("is no seed"))?),
            "result" => {
                let result = RESULTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
                self.details.result =
                    Some(result.ok_or_else(|| invalid("is not first, second or draw"))?.1);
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
