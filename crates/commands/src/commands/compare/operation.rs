//! The operation `compare`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyply_arena::PlayerSpec;
use anyply_game_core::{InputError, text};
use anyply_search::{Limits, MAX_DEPTH};
use anyply_session::values::{MoveTime, Nodes, Within, all_parsed, from_text, parsed};
use anyply_session::{Error, Monitor, State, read_openings};
use serde::{Deserialize, Serialize};

use super::measure::{Row, Subject, measure};
use crate::commands::random_positions::sample;

/// Each row adds one technique to the row above. Only the last may find another value.
const ROWS: [(&str, &str); 7] = [
    ("minimax", "minimax"),
    ("alpha-beta", "alphabeta"),
    ("+ ordering", "alphabeta:order=hints"),
    ("+ table", "alphabeta:order=hints,hash=16"),
    ("NegaScout", "negascout:order=hints,hash=16"),
    ("engine, no tactics", "engine:search=alphabeta,tactics=off,hash=16"),
    ("engine", "engine:hash=16"),
];
const ROWS_WITH_DICE: [(&str, &str); 3] = [
    ("expectiminimax", "engine:search=expectiminimax,star1=off,hash=0"),
    ("+ Star1 pruning", "engine:hash=0"),
    ("+ table", "engine"),
];

const MAX_POSITIONS: u64 = 10_000;
const PATIENCE: Duration = Duration::from_secs(10);

/// What [`compare`] is asked for.
#[derive(Clone, Debug, clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(deny_unknown_fields)]
pub struct CompareOptions {
    /// The depth of every search, in plies, or a range such as 1..10
    #[arg(long, value_name = "N")]
    #[serde(deserialize_with = "from_text")]
    pub depth: Depths,
    /// Add up the searches of the positions in this file, which is as `match --openings` reads it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves", "sample"])]
    pub file: Option<PathBuf>,
    /// Add up the searches of this many positions from random play
    #[arg(long, value_name = "N")]
    pub sample: Option<Within<1, MAX_POSITIONS>>,
    /// The seed of that sample [default: 0]
    #[arg(long, value_name = "N", requires = "sample")]
    pub seed: Option<u64>,
    /// Compare these players instead of the default ones; may be repeated
    #[arg(long = "player", value_name = "PLAYER")]
    #[serde(default, deserialize_with = "all_parsed")]
    pub players: Vec<PlayerSpec>,
    /// The evaluator of every search
    #[arg(long, value_name = "NAME")]
    pub eval: Option<String>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N")]
    pub nodes: Option<Nodes>,
    /// Stop after this many milliseconds, or after a time such as 2.5s or 10m
    #[arg(long, value_name = "MS")]
    pub time: Option<MoveTime>,
    /// In a range, leave out a search once its next depth would take more than about this long
    /// [default: 10]
    #[arg(long, value_name = "SECONDS")]
    #[serde(default, deserialize_with = "parsed")]
    pub patience: Option<Seconds>,
    /// Also show the branching factor, cutoffs, table hits and the multiple of the minimal tree
    #[arg(long)]
    #[serde(default)]
    pub stats: bool,
}

/// What [`compare`] found.
#[derive(Clone, Serialize)]
pub struct Comparison {
    /// For each game, depth and player.
    pub rows: Vec<Row>,
    /// The records of the file that could not be used.
    pub left_out: usize,
}

/// Takes a row, and what has been compared so far.
pub type OnRow<'a> = dyn FnMut(&Row, &[Subject]) -> Result<(), Error> + 'a;

/// Searches the positions of each game with each player, and passes on each row as it is measured.
pub fn compare(
    games: &[State],
    options: &CompareOptions,
    monitor: &dyn Monitor,
    each: &mut OnRow,
) -> Result<Comparison, Error> {
    // Bad input is refused before the first row, which may take minutes.
    let (mut subjects, mut rows, mut left_out) = (Vec::new(), Vec::new(), 0);
    for game in games {
        game.two_sided()?;
        let players = options.players(game)?;
        players.iter().try_for_each(|(_, spec)| game.player(spec).map(drop))?;
        let (positions, bad) = match (&options.file, options.sample) {
            (Some(path), _) => read_openings(game, path, None, MAX_POSITIONS as usize, monitor)?,
            (None, Some(count)) => (sample(game, count.0, options.seed.unwrap_or(0)), 0),
            (None, None) => (vec![game.clone()], 0),
        };
        subjects.push(Subject { game: game.name().to_owned(), players, positions });
        left_out += bad;
    }
    for subject in &subjects {
        options.run_depths(subject, monitor, &mut |row| {
            rows.push(row.clone());
            each(row, &subjects)
        })?;
    }
    Ok(Comparison { rows, left_out })
}

impl CompareOptions {
    pub(super) fn limits(&self, monitor: &dyn Monitor) -> Limits {
        // A search that may be stopped would deepen step by step, and count more nodes.
        let mut limits = Limits::new().abandon_on(&monitor.stop_signal());
        (limits.nodes, limits.time) = (self.nodes.map(|it| it.0), self.time.map(|it| it.0));
        limits
    }

    fn players(&self, state: &State) -> Result<Vec<(String, PlayerSpec)>, InputError> {
        let mut rows: Vec<_> =
            self.players.iter().map(|spec| (spec.name(), spec.clone())).collect();
        if rows.is_empty() {
            for (label, spec) in if state.info().has_dice { &ROWS_WITH_DICE[..] } else { &ROWS } {
                rows.push((label.to_string(), spec.parse()?));
            }
            let own =
                state.two_sided()?.own_searches().into_iter().filter(|_| !state.info().has_dice);
            rows.extend(own.map(|kind| (kind.to_owned(), PlayerSpec::new(kind))));
        }
        if let Some(eval) = &self.eval {
            rows.iter_mut().for_each(|(_, spec)| *spec = spec.clone().with("eval", eval));
        }
        Ok(rows)
    }

    fn run_depths(
        &self,
        subject: &Subject,
        monitor: &dyn Monitor,
        each: &mut dyn FnMut(&Row) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut so_far: Vec<Vec<Row>> = vec![Vec::new(); subject.players.len()];
        let (patience, mut has_minimal_tree) =
            (self.patience.map_or(PATIENCE, |it| it.0), self.stats);
        for depth in self.depth.0.clone() {
            let mut minimal = None;
            if has_minimal_tree {
                monitor.status(None, &|| format!("depth {depth}: the minimal tree..."));
                minimal = subject.minimal_tree(
                    self.eval.as_deref(),
                    depth,
                    &Limits::new().time(patience).stop_on(&monitor.stop_signal()),
                );
                has_minimal_tree = minimal.is_some();
            }
            for ((label, spec), rows) in subject.players.iter().zip(&mut so_far) {
                if rows.last().is_some_and(|last| last.depth + 1 < depth) {
                    continue;
                } else if Row::predict_time(rows) > patience {
                    let game = &subject.game;
                    monitor.note(&format!(
                        "{game}, {label}: depth {depth} would take longer than --patience"
                    ));
                    continue;
                }
                monitor.status(None, &|| format!("depth {depth}: {label}..."));
                let limits = self.limits(monitor).depth(depth);
                let row = measure(subject, (label, spec), &limits, self.stats);
                if limits.is_stopped() {
                    return Err(Error::Failed("interrupted".to_owned()));
                }
                let row = Row { minimal, ..row? };
                each(&row)?;
                rows.push(row);
            }
        }
        Ok(())
    }
}

/// `6`, or with both ends included `1..10`, `1..=10`, `..10` or `1-10`.
#[derive(Clone, Debug, PartialEq)]
pub struct Depths(pub RangeInclusive<u32>);

impl FromStr for Depths {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text::trim(text);
        let is_separator = |c: char| ".=-–…:".contains(c);
        let (first, last) = text
            .split_once(is_separator)
            .filter(|_| text.parse::<f64>().is_err())
            .unwrap_or((text, text));
        let depth =
            |text: &str| text.trim().parse().ok().filter(|depth| (1..=MAX_DEPTH).contains(depth));
        let first = if first.is_empty() { Some(1) } else { depth(first) };
        let last =
            if last == text { depth(last) } else { depth(last.trim_start_matches(is_separator)) };
        let range =
            first.zip(last).map(|(first, last)| first..=last).filter(|range| !range.is_empty());
        range.map(Depths).ok_or_else(|| {
            format!("expected a depth from 1 to {MAX_DEPTH}, or a rising range such as 1..10")
        })
    }
}

/// A number of seconds, or a time with a unit.
#[derive(Clone, Copy, Debug)]
pub struct Seconds(pub Duration);

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text::duration(text, Duration::from_secs(1))
            .map(Seconds)
            .ok_or("expected seconds, or a time such as 2m")
    }
}

#[test]
fn a_range_has_both_of_its_ends_however_it_is_written() {
    for text in ["1..10", "1..=10", "..10", "1-10", " 1 .. 10", "1…10"] {
        assert_eq!(Depths::from_str(text), Ok(Depths(1..=10)), "{text}");
    }
    assert_eq!(Depths::from_str("6"), Ok(Depths(6..=6)));
    for text in ["", "0", "-3", "2.5", "5..2", "3..", "1..201", "six"] {
        assert!(Depths::from_str(text).is_err(), "{text}");
    }
}
