//! A match's progress and its result, as text and as JSON.

use std::time::Duration;

use anyply_arena::{Pairing, PlayedGame, PlayerTotals, Sprt, Standings, Tally, Verdict};
use anyply_game_core::Seat;
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_session::Monitor;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::payoffs::{self, with_estimate};
use super::summary::{endings_text, mean, work_text};

/// How a match stands.
pub struct MatchResult {
    pub(super) game: String,
    pub(super) seat_names: Vec<&'static str>,
    /// The results of its players.
    pub standings: Standings,
    pub(super) sprt: Option<Sprt>,
    pub(super) elapsed: Duration,
    /// The records of the file of openings that were left out.
    pub bad_openings: usize,
}

pub(super) struct Progress<'a> {
    monitor: &'a dyn Monitor,
    sprt: Option<Sprt>,
    warnings_shown: usize,
}

impl<'a> Progress<'a> {
    pub fn new(monitor: &'a dyn Monitor, sprt: Option<Sprt>) -> Self {
        Progress { monitor, sprt, warnings_shown: 0 }
    }

    /// Prints the warnings that have not been shown yet.
    pub fn warn(&mut self, standings: &Standings) {
        standings.warnings[self.warnings_shown..].iter().for_each(|text| self.monitor.warn(text));
        self.warnings_shown = standings.warnings.len();
    }

    pub fn show(&mut self, game: &PlayedGame, standings: &Standings) {
        self.warn(standings);
        for (seat, detail) in game.faults() {
            let (number, loser) = (game.number, &game.players[seat.0]);
            let verb = if standings.is_for_payoffs { "forfeits" } else { "loses" };
            if let Some(cause) = detail.and_then(|detail| detail.split("\n\n").next()) {
                self.monitor.warn(&format!("game {number}: {loser} {verb}: {cause}"));
            }
        }
        let done = standings.played as f64 / standings.planned as f64;
        self.monitor.status(self.sprt.is_none().then_some(done), &|| self.line(standings));
    }

    /// The number of games played, and the first player's results.
    fn line(&self, standings: &Standings) -> String {
        let Standings { played, planned, .. } = *standings;
        if standings.is_for_payoffs {
            return format!("{played}/{planned} payoff {}", standings.payoffs.of_player(0));
        }
        let tally = &standings.players[0].tally;
        let score = format!("{} Elo {}", results(tally), tally.elo());
        if let Some(sprt) = self.sprt {
            return format!("{played} games {score} {}", ratio(sprt, tally));
        }
        format!("{played}/{planned} {score}")
    }
}

fn results(tally: &Tally) -> String {
    format!("+{} ={} -{}", tally.wins, tally.draws, tally.losses)
}

fn ratio(sprt: Sprt, tally: &Tally) -> String {
    let (lower, upper) = sprt.bounds();
    format!("LLR {:+.2} ({lower:+.2}, {upper:+.2})", sprt.ratio(tally))
}

pub(super) fn text(result: &MatchResult) -> String {
    let &MatchResult { ref standings, sprt, elapsed, .. } = result;
    let mut blocks = Vec::new();
    if standings.is_for_payoffs {
        blocks = payoffs::blocks(standings, &result.seat_names);
    } else {
        blocks.extend(standings.pairings.iter().map(|pairing| pairing_text(standings, pairing)));
        blocks.extend((standings.players.len() > 2).then(|| crosstable(standings)));
        blocks.push(players_text(&standings.players));
    }
    if let Some(sprt) = sprt {
        let ((low, high), model) = (sprt.elos(), sprt.model());
        let verdict = match standings.verdict {
            Some(Verdict::High) => {
                format!("passed (H1): {high:+} {model} Elo fits better than {low:+}")
            }
            Some(Verdict::Low) => {
                format!("failed (H0): {low:+} {model} Elo fits better than {high:+}")
            }
            None => format!("no verdict yet between {low:+} and {high:+} {model} Elo"),
        };
        blocks.push(format!("SPRT {verdict}; {}", ratio(sprt, &standings.players[0].tally)));
    }
    let earlier = match standings.resumed {
        0 => String::new(),
        count => format!(", and {} from earlier", layout::count(count)),
    };
    let played = layout::count(standings.played - standings.resumed);
    format!("{}\n\nGames: {played} in {}{earlier}", blocks.join("\n\n"), layout::time(elapsed))
}

fn pairing_text(standings: &Standings, pairing: &Pairing) -> String {
    let ([a, b], tally) = (standings.names(pairing), &pairing.tally);
    let Tally { wins, draws, losses, .. } = tally;
    let [by_first, by_second] = pairing.wins_by_side;
    let length = mean(pairing.plies as f64, tally.games());
    [
        format!("{a} against {b}"),
        format!("Result   {wins} won, {draws} drawn, {losses} lost: {:.1}%", 100.0 * tally.score()),
        format!("Elo      {}, at 95%", tally.elo()),
        format!("Endings  {}", endings_text(&pairing.endings)),
        format!("Sides    the first won {by_first}, the second {by_second}"),
        format!("Length   {length:.0} plies a game"),
    ]
    .join("\n  ")
}

/// The players' places in the standings, the best first.
fn ranking(players: &[PlayerTotals]) -> Vec<usize> {
    let mut ranked: Vec<_> = (0..players.len()).collect();
    ranked.sort_by(|&a, &b| players[b].tally.score().total_cmp(&players[a].tally.score()));
    ranked
}

/// Each row's points against each column.
fn crosstable(standings: &Standings) -> String {
    let ranked = ranking(&standings.players);
    let points = |wins: u64, draws: u64| (wins as f64 + draws as f64 / 2.0).to_string();
    let cell = |own: usize, other: usize| {
        let found =
            standings.pairings.iter().find(|it| it.players == [own.min(other), own.max(other)]);
        found.map_or("-".to_owned(), |Pairing { tally, .. }| {
            points(if own < other { tally.wins } else { tally.losses }, tally.draws)
        })
    };
    let width = points(standings.planned, 1).len();
    let join = |cells: Vec<String>| {
        Vec::from_iter(cells.iter().map(|cell| format!("{cell:>width$}"))).join(" ")
    };
    let places = join((1..=ranked.len()).map(|place| place.to_string()).collect());
    let mut rows = vec![[String::new(), "Crosstable".to_owned(), places, "Points".to_owned()]];
    for (place, &own) in (1..).zip(&ranked) {
        let PlayerTotals { name, tally, .. } = &standings.players[own];
        let total = format!("{} of {}", points(tally.wins, tally.draws), tally.games());
        rows.push([
            format!("{place}"),
            name.clone(),
            join(ranked.iter().map(|&other| cell(own, other)).collect()),
            total,
        ]);
    }
    layout::table([Right(0), Left(0), Right(0), Right(0)], &rows)
}

/// A table of the players, the best first. Each one's Elo is against all its opponents together.
fn players_text(players: &[PlayerTotals]) -> String {
    let ranked = ranking(players).into_iter().map(|player| &players[player]);
    let row = |player: &PlayerTotals| {
        let (tally, [time, nodes]) = (&player.tally, work_text(player));
        let score = format!("{:.1}%", 100.0 * tally.score());
        [player.name.clone(), score, tally.elo().to_string(), time, nodes]
    };
    let headings = ["Player", "Score", "Elo", "Time a move", "Nodes a move"].map(String::from);
    let rows: Vec<_> = std::iter::once(headings).chain(ranked.map(row)).collect();
    layout::table([Left(0), Right(0), Right(0), Right(0), Right(0)], &rows)
}

impl Serialize for MatchResult {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let MatchResult { game, seat_names, standings, sprt, elapsed, .. } = self;
        let Standings { players, pairings, payoffs, .. } = standings;
        let pair = |(index, [a, b]): (usize, [usize; 2])| {
            let names = json!({ "a": players[a].name, "b": players[b].name });
            let mut own = with_estimate(names, "difference", payoffs.difference(a, b));
            let Some(pairing) = pairings.get(index) else { return own };
            own["endings"] = json!(pairing.endings);
            own["wins_by_side"] = json!(pairing.wins_by_side);
            own["plies"] = json!(mean(pairing.plies as f64, pairing.tally.games()));
            with_tally(own, &pairing.tally)
        };
        let player = |(index, player): (usize, &PlayerTotals)| {
            let own = json!({
                "name": player.name,
                "moves": player.moves,
                "nodes": player.nodes,
                "seconds": player.time.as_secs_f64(),
                "forfeits": player.forfeits,
            });
            let own = with_estimate(own, "payoff", payoffs.of_player(index));
            let own = with_estimate(own, "lead", payoffs.lead(index));
            if pairings.is_empty() { own } else { with_tally(own, &player.tally) }
        };
        let seat = |(seat, name)| {
            with_estimate(json!({ "name": name }), "payoff", payoffs.of_seat(Seat(seat)))
        };
        let test = |sprt: Sprt| {
            json!({
                "elo0": sprt.elos().0,
                "elo1": sprt.elos().1,
                "model": sprt.model().to_string(),
                "llr": sprt.ratio(&standings.players[0].tally),
                "bound": sprt.bounds().1,
                "lower_bound": sprt.bounds().0,
                "verdict": standings.verdict.map(|v| if v == Verdict::High { "H1" } else { "H0" }),
            })
        };
        json!({
            "game": game,
            "games": standings.played,
            "resumed": standings.resumed,
            "complete": standings.is_complete(),
            "seconds": elapsed.as_secs_f64(),
            "deals": payoffs.deals(),
            "endings": standings.endings,
            "plies": mean(standings.plies as f64, standings.played),
            "pairs": payoffs::pairs(standings).enumerate().map(pair).collect::<Vec<_>>(),
            "players": players.iter().enumerate().map(player).collect::<Vec<_>>(),
            "seats": seat_names.iter().enumerate().map(seat).collect::<Vec<_>>(),
            "sprt": sprt.map(test),
        })
        .serialize(out)
    }
}

/// `object` with the keys of a tally. An open end of the interval is null.
fn with_tally(mut object: Value, tally: &Tally) -> Value {
    let (elo, (score_low, score_high)) = (tally.elo(), tally.score_interval());
    for (key, value) in [
        ("wins", json!(tally.wins)),
        ("draws", json!(tally.draws)),
        ("losses", json!(tally.losses)),
        ("pentanomial", json!(tally.pairs)),
        ("score", json!(tally.score())),
        ("score_low", json!(score_low)),
        ("score_high", json!(score_high)),
        ("elo", json!(elo.estimate)),
        ("elo_error", json!(elo.error())),
        ("elo_low", json!(elo.low)),
        ("elo_high", json!(elo.high)),
    ] {
        object[key] = value;
    }
    object
}
