//! Numbers as people write them.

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

fn whole(value: f64) -> Option<u64> {
    /// 1.1k is a whole number, although not quite so in binary.
    const ROUNDING: f64 = 1e-6;
    ((value - value.round()).abs() < ROUNDING).then_some(value.round() as u64)
}

/// `20000`, `20_000`, `20k` or `2e4`.
pub fn count(text: &str) -> Option<u64> {
    scaled(text, &[("k", 1e3), ("m", 1e6), ("g", 1e9)]).and_then(whole)
}

/// `64`, `64MB` or `1GiB`, in MiB.
pub fn mebibytes(text: &str) -> Option<u64> {
    let units = [("m", 1.), ("mb", 1.), ("mib", 1.), ("g", 1024.), ("gb", 1024.), ("gib", 1024.)];
    scaled(text, &units).and_then(whole)
}

/// `0.2` or `20%`.
pub fn real(text: &str) -> Option<f64> {
    scaled(text, &[("%", 0.01)])
}
