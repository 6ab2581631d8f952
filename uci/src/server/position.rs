//! The `position` command.

use anyply_chess::Chess;
use anyply_game_core::{Game, InputError, Notation};

use super::output::warn;

const STANDARD_START: u32 = 518;

/// Reads `startpos` or `fen FEN`, and then perhaps `moves MOVE...`.
pub fn read(words: &[&str], chess960: bool) -> Result<Chess, InputError> {
    let moves_at = words.iter().position(|word| word.eq_ignore_ascii_case("moves"));
    let (setup, moves) = words.split_at(moves_at.unwrap_or(words.len()));
    let start = if chess960 { Chess::chess960(STANDARD_START)? } else { Chess::default() };
    let mut game = match setup {
        [word] if word.eq_ignore_ascii_case("startpos") => start,
        [word, fen @ ..] if word.eq_ignore_ascii_case("fen") => {
            let mut repairs = Vec::new();
            let game = start.read_position(&fen.join(" "), &mut repairs)?;
            repairs.iter().for_each(warn);
            game
        }
        _ => return Err(InputError::new("expected 'startpos' or 'fen FEN', and then 'moves'")),
    };
    for (number, name) in moves.iter().enumerate().skip(1) {
        let mv = game.read_uci(name).map_err(|error| error.at(format_args!("move {number}")))?;
        game.apply(mv);
    }
    Ok(game)
}
