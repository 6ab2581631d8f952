//! How results, move numbers and marks are spelled. Each reader takes the rest of a line and
//! gives the length of what it found at its start.

use super::spelling::{is_dash, looks_like_move};

/// Marks with their numeric annotation glyphs. None comes after another that it starts with.
#[rustfmt::skip]
const MARKS: [(&str, u8); 46] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2),
    ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7), ("∞", 13), ("~", 13),
    ("=∞", 44), ("=/∞", 44), ("⯹", 44),
    ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15), ("=", 10),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+--", 20), ("--+", 21), ("+-", 18), ("-+", 19),
    ("⨀", 22), ("⊙", 22), ("○", 26), ("⟳", 32), ("↻", 32), ("↑", 36), ("→", 40), ("->", 40),
    ("⇆", 132), ("⇄", 132), ("⊕", 138), ("⨁", 138), ("⇔", 239), ("⇗", 240), ("✕", 244),
];
/// Marks that stand before a move: with the idea, aimed against, better is, and worse is.
const LEADING_MARKS: [(char, u8); 7] =
    [('Δ', 140), ('∆', 140), ('△', 140), ('∇', 141), ('⌓', 142), ('≥', 142), ('≤', 143)];
const NOVELTY: u8 = 146;
/// Words that only repeat what the move before them does.
const REDUNDANT_WORDS: [&str; 7] = ["e.p", "ep", "(e.p.)", "(ep)", "ch", "check", "mate"];
/// This many words of a line are enough to tell moves from prose.
const WORDS_SAMPLED: usize = 6;
/// No move with its marks is longer than this, and no more of a line is sampled.
pub(super) const MAX_SAMPLE_BYTES: usize = 200;
/// The length of a move such as `Qh4xe1`.
const MAX_SAN_BYTES: usize = 6;
/// From here on a number without a dot is more likely a move in numeric notation, such as 5254.
const NUMERIC_MOVES: u32 = 1111;

/// A game's result in its standard spelling, and its length.
pub(crate) fn result(rest: &str) -> Option<(&'static str, usize)> {
    /// A side's score in half points, and what follows it.
    fn score(text: &str) -> Option<(u8, &str)> {
        let spellings = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];
        spellings.into_iter().find_map(|(name, halves)| Some((halves, text.strip_prefix(name)?)))
    }
    if rest.starts_with('*') {
        return Some(("*", 1));
    }
    let (white, after_white) = score(rest)?;
    let after_dash = after_white.trim_start().strip_prefix(|c| is_dash(c) || c == ':');
    let (result, after) = match (white, after_dash.and_then(|text| score(text.trim_start()))) {
        (2, Some((0, after))) => ("1-0", after),
        (0, Some((2, after))) => ("0-1", after),
        (1, Some((1, after))) => ("1/2-1/2", after),
        (1, None) => ("1/2-1/2", after_white),
        _ => return None,
    };
    let goes_on = after.starts_with(|c: char| c.is_alphanumeric() || is_dash(c) || c == '/');
    (!goes_on).then_some((result, rest.len() - after.len()))
}

/// A move number and its length, with its dots.
pub(super) fn move_number(rest: &str) -> Option<(u32, usize)> {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = rest[..rest.len() - after.len()].parse().ok()?;
    let after_dots = after.trim_start_matches(['.', '…']);
    let ends = after_dots.len() < after.len()
        || ((1..NUMERIC_MOVES).contains(&number)
            && after.chars().next().is_none_or(char::is_whitespace));
    ends.then_some((number, rest.len() - after_dots.len()))
}

/// Whether the move number that `rest` starts with is Black's: `3...`, `3…` or `3. ...`.
pub(super) fn is_reply(rest: &str) -> bool {
    let dots = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    dots.strip_prefix('.').unwrap_or(dots).trim_start().starts_with(['.', '…'])
}

/// A glyph that needs no gap after it, and its length: `$14`, or a mark that stands before a move.
pub(super) fn glyph(rest: &str) -> Option<(u8, usize)> {
    if let Some(number) = rest.strip_prefix('$') {
        let digits = number.bytes().take_while(u8::is_ascii_digit).count();
        return Some((number[..digits].parse().ok()?, "$".len() + digits));
    }
    let found = LEADING_MARKS.into_iter().find(|&(mark, _)| rest.starts_with(mark));
    found.map(|(mark, glyph)| (glyph, mark.len_utf8()))
}

fn is_move(word: &str) -> bool {
    looks_like_move(split_marks(word).0)
}

/// The length of the move that `word` starts with, if a result, a move number or another move
/// touches it, as in `Qh40-1`, `e52.Nf3` and `Nf3Nc6`.
pub(super) fn touching_move(word: &str) -> Option<usize> {
    // Nearly every word is a move with one digit, and needs no further test.
    if word.matches(char::is_numeric).nth(1).is_none() && !word.ends_with('½') || is_move(word) {
        return None;
    }
    word.char_indices().skip(2).map(|(at, _)| at).find(|&at| {
        let (first, rest) = word.split_at(at);
        let is_number = move_number(rest).is_some_and(|(_, length)| rest[..length].ends_with('.'));
        let starts_piece = matches!(rest.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]);
        let may_be_move = starts_piece
            || (rest.starts_with(char::is_alphabetic) && first.ends_with(['+', '!', '?']));
        let mut starts = (2..=MAX_SAN_BYTES).filter_map(|length| rest.get(..length));
        // In `Bb5xNc6` the second piece is the one that is taken.
        let is_whole = !first.ends_with(|c| "xX:×".contains(c) || is_dash(c));
        (result(rest).is_some() || is_number || (may_be_move && starts.any(is_move)))
            && is_whole
            && is_move(first)
    })
}

/// The length of the `(Q)` in `e8(Q)`, or of the `(ep)` in `exd6(ep)`.
pub(super) fn bracketed_suffix(rest: &str) -> Option<usize> {
    let suffixes = ["(Q)", "(R)", "(B)", "(N)", "(ep)", "(e.p.)"];
    let starts =
        |suffix: &&str| rest.get(..suffix.len()).is_some_and(|s| s.eq_ignore_ascii_case(suffix));
    suffixes.into_iter().find(starts).map(str::len)
}

/// A word's move, which may be empty, and the glyphs for the marks after it.
/// A word with marks that mean nothing comes back whole, to be refused as a move.
pub(super) fn split_marks(word: &str) -> (&str, Vec<u8>) {
    if word.len() > MAX_SAMPLE_BYTES {
        return (word, Vec::new());
    }
    if word == "N" || word == "TN" {
        return ("", vec![NOVELTY]);
    }
    let name = word.trim_end_matches(|c: char| !c.is_alphanumeric() && !":)♕♛♖♜♗♝♘♞".contains(c));
    let marks: String =
        word[name.len()..].chars().map(|c| if is_dash(c) { '-' } else { c }).collect();
    let mut marks = marks.as_str();
    let mut glyphs = Vec::new();
    while !marks.is_empty() {
        if let Some((mark, glyph)) = MARKS.into_iter().find(|(mark, _)| marks.starts_with(mark)) {
            glyphs.push(glyph);
            marks = &marks[mark.len()..];
        } else if let Some(rest) = marks.strip_prefix(['+', '#', '†', '‡', '.', '…', '\'', '’'])
        {
            marks = rest;
        } else {
            return (word, Vec::new());
        }
    }
    let is_needless = REDUNDANT_WORDS.iter().any(|needless| needless.eq_ignore_ascii_case(name));
    (if is_needless { "" } else { name.trim_start_matches(['\'', '‘']) }, glyphs)
}

/// Whether `line` is the first tag of a game.
pub(super) fn starts_game(line: &str) -> bool {
    line.starts_with("[Event \"")
}

/// Whether `line` starts the moves of a game without tags, and is not a title.
pub(super) fn starts_moves(line: &str) -> bool {
    let sample = &line[..line.floor_char_boundary(MAX_SAMPLE_BYTES)];
    let before_notes = sample.split(['{', '(', ';', '$', '*']).next().unwrap_or_default();
    let words = anyply_game_core::text::words(before_notes).take(WORDS_SAMPLED);
    let words: Vec<&str> = words.filter(|word| word.contains(char::is_alphabetic)).collect();
    let moves = words.iter().filter(|word| is_move(word) || touching_move(word).is_some()).count();
    match move_number(line) {
        Some((_, length)) if words.is_empty() => line[..length].ends_with('.'),
        Some(_) => 2 * moves >= words.len(),
        None => 2 * moves > words.len(),
    }
}
