//! Cleans pasted positions and lists of moves of labels, links, comments and move numbers.

use crate::movetext::{main_line, numbered, split_tags};
use crate::words::{letters, trim, words};

const LABELS: [&str; 8] =
    ["position", "pos", "board", "moves", "move", "game", "line", "transcript"];
const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];

/// `text` without a label or a link before it, or a `# comment` on any line, and with typographic
/// dashes, dots and digits made plain.
///
/// ```
/// use anyply_io::pasted::bare;
///
/// assert_eq!(bare("Position: x.o/.x./… # a fork"), "x.o/.x./...");
/// assert_eq!(bare("https://example.org/?size=7&pos=４４５３"), "4453");
/// ```
pub fn bare(text: &str) -> String {
    let text = text.lines().map(without_comment).collect::<Vec<_>>().join("\n");
    let text = trim(&text);
    let is_link = text.contains("://") || text.starts_with("www.");
    let mut pieces = text.split(|c| is_link && "?&#".contains(c));
    let labelled = pieces.find_map(|piece| {
        let (label, rest) = piece.split_once([':', '='])?;
        LABELS.contains(&&letters(label)[..]).then_some(rest)
    });
    let plain = |c: char| match c {
        '‐'..='―' | '−' => '-',
        // The full-width forms lie in the order of ASCII.
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    };
    trim(labelled.unwrap_or(text)).replace('…', "...").chars().map(plain).collect()
}

fn without_comment(line: &str) -> &str {
    let starts_word = |at: usize| at == 0 || line[..at].ends_with(char::is_whitespace);
    line.match_indices('#').find(|&(at, _)| starts_word(at)).map_or(line, |(at, _)| &line[..at])
}

/// The names in a list of moves, for a game whose names have only letters and digits. Dashes and
/// bars separate names. It drops what [`bare`] does, and also brackets, move numbers, a last full
/// stop and PGN markup.
///
/// ```
/// use anyply_io::pasted::move_words;
///
/// assert_eq!(move_words("[1. f5-d6 2.c3 | d3.]"), ["f5", "d6", "c3", "d3"]);
/// assert_eq!(move_words("f5 # the usual\nd6"), ["f5", "d6"]);
/// ```
pub fn move_words(text: &str) -> Vec<String> {
    let split = |word: &String| {
        // A word that starts with a dash is a pass, or a negative number.
        let is_separator =
            |c| "/|".contains(c) || (c == '-' && (word == "-" || !word.starts_with('-')));
        word.split(is_separator)
            .filter(|name| !name.is_empty())
            .map(String::from)
            .collect::<Vec<_>>()
    };
    whole_words(text).iter().flat_map(split).collect()
}

/// Like [`move_words`], for names such as `11-15`: dashes and bars stay.
pub fn whole_words(text: &str) -> Vec<String> {
    let text = bare(&without_pgn(text));
    let inside = |&(open, close): &(char, char)| text.strip_prefix(open)?.strip_suffix(close);
    let list = BRACKETS.iter().find_map(inside).unwrap_or(&text).trim_end();
    let (mut names, mut number) = (Vec::new(), 0u64);
    for mut word in words(list.strip_suffix('.').unwrap_or(list)) {
        // Moves may be numbers too, so only those that count turns or plies from 1 are skipped.
        if let Some((next, rest)) = numbered(word)
            && (next == number + 1
                || (number > 0 && next == names.len() as u64 + 1)
                || (next == number && word.contains("..")))
        {
            (number, word) = (next, rest);
        }
        names.extend((!word.is_empty()).then(|| word.to_owned()));
    }
    names
}

/// The main line, if `text` has tags or numbered moves. Where that would lose something, all of it
/// stays, to be refused: after a `FEN` tag the moves would be read from the wrong position.
fn without_pgn(text: &str) -> String {
    let (tags, moves) = split_tags(trim(text));
    let tag = |name| tags.iter().find(|tag| letters(&tag.0) == name).map(|tag| &tag.1[..]);
    if tag("fen").is_some() || (tags.is_empty() && !moves.starts_with("1.")) {
        return text.to_owned();
    }
    main_line(moves, tag("result")).unwrap_or_else(|_| moves.to_owned())
}

/// Whether a line at the top of a file, which could not be read, is a heading and not a malformed
/// position or list of moves.
pub fn is_title(line: &str, is_first_move: &dyn Fn(&str) -> bool) -> bool {
    const SHORTEST_WORD: usize = 3;
    const LONGEST_NUMBER: usize = 4;
    let line = bare(line);
    let is_prose = |word: &str| {
        word.chars().filter(|c| c.is_alphabetic()).count() >= SHORTEST_WORD
            && word.contains(|c: char| c.is_alphabetic() && !"xXoObBwW".contains(c))
    };
    let is_data = |word: &str| {
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        let is_board = word.contains('/') && word.contains(char::is_alphabetic);
        let is_square = matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..]);
        let is_move = !is_number && is_first_move(word);
        is_board || is_square || is_move || (is_number && word.len() > LONGEST_NUMBER)
    };
    let first = words(&line).find(|word| word.contains(char::is_alphanumeric));
    let starts_prose = |first: &str| {
        is_prose(first)
            || (first.chars().all(char::is_alphabetic)
                && first.len() > 1
                && words(&line).any(is_prose))
    };
    first.map_or(!line.contains(['/', '.']), starts_prose) && !words(&line).any(is_data)
}
