//! The findings in plain sentences. A difference is claimed only where its interval leaves out zero.

use anyply_io::layout::count;

use anyply_io::layout::listed;

use super::estimate::Estimate;
use super::estimate::Unit::{Number, Share};
use super::findings::{FEWEST_CHANCES, Findings, Level, SeatResult};

/// With fewer distinct games than this, the reader is warned.
const FEW_GAMES: usize = 50;
const NAMED_MOVES: usize = 5;

pub fn conclusions(findings: &Findings) -> Vec<String> {
    let topics = [perfect_play, fairness, length, skill, luck, lead, openings, unused, warning];
    topics.iter().filter_map(|topic| topic(findings)).collect()
}

/// Such as `a, b and 7 more`.
pub fn first_of(items: &[String], most: usize) -> String {
    let more = (items.len() > most).then(|| format!("{} more", items.len() - most));
    listed(&Vec::from_iter(items.iter().take(most).cloned().chain(more)))
}

/// An exact result of a game of two sides.
pub fn outcome(score: f64) -> &'static str {
    ["loss", "draw", "win"][((2.0 * score) as usize).min(2)]
}

/// A gain in a game of two sides, in Elo.
pub fn elo(gain: Estimate) -> Option<String> {
    let elo = gain.map(|gain| 400.0 * ((0.5 + gain) / (0.5 - gain)).log10());
    (elo.high - elo.low).is_finite().then(|| Number.interval(elo))
}

fn perfect_play(findings: &Findings) -> Option<String> {
    let seats = &findings.strongest.seats;
    let exact = Option::<Vec<_>>::from_iter(seats.iter().map(|it| Some((it.name, it.exact?))))?;
    if findings.is_for_payoffs {
        let each = exact.iter().map(|&(name, payoff)| format!("{name} {}", Number.value(payoff)));
        return Some(format!("Solved: an equilibrium pays {}.", listed(&Vec::from_iter(each))));
    }
    Some(match exact.iter().find(|(_, score)| outcome(*score) == "win") {
        Some((name, _)) => format!("Solved: with perfect play, {name} wins."),
        None => "Solved: with perfect play, it is a draw.".to_owned(),
    })
}

fn fairness(findings: &Findings) -> Option<String> {
    let (Level { seats, player, .. }, unit) = (&findings.strongest, findings.unit());
    let verb = if findings.is_for_payoffs { "gets" } else { "scores" };
    let result = |seat: &SeatResult| {
        format!("{} {verb} {}", seat.name, unit.interval(findings.result_of(seat)))
    };
    let those = |is_wanted: fn(&Estimate) -> bool| {
        Vec::from_iter(seats.iter().filter(|seat| is_wanted(&seat.edge)).map(result))
    };
    let (ahead, behind) = (those(|edge| edge.low > 0.0), those(|edge| edge.high < 0.0));
    let mean = seats.iter().map(|it| findings.result_of(it).mean).sum::<f64>() / seats.len() as f64;
    let even = unit.value(mean);
    Some(if let [only] = &seats[..] {
        format!("At {player}, {}.", result(only))
    } else if ahead.is_empty() && behind.is_empty() {
        let most = unit.value(seats.iter().map(|seat| seat.edge.high).fold(0.0, f64::max));
        let first = result(&seats[0]);
        format!(
            "No seat is shown to be favoured at {player}: {first}, and no seat is more than {most} above the even {even}."
        )
    } else {
        let shown = if seats.len() == 2 { ahead } else { [ahead, behind].concat() };
        format!("The seats are unequal at {player}: {}, where {even} is even.", listed(&shown))
    })
}

fn length(findings: &Findings) -> Option<String> {
    let Level { seats, draws, unfinished, plies, .. } = &findings.strongest;
    let mut text = format!("A game lasts {} plies", Number.interval(*plies));
    if seats.len() > 1 {
        text += &format!(", and {} are drawn", Share.interval(*draws));
    }
    let limit = count(findings.max_plies as u64);
    Some(match findings.levels.iter().rfind(|level| level.unfinished.mean > 0.0) {
        Some(Level { player, unfinished, .. }) => {
            let share = Share.interval(*unfinished);
            format!("{text}. Some may never end: at {player}, {share} passed {limit} plies.")
        }
        None => {
            let most = Share.value(unfinished.high);
            format!("{text}. All ended; at most {most} would pass {limit} plies.")
        }
    })
}

fn skill(findings: &Findings) -> Option<String> {
    let gain = findings.doubling_gain;
    let figure = match elo(gain) {
        _ if findings.is_for_payoffs => format!("gains {} a game", Number.interval(gain)),
        elo => {
            let score = Share.interval(gain.map(|gain| 0.5 + gain));
            format!("scores {score}{}", elo.map_or(String::new(), |it| format!(", or {it} Elo")))
        }
    };
    let verdict = if gain.low > 0.0 { "Thought pays" } else { "More thought is not shown to pay" };
    Some(format!("{verdict}: a player with twice the nodes of the rest {figure}."))
}

fn luck(findings: &Findings) -> Option<String> {
    let verb = if findings.strongest.seats.len() > 1 { "wins" } else { "does better in" };
    let each = findings.weak_players.iter().map(|weak| {
        let Estimate { mean, low, high } = weak.gain;
        let loss = Number.interval(Estimate { mean: -mean, low: -high, high: -low });
        let loss = if findings.is_for_payoffs {
            format!(" and gives up {loss} a game")
        } else {
            String::new()
        };
        format!("{} {verb} {}{loss}", weak.player, Share.interval(weak.wins))
    });
    Some(format!("Against the strongest, {}.", Vec::from_iter(each).join("; ")))
}

fn lead(findings: &Findings) -> Option<String> {
    let (decided, changes) =
        (Share.interval(findings.decided?), Number.interval(findings.lead_changes));
    Some(format!(
        "The winner leads for good after {decided} of a game, and the lead changes {changes} times."
    ))
}

fn openings(findings: &Findings) -> Option<String> {
    let all = Some(&findings.openings).filter(|all| all.len() > 1)?;
    let best = all.iter().max_by(|a, b| a.result.low.total_cmp(&b.result.low))?;
    let worst = all.iter().min_by(|a, b| a.result.high.total_cmp(&b.result.high))?;
    let [good, bad] =
        [best, worst].map(|it| format!("{} at {}", it.name, findings.unit().interval(it.result)));
    let exact = Option::<Vec<_>>::from_iter(all.iter().map(|it| it.exact.map(outcome)));
    Some(match exact {
        Some(exact) => {
            let [wins, draws, losses] =
                ["win", "draw", "loss"].map(|it| exact.iter().filter(|&&own| own == it).count());
            format!(
                "Of {} openings, with perfect play {wins} win, {draws} draw and {losses} lose.",
                all.len()
            )
        }
        None if best.result.low > worst.result.high => {
            format!("The opening matters: {good} is better than {bad}.")
        }
        None => format!("Of {} openings, none is shown to be better than another.", all.len()),
    })
}

fn unused(findings: &Findings) -> Option<String> {
    let moves = first_of(Some(&findings.unused_moves).filter(|it| !it.is_empty())?, NAMED_MOVES);
    let places = match findings.places.iter().filter(|place| place.is_unused()).count() {
        0 => String::new(),
        unused => format!(" Unused places: {unused} of {}.", findings.places.len()),
    };
    Some(format!("Never chosen, though legal in {FEWEST_CHANCES} games or more: {moves}.{places}"))
}

fn warning(findings: &Findings) -> Option<String> {
    let Level { games, distinct_games: distinct, .. } = findings.strongest;
    if games < FEW_GAMES {
        return Some(format!(
            "Only {games} games had the strongest players; more would tell more."
        ));
    }
    (findings.discounts_repeats && distinct < FEW_GAMES).then(|| {
        format!(
            "Only {distinct} of the {games} strongest games differ, which widens the intervals."
        )
    })
}
