//! The parts of a move's name.

/// The words and numbers of a name; or its two letters, as in `QS`.
pub(crate) fn split(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(name.chars());
    let is_one_word = |a: &char, b: &char| {
        a.is_numeric() && b.is_numeric()
            || a.is_alphabetic() && b.is_alphabetic() && (letters.len() > 2)
    };
    let words = letters.chunk_by(is_one_word);
    words
        .filter(|word| !word[0].is_ascii_punctuation() && !word[0].is_whitespace())
        .map(String::from_iter)
        .collect()
}

#[test]
fn names_split_into_ranks_suits_and_numbers() {
    let parts = ["QS", "10h", "K♠", "guess-5", "3x6", "pass"].map(|name| split(name).join(" "));
    assert_eq!(parts, ["Q S", "10 h", "K ♠", "guess 5", "3 x 6", "pass"]);
}
