//! Numbers as people write them.

use anyply_game_core::text::count;

/// A number with an optional unit, which is one of `units` and multiplies it.
fn scaled(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.to_lowercase().replace(|c: char| c == '_' || c.is_whitespace(), "");
    let number = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '%');
    let scale = match &text[number.len()..] {
        "" => 1.0,
        unit => units.iter().find(|(name, _)| *name == unit)?.1,
    };
    Some(number.parse::<f64>().ok()? * scale).filter(|value| value.is_finite() && *value >= 0.0)
}

/// `64`, `64MB` or `1GiB`, in MiB.
pub fn mebibytes(text: &str) -> Option<u64> {
    let units = [("m", 1.), ("mb", 1.), ("mib", 1.), ("g", 1024.), ("gb", 1024.), ("gib", 1024.)];
    let with_unit = || scaled(text, &units).filter(|mib| mib.fract() == 0.0).map(|mib| mib as u64);
    if text.contains(char::is_alphabetic) { with_unit() } else { count(text) }
}

/// `0.2` or `20%`.
pub fn real(text: &str) -> Option<f64> {
    scaled(text, &[("%", 0.01)])
}
