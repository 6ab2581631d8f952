//! Times, counts and switches as people write them.

use std::time::Duration;

use crate::words::trim;

/// A time such as `250ms`, `1.5 s`, `10min` or `2h`. A bare number counts `bare_unit`s.
pub fn duration(text: &str, bare_unit: Duration) -> Option<Duration> {
    let text = normalised(text);
    let number = text.trim_end_matches(char::is_alphabetic);
    let seconds = match &text[number.len()..] {
        "" if bare_unit < Duration::from_secs(1) && may_be_thousands(number) => return None,
        "" => bare_unit.as_secs_f64(),
        "ms" => 1e-3,
        "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
        "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
        "h" | "hour" | "hours" => 3600.0,
        _ => return None,
    };
    Duration::try_from_secs_f64(number.parse::<f64>().ok()? * seconds).ok()
}

/// A whole number such as `20000`, `20_000`, `20k` or `2e4`.
pub fn count(text: &str) -> Option<u64> {
    /// 1.1k is a whole number, although not quite so in binary.
    const ROUNDING: f64 = 1e-6;
    let text = normalised(text);
    let number = text.trim_end_matches(char::is_alphabetic);
    let scale = match &text[number.len()..] {
        "" if may_be_thousands(number) => return None,
        "" => 1.0,
        "k" => 1e3,
        "m" => 1e6,
        "g" => 1e9,
        _ => return None,
    };
    let value = number.parse::<f64>().ok()? * scale;
    (value >= 0.0 && (value - value.round()).abs() < ROUNDING).then_some(value.round() as u64)
}

fn normalised(number: &str) -> String {
    trim(number).to_lowercase().replace(|c: char| c == '_' || c.is_whitespace(), "")
}

/// In much of the world, `1.000` is a thousand.
fn may_be_thousands(number: &str) -> bool {
    number.split_once('.').is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3)
}

/// `on` or `off`, or a word that means the same.
pub fn switch(text: &str) -> Option<bool> {
    match &trim(text).to_lowercase()[..] {
        "on" | "true" | "yes" | "1" => Some(true),
        "off" | "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_that_may_separate_thousands_is_refused() {
        assert_eq!(
            ["1.5k", "20 000", "1.000", "-1", "nan"].map(count),
            [Some(1500), Some(20_000), None, None, None]
        );
        let (milli, second) = (Duration::from_millis(1), Duration::from_secs(1));
        assert_eq!([duration("1.000", milli), duration("1.000", second)], [None, Some(second)]);
    }
}
