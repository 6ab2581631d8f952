//! The default format of saved games, for a game without one of its own.

use std::io::Read;

use anyply_game_core::text::{self, Lines, quote};
use anyply_game_core::{InputError, MAX_SEATS, Outcome, Seat, Side};
use anyply_io::layout;

use super::tree::GameTree;
use super::{Details, movetext};

pub const EXTENSION: &str = "game";
pub const MAX_BYTES: u64 = (MAX_MIB as u64) << 20;
const SIGNATURE: &str = "anyply game";
const VERSION: u32 = 1;
/// Adds tags, variations, comments and marks. A game without those is still written as version 1.
const TREE_VERSION: u32 = 2;
/// For a general game: version 2, with numbered seats.
const SEATS_VERSION: u32 = 3;
const MAX_MIB: u32 = 32;
const MAX_TAGS: usize = 1_000;
const KEYS: [&str; 7] = ["game", "first", "second", "seed", "result", "position", "moves"];
const SEATS_KEYS: &str = "game, seat N, seed, forfeit, moves";
/// What `result` may be.
const RESULTS: [(&str, Outcome); 3] = [
    ("first", Outcome::Win(Side::First)),
    ("second", Outcome::Win(Side::Second)),
    ("draw", Outcome::Draw),
];

/// Whether a file that begins with `head` is in this format, of any version.
pub fn is_saved_game(head: &[u8]) -> bool {
    let mut lines = Lines::new(head).map_while(Result::ok).map(|(_, line)| line);
    let first = lines.find(|line| is_content(line)).unwrap_or_default();
    text::letters(&first).starts_with(&text::letters(SIGNATURE))
}

fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim().starts_with('#')
}

/// Reads a signature with a version, and then lines of `key: value`. The moves are not checked.
pub fn read(
    name: &str,
    is_this_game: &dyn Fn(&str) -> bool,
    file: &mut dyn Read,
) -> Result<Fields, InputError> {
    let mut has_comments = false;
    let mut lines = Lines::new(file).up_to_mib(MAX_MIB).filter(|line| {
        let Ok((_, line)) = line else { return true };
        has_comments |= line.trim().starts_with('#');
        is_content(line)
    });
    let mut fields = read_fields(name, is_this_game, &mut lines)?;
    has_comments |= fields.tree.is_none() && fields.moves.contains(" #");
    if has_comments || fields.position.contains(" #") {
        fields.warnings.push("its comments are not kept".to_owned());
    }
    fields.tree.as_mut().map(|tree| movetext::read(&fields.moves, tree)).transpose()?;
    Ok(fields)
}

/// The game called `name`, from `position`.
pub fn write(name: &str, details: &Details, position: &str, whole: &GameTree) -> String {
    let tree = Some(whole).filter(|tree| !tree.is_bare());
    let names = || whole.nodes.iter().map(|node| node.name.clone()).collect();
    let moves = tree.map_or_else(names, movetext::write);
    let [first, second] = details.players.clone();
    let seed = details.seed.map(|seed| seed.to_string()).unwrap_or_default();
    let result = RESULTS
        .iter()
        .find(|(_, known)| details.result.map(Outcome::winner) == Some(known.winner()));
    let result = result.map_or("", |(name, _)| name);
    let fields = KEYS.into_iter().zip([name, &first, &second, &seed, result, position]);
    lay_out(tree.map_or(VERSION, |_| TREE_VERSION), fields.collect(), whole, &moves)
}

/// The general game called `name`, from its start.
pub fn write_general(name: &str, details: &Details, tree: &GameTree) -> String {
    let seat = |(seat, player)| (format!("seat {seat}"), player);
    let seats: Vec<_> = details.all_players().enumerate().map(seat).collect();
    let seed = details.seed.map(|seed| seed.to_string()).unwrap_or_default();
    let forfeit = details.forfeit.map(|seat| seat.0.to_string()).unwrap_or_default();
    let mut fields = vec![("game", name)];
    fields.extend(seats.iter().map(|(key, player)| (&key[..], &player[..])));
    fields.extend([("seed", &seed[..]), ("forfeit", &forfeit[..])]);
    lay_out(SEATS_VERSION, fields, tree, &movetext::write(tree))
}

fn lay_out(version: u32, fields: Vec<(&str, &str)>, tree: &GameTree, moves: &[String]) -> String {
    let mut file = format!("{SIGNATURE} {version}\n");
    let tag = |(name, value): &(String, String)| {
        format!("{} {value}", name.replace(char::is_whitespace, "_"))
    };
    let tags: Vec<String> = tree.tags.iter().map(tag).collect();
    for (key, value) in fields.into_iter().chain(tags.iter().map(|tag| ("tag", &tag[..]))) {
        if !value.is_empty() {
            file += &format!("{key}: {}\n", value.replace(char::is_control, " "));
        }
    }
    file + &layout::wrap("moves:", moves) + "\n"
}

#[derive(Default)]
pub struct Fields {
    pub details: Details,
    pub position: String,
    pub moves: String,
    /// Whether it is of the version for general games.
    pub is_general: bool,
    /// Set from version 2 on.
    pub tree: Option<GameTree>,
    pub warnings: Vec<String>,
}

fn read_fields(
    name: &str,
    is_this_game: &dyn Fn(&str) -> bool,
    lines: &mut dyn Iterator<Item = Result<(usize, String), InputError>>,
) -> Result<Fields, InputError> {
    let version =
        check_signature(&lines.next().transpose()?.map(|(_, line)| line).unwrap_or_default())?;
    let (mut fields, mut keys_seen) = (Fields::default(), Vec::new());
    fields.tree = (version >= TREE_VERSION).then(GameTree::default);
    fields.is_general = version == SEATS_VERSION;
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
    let line = text::trim(line).replace(char::is_whitespace, " ").to_lowercase();
    match line.strip_prefix(SIGNATURE).map(str::trim) {
        Some(version) if version == VERSION.to_string() => Ok(VERSION),
        Some(version) if version == TREE_VERSION.to_string() => Ok(TREE_VERSION),
        Some(version) if version == SEATS_VERSION.to_string() => Ok(SEATS_VERSION),
        Some(version) => Err(InputError::new(format!(
            "it is a saved game of version {}, and this program reads up to version {SEATS_VERSION}",
            quote(version)
        ))),
        None => Err(InputError::new(format!("a saved game starts with '{SIGNATURE} {VERSION}'"))),
    }
}

impl Fields {
    fn set(&mut self, key: &str, value: &str) -> Result<(), InputError> {
        let invalid = |cause: &str| InputError::new(format!("{} {cause}", quote(value)));
        let seat = |number: &str| {
            let seat = number.parse().ok().filter(|&seat| seat < MAX_SEATS).map(Seat);
            seat.ok_or_else(|| InputError::new(format!("{} is no seat", quote(number))))
        };
        match key {
            "game" => {}
            "seed" => self.details.seed = Some(value.parse().map_err(|_| invalid("is no seed"))?),
            "moves" => self.moves = value.to_owned(),
            "forfeit" if self.is_general => self.details.forfeit = Some(seat(value)?),
            _ if self.is_general => {
                let unknown = || InputError::new(format!("{} is none of {SEATS_KEYS}", quote(key)));
                let number = key.strip_prefix("seat ").ok_or_else(unknown)?;
                self.details.set_player(seat(number)?, value.to_owned());
            }
            "first" => self.details.players[0] = value.to_owned(),
            "second" => self.details.players[1] = value.to_owned(),
            "result" => {
                let result = RESULTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
                self.details.result =
                    Some(result.ok_or_else(|| invalid("is not first, second or draw"))?.1);
            }
            "position" => self.position = value.to_owned(),
            _ => {
                let keys = KEYS.join(", ");
                return Err(InputError::new(format!("{} is none of {keys}", quote(key))));
            }
        }
        Ok(())
    }
}
