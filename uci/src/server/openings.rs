//! A random sample of the positions in a file of openings.

use std::path::Path;

use anyply_chess::pgn::PgnReader;
use anyply_chess::{Chess, Epd, EpdReader};
use anyply_game_core::text::{Lines, open_file};
use anyply_game_core::{InputError, Rng};

/// The sample has room for lines that hold no position, and it has to fit in memory.
const MIN_SAMPLE: usize = 1 << 10;
const MAX_SAMPLE: usize = 1 << 18;

/// About `count` positions, and at least one: the ends of PGN games, or lines of EPD.
pub fn sample(path: &Path, count: usize, rng: &mut Rng) -> Result<Vec<Chess>, InputError> {
    let size = count.clamp(MIN_SAMPLE, MAX_SAMPLE);
    let mut positions = Vec::new();
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
        let ends = PgnReader::open(path)?.map(|game| Ok(game?.end()));
        positions = reservoir(ends, size, rng)?;
    } else {
        // A book may have millions of lines and OpenBench waits 15 s, so only the sample is parsed.
        for (number, line) in reservoir(Lines::new(open_file(path)?), size, rng)? {
            let is_comment_or_title = EpdReader::new(line.as_bytes()).next().is_none();
            if !is_comment_or_title {
                let epd = line.parse::<Epd>();
                positions.push(epd.map_err(|error| error.at(format!("line {number}")))?.position);
            }
        }
    }
    if positions.is_empty() {
        return Err(InputError::new("it has no positions"));
    }
    Ok(positions)
}

/// Reservoir sampling: up to `size` of `items`, each as likely as any other.
fn reservoir<T>(
    items: impl Iterator<Item = Result<T, InputError>>,
    size: usize,
    rng: &mut Rng,
) -> Result<Vec<T>, InputError> {
    let mut kept = Vec::new();
    for (index, item) in items.enumerate() {
        let item = item?;
        if index < size {
            kept.push(item);
        } else if let Some(slot) = kept.get_mut(rng.below(index + 1)) {
            *slot = item;
        }
    }
    Ok(kept)
}
