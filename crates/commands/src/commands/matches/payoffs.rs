//! The report of a match that is played for payoffs.

use anyply_arena::{Estimate, Standings};
use anyply_game_core::Seat;
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use serde_json::{Value, json};

use super::summary::{endings_text, mean, work_text};

/// Each player's place with each later one's, in the order of [`Standings::pairings`].
pub(super) fn pairs(standings: &Standings) -> impl Iterator<Item = [usize; 2]> {
    let count = standings.players.len();
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| [a, b]))
}

pub(super) fn blocks(standings: &Standings, seat_names: &[&str]) -> Vec<String> {
    let Standings { players, payoffs, .. } = standings;
    let mut ranked: Vec<_> = (0..players.len()).collect();
    ranked.sort_by(|&a, &b| payoffs.of_player(b).mean.total_cmp(&payoffs.of_player(a).mean));
    let headings =
        ["Player", "Payoff, at 95%", "Lead over the rest", "Time a move", "Nodes a move"];
    let mut rows = vec![headings.map(String::from)];
    for &player in &ranked {
        let lead = if players.len() > 1 { payoffs.lead(player).to_string() } else { "-".into() };
        let (name, [time, nodes]) = (players[player].name.clone(), work_text(&players[player]));
        rows.push([name, payoffs.of_player(player).to_string(), lead, time, nodes]);
    }
    let mut blocks = vec![layout::table([Left(0), Right(0), Right(0), Right(0), Right(0)], &rows)];
    // With two players, the lead is the difference.
    if players.len() > 2 {
        let row = |pair: [usize; 2]| {
            let [a, b] = pair.map(|place| ranked[place]);
            [players[a].name.clone(), players[b].name.clone(), payoffs.difference(a, b).to_string()]
        };
        let headings = ["Player", "Against", "Difference"].map(String::from);
        let rows: Vec<_> = std::iter::once(headings).chain(pairs(standings).map(row)).collect();
        blocks.push(layout::table([Left(0), Left(0), Right(0)], &rows));
    }
    if seat_names.len() > 1 {
        let row = |(seat, name): (usize, &&str)| {
            [name.to_string(), payoffs.of_seat(Seat(seat)).to_string()]
        };
        let mut rows = vec![["Seat", "Payoff"].map(String::from)];
        rows.extend(seat_names.iter().enumerate().map(row));
        blocks.push(layout::table([Left(0), Right(0)], &rows));
    }
    let mut lines = vec![
        format!("Deals    {}", layout::count(payoffs.deals())),
        format!("Endings  {}", endings_text(&standings.endings)),
        format!("Length   {:.0} plies a game", mean(standings.plies as f64, standings.played)),
    ];
    let forfeiters = players.iter().filter(|player| player.forfeits > 0);
    lines.extend(forfeiters.map(|it| format!("Forfeits {} by {}", it.forfeits, it.name)));
    blocks.push(lines.join("\n"));
    blocks
}

/// `object` with `key`, `key_low` and `key_high`. An open end of the interval is null.
pub(super) fn with_estimate(mut object: Value, key: &str, estimate: Estimate) -> Value {
    for (suffix, value) in [("", estimate.mean), ("_low", estimate.low), ("_high", estimate.high)] {
        object[format!("{key}{suffix}")] = json!(value);
    }
    object
}
