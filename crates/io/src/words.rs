//! Trims and quotes words, and suggests corrections for typos.

/// A message quotes no more characters of the input than this.
const MAX_QUOTE_CHARS: usize = 60;

/// `text` without the spaces, quotes and invisible marks that pasting leaves around it.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'`‘’“”„«»\u{feff}\u{200b}".contains(c))
}

/// The words of a list, separated by spaces, commas or semicolons.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    parts.map(trim).filter(|word| !word.is_empty())
}

/// A name normalised for comparison: its letters and digits, in lower case.
pub fn letters(name: &str) -> String {
    name.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).collect()
}

/// `text` in quotes for a message, cut short if it is long, with control characters escaped.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from("'");
    for (index, c) in text.chars().enumerate() {
        if index == MAX_QUOTE_CHARS {
            quoted.push_str("...");
            break;
        }
        if c.is_control() { quoted.extend(c.escape_default()) } else { quoted.push(c) }
    }
    quoted + "'"
}

/// The choice that `text` is most likely a typo for, if any is close.
///
/// ```
/// use anyply_io::words::nearest;
///
/// assert_eq!(nearest("Chses", ["othello", "chess"]), Some("chess"));
/// assert_eq!(nearest("go", ["othello", "chess"]), None);
/// ```
pub fn nearest<S: AsRef<str>>(text: &str, choices: impl IntoIterator<Item = S>) -> Option<S> {
    let text: String = text.chars().take(MAX_QUOTE_CHARS).flat_map(char::to_lowercase).collect();
    let distance = |choice: &S| strsim::osa_distance(&text, &choice.as_ref().to_lowercase());
    let max_distance = text.chars().count().div_ceil(3);
    choices.into_iter().min_by_key(distance).filter(|choice| distance(choice) <= max_distance)
}

/// What to tell someone who wrote `text`: the nearest of `choices`, or else all of them.
pub fn advice(text: &str, choices: &[&str]) -> String {
    match nearest(text, choices) {
        Some(choice) => format!("the nearest is {choice}"),
        None => format!("choose from {}", choices.join(", ")),
    }
}
