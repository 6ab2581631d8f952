//! Strategies as text, with a line for each information state that has a choice:
//!
//! ```text
//! anyply strategy 1
//! game kuhn:players=2
//! Second: ? Q bet => pass 0.666667, bet 0.333333
//! ```
//!
//! States are known by their words, since their keys may change with the compiler.

use std::collections::HashMap;
use std::io::{self, Read, Write};

use anyply_game_core::text::{Lines, advice, quote};
use anyply_game_core::{GeneralGame, History, InputError, Seat, Sight};

use super::{GameTree, Strategy};

const FORMAT: &str = "anyply strategy";
const VERSION: &str = "1";
const ARROW: &str = "=>";
const MAX_MIB: u32 = 4_096;
/// A mix may be this far from adding up to 1, as three times 33% is.
const TOLERANCE: f64 = 0.0101;
/// Rounding a probability costs at most about a hundredth of the exploitability, within these digits.
const DIGITS: (f64, f64) = (6.0, 15.0);

type Records<'a> = Box<dyn Iterator<Item = Result<(usize, String), InputError>> + 'a>;

/// A strategy file, of which the first lines have been read.
pub struct StrategyFile<'a> {
    game: String,
    records: Records<'a>,
}

impl<'a> StrategyFile<'a> {
    /// Reads as far as the name of the game.
    pub fn new(lines: Lines<impl Read + 'a>) -> Result<Self, InputError> {
        let mut records: Records = Box::new(lines.up_to_mib(MAX_MIB).records());
        let mut field = |name: &str| {
            let missing = format!("a strategy has a line here that starts with '{name}'");
            let ended = || InputError::new(format!("the file ends too soon: {missing}"));
            let (number, line) = records.next().ok_or_else(ended)??;
            let value = spaced(&line).strip_prefix(name).map(|value| value.trim().to_owned());
            value.ok_or_else(|| InputError::new(missing).at(format_args!("line {number}")))
        };
        let version = field(FORMAT)?;
        if version != VERSION {
            let cause = match version.parse::<u32>() {
                Ok(2..) => format!("a strategy of version {version} needs a newer anyply"),
                _ => format!("expected '{FORMAT} {VERSION}', not version {}", quote(&version)),
            };
            return Err(InputError::new(cause));
        }
        let game = field("game")?;
        Ok(StrategyFile { game, records })
    }

    /// The game that it is for, with its options.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Reads the rest, which must give one mix for each choice in the `tree` of `start`.
    pub fn read<G: GeneralGame>(self, tree: &GameTree, start: &G) -> Result<Strategy, InputError> {
        let mut mixes = self.mixes(tree.choices())?;
        let (mut labels, mut missing) = (Labels::default(), None);
        let strategy = tree.strategy_of(start, |seat, history| {
            let (label, names) = (labels.next(seat, history), move_names(history.position()));
            let Some((number, mix)) = mixes.remove(&label) else {
                missing.get_or_insert(label);
                return Ok(vec![0.0; names.len()]);
            };
            read_mix(&mix, &names).map_err(|error| error.at(format_args!("line {number}")))
        })?;
        match (mixes.iter().min_by_key(|(_, (number, _))| number), missing) {
            (Some((label, (number, _))), _) => Err(InputError::new(format!(
                "line {number}: no seat of this game has a choice after {}",
                quote(label)
            ))),
            (None, Some(label)) => Err(InputError::new(format!("there is no line for '{label}'"))),
            (None, None) => Ok(strategy),
        }
    }

    /// The number and the mix of each line, by its label. One line over `most` is enough to refuse.
    fn mixes(self, most: usize) -> Result<HashMap<String, (usize, String)>, InputError> {
        let mut mixes = HashMap::new();
        for record in self.records.take(most + 1) {
            let (number, line) = record?;
            let fault = |cause: String| InputError::new(format!("line {number}: {cause}"));
            let (label, mix) = line.split_once(ARROW).ok_or_else(|| {
                fault(format!("expected what a seat saw, {ARROW} and its mix: {}", quote(&line)))
            })?;
            if let Some((first, _)) = mixes.insert(spaced(label), (number, mix.to_owned())) {
                return Err(fault(format!("line {first} has {} already", quote(label.trim()))));
            }
        }
        Ok(mixes)
    }

    /// Writes `strategy`, which is of the `tree` of `start`, for the game of this name.
    pub fn write<G: GeneralGame>(
        out: &mut dyn Write,
        game: &str,
        tree: &GameTree,
        start: &G,
        strategy: &Strategy,
    ) -> io::Result<()> {
        let exploitability = tree.measure(strategy).exploitability();
        let digits = 2.0 + (tree.payoff_range() / exploitability).log10();
        let digits = digits.max(DIGITS.0).min(DIGITS.1) as usize;
        writeln!(out, "{FORMAT} {VERSION}\ngame {game}")?;
        writeln!(out, "# Its exploitability was {exploitability:.2e} when it was written.")?;
        writeln!(out, "# Seat: what it saw, with ? for a move that it did not {ARROW} its mix")?;
        let (mut labels, mut last_seat) = (Labels::default(), None);
        for ((seat, history), mix) in tree.choice_histories(start).zip(strategy.mixes()) {
            if last_seat.replace(seat) != Some(seat) {
                writeln!(out)?;
            }
            let mix = write_mix(mix, &move_names(history.position()), digits);
            writeln!(out, "{} {ARROW} {mix}", labels.next(seat, &history))?;
        }
        Ok(())
    }
}

/// Names the information states in the order of the tree, and numbers those that read alike.
#[derive(Default)]
struct Labels(HashMap<String, usize>);

impl Labels {
    fn next<G: GeneralGame>(&mut self, seat: Seat, history: &History<G>) -> String {
        let mut game = history.start().clone();
        // A line is trimmed of quotes, and skipped if it starts with #.
        let name = game.seat_name(seat).trim_start_matches(|c: char| !c.is_alphanumeric());
        let mut label = format!("{name}:");
        for &mv in history.moves() {
            label.push(' ');
            label += &Sight::of(&game, mv, seat).mv.map_or("?".into(), |mv| game.write_move(mv));
            label.extend(game.sees(mv, seat).fact().map(|fact| format!(" ({fact})")));
            game.apply(mv);
        }
        let label = spaced(&label).replace(ARROW, "->");
        let count = self.0.entry(label.clone()).or_default();
        *count += 1;
        if *count == 1 { label } else { format!("{label} [{count}]") }
    }
}

/// `text` on one line, with one space between its words.
fn spaced(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

fn move_names<G: GeneralGame>(game: &G) -> Vec<String> {
    let name = |mv| spaced(&game.write_move(mv)).replace(' ', "_");
    game.legal_moves().into_iter().map(name).collect()
}

/// Moves that are never played are left out.
fn write_mix(mix: &[f64], names: &[String], digits: usize) -> String {
    let entry = |(name, probability): (&String, &f64)| {
        let number = format!("{probability:.digits$}");
        let number = number.trim_end_matches('0').trim_end_matches('.');
        (number != "0").then(|| format!("{name} {number}"))
    };
    Vec::from_iter(names.iter().zip(mix).filter_map(entry)).join(", ")
}

fn read_mix(text: &str, names: &[String]) -> Result<Vec<f64>, InputError> {
    let fault = |cause| Err(InputError::new(cause));
    let mut mix = vec![None; names.len()];
    let mut words = text.split_whitespace().peekable();
    while let Some(name) = words.next() {
        let place = match names.iter().position(|it| it == name) {
            Some(place) => place,
            None if name.starts_with('#') => break,
            None => {
                let advice = advice(name, &Vec::from_iter(names.iter().map(String::as_str)));
                return fault(format!("{} is no legal move here; {advice}", quote(name)));
            }
        };
        let number = words.next().unwrap_or_default();
        let percent = words.next_if(|word| word.trim_end_matches([',', ';']) == "%");
        let number = [number, percent.unwrap_or_default()].concat();
        let Some(probability) = read_probability(&number) else {
            let (name, number) = (quote(name), quote(&number));
            return fault(format!("{name} needs a probability such as 0.25, 25% or 1/4: {number}"));
        };
        if mix[place].replace(probability).is_some() {
            return fault(format!("{} comes twice", quote(name)));
        }
    }
    let total = mix.iter().flatten().fold(0.0, |total, it| total + it);
    if (total - 1.0).abs() > TOLERANCE {
        return fault(format!("the probabilities add up to {total:.3}, and not to 1"));
    }
    Ok(mix.into_iter().map(Option::unwrap_or_default).collect())
}

fn read_probability(text: &str) -> Option<f64> {
    // No probability has thousands, so a comma inside one is a decimal point.
    let text = text.trim_end_matches([',', ';']).replace(',', ".");
    let percent = text.strip_suffix('%').map(|number| (number, "100"));
    let (above, below) = percent.or(text.split_once('/')).unwrap_or((&text, "1"));
    let probability = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
    (0.0..=1.0).contains(&probability).then_some(probability)
}
