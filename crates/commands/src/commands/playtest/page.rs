//! The report as one HTML page, with no script and no other file.

use std::io;

use anyply_arena::{Chart, Panel};
use anyply_io::layout::count;
use anyply_picture::Drawing;
use anyply_session::{State, Viewer};

use super::conclusions::{elo, first_of, outcome};
use super::estimate::Estimate;
use super::estimate::Unit::{self, Number, Share};
use super::findings::{FEWEST_CHANCES, Findings, Level, range_of};
use super::observation::STAGES;
use crate::diagram::escaped;

/// The most rows of endings, of the best and of the worst openings, and the most unused moves.
const MAX_ENDINGS: usize = 12;
const MAX_OPENINGS: usize = 8;
const MAX_MOVES: usize = 100;
const LENGTH_BINS: usize = 20;

/// The element by which a page is known as a playtest of these games.
pub fn title(names: &[&str]) -> String {
    tag("title", &format!("Playtest of {}", names.join(", ")))
}

pub fn html(names: &[&str], games: &[State], variants: &[Findings]) -> io::Result<String> {
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n{}<style>\n{}</style>\n",
        title(names),
        include_str!("page.css")
    );
    page += &tag("h1", "Playtest");
    page += &tag(
        "p",
        "The engine played these games from the real start. Its thought is counted in nodes, the moves that it tries for each that it makes. Brackets and bars are 95% intervals: they allow for chance, but not for how people or stronger engines would play.",
    );
    if variants.len() > 1 {
        page += &side_by_side(variants);
    }
    for (start, findings) in games.iter().zip(variants) {
        let (games, seconds) = (count(findings.all_games as u64), findings.seconds);
        let items = String::from_iter(findings.conclusions.iter().map(|it| tag("li", it)));
        page += &tag("h2", &findings.game);
        page += &tag("p", &format!("{games} games in {seconds:.0} s."));
        page += &format!("<ul>\n{items}</ul>\n");
        page.extend([seats(findings)?, endings(findings)?, skill(findings), lead(findings)?]);
        page.extend([openings(findings), usage(findings, start)]);
    }
    Ok(page)
}

fn side_by_side(variants: &[Findings]) -> String {
    let row = |it: &Findings| {
        let (Level { player, seats, draws, plies, .. }, unit) = (&it.strongest, it.unit());
        let exact = seats[0].exact.map(|value| exact(it, value));
        let random = it.weak_players.last().map(|weak| Cell::Bar(Share, weak.wins, None));
        vec![
            ("Variant", text(&it.game)),
            ("Strongest", text(player)),
            (
                "First seat's score",
                Cell::Bar(Share, seats[0].score, Some(1.0 / seats.len() as f64)),
            ),
            ("Perfect play", exact.unwrap_or(Cell::Empty)),
            ("Draws", Cell::Bar(Share, *draws, None)),
            ("Plies", Cell::Bar(Number, *plies, None)),
            ("A doubling gains", Cell::Bar(unit, it.doubling_gain, Some(0.0))),
            ("Random wins", random.unwrap_or(Cell::Empty)),
        ]
    };
    tag("h2", "Side by side") + &table(variants.iter().map(row))
}

fn seats(findings: &Findings) -> io::Result<String> {
    let seats = &findings.strongest.seats;
    let even = (seats.len() > 1).then(|| 1.0 / seats.len() as f64);
    let strongest = seats.iter().map(|seat| {
        let payoff = Some(Cell::Bar(Number, seat.payoff, None)).filter(|_| findings.is_for_payoffs);
        vec![
            ("Seat", text(seat.name)),
            ("Score", Cell::Bar(Share, seat.score, even)),
            ("Payoff", payoff.unwrap_or(Cell::Empty)),
            ("Perfect play", seat.exact.map_or(Cell::Empty, |value| exact(findings, value))),
        ]
    });
    let levels = findings.levels.iter().map(|level| {
        let results = level.seats.iter().map(|seat| {
            let even = even.filter(|_| !findings.is_for_payoffs);
            (seat.name, Cell::Bar(findings.unit(), findings.result_of(seat), even))
        });
        std::iter::once(("All seats play at", text(&level.player))).chain(results).collect()
    });
    let curve = |seat: usize| {
        let engines = (0..).zip(&findings.levels[1..]);
        engines.map(|(x, it)| (x, 100.0 * it.seats[seat].score.mean)).collect()
    };
    let chart = plot(
        &format!("Doublings from {}", findings.levels[1].player),
        "Score, %",
        seats.iter().enumerate().map(|(index, seat)| (seat.name, curve(index))).collect(),
    )?;
    let note = match even {
        Some(_) => "A score is a seat's share of the wins; seats that tie split one.",
        None => "The score is 0% for the lowest payoff that was seen, and 100% for the highest.",
    };
    Ok([tag("h3", "Is it fair?"), tag("p", note), table(strongest), chart, table(levels)].concat())
}

fn endings(findings: &Findings) -> io::Result<String> {
    let levels = findings.levels.iter().map(|level| {
        vec![
            ("All seats play at", text(&level.player)),
            ("Games", text(count(level.games as u64))),
            ("Different", text(count(level.distinct_games as u64))),
            ("Plies", Cell::Bar(Number, level.plies, None)),
            ("Draws", Cell::Bar(Share, level.draws, None)),
            ("Unfinished", Cell::Bar(Share, level.unfinished, None)),
        ]
    });
    let endings = findings.endings.iter().take(MAX_ENDINGS).map(|ending| {
        vec![
            ("The strongest players' endings", text(&ending.ending)),
            ("Share", Cell::Bar(Share, ending.share, None)),
            ("Plies", text(format!("{:.0}", ending.plies))),
            ("Shortest example", Cell::Folded(ending.example.join(" "))),
        ]
    });
    let lengths = &findings.lengths;
    let [shortest, longest] = range_of(lengths.iter().map(|&it| it as f64)).map(|it| it as usize);
    let steps =
        (shortest.saturating_sub(1)..longest).step_by((longest - shortest) / LENGTH_BINS + 1);
    let over = |plies: usize| {
        let ended = lengths.iter().filter(|&&length| length <= plies).count();
        (plies as u64, 100.0 * ended as f64 / lengths.len() as f64)
    };
    let curve = steps.chain([longest]).map(over).collect();
    let chart = plot("Plies", "Games that are over, %", vec![("", curve)])?;
    let limit = count(findings.max_plies as u64);
    let note = format!(
        "A ply is a move, a roll or a card dealt. A game is unfinished after {limit}, and scores as a tie."
    );
    Ok([tag("h3", "Does it end?"), tag("p", &note), table(levels), chart, table(endings)].concat())
}

fn skill(findings: &Findings) -> String {
    let rows = findings.doublings.iter().chain(&findings.weak_players).map(|it| {
        let elo = elo(it.gain).filter(|_| !findings.is_for_payoffs);
        vec![
            ("Player", text(&it.player)),
            ("Against", text(&it.against)),
            ("Gain", Cell::Bar(findings.unit(), it.gain, Some(0.0))),
            ("Elo", elo.map_or(Cell::Empty, text)),
            ("Wins", Cell::Bar(Share, it.wins, None)),
        ]
    });
    let note = "The player takes each seat in turn, with the same dice. Its gain is how much more it gets than the other would in its place. Careless play is that of the weakest engine, with one move in five at random.";
    tag("h3", "Does skill matter?") + &tag("p", note) + &table(rows)
}

fn lead(findings: &Findings) -> io::Result<String> {
    if findings.winner_leads.is_empty() {
        return Ok(String::new());
    }
    let shares = (0..).zip(findings.winner_leads.iter().chain(&[1.0]));
    let curve = shares.map(|(stage, share)| (100 * stage / STAGES as u64, 100.0 * share)).collect();
    let chart = plot("Part of the game played, %", "The winner leads, %", vec![("", curve)])?;
    let note = "The engine judges who leads after each tenth of a game, with all cards seen.";
    Ok(tag("h3", "When is it decided?") + &tag("p", note) + &chart)
}

fn openings(findings: &Findings) -> String {
    let all = &findings.openings;
    let is_shown = |place: usize| place < MAX_OPENINGS || place + MAX_OPENINGS >= all.len();
    let rows = all.iter().enumerate().filter(|it| is_shown(it.0)).map(|(place, opening)| {
        vec![
            ("Rank", text((place + 1).to_string())),
            ("Opening", text(&opening.name)),
            ("Games", text(count(opening.games as u64))),
            ("The mover gets", Cell::Bar(findings.unit(), opening.result, None)),
            ("Perfect play", opening.exact.map_or(Cell::Empty, |value| exact(findings, value))),
        ]
    });
    let note = format!(
        "The first choice was forced, and players of {} nodes went on. These intervals hold all at once. After a deal or a roll, a move's figure includes the luck of being able to make it.",
        count(findings.opening_nodes)
    );
    if all.is_empty() {
        String::new()
    } else {
        tag("h3", "Which openings are best?") + &tag("p", &note) + &table(rows)
    }
}

fn usage(findings: &Findings, start: &State) -> String {
    let moves = &findings.unused_moves;
    let names = if moves.is_empty() { "none".to_owned() } else { first_of(moves, MAX_MOVES) };
    let note = format!(
        "Moves that were legal in {FEWEST_CHANCES} or more of the strongest games, and never chosen: {names}."
    );
    let section = tag("h3", "What goes unused?") + &tag("p", &note);
    if findings.places.is_empty() {
        return section;
    }
    let drawing =
        Drawing::new(start.picture_for(Viewer::Public)).side_names(&start.info().seat_names);
    let areas = drawing.areas();
    let marks = findings.places.iter().filter_map(|place| {
        let [left, top, width, height] = *areas.get(place.cell.1)?.get(place.cell.0)?;
        let (x, y, radius) = (left + width / 2.0, top + height / 2.0, width.min(height) / 3.0);
        let (share, fill) = match place.is_unused() {
            true => (1.0, "#d55e00"),
            false => (place.used as f32 / place.open as f32, "#0072b2"),
        };
        let radius = radius * share.sqrt();
        Some(format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="white"/>"#))
    });
    let board = drawing.svg();
    let marked = format!(
        "{}{}</svg>",
        board.trim_end().trim_end_matches("</svg>"),
        String::from_iter(marks)
    );
    let note = "A blue disc's area shows how often a place was used, in the games where it could be. An orange place never was.";
    section + &tag("p", note) + &image("board", "How often each place was used", &marked)
}

fn exact(findings: &Findings, value: f64) -> Cell {
    text(if findings.is_for_payoffs { Number.value(value) } else { outcome(value).to_owned() })
}

enum Cell {
    /// A column of only these is left out.
    Empty,
    Text(String),
    Folded(String),
    /// An estimate, and a value to mark.
    Bar(Unit, Estimate, Option<f64>),
}

fn text(text: impl Into<String>) -> Cell {
    Cell::Text(text.into())
}

/// Each row has the same columns, with their headings. The bars of a column share a scale.
fn table(rows: impl Iterator<Item = Vec<(&'static str, Cell)>>) -> String {
    let rows = Vec::from_iter(rows);
    let (mut head, mut lines) = (String::new(), vec![String::new(); rows.len()]);
    for (index, (heading, _)) in rows.first().into_iter().flatten().enumerate() {
        let cells = rows.iter().map(|row| &row[index].1);
        if cells.clone().all(|cell| matches!(cell, Cell::Empty)) {
            continue;
        }
        let scale = range_of(cells.clone().flat_map(Cell::extent));
        head += &tag("th", heading);
        lines
            .iter_mut()
            .zip(cells)
            .for_each(|(line, cell)| *line += &format!("<td>{}</td>", cell.html(scale)));
    }
    let body = String::from_iter(lines.iter().map(|line| format!("<tr>{line}</tr>\n")));
    format!("<div class=\"table\"><table>\n<tr>{head}</tr>\n{body}</table></div>\n")
}

impl Cell {
    /// The values that its bar must have room for.
    fn extent(&self) -> Vec<f64> {
        let Cell::Bar(unit, Estimate { low, high, .. }, mark) = *self else { return Vec::new() };
        let is_whole_scale = unit == Unit::Share && mark != Some(0.0);
        vec![low, high, mark.unwrap_or(0.0), if is_whole_scale { 1.0 } else { 0.0 }, 0.0]
    }

    fn html(&self, [least, most]: [f64; 2]) -> String {
        let x = |value: f64| {
            format!("{:.1}%", 100.0 * (value - least) / (most - least).max(f64::MIN_POSITIVE))
        };
        match self {
            Cell::Empty => String::new(),
            Cell::Text(text) => escaped(text),
            Cell::Folded(text) => {
                format!("<details><summary>Moves</summary>{}</details>", escaped(text))
            }
            &Cell::Bar(unit, estimate, mark) => {
                let [mean, low, high] = [estimate.mean, estimate.low, estimate.high].map(x);
                let mark = mark
                    .map(x)
                    .map_or(String::new(), |x| format!(r#"<line x1="{x}" x2="{x}" y2="12"/>"#));
                format!(
                    r#"{}<svg>{mark}<line class="interval" x1="{low}" x2="{high}" y1="6" y2="6"/><circle cx="{mean}" cy="6" r="4"/></svg>"#,
                    unit.interval(estimate)
                )
            }
        }
    }
}

fn plot(x_label: &str, y_label: &str, curves: Vec<(&str, Vec<(u64, f64)>)>) -> io::Result<String> {
    let (legend, curves) = curves.into_iter().map(|(name, it)| (name.to_owned(), it)).unzip();
    let panel =
        Panel { x_label: x_label.into(), y_label: y_label.into(), curves, ..Panel::default() };
    let chart = Chart { legend, panels: vec![panel], ..Chart::default() };
    Ok(image("plot", y_label, &chart.svg()?))
}

/// As an image, so that the styles and ids of one drawing cannot reach another.
fn image(class: &str, description: &str, svg: &str) -> String {
    let encoded = svg.bytes().map(|byte| match byte {
        b'%' | b'#' | b'\'' | b'&' | ..b' ' | 0x7f.. => format!("%{byte:02X}"),
        _ => char::from(byte).to_string(),
    });
    let source = String::from_iter(encoded);
    format!("<img class=\"{class}\" alt=\"{description}\" src='data:image/svg+xml,{source}'>\n")
}

fn tag(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>\n", escaped(text))
}
