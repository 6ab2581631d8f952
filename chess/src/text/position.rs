//! Reads a position with what follows it on its line: EPD's operations, or UCI's moves.

use std::num::NonZeroU32;

use anyply_game_core::{Game, InputError, text};
use shakmaty::CastlingMode;

use super::fen::{self, Fields};
use super::letters::PieceLetters;
use super::move_list;
use crate::Chess;

/// Opcodes that are recognised even where the semicolons around them were left out.
const COMMON_OPCODES: [&str; 9] = ["bm", "am", "dm", "id", "ce", "pv", "sm", "hmvc", "fmvn"];
/// The longest line.
const MAX_EPD_BYTES: usize = 1 << 20;

/// Each opcode with its operands, in order.
pub(super) type Operations = Vec<(String, Vec<String>)>;

/// A FEN or an EPD line, which may have `moves ...` after it as in UCI.
pub(super) fn read(
    text: &str,
    mode: CastlingMode,
    letters: &PieceLetters,
    warnings: &mut Vec<String>,
) -> Result<Chess, InputError> {
    let fields = fen::read_fields(text, mode, warnings)?;
    if let Some(list) = fields.rest.strip_prefix("moves") {
        let mut game = Chess::from_shakmaty(fen::validate(&fields, warnings)?);
        for mv in move_list::read(&game, list, letters)? {
            game.apply(mv);
        }
        return Ok(game);
    }
    if !fields.has_counters && fields.rest.is_empty() {
        let number = fields.setup.fullmoves;
        let halfmoves = fields.setup.halfmoves;
        warnings.push(format!("the move counters are incomplete; read as {halfmoves} {number}"));
    }
    with_operations(fields, warnings).map(|(game, _)| game)
}

/// The position, with the counters that `hmvc` and `fmvn` give, and the operations after it.
pub(super) fn with_operations(
    mut fields: Fields,
    warnings: &mut Vec<String>,
) -> Result<(Chess, Operations), InputError> {
    let operations = read_operations(&fields.rest)?;
    for (opcode, operands) in &operations {
        let counter = || fen::read_counter(opcode, operands.first().map_or("", String::as_str));
        match opcode.as_str() {
            "hmvc" => fields.setup.halfmoves = counter()?,
            "fmvn" => fields.setup.fullmoves = counter()?.try_into().unwrap_or(NonZeroU32::MIN),
            _ => {}
        }
    }
    Ok((Chess::from_shakmaty(fen::validate(&fields, warnings)?), operations))
}

fn read_operations(text: &str) -> Result<Operations, InputError> {
    let refuse = |cause| Err(InputError::new(format!("{} {cause}", text::quote(text))));
    if text.len() > MAX_EPD_BYTES {
        return refuse(format!("is longer than {} MiB", MAX_EPD_BYTES >> 20));
    }
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let may_be_opcode = |word: &str| word.starts_with(char::is_alphabetic) && text.contains(';');
    let mut operations: Operations = Vec::new();
    let mut is_open = false;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after_first = &rest[first.len_utf8()..];
        if is_gap(first) || first == ';' {
            is_open &= first != ';';
            rest = after_first;
            continue;
        }
        let is_quoted = "\"“”„".contains(first);
        let (word, after) = if is_quoted {
            after_first
                .split_once(['"', '“', '”'])
                .unwrap_or((after_first.trim_end_matches(';'), ""))
        } else {
            rest.split_at(rest.find(|c| is_gap(c) || ";\"".contains(c)).unwrap_or(rest.len()))
        };
        rest = after;
        let is_common = !is_quoted && is_common_opcode(word);
        match operations.last_mut() {
            Some((opcode, operands)) if is_open && !(is_common && is_common_opcode(opcode)) => {
                operands.push(word.to_owned());
            }
            _ if word.is_empty() => {}
            // Without this, a mistyped FEN field would pass for an opcode.
            None if !is_common && !may_be_opcode(word) => {
                let expected = "castling rights, an en passant square, a counter or an operation";
                if !text.starts_with(';') {
                    return refuse(format!("follows the position, but is not {expected}"));
                }
            }
            _ => {
                operations.push((word.trim_end_matches(':').to_owned(), Vec::new()));
                is_open = true;
            }
        }
    }
    Ok(operations)
}

fn is_common_opcode(word: &str) -> bool {
    matches!(word.as_bytes(), [b'c', b'0' | b'9'])
        || COMMON_OPCODES.iter().any(|opcode| opcode.eq_ignore_ascii_case(word))
}
