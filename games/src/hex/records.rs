//! Games as HexGui, Little Golem and HexWorld keep them.

use anyply_game_core::text::{self, GameText, Line, SgfGame};
use anyply_game_core::{InputError, Notation};

use super::Hex;

/// The board of a record that names none.
const DEFAULT_SIZE: &str = "11";

pub fn read(
    start: &Hex,
    record: &GameText,
    warnings: &mut Vec<String>,
) -> Result<Option<Line<Hex>>, InputError> {
    let size = (start.size(), start.size());
    let sgf = SgfGame { names: &["Hex", "11"], size, counts_rows_up: false };
    let mut record = record.clone();
    if record.properties.is_some() && record.tag("SZ").is_none() && record.tag("GM").is_some() {
        record.tag("GM").into_iter().try_for_each(|game| sgf.check_game(game))?;
        sgf.check_size(DEFAULT_SIZE).map_err(|error| error.at("it has no SZ"))?;
    }
    // Little Golem names the game only in its event: `hex.ch.32.2.1`.
    if record.tag("SO").is_some_and(|source| source.contains("littlegolem"))
        && let Some((game, _)) = record.tag("EV").and_then(|event| event.split_once('.'))
    {
        sgf.check_game(game.trim_end_matches(char::is_numeric))?;
    }
    match &mut record.properties {
        Some(properties) => make_standard(properties),
        None if let Some(fragment) = link_fragment(&record.text) => {
            return read_link(start, &sgf, fragment, warnings).map(Some);
        }
        None => {}
    }
    sgf.read(start, &record, warnings)
}

fn make_standard(properties: &mut Vec<(String, String)>) {
    // Little Golem, whose points are two letters, calls the first side W.
    let is_letters = |point: &str| point.len() == 2 && point.chars().all(char::is_alphabetic);
    if properties.first().is_some_and(|(name, point)| name == "W" && is_letters(point)) {
        for (name, _) in properties.iter_mut().filter(|(name, _)| name.len() == 1) {
            *name = if name == "W" { "B" } else { "W" }.to_owned();
        }
    }
    // Where the players change colours, the stone stays and White moves next. Some programs call
    // that too `swap-pieces`.
    if let Some(at) = properties.iter().position(|(_, mv)| text::letters(mv).starts_with("swap"))
        && let (side, swap) = &properties[at]
        && (text::letters(swap) == "swapsides"
            || properties.get(at + 1).is_some_and(|(next, _)| next == side))
    {
        properties.remove(at);
    }
}

/// What follows the `#` in `https://hexworld.org/board/#11c1,c2:sf6`.
fn link_fragment(text: &str) -> Option<&str> {
    let is_link = |word: &&str| word.contains("/board/#") || word.contains("/board#");
    let (_, fragment) = text.split_whitespace().find(is_link)?.rsplit_once('#')?;
    Some(fragment.trim_end_matches(|c: char| !c.is_alphanumeric()))
}

/// The size and the view come first, then the moves that are played, and then those taken back.
fn read_link(
    start: &Hex,
    sgf: &SgfGame,
    fragment: &str,
    warnings: &mut Vec<String>,
) -> Result<Line<Hex>, InputError> {
    let escapes = [("%2C", ","), ("%2c", ","), ("%3A", ":"), ("%3a", ":")];
    let fragment =
        escapes.iter().fold(fragment.to_owned(), |text, (from, to)| text.replace(from, to));
    let mut parts = fragment.split(',');
    let view = parts.next().unwrap_or_default();
    let size = view.split(|c: char| !c.is_ascii_digit() && c != 'x').next();
    sgf.check_size(size.filter(|size| !size.is_empty()).unwrap_or(DEFAULT_SIZE))?;
    let mut played = parts.next().unwrap_or_default();
    if parts.any(|part| !part.is_empty()) {
        warnings.push("the link's moves after the position that it shows are left out".to_owned());
    }
    for ending in [":rb", ":rw", ":fb", ":fw"] {
        played = played.trim_end_matches(ending);
    }
    let moves = played.replace(":s", " swap ").replace(":S", " ").replace(":p", " pass ");
    Ok((start.clone(), start.read_moves(&moves)?))
}
