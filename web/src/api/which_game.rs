//! Works out which game a file is of.

use anyply_game_core::InputError;
use anyply_game_core::text::{self, Lines};
use anyply_session::State;

use super::players::Site;

const PGN: &str = "pgn";

/// The games to try `saved` as, in order: the one that it names; or else `shown`, and those whose
/// own format is PGN. No others, since `e4 e5` is as legal in Hex as in chess.
pub fn candidates(site: &Site, shown: &str, saved: &[u8]) -> Result<Vec<State>, InputError> {
    let shown = site.open(shown)?;
    let lines = || Lines::new(saved).map_while(Result::ok).filter(|(_, line)| is_content(line));
    let is_plain = lines().next().is_some_and(|(_, line)| {
        text::letters(&line).trim_end_matches(|c: char| c.is_ascii_digit()) == "anyplygame"
    });
    if is_plain {
        let named = lines().find_map(|(number, line)| {
            let (key, game) = line.split_once(':')?;
            let open = || site.open(game).map_err(|e| e.at(format!("line {number}")));
            key.trim().eq_ignore_ascii_case("game").then(open)
        });
        return Ok(vec![named.unwrap_or(Ok(shown))?]);
    }
    let mut tags = lines().map_while(|(_, line)| Some(line.trim().strip_prefix('[')?.to_owned()));
    let variant = tags.find_map(|tag| site.open(variant(&tag)?).ok());
    if let Some(state) = variant {
        return Ok(vec![state]);
    }
    let all = site.registry.two_sided_games().flat_map(|info| site.open(&info.name));
    let shown = Some(shown).filter(|shown| shown.file_extension() != PGN);
    Ok(shown.into_iter().chain(all.filter(|game| game.file_extension() == PGN)).collect())
}

fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim().starts_with('#')
}

fn variant(tag: &str) -> Option<&str> {
    tag.strip_prefix("Variant ")?.split('"').nth(1)
}
