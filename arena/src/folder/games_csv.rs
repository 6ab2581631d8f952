//! `games.csv`: a row for each game.

use std::io;

use anyply_game_core::Side;

use crate::PlayedGame;

const COLUMNS: [&str; 15] = [
    "game",
    "first",
    "second",
    "winner",
    "margin",
    "reason",
    "detail",
    "plies",
    "first_nodes",
    "second_nodes",
    "first_seconds",
    "second_seconds",
    "finished",
    "start",
    "moves",
];

pub(super) fn header() -> io::Result<Vec<u8>> {
    line(COLUMNS.map(String::from))
}

pub(super) fn row(game: &PlayedGame) -> io::Result<Vec<u8>> {
    let [(_, first_nodes, first_time), (_, second_nodes, second_time)] =
        Side::BOTH.map(|side| game.work(side));
    let moves: Vec<&str> = game.plies.iter().map(|ply| &ply.name[..]).collect();
    line([
        game.number.to_string(),
        as_text(&game.players[0]),
        as_text(&game.players[1]),
        game.result.winner().map_or("draw", |side| ["first", "second"][side.index()]).to_owned(),
        game.margin.map_or(String::new(), |lead| lead.to_string()),
        as_text(&game.reason()),
        as_text(game.detail.as_deref().filter(|_| game.ending.is_fault()).unwrap_or_default()),
        game.plies.len().to_string(),
        first_nodes.to_string(),
        second_nodes.to_string(),
        format!("{:.6}", first_time.as_secs_f64()),
        format!("{:.6}", second_time.as_secs_f64()),
        as_text(&game.finished),
        as_text(game.start.as_deref().unwrap_or_default()),
        as_text(&moves.join(" ")),
    ])
}

/// `text`, marked so that a spreadsheet does not run it as a formula.
fn as_text(text: &str) -> String {
    let mark = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{mark}{text}")
}

fn line(cells: [String; COLUMNS.len()]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells)?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}
