//! Sets of positions to compare searches on.

use std::path::Path;

use anyply_game_core::{Game, Notation, Rng};

use crate::commands::bench::after_random_play;
use crate::commands::matches::read_openings;
use crate::{Console, Error, Session};

pub const MAX_POSITIONS: usize = 10_000;
/// A file is read whole before its positions are counted.
const MAX_FILE_MIB: u64 = 2;
/// A sampled position comes after up to this many random plies.
const MAX_PLIES: usize = 20;

pub fn sample(start: &dyn Session, count: u32, seed: u64) -> Vec<Box<dyn Session>> {
    let position = |number: u32| {
        let mut rng = Rng::of(&[seed, number.into()]);
        after_random_play(start.fork(), 1 + rng.below(MAX_PLIES), rng)
    };
    (0..count).map(position).collect()
}

pub fn of_file(
    path: &Path,
    game: &dyn Session,
    console: &Console,
) -> Result<Vec<Box<dyn Session>>, Error> {
    if path.metadata().is_ok_and(|file| file.len() > MAX_FILE_MIB << 20) {
        return Err(Error::Input(format!("{} is larger than {MAX_FILE_MIB} MiB", path.display())));
    }
    let (file, path) = (read_openings(path, None, &game.setup(), console)?, path.display());
    if !file.errors.is_empty() {
        return Err(Error::Input(format!(
            "{path}: {} of its positions cannot be used",
            file.errors.len()
        )));
    } else if file.openings.len() > MAX_POSITIONS {
        return Err(Error::Input(format!("{path} has more than {MAX_POSITIONS} positions")));
    }
    let mut positions = Vec::new();
    for record in &file.openings {
        let (mut session, mut at) = (game.fork(), record.start().clone());
        session.set_position(&at.write_position().unwrap_or_default())?;
        for &mv in record.moves() {
            session.play(&at.write_move(mv))?;
            at.apply(mv);
        }
        if session.setup().position.key() != at.key() {
            return Err(Error::Input(format!(
                "{path}: this game cannot write its positions, so each must be given as moves"
            )));
        }
        positions.push(session);
    }
    Ok(positions)
}
