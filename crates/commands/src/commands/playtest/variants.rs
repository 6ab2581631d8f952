//! Ranges in a game's options, as in `hex:size=5..7,swap=off`.

use anyply_game_core::InputError;

const MAX_VARIANTS: usize = 16;

/// The games that `text` stands for: one for each combination of the values in its ranges. Both ends
/// of a range count.
pub fn variants(text: &str) -> Result<Vec<String>, InputError> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut games, mut rest) = (vec![String::new()], text);
    while let Some((left, right)) = rest.split_once("..") {
        let (before, after) = (left.trim_end_matches(is_digit), right.trim_start_matches(is_digit));
        let ends = [&left[before.len()..], &right[..right.len() - after.len()]];
        let values = match ends.map(str::parse::<u16>) {
            [Ok(first), Ok(last)] if first <= last => first..=last,
            _ => return Err(InputError::new("a range is two rising whole numbers, as in 5..7")),
        };
        check_count(games.len() * values.len())?;
        let longer = |game: String| values.clone().map(move |it| format!("{game}{before}{it}"));
        (games, rest) = (games.into_iter().flat_map(longer).collect(), after);
    }
    Ok(games.into_iter().map(|game| game + rest).collect())
}

pub(super) fn check_count(count: usize) -> Result<(), InputError> {
    let refusal = || InputError::new(format!("a playtest takes 1 to {MAX_VARIANTS} variants"));
    (1..=MAX_VARIANTS).contains(&count).then_some(()).ok_or_else(refusal)
}

#[test]
fn ranges_multiply_and_bad_ones_are_refused() {
    assert_eq!(variants("hex").unwrap(), ["hex"]);
    assert_eq!(variants("g:9..10x0..1,a").unwrap(), ["g:9x0,a", "g:9x1,a", "g:10x0,a", "g:10x1,a"]);
    for bad in ["g:7..5", "g:5..", "g:..5", "g:1...3", "g:1..2..3", "g:1..17", "g:1..4,1..5"] {
        assert!(variants(bad).is_err(), "{bad}");
    }
}
