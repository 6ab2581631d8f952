//! Files of search parameters: a line `name = value` for each, and comments after `#`.

use std::collections::HashMap;
use std::path::Path;

use anyply_game_core::InputError;
use anyply_game_core::text::{Lines, quote, trim};
use anyply_search::Params;

use crate::spec::same_word;

/// The first line of a file that `tune` wrote. One that is typed may leave it out.
const SIGNATURE: &str = "anyply params";
const VERSION: &str = "1";
const MAX_LINES: usize = 10_000;

/// Reads a file that `tune` wrote, or one like it. What it leaves out keeps its default.
///
/// ```no_run
/// use anyply_search::prelude::*;
/// # use anyply_tictactoe::{TicTacToe, open_lines};
///
/// let mut engine = Engine::<TicTacToe, _>::new(open_lines);
/// engine.set_params(anyply_arena::read_params("my.params")?);
/// # Ok::<(), InputError>(())
/// ```
pub fn read_params(path: impl AsRef<Path>) -> Result<Params, InputError> {
    read(Lines::open(&path)?).map_err(|error| error.at(path.as_ref().display()))
}

/// The text of a file with these values.
pub(crate) fn write_params(
    comment: &str,
    values: impl IntoIterator<Item = (impl AsRef<str>, String)>,
) -> String {
    let mut lines: Vec<(String, String)> = Vec::new();
    for (name, value) in values {
        // A resumed run may know a parameter by its former name.
        lines.retain(|(earlier, _)| own_name(earlier) != own_name(name.as_ref()));
        lines.push((name.as_ref().to_owned(), value));
    }
    let lines = lines.into_iter().map(|(name, value)| format!("{name} = {value}\n"));
    format!(
        "{SIGNATURE} {VERSION}\n# {}\n{}",
        comment.replace(char::is_control, " "),
        String::from_iter(lines)
    )
}

fn read(lines: Lines) -> Result<Params, InputError> {
    let (mut params, mut lines_of) = (Params::default(), HashMap::new());
    for line in lines {
        let (number, line) = line?;
        if number > MAX_LINES {
            return Err(InputError::new(format!("it has more than {MAX_LINES} lines")));
        }
        let mut apply = || {
            let Some((name, value)) = read_line(&line)? else { return Ok(()) };
            let before = params.clone();
            params.set(name, value)?;
            match lines_of.insert(name.to_owned(), number).filter(|_| params != before) {
                Some(earlier) => {
                    Err(InputError::new(format!("{name} has another value on line {earlier}")))
                }
                None => Ok(()),
            }
        };
        apply().map_err(|error| error.at(format_args!("line {number}")))?;
    }
    Ok(params)
}

/// The parameter's own name and its value, if the line sets one. OpenBench separates them by a comma.
fn read_line(line: &str) -> Result<Option<(&str, &str)>, InputError> {
    let line = trim(line.split('#').next().unwrap_or_default());
    if let Some(version) = line.strip_prefix(SIGNATURE).map(trim) {
        let newer = || {
            format!(
                "the file is of version {}, and this program reads version {VERSION}",
                quote(version)
            )
        };
        return if version == VERSION { Ok(None) } else { Err(InputError::new(newer())) };
    } else if line.is_empty() {
        return Ok(None);
    }
    let parts =
        line.split_once(['=', ':', ',', ';']).or_else(|| line.rsplit_once(char::is_whitespace));
    let no_pair = || InputError::new(format!("expected NAME = VALUE, not {}", quote(line)));
    let (name, value) = parts.ok_or_else(no_pair)?;
    Ok(Some((own_name(name), trim(value.trim_end_matches([',', ';'])))))
}

/// The name of the parameter that `name` spells, or was once that of.
fn own_name(name: &str) -> &str {
    let mut names = Params::NAMES.iter().map(|&own| (own, own)).chain(Params::RENAMED);
    names.find(|(known, _)| same_word(known, name)).map_or(trim(name), |(_, own)| own)
}
