//! Piskvork's `.psq`: `Piskvorky 15x15, 11:11, 0`, then `column,row,milliseconds` for each move,
//! and last the programs' names and the tournament's.

use super::cursor::{Cursor, Source};
use super::record::GameText;
use crate::InputError;
use crate::words::{quote, words};

const SIGNATURE: &str = "Piskvorky";

pub(super) fn starts(line: &str) -> bool {
    line.strip_prefix(SIGNATURE).is_some_and(|rest| rest.trim_start().starts_with(char::is_numeric))
}

/// Fills `game` with the SGF properties that say the same.
pub(super) fn gather(cursor: &mut Cursor<impl Source>, game: &mut GameText) {
    game.text = cursor.take_line().to_owned();
    let size = words(&game.text[SIGNATURE.len()..]).next().unwrap_or_default();
    game.tags = vec![("GM".into(), SIGNATURE.into()), ("SZ".into(), size.into())];
    game.properties = Some(Vec::new());
    let mut is_past_moves = false;
    while cursor.is_within_limits(game) && cursor.skip_gaps() && !starts(cursor.rest()) {
        let line = cursor.take_line();
        game.text.extend(["\n", line]);
        let moves = game.properties.get_or_insert_default();
        let fields: Vec<&str> = words(line).take(4).collect();
        let is_number = |field: &&str| field.parse::<u64>().is_ok();
        match fields[..] {
            [column, row] | [column, row, _]
                if !is_past_moves
                    && let (Some(column), Some(row)) = (letter(column), letter(row)) =>
            {
                moves.push((["B", "W"][moves.len() % 2].into(), format!("{column}{row}")));
            }
            [result, event, ..] if is_past_moves && is_number(&result) && !is_number(&event) => {
                game.tags.push(("RU".into(), event.into()));
            }
            [_, _, ..] if line.contains(',') && fields.iter().any(is_number) => {
                let cause = format!("{} is not a move here, which looks like 8,8,0", quote(line));
                game.fault.get_or_insert(InputError::new(cause));
            }
            _ => is_past_moves = true,
        }
    }
}

/// SGF's letter for a column or row that counts from 1.
fn letter(number: &str) -> Option<char> {
    ('a'..='z').nth(number.parse::<usize>().ok()?.checked_sub(1)?)
}
