//! The `go` command.

use std::time::{Duration, Instant};

use anyply_chess::{Chess, ChessMove};
use anyply_game_core::{Game, text};
use anyply_search::{Clock, Limits};

use super::options::Options;
use super::output::warn;

const NUMERIC_PARAMETERS: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"];
/// The time limit of a search whose only limits could not be read, so that it still answers.
const FALLBACK_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    pub search_moves: Vec<ChessMove>,
    /// Stop at a mate within this many moves.
    pub mate: Option<u32>,
    pub infinite: bool,
    pub ponder: bool,
}

impl Go {
    /// Reads what it can, and warns of the rest. Time runs from when the line was `received`.
    pub fn read(words: &[&str], game: Option<&Chess>, options: &Options, received: Instant) -> Go {
        let mut go = Go::default();
        let mut numbers = [None; NUMERIC_PARAMETERS.len()];
        let (mut in_moves, mut is_malformed) = (false, false);
        let mut words = words.iter().map(|word| word.to_ascii_lowercase()).peekable();
        while let Some(word) = words.next() {
            if let Some(index) = NUMERIC_PARAMETERS.iter().position(|&name| name == word) {
                // GUIs send negative times, and sometimes fractions. The cast makes both whole.
                let number = words.next_if(|next| next.parse::<f64>().is_ok());
                numbers[index] =
                    number.and_then(|text| text.parse::<f64>().ok()).map(|number| number as u64);
                if numbers[index].is_none() {
                    is_malformed = true;
                    warn(format_args!("go: {word} needs a number"));
                }
                continue;
            }
            match word.as_str() {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => in_moves = true,
                _ if in_moves => match game.map(|game| game.read_uci(&word)) {
                    Some(Ok(mv)) => go.search_moves.push(mv),
                    Some(Err(error)) => warn(error.at("searchmoves")),
                    None => {}
                },
                _ => {
                    is_malformed = true;
                    warn(format_args!("go: unknown word {}", text::quote(&word)));
                }
            }
        }

        let [wtime, btime, winc, binc, moves_to_go, depth, nodes, mate, move_time] = numbers;
        let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        let mover = game.map_or(0, |game| game.turn().index());
        go.mate = mate.map(small);
        go.limits = Limits::new().started_at(received);
        go.limits.depth = depth.map(small);
        go.limits.nodes = nodes;
        go.limits.time = move_time.map(Duration::from_millis);
        // Given only the other side's clock, that is the best guess at ours.
        go.limits.clock = [wtime, btime][mover].or(wtime).or(btime).map(|remaining| {
            let increment = Duration::from_millis([winc, binc][mover].unwrap_or(0));
            let mut clock = Clock::new(Duration::from_millis(remaining), increment)
                .overhead(options.move_overhead);
            clock.moves_to_go = moves_to_go.filter(|&moves| moves > 0).map(small);
            clock
        });
        if [wtime, btime, depth, nodes, mate, move_time].iter().all(Option::is_none) && !go.infinite
        {
            go.limits.time = is_malformed.then_some(FALLBACK_TIME);
        }
        go
    }
}
