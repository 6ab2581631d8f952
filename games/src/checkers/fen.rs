//! Positions as the FEN of Portable Draughts Notation: `B:W18,24,K10:B12,16,K22`.

use anyply_game_core::{InputError, Notation, Side, text};

use super::board::{Board, FAR_ROWS, number, place};
use super::{Checkers, MOST_QUIET_PLIES};
use crate::bits::places;

const LETTERS: [char; 2] = ['B', 'W'];

pub fn write(Checkers { board, quiet_plies, .. }: &Checkers) -> String {
    let list = |side: Side| {
        let piece = |place: u8| {
            let crown = if board.kings >> place & 1 != 0 { "K" } else { "" };
            format!("{crown}{}", number(place))
        };
        places(board.pieces(side)).map(piece).collect::<Vec<_>>().join(",")
    };
    let counter = if *quiet_plies > 0 { format!(":H{quiet_plies}") } else { String::new() };
    let turn = LETTERS[board.turn.index()];
    format!("{turn}:W{}:B{}{counter}", list(Side::Second), list(Side::First))
}

/// Also reads ranges such as `1-12`, `R` (red) for Black, and the counters `H` and `F`.
pub fn read(fen: &str, warnings: &mut Vec<String>) -> Result<Checkers, InputError> {
    let fen = text::bare(fen).to_ascii_uppercase();
    let mut fields = fen.trim_end_matches(['.', ':']).split(':').map(text::trim);
    let first = fields.next().unwrap_or_default();
    let turn = side(first).ok_or_else(|| {
        InputError::new(format!("the side to move is B or W, not {}", text::quote(first)))
    })?;
    let mut board = Board { own: 0, other: 0, kings: 0, turn };
    let (mut is_listed, mut quiet_plies) = ([false; 2], 0);
    for field in fields {
        let (letter, rest) = field.split_at_checked(1).unwrap_or_default();
        match (side(letter), letter, rest.parse::<usize>()) {
            (Some(side), ..) if !is_listed[side.index()] => {
                is_listed[side.index()] = true;
                text::words(rest).try_for_each(|word| add(&mut board, side, word, warnings))?;
            }
            (Some(side), ..) => {
                let name = Checkers::side_name(side);
                return Err(InputError::new(format!("{name}'s pieces are listed twice")));
            }
            (_, "H", Ok(plies)) => quiet_plies = plies.min(MOST_QUIET_PLIES),
            (_, "F", Ok(_)) => {}
            _ => {
                let cause = "is not W or B followed by squares";
                return Err(InputError::new(format!("{} {cause}", text::quote(field))));
            }
        }
    }
    if is_listed != [true; 2] {
        return Err(InputError::new("expected the pieces of both sides, as in B:W21-32:B1-12"));
    }
    if board.other == 0 {
        let name = Checkers::side_name(!turn);
        return Err(InputError::new(format!("{name} has no pieces, so cannot have moved last")));
    }
    Ok(Checkers::from_board(board, quiet_plies))
}

fn side(letter: &str) -> Option<Side> {
    match letter {
        "B" | "R" => Some(Side::First),
        "W" => Some(Side::Second),
        _ => None,
    }
}

/// Adds the pieces of `word`: a square or a range of them, after a `K` if they are kings.
fn add(
    board: &mut Board,
    side: Side,
    word: &str,
    warnings: &mut Vec<String>,
) -> Result<(), InputError> {
    let squares = word.strip_prefix('K').unwrap_or(word);
    let (first, last) = squares.split_once('-').unwrap_or((squares, squares));
    let range = match (first.parse(), last.parse()) {
        (Ok(first @ 1..), Ok(last @ ..=32)) if first <= last => first..=last,
        _ => {
            let cause = format!("{} is not a square from 1 to 32", text::quote(word));
            return Err(InputError::new(cause));
        }
    };
    for number in range {
        let square = 1 << place(number);
        if board.empty() & square == 0 {
            return Err(InputError::new(format!("square {number} is listed twice")));
        }
        *if side == board.turn { &mut board.own } else { &mut board.other } |= square;
        if word.starts_with('K') {
            board.kings |= square;
        } else if FAR_ROWS[side.index()] & square != 0 {
            board.kings |= square;
            warnings.push(format!("the man on {number} is on the far row, so it was crowned"));
        }
    }
    Ok(())
}
