//! A file of positions to start from, for matches and comparisons.

use std::path::Path;

use anyply_game_core::InputError;

use crate::monitor::Monitor;
use crate::records::Records;
use crate::state::{LoadedGame, State};

const MAX_FILE_MIB: u64 = 256;
/// They are all held in memory.
pub const MAX_OPENINGS: usize = 250_000;
const MAX_TOTAL_PLIES: usize = 10_000_000;
/// The opening of a whole game.
const OPENING_PLIES: usize = 16;

/// The unfinished games in a file, cut to `plies` moves if that is given, and the number of records
/// that were left out. More than `most` records are refused.
pub fn read_openings(
    game: &State,
    path: &Path,
    plies: Option<usize>,
    most: usize,
    monitor: &dyn Monitor,
) -> Result<(Vec<State>, usize), InputError> {
    let refuse = |cause: String| Err(InputError::new(format!("{} {cause}", path.display())));
    if path.metadata().is_ok_and(|file| file.len() > MAX_FILE_MIB << 20) {
        return refuse(format!("is larger than {MAX_FILE_MIB} MiB"));
    }
    let mut records = Records::open(game, path, monitor)?;
    let (mut openings, mut read, mut total_plies, mut whole_games) = (Vec::new(), 0, 0, 0);
    let mut too_short = Vec::new();
    let longest = game.longest_opening();
    while let Some(LoadedGame { mut state, line, .. }) = records.next() {
        let is_whole = |longest| state.outcome().is_some() || state.plies() > longest;
        let is_whole =
            plies.is_none() && state.plies() > OPENING_PLIES && longest.is_some_and(is_whole);
        if let Some(plies) = plies.or(is_whole.then_some(OPENING_PLIES)) {
            state.rewind(plies);
        }
        (read, total_plies) = (read + 1, total_plies + state.plies());
        whole_games += usize::from(is_whole);
        if read + records.bad > most {
            return refuse(format!("has more than {most} positions"));
        } else if total_plies > MAX_TOTAL_PLIES {
            return refuse(format!("has more than {MAX_TOTAL_PLIES} moves"));
        } else if state.outcome().is_none() {
            openings.push(state);
        } else if longest.is_some() && state.plies() > 0 {
            too_short.push(line);
        } else {
            records.leave_out(InputError::new(format!("line {line}: the game is already over")));
            read -= 1;
        }
    }
    if let Some(line) = too_short.first() {
        let count = too_short.len();
        records.warn(&format!("games too short for an opening: {count}, the first on line {line}"));
    }
    if whole_games > 0 {
        records.warn(&format!(
            "{whole_games} whole games are cut to {OPENING_PLIES} plies; see --opening-plies"
        ));
    }
    if openings.is_empty() {
        refuse("holds no opening".to_owned())
    } else {
        Ok((openings, records.bad))
    }
}
