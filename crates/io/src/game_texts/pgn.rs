//! Finds the end of a game that has tags or numbered moves.

use super::cursor::{Cursor, Source};
use super::record::GameText;
use crate::movetext::{Scanner, Token, first_token, is_result, numbered};

/// PDN's other results. In another game they may be moves.
const DRAUGHTS_RESULTS: [&str; 4] = ["2-0", "0-2", "1-1", "0-0"];
/// A longer tag is not copied for each setup.
const MAX_INHERITED_BYTES: usize = 256;

/// Whether `line` starts such a game, or a comment that may come before one.
pub(super) fn starts(line: &str) -> bool {
    line.starts_with('{') || is_heading(line)
}

fn is_heading(line: &str) -> bool {
    matches!(
        first_token(line),
        Some(Token::Tag(..) | Token::Setup(_) | Token::Number { number: 1, .. })
    )
}

fn may_be_result(word: &str) -> bool {
    is_result(word, None) || DRAUGHTS_RESULTS.contains(&word) || word.ends_with('*')
}

/// What has been seen of a game's main line.
#[derive(Default)]
struct Progress {
    scanner: Scanner,
    numbers: usize,
    last_number: Option<u64>,
    moves: usize,
    last_word: String,
    has_annotations: bool,
}

/// Fills `game`. If a setup among the moves ends it, returns the tags that hold for what follows.
pub(super) fn gather(
    cursor: &mut Cursor<impl Source>,
    game: &mut GameText,
) -> Vec<(String, String)> {
    let (mut seen, mut last_tag_line) = (Progress::default(), cursor.number);
    while cursor.is_within_limits(game) {
        let Some((token, length)) = seen.scanner.token(cursor.rest()) else {
            let has_more =
                if seen.scanner.in_comment { cursor.next_line() } else { cursor.skip_gaps() };
            if !has_more || !seen.goes_on(game, cursor.rest()) {
                break;
            }
            game.text.push('\n');
            continue;
        };
        let in_moves = seen.numbers + seen.moves > 0;
        match token {
            Token::Setup(_) if in_moves => {
                let holds = |(name, value): &&(String, String)| {
                    !name.eq_ignore_ascii_case("FEN") && value.len() <= MAX_INHERITED_BYTES
                };
                return game.tags.iter().filter(holds).cloned().collect();
            }
            Token::Tag(..) if in_moves => break,
            Token::Tag(name, _) if starts_again(game, name, cursor.number > last_tag_line + 1) => {
                break;
            }
            Token::Number { number: 1, is_reply }
                if seen.moves > 0
                    && seen.last_number != Some(0)
                    && (may_be_result(&seen.last_word)
                        || (cursor.is_at_line_start() && !is_reply)) =>
            {
                break;
            }
            Token::Tag(name, value) => {
                game.tags.push((name.to_owned(), value));
                (game.text, last_tag_line) = (String::new(), cursor.number);
                cursor.take(length);
                continue;
            }
            Token::Setup(position) => {
                game.tags.insert(0, ("FEN".to_owned(), position.to_owned()));
                cursor.take(length);
                continue;
            }
            Token::Number { number, .. } => {
                if !in_moves {
                    game.text.clear();
                }
                (seen.numbers, seen.last_number) = (seen.numbers + 1, Some(number));
            }
            Token::Word(word) => {
                // A move may be padded into columns: `5- 9`.
                let is_part = seen.last_word.ends_with(['-', 'x']) || word.starts_with(['-', 'x']);
                seen.moves += usize::from(!is_part || seen.moves == 0);
                word.clone_into(&mut seen.last_word);
            }
            Token::Annotation => seen.has_annotations = true,
            Token::Space => {}
        }
        game.text += cursor.take(length);
    }
    game.text = game.text.trim().to_owned();
    Vec::new()
}

/// Whether this tag belongs to the game after one that has only tags.
fn starts_again(game: &GameText, name: &str, after_blank_line: bool) -> bool {
    let is_heading = ["Event", "FEN"].iter().any(|tag| tag.eq_ignore_ascii_case(name))
        || game.tags.first().is_some_and(|(first, _)| first == name);
    is_heading
        && game.tags.iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name))
        && (after_blank_line || game.tag("FEN").is_some())
}

impl Progress {
    /// Whether the next line may have more of `game`.
    fn goes_on(&self, game: &GameText, next: &str) -> bool {
        let first = first_token(next);
        let number = numbered(next).map(|(number, _)| number);
        if self.scanner.in_comment || self.scanner.nesting > 0 {
            // One that is never closed must not swallow the next game.
            return match first {
                Some(Token::Tag(name, _)) => !starts_again(game, name, true) && name != "Event",
                Some(Token::Number { number: 1, is_reply: false }) => {
                    game.has_tags() || self.moves == 0
                }
                _ => true,
            };
        }
        if !game.is_pgn() {
            return self.moves == 0 && is_heading(next);
        }
        if next.starts_with("(;") {
            return false;
        }
        if next.starts_with(['{', '$']) {
            return true;
        }
        if is_result(&self.last_word, game.tag("Result")) {
            return game.has_tags() && number > Some(1);
        }
        // In `1. 4453` and `2. 3344` it is the games that are numbered.
        let is_wrapped = self.numbers > 1 || self.has_annotations;
        match first {
            _ if game.has_tags() => true,
            Some(Token::Number { is_reply, .. }) => is_reply || is_wrapped || self.moves == 2,
            Some(Token::Annotation) => numbered(next[1..].trim_start()).is_some(),
            // A line may also break between a number's two moves.
            _ => {
                let shows_more =
                    |word| may_be_result(word) || numbered(word).is_some_and(|(n, _)| n > 1);
                is_wrapped
                    && !may_be_result(&self.last_word)
                    && next.split_whitespace().any(shows_more)
            }
        }
    }
}
