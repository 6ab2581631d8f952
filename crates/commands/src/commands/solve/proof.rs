//! Proofs in files: `solve --proof` writes one, and `verify` checks it.

use std::cell::Cell;
use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use anyply_game_core::InputError;
use anyply_game_core::text::{Lines, quote};
use anyply_io::files::{check_writable, write_atomically};
use anyply_io::layout;
use anyply_search::SearchError;
use anyply_session::Registry;
use anyply_session::json::result_name;
use serde_json::json;

use crate::{Console, Error, Session};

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
pub(super) fn check_target(path: &Path) -> Result<(), Error> {
    let first = path.is_file().then(|| Lines::open(path).ok()?.next()).flatten();
    if first.is_some_and(|line| !line.is_ok_and(|(_, line)| line.starts_with(FORMAT))) {
        return Err(Error::Input(format!("--proof: {} exists, and is no proof", path.display())));
    }
    check_writable(path).map_err(|error| Error::Failed(error.to_string()))
}

/// The session began at `position`.
pub(super) fn write(
    path: &Path,
    session: &dyn Session,
    position: Option<&str>,
    result: Ordering,
    steps: &str,
) -> Result<(), Error> {
    let position: Vec<_> = position.unwrap_or_default().split_whitespace().collect();
    let moves: Vec<_> = session.history().iter().map(|mv| &mv.name[..]).collect();
    let header = [
        (FORMAT, VERSION),
        ("game", session.name()),
        ("position", &position.join(" ")),
        ("moves", &moves.join(" ")),
        ("result", result_name(result)),
    ];
    let header = header.map(|(name, value)| format!("{name} {value}").trim_end().to_owned());
    write_atomically(path, |file| writeln!(file, "{}\n{}", header.join("\n"), steps.trim_end()))
        .map_err(|error| Error::Failed(error.to_string()))
}

pub(crate) fn verify(
    args: &Args,
    session: &dyn Session,
    registry: &Registry,
    console: &Console,
) -> Result<(), Error> {
    if session.has_dice() {
        return Err(SearchError::Dice("a proof").into());
    }
    let name = args.file.display();
    let number = Cell::new(0);
    let mut lines = Lines::open(&args.file)?
        .inspect(|line| line.iter().for_each(|it| number.set(it.0)))
        .filter(|line| !line.as_ref().is_ok_and(|it| it.1.trim().is_empty()));
    let (proven, result) =
        read_header(&mut lines, session, registry).map_err(|error| error.at(&name))?;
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
    let steps = proven.solving(None)?.check(result, &mut || next()?.ok_or_else(cut_short));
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
    let (side, steps) = (proven.side_name(proven.turn().side()), layout::count(steps as u64));
    console.text(proven.picture())?;
    console.line(format_args!("Verified in {steps} steps: a {result} for {side}, to move"))
}

/// The position that a proof is about, and the result that it claims.
fn read_header(
    lines: &mut impl Iterator<Item = Result<(usize, String), InputError>>,
    session: &dyn Session,
    registry: &Registry,
) -> Result<(Box<dyn Session>, Ordering), InputError> {
    let mut field = |name: &str| {
        let missing = || InputError::new(format!("expected a line that starts with '{name}'"));
        let (number, line) = lines.next().ok_or_else(missing)??;
        let value = line.trim().strip_prefix(name).map(|value| value.trim().to_owned());
        value.ok_or_else(|| missing().at(format_args!("line {number}")))
    };
    let version = field(FORMAT)?;
    if version != VERSION {
        return Err(InputError::new(format!(
            "a proof of version {} needs a newer anyply",
            quote(&version)
        )));
    }
    let game = field("game")?;
    let family = |game: &str| game.split(':').next().unwrap_or_default().to_owned();
    if family(&game) != family(session.name()) {
        return Err(InputError::new(format!("the proof is for {}", quote(&game))));
    }
    // The file has the options.
    let mut session =
        if game == session.name() { session.fork() } else { registry.session(&game)? };
    session.set_position(&field("position")?).map_err(|error| error.at("position"))?;
    let moves = field("moves")?;
    if moves.split_whitespace().nth(MAX_PLIES).is_some() {
        return Err(InputError::new(format!("moves: there are more than {MAX_PLIES}")));
    }
    moves.split_whitespace().try_for_each(|mv| session.play(mv)).map_err(|e| e.at("moves"))?;
    let name = field("result")?;
    let result = [Ordering::Greater, Ordering::Equal, Ordering::Less]
        .into_iter()
        .find(|&it| result_name(it) == name);
    Ok((session, result.ok_or_else(|| InputError::new("the result is win, draw or loss"))?))
}
