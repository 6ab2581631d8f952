//! Single words and names: trimming them, quoting them, and guessing what a slip was meant to be.

/// A message quotes no more characters of the input than this.
const LONGEST_QUOTE: usize = 60;

/// `text` without the spaces, quotes and invisible marks that pasting leaves around it.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'`‘’“”„«»\u{feff}\u{200b}".contains(c))
}

/// The words of a list, whether spaces, commas or semicolons part them.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    parts.map(trim).filter(|word| !word.is_empty())
}

/// What matters in a name: its letters and digits, in lower case.
pub fn letters(name: &str) -> String {
    name.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).collect()
}

/// `text` in quotes for a message, cut short if it is long, with control characters escaped.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from("'");
    for (index, c) in text.chars().enumerate() {
        if index == LONGEST_QUOTE {
            quoted.push_str("...");
            break;
        }
        if c.is_control() { quoted.extend(c.escape_default()) } else { quoted.push(c) }
    }
    quoted + "'"
}

/// The choice that `text` is most likely a slip for, if any is close.
///
/// ```
/// use anyply_io::words::nearest;
///
/// assert_eq!(nearest("Chses", ["othello", "chess"]), Some("chess"));
/// assert_eq!(nearest("go", ["othello", "chess"]), None);
/// ```
pub fn nearest<S: AsRef<str>>(text: &str, choices: impl IntoIterator<Item = S>) -> Option<S> {
    let text: String = text.chars().take(LONGEST_QUOTE).flat_map(char::to_lowercase).collect();
    let slips = |choice: &S| strsim::osa_distance(&text, &choice.as_ref().to_lowercase());
    let most_slips = text.chars().count().div_ceil(3);
    choices.into_iter().min_by_key(slips).filter(|choice| slips(choice) <= most_slips)
}

/// What to tell someone who wrote `text`: the nearest of `choices`, or else all of them.
pub fn advice(text: &str, choices: &[&str]) -> String {
    match nearest(text, choices) {
        Some(choice) => format!("the nearest is {choice}"),
        None => format!("choose from {}", choices.join(", ")),
    }
}
