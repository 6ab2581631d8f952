//! Loading a saved game, and checking that a file may be overwritten.

use std::path::Path;

use anyply_game_core::{InputError, text};

use crate::{Details, Error, Session};

pub(super) fn load(
    path: &Path,
    session: &mut dyn Session,
) -> Result<(Details, Vec<String>), InputError> {
    let mut warnings = Vec::new();
    let details = session.load(&mut text::open_file(path)?, &mut warnings);
    let in_file = |warning| format!("{}: {warning}", path.display());
    Ok((details.map_err(|error| error.at(path.display()))?, warnings.iter().map(in_file).collect()))
}

pub(super) fn is_nonempty_file(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// A file may be overwritten only if all its contents have just been loaded from it.
pub(super) fn check_replaceable(
    path: &Path,
    resumed: Option<&Path>,
    is_lossless: bool,
) -> Result<(), Error> {
    let is_resumed =
        resumed.is_some_and(|other| other.canonicalize().ok() == path.canonicalize().ok());
    let cause = match (is_resumed, is_lossless) {
        (true, true) => return Ok(()),
        (true, false) => "would not be saved as it is; save to another file",
        (false, _) => "exists already; --resume goes on with it",
    };
    Err(Error::Input(format!("{} {cause}, or --force replaces it", path.display())))
}
