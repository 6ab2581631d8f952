//! The options that an engine declares. Engines silently ignore an invalid value, so each is
//! checked here.

use std::ops::RangeInclusive;

use anyply_game_core::InputError;
use anyply_game_core::text::{count, quote, switch, trim};

pub(super) struct EngineOption {
    /// In the engine's spelling.
    pub name: String,
    kind: Kind,
}

enum Kind {
    Spin(RangeInclusive<i64>),
    Check,
    Combo(Vec<String>),
    Button,
    /// A string, or a type that the protocol does not have.
    Text,
}

impl EngineOption {
    /// Reads the words after `option name`. A missing `min` or `max` means no limit.
    pub fn read(words: &[&str]) -> Self {
        let name = words.split(|&word| word == "type").next().unwrap_or(words);
        let rest = words.get(name.len() + 1..).unwrap_or_default();
        let bound = |key| rest.windows(2).find(|pair| pair[0] == key)?[1].parse().ok();
        let choices = rest.chunk_by(|_, next| !["var", "default"].contains(next));
        let choices: Vec<_> =
            choices.filter(|part| part[0] == "var").map(|part| part[1..].join(" ")).collect();
        let kind = match rest.first().copied() {
            Some("spin") => {
                Kind::Spin(bound("min").unwrap_or(i64::MIN)..=bound("max").unwrap_or(i64::MAX))
            }
            Some("check") => Kind::Check,
            Some("combo") if !choices.is_empty() => Kind::Combo(choices),
            Some("button") => Kind::Button,
            _ => Kind::Text,
        };
        EngineOption { name: name.join(" "), kind }
    }

    pub fn is_named(&self, name: &str) -> bool {
        plain(&self.name) == plain(name)
    }

    /// The highest value of a spin option.
    pub fn maximum(&self) -> Option<i64> {
        match &self.kind {
            Kind::Spin(range) => Some(*range.end()),
            _ => None,
        }
    }

    /// `value` in the engine's spelling. For a button, it is empty to press it and `None` not to.
    pub fn normalise(&self, value: &str) -> Result<Option<String>, InputError> {
        let invalid = |wanted: &str| {
            let (name, value) = (quote(&self.name), quote(value));
            InputError::new(format!("the engine's option {name} must be {wanted}, not {value}"))
        };
        let normalised = match &self.kind {
            Kind::Spin(range) => whole_number(value)
                .filter(|number| range.contains(number))
                .ok_or_else(|| invalid(&describe(range)))?
                .to_string(),
            Kind::Check => switch(value).ok_or_else(|| invalid("true or false"))?.to_string(),
            Kind::Combo(choices) => {
                let exact = choices.iter().find(|&choice| choice == value);
                let alike = || choices.iter().find(|choice| plain(choice) == plain(value));
                let listed = || Vec::from_iter(choices.iter().map(|choice| quote(choice)));
                exact.or_else(alike).ok_or_else(|| invalid(&listed().join(" or ")))?.clone()
            }
            Kind::Button if value.is_empty() => String::new(),
            Kind::Button => {
                let is_pressed = switch(value).ok_or_else(|| invalid("true, to press it"))?;
                return Ok(is_pressed.then(String::new));
            }
            Kind::Text => value.to_owned(),
        };
        Ok(Some(normalised))
    }
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-'], "")
}

fn whole_number(text: &str) -> Option<i64> {
    let text = trim(text);
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    text.parse().ok().or_else(|| Some(sign * i64::try_from(count(digits)?).ok()?))
}

fn describe(range: &RangeInclusive<i64>) -> String {
    match (*range.start(), *range.end()) {
        (i64::MIN, i64::MAX) => "a whole number".to_owned(),
        (min, max) => format!("a whole number from {min} to {max}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_normalised_or_rejected() {
        let spin = "Contempt type spin default 0 min -2000 max 100";
        let combo = "Play Style type combo var Very Solid var Risky default Risky";
        for (declaration, value, expected) in [
            (spin, "+100", Ok(Some("100"))),
            (spin, "-2k", Ok(Some("-2000"))),
            (spin, "101", Err("from -2000 to 100, not '101'")),
            (spin, "1.5", Err("a whole number")),
            (spin, "", Err("a whole number")),
            ("Depth type spin", "-7", Ok(Some("-7"))),
            ("Ponder type check default false", "ON", Ok(Some("true"))),
            ("Ponder type check default false", "0", Ok(Some("false"))),
            ("Ponder type check default false", "maybe", Err("true or false")),
            (combo, "very_solid", Ok(Some("Very Solid"))),
            (combo, "risky", Ok(Some("Risky"))),
            (combo, "wild", Err("'Very Solid' or 'Risky', not 'wild'")),
            ("Clear Hash type button", "true", Ok(Some(""))),
            ("Clear Hash type button", "false", Ok(None)),
            ("Clear Hash type button", "64", Err("to press it")),
            ("Book type string default min 3", "On", Ok(Some("On"))),
            ("Untyped", "x", Ok(Some("x"))),
        ] {
            let option = EngineOption::read(&declaration.split(' ').collect::<Vec<_>>());
            match (option.normalise(value), expected) {
                (Ok(normalised), Ok(expected)) => assert_eq!(normalised.as_deref(), expected),
                (Err(error), Err(cause)) => assert!(error.to_string().contains(cause), "{error}"),
                (other, _) => panic!("{declaration} with {value}: {other:?}"),
            }
        }
    }
}
