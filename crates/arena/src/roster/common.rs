//! What several kinds of player need when they read their keys.

use anyply_game_core::InputError;
use anyply_search::SearchError;

use crate::{Keys, Level};

pub(super) fn level(keys: &mut Keys) -> Result<Level, InputError> {
    let number = keys.count("level", 1..=Level::FULL.number().into())?;
    Ok(number.and_then(|number| Level::new(number as u8)).unwrap_or(Level::FULL))
}

pub(super) fn refused(error: SearchError) -> InputError {
    InputError::new(error.to_string())
}
