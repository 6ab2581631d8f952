//! What the readers and writers of positions share.

use std::ops::RangeInclusive;

use anyply_game_core::{Cell, InputError, Notation, Side, text};

/// What stands for each side's pieces.
pub const MARKS: [&str; 2] = ["x", "o"];

/// The rows of a square board from the top, and the side to move: `.../.x./... o`.
pub fn write_rows(size: usize, owner: impl Fn(Cell) -> Option<Side>, turn: Side) -> String {
    let mark = |cell| owner(cell).map_or(".", |side| MARKS[side.index()]);
    let row = |row| (0..size).map(|column| mark((column, row))).collect();
    let rows: Vec<String> = (0..size).map(row).collect();
    format!("{} {}", rows.join("/"), MARKS[turn.index()])
}

/// The fields of a position, with any separators, without a last "to move".
pub fn split(position: &str) -> Vec<&str> {
    let parts = text::words(position).flat_map(|word| word.split(['/', '|', ':']));
    let mut fields: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    if let [.., to, verb] = fields[..]
        && ["tomove", "toplay"].contains(&&text::letters(&[to, verb].concat())[..])
    {
        fields.truncate(fields.len() - 2);
    }
    fields
}

/// Up to this number a move is one digit, so moves need nothing between them.
pub const MAX_SINGLE_DIGIT: usize = 9;

/// Reads moves that are numbers up to `highest`.
pub fn read_numbered_moves<G: Notation>(
    start: &G,
    words: &[String],
    highest: usize,
) -> Result<Vec<G::Move>, InputError> {
    if highest > MAX_SINGLE_DIGIT {
        return text::read_each(start, words);
    }
    text::read_each(start, words.iter().flat_map(|word| word.chars()).map(String::from))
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

/// The inverse of [`lettered_cell`].
pub fn cell_name((column, row): Cell) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// The column and row, from 0, of a name such as `c12`.
pub fn lettered_cell(name: &str) -> Option<Cell> {
    let (letter, digits) = name.split_at_checked(1)?;
    let column = char::from(letter.as_bytes()[0]).to_digit(36)?.checked_sub(10)?;
    Some((column as usize, digits.parse::<usize>().ok()?.checked_sub(1)?))
}

/// The names in a run such as `a1b12c3`.
pub fn split_after_numbers(mut run: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_end = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
        let end = run.as_bytes().windows(2).position(is_end).map_or(run.len(), |at| at + 1);
        let name;
        (name, run) = run.split_at(end);
        (!name.is_empty()).then_some(name)
    })
}

/// Checks an option that is a number, such as that of the `players`.
pub fn within(name: &str, value: usize, range: RangeInclusive<usize>) -> Result<u8, InputError> {
    let (least, most) = (range.start(), range.end());
    u8::try_from(value).ok().filter(|_| range.contains(&value)).ok_or_else(|| {
        InputError::new(format!("the number of {name} is {least} to {most}, not {value}"))
    })
}

/// A number with its noun, as in `1 box` and `2 boxes`.
pub(crate) fn counted(number: impl Into<i64>, one: &str, several: &str) -> String {
    let number = number.into();
    format!("{number} {}", if number == 1 { one } else { several })
}
