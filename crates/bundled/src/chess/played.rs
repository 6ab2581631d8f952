//! A game of a match as PGN, as tournament managers write it.

use anyply_arena::{Ending, PlayedGame, Ply, Record, TimeControl};
use anyply_chess::Chess;
use anyply_chess::pgn::PgnGame;
use anyply_session::in_pawns;
use anyply_session::prelude::*;

pub fn write(record: &Record<Chess>, game: &PlayedGame, clock: Option<TimeControl>) -> String {
    let mut pgn = PgnGame::new(record.start().clone(), record.moves().iter().copied());
    let date = game.finished.split('T').next().unwrap_or_default().replace('-', ".");
    pgn.set_tag("Event", "anyply match");
    pgn.set_tag("Date", date);
    pgn.set_tag("Round", game.number.to_string());
    pgn.set_tag("White", &game.players[0]);
    pgn.set_tag("Black", &game.players[1]);
    pgn.set_outcome(Some(game.result.winner().map_or(Outcome::Draw, Outcome::Win)));
    pgn.set_tag("TimeControl", clock.map_or("-".to_owned(), |clock| clock.to_string()));
    pgn.set_tag("Termination", termination(game.ending));
    pgn.set_tag("PlyCount", game.plies.len().to_string());
    for (written, ply) in pgn.moves.iter_mut().zip(&game.plies) {
        written.comments.extend(comment(ply));
    }
    let last_comments = pgn.moves.last_mut().map_or(&mut pgn.comments, |last| &mut last.comments);
    last_comments.push(match (game.result.winner(), &game.detail) {
        (Some(winner), Some(fault)) if game.ending.is_fault() => {
            format!("{} forfeits: {fault}", Chess::side_name(!winner))
        }
        _ => game.reason(),
    });
    pgn.to_string()
}

/// The value of the standard `Termination` tag.
fn termination(ending: Ending) -> &'static str {
    match ending {
        Ending::Adjudication | Ending::LengthLimit => "adjudication",
        Ending::TimeForfeit => "time forfeit",
        Ending::IllegalMove => "rules infraction",
        Ending::NoAnswer | Ending::Failure => "abandoned",
        _ => "normal",
    }
}

/// The mover's score, depth and time, as tournament managers write them: `+0.31/12 0.250s`.
fn comment(ply: &Ply) -> Option<String> {
    if ply.chosen_by().is_none() {
        return Some("book".to_owned());
    }
    let score = ply.score()?;
    let score = match score.kind() {
        ScoreKind::WinIn(plies) => format!("+M{plies}"),
        ScoreKind::LossIn(plies) => format!("-M{plies}"),
        _ => in_pawns(score),
    };
    Some(format!("{score}/{} {:.3}s", ply.depth, ply.time().as_secs_f64()))
}
