//! Parses tag pairs, including those with malformed names and quotes.

/// The tags that we read or write, in their standard letter case.
pub(crate) const KNOWN_TAGS: [&str; 10] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant"];
const DOUBLE_QUOTES: [char; 4] = ['"', '“', '”', '„'];
const QUOTES: [char; 7] = ['"', '“', '”', '„', '\'', '‘', '’'];
/// No name with spaces or punctuation in it is longer than this.
const MAX_ODD_NAME_BYTES: usize = 64;
/// Each unmatched quote is looked for to the end of its line, so only short lines may have them.
const MAX_UNMATCHED_BYTES: usize = 4096;

/// Whether a game can have only one value of this tag.
pub(crate) fn is_unique_tag(name: &str) -> bool {
    name != "SetUp" && KNOWN_TAGS.contains(&name)
}

/// The name, value and length of the tag that `rest` starts with. Its quotes may be curly, single,
/// unescaped, unmatched or missing.
pub(super) fn read(rest: &str) -> Option<(String, String, usize)> {
    let (name, after_name) = split_name(rest[1..].trim_start())?;
    let up_to_bracket = || {
        if after_name.starts_with(QUOTES) && after_name.len() > MAX_UNMATCHED_BYTES {
            return None;
        }
        let (value, after) = after_name.split_once(']')?;
        Some((value.trim().trim_matches(QUOTES).to_owned(), after))
    };
    let (value, after) = match after_name.strip_prefix(QUOTES) {
        Some(inside) if after_name.starts_with('"') => quoted(inside, &['"']),
        Some(inside) => quoted(inside, &QUOTES),
        None => None,
    }
    .or_else(up_to_bracket)?;
    let name =
        KNOWN_TAGS.into_iter().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name);
    Some((name.to_owned(), value, rest.len() - after.len()))
}

/// The name is all that stands before a value in double quotes, as in `White Elo "1500"`, and
/// otherwise one word.
fn split_name(inside: &str) -> Option<(&str, &str)> {
    let is_gap = |c: char| c.is_whitespace() || ":=".contains(c);
    let word = inside.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c))?;
    let after_word = inside[word..].trim_start_matches(is_gap);
    let is_value_next = after_word.starts_with(QUOTES) && inside[word..].starts_with(is_gap);
    let sample = &inside[..inside.floor_char_boundary(MAX_ODD_NAME_BYTES)];
    let before_bracket = sample.split(']').next().unwrap_or_default();
    let opens_value = |&quote: &usize| {
        let value = inside[quote..].split(']').next().unwrap_or_default();
        !is_value_next && value.trim_end().chars().nth(1).is_some()
    };
    match before_bracket.find(DOUBLE_QUOTES).filter(opens_value) {
        _ if word == 0 => None,
        Some(quote) => Some((inside[..quote].trim_end_matches(is_gap), &inside[quote..])),
        None => Some((&inside[..word], after_word)),
    }
}

/// A tag's value, and what follows the tag. Only a quote before `]` or the line's end closes it.
fn quoted<'a>(text: &'a str, quotes: &[char]) -> Option<(String, &'a str)> {
    let ends_line =
        |rest: &str| rest.strip_prefix("\"]").is_some_and(|end| end.trim_start().is_empty());
    let mut value = String::new();
    let mut chars = text.chars();
    loop {
        let c = chars.next()?;
        let after = chars.as_str();
        // In `"C:\"]` the backslash is a stray one, and escapes nothing.
        if c == '\\' && after.starts_with(['\\', '"']) && !ends_line(after) {
            value.extend(chars.next());
        } else if quotes.contains(&c) && after.trim_start().chars().next().is_none_or(|c| c == ']')
        {
            return Some((value, after.trim_start().get(1..).unwrap_or_default()));
        } else if c == '"' && ends_in_next_tag(&value) {
            return None;
        } else {
            value.push(c);
        }
    }
}

/// Whether a value that lacks its closing quote has run on into `] [Name `.
fn ends_in_next_tag(value: &str) -> bool {
    let name = value.strip_suffix(' ').unwrap_or_default();
    let before = name.trim_end_matches(char::is_alphanumeric).strip_suffix('[');
    before.is_some_and(|before| before.trim_end().ends_with(']'))
}
