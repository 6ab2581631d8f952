//! What the readers of positions share.

use anyply_game_core::{InputError, Notation, Side, text};

/// The fields of a position, however they are parted.
pub fn split(position: &str) -> Vec<&str> {
    let parts = text::words(position).flat_map(|word| word.split(['/', '|', ':']));
    parts.filter(|part| !part.is_empty()).collect()
}

/// Reads a whole number from 0 to `most`.
pub fn number(field: &str, most: usize) -> Result<usize, InputError> {
    field.parse().ok().filter(|&number| number <= most).ok_or_else(|| {
        InputError::new(format!("{} is not a number from 0 to {most}", text::quote(field)))
    })
}

/// Reads the side to move, by its name in `G`, by `first` or `second`, or by its mark in `marks`.
pub fn side<G: Notation>(field: &str, marks: [&str; 2]) -> Result<Side, InputError> {
    let is_named = |side: &Side| {
        let (name, index) = (G::side_name(*side), side.index());
        let names = [name, &name[..1], ["first", "second"][index], marks[index]];
        names.iter().any(|name| name.eq_ignore_ascii_case(field))
    };
    Side::BOTH.into_iter().find(is_named).ok_or_else(|| {
        let [first, second] = marks;
        InputError::new(format!(
            "the side to move is {first} or {second}, not {}",
            text::quote(field)
        ))
    })
}
