//! The same positions, searched by each algorithm in turn.

mod measure;
mod output;
mod positions;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyply_arena::PlayerSpec;
use anyply_game_core::InputError;
use anyply_game_core::text::{self, quote};
use anyply_search::{Limits, MAX_DEPTH};
use anyply_session::Registry;
use anyply_session::explore::Method;
use clap::value_parser;

use super::limits::LimitArgs;
use super::start::StartArgs;
use crate::diagram::{self, Diagram};
use crate::{Console, Error, Session, images};
use measure::{Row, Subject, measure};
use output::Output;

/// Each row adds one technique to the row above. Only the last may find another value.
const ROWS: [(&str, &str); 7] = [
    ("minimax", "minimax"),
    ("alpha-beta", "alphabeta"),
    ("+ ordering", "alphabeta:order=hints"),
    ("+ table", "alphabeta:order=hints,hash=16"),
    ("NegaScout", "negascout:order=hints,hash=16"),
    ("engine, no tactics", "engine:tactics=off,hash=16"),
    ("engine", "engine:hash=16"),
];
const ROWS_WITH_DICE: [(&str, &str); 3] = [
    ("expectiminimax", "engine:star1=off,hash=0"),
    ("+ Star1 pruning", "engine:hash=0"),
    ("+ table", "engine"),
];

/// `--tree` draws as many plies as fit in this many nodes.
const TREE_NODES: u64 = 400;

/// Searches positions with each algorithm, and shows their nodes and times side by side
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} compare {game} --depth 6
  {program} compare {game} --depth 1..8 --sample 10 --stats --plot growth.svg
  {program} compare {game} --depth 6 --player alphabeta --player alphabeta:order=eval")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// More games, for the same table
    #[arg(value_name = "GAME", conflicts_with_all = ["position", "moves", "file", "tree"])]
    more_games: Vec<String>,
    /// The depth of every search, in plies, or a range such as 1..10
    #[arg(long, value_name = "N", value_parser = read_depths)]
    depth: RangeInclusive<u32>,
    /// Add up the searches of the positions in this file, which is as `match --openings` reads it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves", "sample", "tree"])]
    file: Option<PathBuf>,
    /// Add up the searches of this many positions from random play
    #[arg(long, value_name = "N", conflicts_with = "tree")]
    #[arg(value_parser = value_parser!(u32).range(1..=positions::MAX_POSITIONS as i64))]
    sample: Option<u32>,
    /// The seed of that sample
    #[arg(long, value_name = "N", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// Compare these players instead of the default ones; may be repeated
    #[arg(long = "player", value_name = "PLAYER")]
    players: Vec<PlayerSpec>,
    /// The evaluator of every search
    #[arg(long, value_name = "NAME")]
    eval: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
    /// In a range, leave out a search once its next depth would take more than about this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = read_patience)]
    patience: Duration,
    /// Also show the branching factor, cutoffs, table hits and the multiple of the minimal tree
    #[arg(long)]
    stats: bool,
    /// Write the table as CSV, to this file or else in place of the text
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    csv: Option<Option<PathBuf>>,
    /// Draw nodes and time against depth, as .svg or .png
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Draw the tree of the deepest search, as .svg, .png or .dot
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// The search whose tree is drawn: minimax, alphabeta, ordering or table
    #[arg(long, value_name = "NAME", default_value = "alphabeta", requires = "tree")]
    method: String,
}

pub(super) fn run(
    args: &Args,
    session: &mut dyn Session,
    registry: &Registry,
    console: &Console,
) -> Result<(), Error> {
    args.start.set_up(session, console)?;
    // Bad input is refused before the first row, which may take minutes.
    let mut subjects = vec![args.subject(session, console)?];
    for game in &args.more_games {
        subjects.push(args.subject(&*registry.session(game)?, console)?);
    }
    let tree = args.tree.as_ref().map(|path| {
        images::check(path, &diagram::FORMATS).and_then(|()| Ok((path, args.method(session)?)))
    });
    let (tree, mut output) = (tree.transpose()?, Output::new(args, &subjects, console)?);
    subjects.iter().try_for_each(|subject| args.run_depths(subject, &mut output, console))?;
    output.finish()?;
    let Some((path, method)) = tree else { return Ok(()) };
    let (depth, limits) = (*args.depth.end(), args.limits.limits());
    let explored =
        session.explore(&method, args.eval.as_deref(), depth, &limits, Some(TREE_NODES))?;
    let stopped =
        || Error::Failed(format!("--tree: a limit ended the search before depth {depth}"));
    Diagram::of(&explored.root.ok_or_else(stopped)?).write(path)
}

impl Args {
    fn subject(&self, session: &dyn Session, console: &Console) -> Result<Subject, Error> {
        let players = self.players(session)?;
        players.iter().try_for_each(|(_, spec)| session.player(spec).map(drop))?;
        let positions = match (&self.file, self.sample) {
            (Some(path), _) => positions::of_file(path, session, console)?,
            (None, Some(count)) => positions::sample(session, count, self.seed),
            (None, None) => vec![session.fork()],
        };
        Ok(Subject { game: session.name().to_owned(), players, positions })
    }

    fn players(&self, session: &dyn Session) -> Result<Vec<(String, PlayerSpec)>, InputError> {
        let mut rows: Vec<_> =
            self.players.iter().map(|spec| (spec.name(), spec.clone())).collect();
        if rows.is_empty() {
            for (label, spec) in if session.has_dice() { &ROWS_WITH_DICE[..] } else { &ROWS } {
                rows.push((label.to_string(), spec.parse()?));
            }
            let own = session.own_searches().into_iter().filter(|_| !session.has_dice());
            rows.extend(own.map(|kind| (kind.to_owned(), PlayerSpec::new(kind))));
        }
        if let Some(eval) = &self.eval {
            rows.iter_mut().for_each(|(_, spec)| *spec = spec.clone().with("eval", eval));
        }
        Ok(rows)
    }

    fn method(&self, session: &dyn Session) -> Result<Method, InputError> {
        let methods = Method::all(session.has_dice(), &session.own_searches());
        let found =
            methods.iter().find(|method| text::letters(method.id) == text::letters(&self.method));
        let ids: Vec<&str> = methods.iter().map(|method| method.id).collect();
        let unknown = || {
            format!("there is no method {}; choose from {}", quote(&self.method), ids.join(", "))
        };
        found.copied().ok_or_else(|| InputError::new(unknown()))
    }

    fn run_depths(
        &self,
        subject: &Subject,
        output: &mut Output<'_>,
        console: &Console,
    ) -> Result<(), Error> {
        let mut so_far: Vec<Vec<Row>> = vec![Vec::new(); subject.players.len()];
        let mut has_minimal_tree = self.stats;
        for depth in self.depth.clone() {
            let mut minimal = None;
            if has_minimal_tree {
                console.progress(format_args!("depth {depth}: the minimal tree..."));
                minimal = subject.minimal_tree(
                    self.eval.as_deref(),
                    depth,
                    &Limits::new().time(self.patience),
                );
                has_minimal_tree = minimal.is_some();
            }
            for ((label, spec), rows) in subject.players.iter().zip(&mut so_far) {
                if rows.last().is_some_and(|last| last.depth + 1 < depth) {
                    continue;
                } else if Row::predict_time(rows) > self.patience {
                    console.note(format_args!(
                        "{}, {label}: depth {depth} would take longer than --patience",
                        subject.game
                    ));
                    continue;
                }
                console.progress(format_args!("depth {depth}: {label}..."));
                let row = measure(
                    subject,
                    (label, spec),
                    &self.limits.limits().depth(depth),
                    self.stats,
                )?;
                rows.push(Row { minimal, ..row });
                rows.last().into_iter().try_for_each(|row| output.add(row))?;
            }
        }
        Ok(())
    }
}

/// `6`, or with both ends included `1..10`, `1..=10`, `..10` or `1-10`.
fn read_depths(text: &str) -> Result<RangeInclusive<u32>, String> {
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
    let range = first.zip(last).map(|(first, last)| first..=last).filter(|range| !range.is_empty());
    range.ok_or_else(|| {
        format!("expected a depth from 1 to {MAX_DEPTH}, or a rising range such as 1..10")
    })
}

fn read_patience(text: &str) -> Result<Duration, &'static str> {
    text::duration(text, Duration::from_secs(1)).ok_or("expected seconds, or a time such as 2m")
}

#[test]
fn a_range_has_both_of_its_ends_however_it_is_written() {
    for text in ["1..10", "1..=10", "..10", "1-10", " 1 .. 10", "1…10"] {
        assert_eq!(read_depths(text), Ok(1..=10), "{text}");
    }
    assert_eq!(read_depths("6"), Ok(6..=6));
    for text in ["", "0", "-3", "2.5", "5..2", "3..", "1..201", "six"] {
        assert!(read_depths(text).is_err(), "{text}");
    }
}
