//! The types of the operations' options. Each is read by one rule, from a flag or from data.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use anyply_game_core::text;
use anyply_search::MAX_DEPTH;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

/// A whole number from `LEAST` to `MOST`, such as `20000` or `20k`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Within<const LEAST: u64, const MOST: u64>(pub u64);

/// A depth that every search accepts, in plies.
pub type Depth = Within<1, { MAX_DEPTH as u64 }>;
/// How many games are played at the same time.
pub type Jobs = Within<1, { anyply_arena::MAX_JOBS as u64 }>;
/// A number of nodes.
pub type Nodes = Within<1, { u64::MAX }>;

impl<const LEAST: u64, const MOST: u64> FromStr for Within<LEAST, MOST> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text::count(text).filter(|count| (LEAST..=MOST).contains(count)).map(Within).ok_or_else(
            || match MOST {
                u64::MAX => {
                    format!("expected a whole number from {LEAST} up, such as 20000 or 20k")
                }
                _ => format!("expected a whole number from {LEAST} to {MOST}"),
            },
        )
    }
}

impl<const LEAST: u64, const MOST: u64> From<Within<LEAST, MOST>> for usize {
    fn from(number: Within<LEAST, MOST>) -> usize {
        number.0 as usize
    }
}

impl<'de, const LEAST: u64, const MOST: u64> Deserialize<'de> for Within<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        from_text(source)
    }
}

/// A time above zero: milliseconds, or a number with a unit such as `2.5s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveTime(pub Duration);

impl FromStr for MoveTime {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let millisecond = Duration::from_millis(1);
        let time = text::duration(text, millisecond).filter(|&time| time >= millisecond);
        time.map(MoveTime).ok_or("expected at least 1 millisecond, or a time such as 0.5s or 10m")
    }
}

impl From<MoveTime> for Duration {
    fn from(time: MoveTime) -> Duration {
        time.0
    }
}

impl<'de> Deserialize<'de> for MoveTime {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        from_text(source)
    }
}

/// Deserialises a string or a number as its text is parsed, for `#[serde(deserialize_with)]`.
pub fn from_text<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    source: D,
) -> Result<T, D::Error> {
    let value = Value::deserialize(source)?;
    value.as_str().map_or_else(|| value.to_string().parse(), str::parse).map_err(de::Error::custom)
}

/// [`from_text`] for an option that may be left out.
pub fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    source: D,
) -> Result<Option<T>, D::Error> {
    from_text(source).map(Some)
}

/// [`from_text`] for each item of a list.
pub fn all_parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    source: D,
) -> Result<Vec<T>, D::Error> {
    let items = Vec::<String>::deserialize(source)?;
    items.iter().map(|item| item.parse().map_err(de::Error::custom)).collect()
}
