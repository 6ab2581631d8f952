//! `genfens`, by which OpenBench gets openings for games that make training data.

use std::path::Path;

use anyply_chess::Chess;
use anyply_game_core::text::quote;
use anyply_game_core::{Game, Rng};
use anyply_search::{Limits, Search};

use super::openings;
use super::options::Options;
use super::output::send;
use super::worker::engine_with;

/// No message may start with `genfens`: OpenBench would take the rest of it for a position.
const USAGE: &str = "expected 'genfens N [seed S] [book None|FILE] [plies P] [margin CP]'";
const KEYS: [&str; 4] = ["seed", "book", "plies", "margin"];
const PLIES_FROM_START: u32 = 8;
const PLIES_FROM_BOOK: u32 = 4;
const MAX_PLIES: u32 = 200;
const DEFAULT_MARGIN: u32 = 400;
/// The node limit of the search that checks whether an opening is balanced.
const NODES: u64 = 3_000;
const TRIES_PER_OPENING: usize = 1_000;

struct Request {
    count: usize,
    seed: u64,
    book: Option<String>,
    /// Random plies. One more is played half of the time, so that either side may be to move.
    plies: u32,
    /// The largest lead that an opening may give, in centipawns.
    margin: u32,
}

/// Prints random, roughly balanced openings. The same arguments give the same ones.
pub fn genfens(options: &Options, arguments: &[&str]) -> Result<(), String> {
    let request = Request::read(arguments)?;
    let mut rng = Rng::new(request.seed);
    let starts = match &request.book {
        Some(book) => openings::sample(Path::new(book), request.count, &mut rng)
            .map_err(|error| format!("cannot use the book {book}: {error}"))?,
        None => vec![Chess::default()],
    };
    let mut engine = engine_with(options);
    for _ in 0..request.count {
        let opening = (0..TRIES_PER_OPENING).find_map(|_| {
            let start = &starts[rng.below(starts.len())];
            let opening = after_random_moves(start, request.plies + rng.below(2) as u32, &mut rng)?;
            is_balanced(&opening, request.margin, &mut *engine).then_some(opening)
        });
        let opening = opening.ok_or_else(|| {
            format!("{TRIES_PER_OPENING} openings in a row were over, or past the margin")
        })?;
        send(format_args!("info string genfens {}", opening.fen()));
    }
    Ok(())
}

fn after_random_moves(start: &Chess, plies: u32, rng: &mut Rng) -> Option<Chess> {
    let mut game = start.clone();
    for _ in 0..plies {
        game.apply(rng.pick_move(&game, &game.legal_moves())?);
    }
    game.outcome().is_none().then_some(game)
}

fn is_balanced(game: &Chess, margin: u32, engine: &mut dyn Search<Chess>) -> bool {
    let report = engine.search(game, &Limits::new().nodes(NODES));
    report.is_ok_and(|report| report.score.raw().unsigned_abs() <= margin)
}

impl Request {
    fn read(words: &[&str]) -> Result<Self, String> {
        let mut parts = words.chunk_by(|_, next| !KEYS.contains(next));
        let count = number("the count", parts.next().ok_or(USAGE)?)?;
        let (mut seed, mut book, mut plies, mut margin) = (0, None, None, DEFAULT_MARGIN);
        for part in parts {
            match part {
                ["seed", value @ ..] => seed = number("seed", value)?,
                ["plies", value @ ..] => plies = Some(number("plies", value)?),
                ["margin", value @ ..] => margin = number("margin", value)?,
                ["book", none] if none.eq_ignore_ascii_case("none") => book = None,
                ["book", path @ ..] if !path.is_empty() => book = Some(path.join(" ")),
                _ => return Err(USAGE.to_owned()),
            }
        }
        let plies =
            plies.unwrap_or(if book.is_some() { PLIES_FROM_BOOK } else { PLIES_FROM_START });
        if plies > MAX_PLIES {
            return Err(format!("plies must be at most {MAX_PLIES}, not {plies}"));
        }
        Ok(Request { count, seed, book, plies, margin })
    }
}

fn number<T: std::str::FromStr>(name: &str, words: &[&str]) -> Result<T, String> {
    let text = words.join(" ");
    text.parse()
        .map_err(|_| format!("{name} must be a whole number, not {}; {USAGE}", quote(&text)))
}
