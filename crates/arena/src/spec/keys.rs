use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyply_game_core::InputError;
use anyply_game_core::text::{count, duration, nearest, quote, switch};
use anyply_search::{Limits, MAX_DEPTH, MAX_TABLE_MIB, MAX_THREADS};

use super::{PlayerSpec, option_name, same_word, unknown, values};

/// The shortest and the longest time for a move.
const MOVE_TIMES: RangeInclusive<Duration> =
    Duration::from_millis(1)..=Duration::from_secs(365 * 24 * 60 * 60);

/// The keys of a [`PlayerSpec`], for the code that makes the player. That code asks for each key
/// that it supports, and any other is then an error.
#[derive(Debug)]
pub struct Keys<'a> {
    spec: &'a PlayerSpec,
    asked: Vec<&'static str>,
    /// Keys that are too many to list in a message.
    unlisted: Vec<&'static str>,
    takes_options: bool,
}

impl<'a> Keys<'a> {
    pub(crate) fn new(spec: &'a PlayerSpec) -> Self {
        Keys { spec, asked: Vec::new(), unlisted: Vec::new(), takes_options: false }
    }

    /// The value of `key`, as it was written.
    pub fn text(&mut self, key: &'static str) -> Result<Option<&'a str>, InputError> {
        if !self.asked.contains(&key) {
            self.asked.push(key);
        }
        match self.spec.get(key) {
            Some("") => Err(InputError::new(format!("{key} has no value"))),
            value => Ok(value),
        }
    }

    pub(crate) fn unlisted(&mut self, key: &'static str) -> Option<&'a str> {
        self.unlisted.push(key);
        self.spec.get(key)
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.spec.get(key).is_some()
    }

    /// A whole number within `range`, such as `20000` or `20k`.
    pub fn count(
        &mut self,
        key: &'static str,
        range: RangeInclusive<u64>,
    ) -> Result<Option<u64>, InputError> {
        let wanted = match range.clone().into_inner() {
            (least, u64::MAX) => format!("a whole number from {least} up"),
            (least, most) => format!("a whole number from {least} to {most}"),
        };
        self.read(key, wanted, |text| count(text).filter(|count| range.contains(count)))
    }

    /// A number from 0 to `most`, such as `0.2` or `20%`.
    pub fn real(&mut self, key: &'static str, most: f64) -> Result<Option<f64>, InputError> {
        let wanted = format_args!("a number from 0 to {most}");
        self.read(key, wanted, |text| values::real(text).filter(|&value| value <= most))
    }

    /// A time in milliseconds, or with a unit.
    pub fn duration(&mut self, key: &'static str) -> Result<Option<Duration>, InputError> {
        let wanted = "from 1 ms to a year, in milliseconds or with a unit as in 0.5s";
        self.read(key, wanted, |text| {
            duration(text, Duration::from_millis(1)).filter(|t| MOVE_TIMES.contains(t))
        })
    }

    /// `on` or `off`, or a word that means the same.
    pub fn switch(&mut self, key: &'static str) -> Result<Option<bool>, InputError> {
        self.read(key, "on or off", switch)
    }

    /// One of `choices`, by its name.
    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, InputError> {
        let Some(text) = self.text(key)? else { return Ok(None) };
        match choices.iter().find(|(name, _)| same_word(name, text)) {
            Some(&(_, choice)) => Ok(Some(choice)),
            None => Err(unknown(key, text, &choices.iter().map(|c| c.0).collect::<Vec<_>>())),
        }
    }

    /// The keys `depth`, `nodes` and `time`.
    pub fn limits(&mut self) -> Result<Limits, InputError> {
        let depth = self.count("depth", 1..=MAX_DEPTH.into())?;
        let mut limits = self.effort()?;
        limits.depth = depth.map(|depth| depth as u32);
        Ok(limits)
    }

    /// The keys `nodes` and `time`, for a search that has no depth.
    pub fn effort(&mut self) -> Result<Limits, InputError> {
        let mut limits = Limits::new();
        limits.nodes = self.count("nodes", 1..=u64::MAX)?;
        limits.time = self.duration("time")?;
        Ok(limits)
    }

    /// The key `threads`.
    pub fn threads(&mut self) -> Result<Option<usize>, InputError> {
        Ok(self.count("threads", 1..=MAX_THREADS as u64)?.map(|threads| threads as usize))
    }

    /// The key `hash`, in MiB.
    pub fn hash(&mut self) -> Result<Option<usize>, InputError> {
        let wanted = format_args!("a whole number of MiB up to {MAX_TABLE_MIB}");
        self.read("hash", wanted, |text| {
            values::mebibytes(text)?.try_into().ok().filter(|&mib| mib <= MAX_TABLE_MIB)
        })
    }

    /// Every `option.NAME=value`, as the name and the value.
    pub fn options(&mut self) -> Vec<(&'a str, &'a str)> {
        self.takes_options = true;
        let pairs = self.spec.pairs.iter();
        pairs.filter_map(|(key, value)| Some((option_name(key)?, &value[..]))).collect()
    }

    /// Refuses any key that has not been asked for. The roster does so in the end; call this
    /// sooner to fail before costly work.
    pub fn refuse_others(&self) -> Result<(), InputError> {
        let known = || self.asked.iter().chain(&self.unlisted);
        let is_known = |key: &str| {
            known().any(|asked| same_word(asked, key))
                || self.takes_options && option_name(key).is_some()
        };
        let Some((key, _)) = self.spec.pairs.iter().find(|(key, _)| !is_known(key)) else {
            return Ok(());
        };
        let options = if self.takes_options { ", option.NAME" } else { "" };
        let hint = match nearest(key, known()) {
            Some(known) => format!("the nearest is {known}"),
            None => format!("it takes {}{options}", self.asked.join(", ")),
        };
        Err(InputError::new(format!("{} cannot take {}; {hint}", self.spec.kind, quote(key))))
    }

    fn read<T>(
        &mut self,
        key: &'static str,
        wanted: impl Display,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, InputError> {
        let Some(text) = self.text(key)? else { return Ok(None) };
        let wrong = || InputError::new(format!("{key} must be {wanted}, not {}", quote(text)));
        parse(text).map(Some).ok_or_else(wrong)
    }
}
