//! Proofs in files: `solve --proof` writes one, and `verify` checks it.

use std::cell::Cell;
use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use anyply_game_core::InputError;
use anyply_game_core::text::{Lines, quote};
use anyply_io::files::{check_replaceable, check_writable, write_atomically};
use anyply_io::layout;
use anyply_search::SearchError;
use anyply_session::json::result_name;
use anyply_session::{Error, Registry, State, Viewer};
use serde_json::json;

use crate::console::Console;

const FORMAT: &str = "anyply proof";
const VERSION: &str = "1";
/// The most moves before the position that is proven.
const MAX_PLIES: usize = 20_000;

/// Checks a proof that `solve --proof` wrote, from the rules alone
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} verify {game} my.proof")]
pub(crate) struct Args {
    game: String,
    /// The proof
    file: PathBuf,
}

/// Refuses, before the work, a file that cannot be written or that holds something else.
pub(super) fn check_target(path: &Path, state: &State, forced: bool) -> Result<(), Error> {
    check_replaceable(path, forced, || {
        let header = Lines::open(path).and_then(|mut lines| read_game_name(&mut lines));
        let game = header.map_err(|_| "something that is no proof")?;
        let is_same = state.info().are_same(&game, state.name());
        is_same.then_some(()).ok_or_else(|| format!("a proof for {}", quote(&game)))
    })?;
    Ok(check_writable(path)?)
}

pub(super) fn write(
    path: &Path,
    state: &State,
    result: Ordering,
    steps: &str,
) -> Result<(), Error> {
    let start = Some(state.rewound(0)).filter(|start| !start.is_new_game());
    let position = start.map(|start| start.position()).unwrap_or_default();
    let moves: Vec<_> = state.history().iter().map(|mv| &mv.name[..]).collect();
    let header = [
        (FORMAT, VERSION),
        ("game", state.name()),
        ("position", &position),
        ("moves", &moves.join(" ")),
        ("result", result_name(result)),
    ];
    let header = header.map(|(name, value)| format!("{name} {value}").trim_end().to_owned());
    Ok(write_atomically(path, |file| {
        writeln!(file, "{}\n{}", header.join("\n"), steps.trim_end())
    })?)
}

pub(crate) fn verify(
    args: &Args,
    state: &State,
    registry: &Registry,
    console: &Console,
) -> Result<(), Error> {
    state.two_sided()?;
    if state.info().has_dice {
        return Err(SearchError::Dice("a proof").into());
    }
    let name = args.file.display();
    let number = Cell::new(0);
    let mut lines = Lines::open(&args.file)?
        .inspect(|line| line.iter().for_each(|it| number.set(it.0)))
        .filter(|line| !line.as_ref().is_ok_and(|it| it.1.trim().is_empty()));
    let (proven, result) =
        read_header(&mut lines, state, registry).map_err(|error| error.at(&name))?;
    let mut words = Vec::new();
    let mut next = || -> Result<_, InputError> {
        while words.is_empty() {
            let Some(line) = lines.next() else { return Ok(None) };
            words = line?.1.split_whitespace().rev().map(String::from).collect();
        }
        Ok(words.pop())
    };
    console.progress("checking the proof");
    let cut_short = || InputError::new("the proof ends too soon");
    let steps = proven.two_sided()?.verify(result, &mut || next()?.ok_or_else(cut_short));
    let steps = steps.and_then(|steps| match next()? {
        Some(word) => {
            Err(InputError::new(format!("{} follows the end of the proof", quote(&word))))
        }
        None => Ok(steps),
    });
    let steps =
        steps.map_err(|error| Error::Failed(format!("{name}: line {}: {error}", number.get())))?;
    let (result, position) = (result_name(result), proven.position());
    if console.wants_json() {
        return console.line(json!({ "game": proven.name(), "position": position, "result": result, "steps": steps }));
    }
    let (side, steps) = (proven.seat_name(proven.turn().seat()), layout::count(steps as u64));
    console.text(proven.view(Viewer::Referee).plain())?;
    console.line(format_args!("Verified in {steps} steps: a {result} for {side}, to move"))
}

type Line = Result<(usize, String), InputError>;

fn read_field(lines: &mut impl Iterator<Item = Line>, name: &str) -> Result<String, InputError> {
    let missing = || InputError::new(format!("expected a line that starts with '{name}'"));
    let (number, line) = lines.next().ok_or_else(missing)??;
    let value = line.trim().strip_prefix(name).map(|value| value.trim().to_owned());
    value.ok_or_else(|| missing().at(format_args!("line {number}")))
}

/// Reads the first two lines.
fn read_game_name(lines: &mut impl Iterator<Item = Line>) -> Result<String, InputError> {
    let version = read_field(lines, FORMAT)?;
    if version != VERSION {
        let version = quote(&version);
        return Err(InputError::new(format!("a proof of version {version} needs a newer anyply")));
    }
    read_field(lines, "game")
}

/// The position that a proof is about, and the result that it claims.
fn read_header(
    lines: &mut impl Iterator<Item = Line>,
    asked: &State,
    registry: &Registry,
) -> Result<(State, Ordering), InputError> {
    let game = read_game_name(lines)?;
    let mut field = |name| read_field(lines, name);
    // A game that is named without options takes those of the file.
    let family = game.split(':').next().filter(|_| !asked.has_options());
    if family != Some(asked.name()) && !asked.info().are_same(&game, asked.name()) {
        return Err(InputError::new(format!("the proof is for {}", quote(&game))));
    }
    let mut state = registry.two_sided_session(&game)?;
    state.set_position(&field("position")?).map_err(|error| error.at("position"))?;
    let moves = field("moves")?;
    if moves.split_whitespace().nth(MAX_PLIES).is_some() {
        return Err(InputError::new(format!("moves: there are more than {MAX_PLIES}")));
    }
    moves.split_whitespace().try_for_each(|mv| state.play(mv)).map_err(|e| e.at("moves"))?;
    let name = field("result")?;
    let result = [Ordering::Greater, Ordering::Equal, Ordering::Less]
        .into_iter()
        .find(|&it| result_name(it) == name);
    Ok((state, result.ok_or_else(|| InputError::new("the result is win, draw or loss"))?))
}
