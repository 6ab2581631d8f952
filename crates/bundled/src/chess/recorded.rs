//! PGN files as input to learning.

use std::path::Path;

use anyply_chess::pgn::{PgnGame, PgnReader};
use anyply_chess::{Chess, PieceLetters};
use anyply_learn::RecordedGame;
use anyply_session::RecordedGames;
use anyply_session::prelude::*;

pub fn read(path: &Path, letters: &PieceLetters) -> Result<RecordedGames<Chess>, InputError> {
    let mut reader = PgnReader::open(path)?.piece_letters(letters.clone());
    Ok(Box::new(std::iter::from_fn(move || {
        // Warnings are dropped: repairs change no move, and a large database has thousands.
        reader.take_warnings();
        Some(reader.next()?.map(recorded))
    })))
}

fn recorded(pgn: PgnGame) -> RecordedGame<Chess> {
    let mut game = RecordedGame::new(pgn.start.clone(), pgn.main_line(), pgn.outcome());
    // A move's comment is about the position after it.
    let (mut mover, mut leads) = (pgn.start.turn(), None);
    for played in &pgn.moves {
        game.scores.push(leads.map(|lead: i32| Score::new(lead * mover.sign())));
        (mover, leads) =
            (!mover, played.comments.iter().find_map(|comment| eval_for_white(comment)));
    }
    game
}

/// Reads `[%eval 0.31]` or `[%eval #-4]`.
fn eval_for_white(comment: &str) -> Option<i32> {
    let value = comment.split_once("[%eval ")?.1.split([']', ',']).next()?.trim();
    let most = f64::from(Score::MAX_VALUE);
    let points = match value.strip_prefix('#') {
        Some(moves) => most.copysign(moves.parse().ok()?),
        None => 100.0 * value.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?,
    };
    Some(points.clamp(-most, most).round() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_for_the_side_to_move_in_the_position_after() {
        let text = "1. e4 {[%eval 0.31,20]} e5 {fine} 2. Ke2 {[%eval #-9]} d5 0-1";
        let game = recorded(PgnReader::new(text.as_bytes()).next().unwrap().unwrap());
        assert_eq!(game.scores, [None, Some(Score::new(-31)), None, Some(Score::new(i32::MAX))]);
        assert_eq!(game.outcome, Some(Outcome::Win(Side::Second)));
    }
}
