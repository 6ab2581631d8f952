//! The engine's options, and the `setoption` command.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyply_arena::Level;
use anyply_game_core::text;
use anyply_search::{MAX_TABLE_MIB, MAX_THREADS, Params, Tunable};

use super::strength::RATINGS;
use super::tuning;

/// The first is the default.
pub const EVALUATORS: [&str; 5] = ["nnue", "pst", "basic", "material", "small"];

const DEFAULT_ELO: usize = 1500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub hash_mib: usize,
    /// The number of times that `Clear Hash` was pressed.
    pub clears: u32,
    pub threads: usize,
    pub evaluator: &'static str,
    pub eval_file: String,
    pub lines: usize,
    pub move_overhead: Duration,
    pub level: Level,
    pub limits_strength: bool,
    pub elo: usize,
    pub params_file: String,
    /// The search's parameters that were set, each as an option of its own.
    pub params: BTreeMap<&'static str, String>,
    pub own_book: bool,
    pub book_file: String,
    pub best_book_move: bool,
    pub syzygy_path: String,
    pub chess960: bool,
    pub show_wdl: bool,
}

/// An option's type, with how to read it from [`Options`] and how to write it there.
enum Kind {
    Spin(RangeInclusive<usize>, fn(&Options) -> usize, fn(&mut Options, usize)),
    /// Off by default.
    Check(fn(&mut Options, bool)),
    Combo(&'static [&'static str], fn(&mut Options, &'static str)),
    /// Empty by default.
    Text(fn(&mut Options, String)),
    Button(fn(&mut Options)),
}

const OPTIONS: [(&str, Kind); 18] = [
    ("Hash", Kind::Spin(1..=MAX_TABLE_MIB, |o| o.hash_mib, |o, mib| o.hash_mib = mib)),
    ("Clear Hash", Kind::Button(|o| o.clears = o.clears.wrapping_add(1))),
    ("Threads", Kind::Spin(1..=MAX_THREADS, |o| o.threads, |o, threads| o.threads = threads)),
    ("Evaluator", Kind::Combo(&EVALUATORS, |o, name| o.evaluator = name)),
    ("EvalFile", Kind::Text(|o, path| o.eval_file = path)),
    ("MultiPV", Kind::Spin(1..=256, |o| o.lines, |o, lines| o.lines = lines)),
    // It only tells a GUI that it may send `go ponder`.
    ("Ponder", Kind::Check(|_, _| {})),
    (
        "Move Overhead",
        Kind::Spin(
            0..=10_000,
            |o| o.move_overhead.as_millis() as usize,
            |o, ms| o.move_overhead = Duration::from_millis(ms as u64),
        ),
    ),
    (
        "Level",
        Kind::Spin(
            1..=10,
            |o| o.level.number().into(),
            |o, level| o.level = Level::new(level as u8).unwrap_or(Level::FULL),
        ),
    ),
    ("UCI_LimitStrength", Kind::Check(|o, on| o.limits_strength = on)),
    (
        "UCI_Elo",
        Kind::Spin(RATINGS[0]..=RATINGS[RATINGS.len() - 1], |o| o.elo, |o, elo| o.elo = elo),
    ),
    ("ParamsFile", Kind::Text(|o, path| o.params_file = path)),
    ("OwnBook", Kind::Check(|o, on| o.own_book = on)),
    ("BookFile", Kind::Text(|o, path| o.book_file = path)),
    ("BestBookMove", Kind::Check(|o, on| o.best_book_move = on)),
    ("SyzygyPath", Kind::Text(|o, paths| o.syzygy_path = paths)),
    ("UCI_Chess960", Kind::Check(|o, on| o.chess960 = on)),
    ("UCI_ShowWDL", Kind::Check(|o, on| o.show_wdl = on)),
];

impl Default for Options {
    fn default() -> Self {
        Options {
            hash_mib: 16,
            clears: 0,
            threads: 1,
            evaluator: EVALUATORS[0],
            eval_file: String::new(),
            lines: 1,
            move_overhead: Duration::from_millis(10),
            level: Level::FULL,
            limits_strength: false,
            elo: DEFAULT_ELO,
            params_file: String::new(),
            params: BTreeMap::new(),
            own_book: false,
            book_file: String::new(),
            best_book_move: false,
            syzygy_path: String::new(),
            chess960: false,
            show_wdl: false,
        }
    }
}

impl Options {
    /// The `option` lines that answer `uci`.
    pub fn describe() -> Vec<String> {
        let describe = |(name, kind): &(&str, Kind)| {
            let rest = match kind {
                Kind::Spin(range, get, _) => {
                    format!(
                        "spin default {} min {} max {}",
                        get(&Options::default()),
                        range.start(),
                        range.end()
                    )
                }
                Kind::Check(_) => "check default false".to_owned(),
                Kind::Combo(choices, _) => {
                    format!("combo default {} var {}", choices[0], choices.join(" var "))
                }
                Kind::Text(_) => "string default <empty>".to_owned(),
                Kind::Button(_) => "button".to_owned(),
            };
            format!("option name {name} type {rest}")
        };
        let params = tuning::tunables().filter(|_| tuning::are_listed());
        let params = params.map(|Tunable { name, value, min, max, .. }| {
            format!("option name {name} type spin default {value} min {min} max {max}")
        });
        OPTIONS.iter().map(describe).chain(params).collect()
    }

    /// The evaluator to play with, unless a file is given. Weakened play takes the small network.
    pub fn evaluator_in_use(&self) -> &'static str {
        let is_weakened = self.limits_strength || self.level < Level::FULL;
        if is_weakened && self.evaluator == EVALUATORS[0] { "small" } else { self.evaluator }
    }

    /// Applies `name NAME [value VALUE]`. On an error, nothing changes.
    pub fn set(&mut self, arguments: &str) -> Result<(), String> {
        let (name, value) =
            split_name_and_value(arguments).ok_or("expected 'setoption name NAME value VALUE'")?;
        if let Some(param) = tuning::tunables().find(|it| it.name.eq_ignore_ascii_case(&name)) {
            Params::default().set(param.name, value).map_err(|error| error.to_string())?;
            self.params.insert(param.name, value.to_owned());
            return Ok(());
        }
        let Some((name, kind)) =
            OPTIONS.iter().find(|(known, _)| known.replace(' ', "").eq_ignore_ascii_case(&name))
        else {
            let known: Vec<&str> = OPTIONS.iter().map(|&(known, _)| known).collect();
            let advice = text::advice(&name, &known);
            return Err(format!("there is no option {}; {advice}", text::quote(&name)));
        };
        let invalid =
            |wanted: String| format!("{name} must be {wanted}, not {}", text::quote(value));
        let choose = |choices: &[&str]| {
            let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(value));
            index.ok_or_else(|| invalid(choices.join(" or ")))
        };
        match kind {
            Kind::Spin(range, _, set) => {
                let number = value.parse().ok().filter(|number| range.contains(number));
                set(
                    self,
                    number.ok_or_else(|| {
                        invalid(format!("from {} to {}", range.start(), range.end()))
                    })?,
                );
            }
            Kind::Check(set) => set(self, choose(&["true", "false"])? == 0),
            Kind::Combo(choices, set) => set(self, choices[choose(choices)?]),
            Kind::Text(set) => {
                set(self, if value == "<empty>" { String::new() } else { value.to_owned() })
            }
            Kind::Button(press) => press(self),
        }
        Ok(())
    }
}

/// The name without its spaces, and the value, which is the rest of the line as it stands.
fn split_name_and_value(arguments: &str) -> Option<(String, &str)> {
    let mut words = arguments.trim().split_inclusive(char::is_whitespace);
    let mut read = words.next().filter(|word| word.trim().eq_ignore_ascii_case("name"))?.len();
    let mut name = String::new();
    for word in words {
        read += word.len();
        if word.trim().eq_ignore_ascii_case("value") {
            break;
        }
        name.push_str(word.trim());
    }
    Some((name, arguments.trim()[read..].trim()))
}
