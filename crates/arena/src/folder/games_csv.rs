//! `games.csv`: a row for each game.

use std::io;

use anyply_game_core::Seat;

use super::played::PlayedGame;
use crate::{csv_line, csv_text};

/// `seats` is given in a game for payoffs.
pub(super) fn header(seats: Option<usize>) -> String {
    let Some(seats) = seats else {
        return "game,first,second,winner,margin,reason,detail,plies,first_nodes,second_nodes,\
                first_seconds,second_seconds,finished,start,moves\n"
            .to_owned();
    };
    let [players, payoffs, nodes, seconds] = ["player", "payoff", "nodes", "seconds"]
        .map(|name| String::from_iter((0..seats).map(|seat| format!("{name}_{seat},"))));
    format!(
        "game,deal,{players}{payoffs}forfeits,reason,detail,plies,{nodes}{seconds}finished,start,moves\n"
    )
}

pub(super) fn row(game: &PlayedGame) -> io::Result<Vec<u8>> {
    let mut row = vec![game.number.to_string()];
    row.extend(game.deal.map(|deal| deal.to_string()));
    row.extend(game.players.iter().map(|name| csv_text(name)));
    if game.payoffs.is_empty() {
        let winner = game.result.winner().map_or("draw", |side| ["first", "second"][side.index()]);
        row.extend([winner.to_owned(), game.margin.map_or(String::new(), |lead| lead.to_string())]);
    } else {
        row.extend(game.payoffs.iter().map(f64::to_string));
        row.push(Vec::from_iter(game.forfeits.iter().map(usize::to_string)).join(" "));
    }
    let fault = game.detail.as_deref().filter(|_| game.ending.is_fault()).unwrap_or_default();
    row.extend([csv_text(&game.reason()), csv_text(fault), game.plies.len().to_string()]);
    let work: Vec<_> = (0..game.players.len()).map(|seat| game.work(Seat(seat))).collect();
    row.extend(work.iter().map(|(_, nodes, _)| nodes.to_string()));
    row.extend(work.iter().map(|(.., time)| format!("{:.6}", time.as_secs_f64())));
    let moves = Vec::from_iter(game.plies.iter().map(|ply| &ply.name[..])).join(" ");
    row.extend([&game.finished, game.start.as_deref().unwrap_or_default(), &moves].map(csv_text));
    csv_line(row)
}
