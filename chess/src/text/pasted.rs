//! Finds a FEN inside what it was pasted with: a label, quotes, a tag or a link.

use anyply_game_core::text;

/// Words that may stand before a position and say nothing about it.
const LABELS: [&str; 5] = ["fen", "epd", "position", "setboard", "pos"];
/// A word with this many slashes is taken for a board, right or wrong.
const SLASHES_OF_A_BOARD: usize = 2;

/// Whether `line` holds something that is meant as a board.
pub(super) fn has_board(line: &str) -> bool {
    line.matches(['/', '\\']).count() >= shakmaty::Rank::ALL.len() / 2 || line.contains("%2F")
}

/// `text` from the first character of its board on, or from after its labels if it has none.
pub(super) fn unwrap(text: &str, warnings: &mut Vec<String>) -> String {
    let text = text.replace(['\u{feff}', '\u{200b}'], "");
    let text = match find_link(&text) {
        Some(link) => from_link(text::trim(link)),
        None => close_up_ranks(&without_leading_links(&text)),
    };

    let is_boundary = |c: char| c.is_whitespace() || ":=,;[(<\"'`‘’“”„«".contains(c);
    let mut start = 0;
    let mut first_unknown = None;
    for piece in text.split_inclusive(is_boundary) {
        let word = piece.trim_end_matches(is_boundary);
        if word.matches('/').count() >= SLASHES_OF_A_BOARD && word.contains(char::is_alphabetic) {
            if first_unknown.is_some() {
                let before = text::quote(text[..start].trim());
                warnings.push(format!("ignored {before} before the position"));
            }
            return text[start..].to_owned();
        }
        if !word.is_empty() && !LABELS.iter().any(|label| label.eq_ignore_ascii_case(word)) {
            first_unknown.get_or_insert(start);
        }
        start += piece.len();
    }
    text[first_unknown.unwrap_or(start)..].to_owned()
}

/// Whether `text`, which follows a position, says nothing about it: a comment or a link.
pub(super) fn is_remark(text: &str) -> bool {
    text.starts_with('#')
        || text.starts_with("//")
        || text.split_whitespace().next().is_some_and(is_link)
}

fn is_link(word: &str) -> bool {
    // A link may also end a row of cells that has no spaces.
    let first_cell = word.split(',').find(|cell| cell.contains('/')).unwrap_or_default();
    first_cell.contains("://") || starts_with_host(first_cell)
}

/// `text` from its link on, if the position is in a link and not beside one.
fn find_link(text: &str) -> Option<&str> {
    let is_encoded = |word: &str| word.contains("%20") || word.contains("%2F");
    let (mut start, mut link, mut beside) = (0, None, String::new());
    for word in text.split_inclusive(char::is_whitespace) {
        if is_link(word) || is_encoded(word) {
            link.get_or_insert(start);
        } else {
            beside.push_str(word);
        }
        start += word.len();
    }
    let is_beside = || close_up_ranks(&beside).split_whitespace().any(has_board);
    link.filter(|_| !is_beside()).map(|start| &text[start..])
}

/// `text` without the links before its board, whose slashes would be taken for the board's.
fn without_leading_links(text: &str) -> String {
    let mut is_past_board = false;
    let is_kept = |word: &&str| {
        is_past_board |= word.contains('/') && !is_link(word);
        is_past_board || !is_link(word)
    };
    text.split_inclusive(char::is_whitespace).filter(is_kept).collect()
}

fn starts_with_host(text: &str) -> bool {
    let (host, _) = text.split_once('/').unwrap_or_default();
    [".org", ".com", ".net"].iter().any(|ending| host.ends_with(ending))
}

/// The position in a link: its `fen` parameter, or else the end of its path.
fn from_link(link: &str) -> String {
    let link = percent_decoded(link).replace('+', " ");
    let start = link.to_ascii_lowercase().find("fen=").map(|label| label + "fen=".len());
    let is_rank = |segment: &str| {
        let rank = segment.split([' ', '_', '?', '#']).next().unwrap_or_default();
        !rank.is_empty() && rank.chars().all(|c| "pnbrqkPNBRQK12345678".contains(c))
    };
    let before_ranks = link.split_inclusive('/').take_while(|s| !is_rank(s.trim_end_matches('/')));
    let start = start.unwrap_or_else(|| before_ranks.map(str::len).sum());
    let position = link[start..].split(['?', '&', '#']).next().unwrap_or_default();
    if position.is_empty() { link.replace('/', " ") } else { position.to_owned() }
}

fn percent_decoded(link: &str) -> String {
    let mut pieces = link.split('%');
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => decoded.extend(std::iter::once(byte.into()).chain(piece[2..].chars())),
            None => decoded.extend(["%", piece]),
        }
    }
    decoded
}

/// Joins ranks that spaces, line breaks or backslashes have separated.
fn close_up_ranks(text: &str) -> String {
    let separators = shakmaty::Rank::ALL.len() - 1;
    let ranks: Vec<&str> = text.splitn(separators + 1, ['/', '\\', '|']).map(str::trim).collect();
    ranks.join("/")
}
