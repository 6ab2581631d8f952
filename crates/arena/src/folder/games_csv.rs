//! `games.csv`: a row for each game.

use std::io;

use anyply_game_core::Side;

use super::played::PlayedGame;
use crate::{csv_line, csv_text};

pub(super) const HEADER: &str = "game,first,second,winner,margin,reason,detail,plies,\
    first_nodes,second_nodes,first_seconds,second_seconds,finished,start,moves\n";

pub(super) fn row(game: &PlayedGame) -> io::Result<Vec<u8>> {
    let [(_, first_nodes, first_time), (_, second_nodes, second_time)] =
        Side::BOTH.map(|side| game.work(side));
    let moves: Vec<&str> = game.plies.iter().map(|ply| &ply.name[..]).collect();
    csv_line([
        game.number.to_string(),
        csv_text(&game.players[0]),
        csv_text(&game.players[1]),
        game.result.winner().map_or("draw", |side| ["first", "second"][side.index()]).to_owned(),
        game.margin.map_or(String::new(), |lead| lead.to_string()),
        csv_text(&game.reason()),
        csv_text(game.detail.as_deref().filter(|_| game.ending.is_fault()).unwrap_or_default()),
        game.plies.len().to_string(),
        first_nodes.to_string(),
        second_nodes.to_string(),
        format!("{:.6}", first_time.as_secs_f64()),
        format!("{:.6}", second_time.as_secs_f64()),
        csv_text(&game.finished),
        csv_text(game.start.as_deref().unwrap_or_default()),
        csv_text(&moves.join(" ")),
    ])
}
