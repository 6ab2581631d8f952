//! Reads a list of moves as it is typed or pasted, and keeps only its main line.

use anyply_game_core::{InputError, text};
use shakmaty::Position;

use super::letters::PieceLetters;
use super::moves;
use super::tokens::{Token, Tokens};
use crate::{Chess, ChessMove};

/// The most moves in a game's main line or in one variation, counting both sides'.
pub const MAX_PLIES: usize = 20_000;
/// Words that may stand before a list of moves.
const LABELS: [&str; 5] = ["moves", "moves:", "pgn:", "line:", "pv"];
pub(crate) const NEVER_CLOSED: &str = "the variation that starts with ( is never closed";

/// The main line of a list of moves, which may be pasted PGN. Semicolons separate moves here.
pub(super) fn read(
    start: &Chess,
    list: &str,
    letters: &PieceLetters,
) -> Result<Vec<ChessMove>, InputError> {
    let list = text::trim(list).replace(';', " ");
    if !list.is_empty() && list.chars().all(|c| matches!(c, '1'..='9' | ' ' | ',')) {
        return Err(InputError::new(format!(
            "{} holds only numbers, and no moves",
            text::quote(&list)
        )));
    }
    let mut tokens = Tokens::new(list.as_bytes());
    let mut position = start.to_shakmaty();
    let (mut main_line, mut nesting, mut has_ended) = (Vec::new(), 0_usize, false);
    while let Some((_, token)) = tokens.next()? {
        let number = main_line.len() + 1;
        let located = |error: InputError| error.at(format_args!("move {number}"));
        let refuse = |cause: &str| Err(located(InputError::new(cause)));
        match token {
            Token::Bad(cause) => return refuse(&cause),
            Token::Tag { name, value, .. }
                if name == "FEN" && Chess::from_fen(&value)?.fen() != start.fen() =>
            {
                return refuse("the FEN tag is not the position that the moves are to start from");
            }
            Token::Open => nesting += 1,
            Token::Close if nesting == 0 => return refuse("this ) closes no variation"),
            Token::Close => nesting -= 1,
            _ if nesting > 0 => {}
            Token::Result(_) => has_ended = true,
            Token::Word(word) if number == 1 && LABELS.contains(&&*word.to_lowercase()) => {}
            Token::Word(_) if has_ended => return refuse("there are moves after the result"),
            Token::Word(_) if number > MAX_PLIES => {
                return refuse(&format!("the game has over {MAX_PLIES} plies"));
            }
            Token::Word(word) => {
                let mv = moves::read(&position, &word, letters, None).map_err(located)?;
                main_line.push(ChessMove::from_shakmaty(mv));
                position.play_unchecked(mv);
            }
            _ => {}
        }
    }
    match nesting {
        0 => Ok(main_line),
        _ => Err(InputError::new(NEVER_CLOSED)),
    }
}
