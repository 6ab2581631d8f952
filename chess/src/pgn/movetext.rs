//! From a game's tokens to its tree of legal moves.

use anyply_game_core::{InputError, text};
use shakmaty::{Chess as Board, Position};

use super::{MAX_NESTING, PgnMove, Variation};
use crate::text::illegal::OTHER_LANGUAGES;
use crate::text::move_list::{MAX_PLIES, NEVER_CLOSED};
use crate::text::moves;
use crate::text::spelling::{has_foreign_letter, is_null_move, looks_like_move};
use crate::text::tokens::{LocatedToken, Token};
use crate::warnings::{Warnings, at_line};
use crate::{Chess, ChessMove, PieceLetters};

/// The main line that `tokens` give from `start`.
pub(super) fn read(
    start: &Chess,
    tokens: Vec<LocatedToken>,
    letters: &PieceLetters,
    warnings: &mut Warnings,
) -> Result<Variation, InputError> {
    let mut parser = Parser { tokens: tokens.into_iter(), letters, warnings, number_offset: None };
    parser.read_line(start.to_shakmaty(), 0, None)
}

struct Parser<'a> {
    tokens: std::vec::IntoIter<LocatedToken>,
    letters: &'a PieceLetters,
    warnings: &'a mut Warnings,
    /// How far the written move numbers are from the position's: a puzzle may count from 1.
    number_offset: Option<i64>,
}

impl Parser<'_> {
    /// Reads the main line, or up to the end of the variation that was `opened` on that line.
    fn read_line(
        &mut self,
        mut position: Board,
        nesting: usize,
        opened: Option<usize>,
    ) -> Result<Variation, InputError> {
        let mut variation = Variation::default();
        let mut before_last = position.clone();
        while let Some((line, token)) = self.tokens.next() {
            match (token, variation.moves.last_mut()) {
                (Token::Number { number, .. }, _) if nesting == 0 => {
                    self.check_number(line, number, &position)
                }
                (Token::Number { .. }, _) => {}
                (Token::Word(word), _) if nesting > 0 && is_null_move(&word) => {
                    self.warnings.add(line, "kept the moves after a null move as a comment");
                    add_comment(&mut variation, self.rest_as_text(word));
                }
                (Token::Word(word), _) => {
                    if variation.moves.len() == MAX_PLIES {
                        return Err(at_line(line, format!("the game has over {MAX_PLIES} plies")));
                    }
                    let mv = self.read_move(line, &word, &position)?;
                    variation.moves.push(PgnMove::new(ChessMove::from_shakmaty(mv)));
                    before_last.clone_from(&position);
                    position.play_unchecked(mv);
                }
                (Token::Glyph(glyph), Some(last)) => last.glyphs.push(glyph),
                (Token::Glyph(glyph), None) => add_comment(&mut variation, format!("${glyph}")),
                (Token::Comment(comment), _) => add_comment(&mut variation, comment),
                (Token::Result(result), _) => add_comment(&mut variation, result.to_owned()),
                (Token::Open, _) if nesting == MAX_NESTING => {
                    return Err(at_line(line, format!("variations nest over {MAX_NESTING} deep")));
                }
                (Token::Open, Some(last)) if self.goes_on(&before_last, &position) => {
                    // A variation replaces a move, so this one has to repeat it.
                    self.warnings.add(line, "the moves in brackets go on from the one before them");
                    let mut rest = self.read_line(position.clone(), nesting + 1, Some(line))?;
                    let mut repeated = PgnMove::new(last.mv);
                    repeated.comments = std::mem::take(&mut rest.comments);
                    rest.moves.insert(0, repeated);
                    last.variations.push(rest);
                }
                (Token::Open, Some(last)) if !self.is_prose(&before_last) => {
                    let other = self.read_line(before_last.clone(), nesting + 1, Some(line))?;
                    last.variations.push(other);
                }
                (Token::Open, _) => {
                    let text = self.rest_as_text(String::new());
                    self.tokens.next().ok_or_else(|| at_line(line, NEVER_CLOSED))?;
                    self.warnings.add(line, "kept brackets that replace no move as a comment");
                    add_comment(&mut variation, format!("({})", text.trim()));
                }
                (Token::Close, _) if opened.is_some() => return Ok(variation),
                (Token::Close, _) => return Err(at_line(line, "this ) closes no variation")),
                (Token::Tag { .. }, _) => {
                    return Err(at_line(line, "a tag stands among the moves"));
                }
                (Token::Bad(cause), _) => return Err(at_line(line, cause)),
            }
        }
        match opened {
            Some(line) => Err(at_line(line, NEVER_CLOSED)),
            None => Ok(variation),
        }
    }

    /// The first word of the variation that has just opened, and the move number before it.
    fn first_word(&self) -> Option<(Option<(u32, bool)>, &str)> {
        let mut written = None;
        for (_, token) in self.tokens.as_slice() {
            match token {
                Token::Number { number, is_reply } => written = Some((*number, *is_reply)),
                Token::Word(word) => return Some((written, word)),
                Token::Comment(_) | Token::Glyph(_) => {}
                _ => break,
            }
        }
        None
    }

    fn is_legal(&self, word: &str, position: &Board) -> bool {
        moves::read(position, word, self.letters, Some(&mut Vec::new())).is_ok()
    }

    /// Whether the variation starts `after` the last move, and not `before` it as it should.
    fn goes_on(&self, before: &Board, after: &Board) -> bool {
        let Some((written, word)) = self.first_word() else { return false };
        let next = i64::from(after.fullmoves().get()) + self.number_offset.unwrap_or(0);
        let is_next = match written {
            Some((number, is_reply)) => {
                (number.into(), is_reply) == (next, after.turn().is_black())
            }
            None => !self.is_legal(word, before),
        };
        is_next && self.is_legal(word, after)
    }

    /// Whether the brackets hold a remark, such as `(on time)`.
    fn is_prose(&self, before: &Board) -> bool {
        let is_word = |word: &str| word.chars().all(char::is_alphabetic) && !looks_like_move(word);
        matches!(self.first_word(), Some((None, word))
            if is_word(word) && !is_null_move(word) && !self.is_legal(word, before))
    }

    fn read_move(
        &mut self,
        line: usize,
        word: &str,
        position: &Board,
    ) -> Result<shakmaty::Move, InputError> {
        let mut repairs = Vec::new();
        let mv = moves::read(position, word, self.letters, Some(&mut repairs));
        self.warnings.extend(line, repairs);
        mv.map_err(|error| {
            let hint = self.language_hint(word).unwrap_or_default();
            at_line(line, format_args!("move {}: {error}{hint}", position.fullmoves()))
        })
    }

    /// `Re2` is a king's move in French, which only the game's other moves can show.
    fn language_hint(&self, refused: &str) -> Option<String> {
        let is_foreign = |word: &str| has_foreign_letter(word, self.letters);
        let mut later = self.tokens.as_slice().iter().filter_map(|(_, token)| match token {
            Token::Word(word) => Some(word),
            _ => None,
        });
        if is_foreign(refused) || !refused.starts_with(['K', 'R', 'B', 'N']) {
            return None;
        }
        let sign = text::quote(later.find(|word| is_foreign(word))?);
        Some(format!("; {sign} has an unknown piece letter, so {OTHER_LANGUAGES}"))
    }

    /// A jump in the numbers suggests that moves were lost, even if the rest are legal.
    fn check_number(&mut self, line: usize, written: u32, position: &Board) {
        let counted = i64::from(position.fullmoves().get());
        let offset = i64::from(written) - counted;
        if let Some(earlier) =
            self.number_offset.replace(offset).filter(|&earlier| earlier != offset)
        {
            let expected = counted + earlier;
            self.warnings.add(line, format_args!("move {expected} is numbered {written}"));
        }
    }

    /// Takes all that is left of this variation but its closing bracket.
    fn rest_as_text(&mut self, mut text: String) -> String {
        let mut nesting = 0;
        while let Some((_, token)) = self.tokens.as_slice().first() {
            match token {
                Token::Close if nesting == 0 => break,
                Token::Close => nesting -= 1,
                Token::Open => nesting += 1,
                _ => {}
            }
            text += &format!(" {token}");
            self.tokens.next();
        }
        text
    }
}

/// Puts a comment after whatever came last.
fn add_comment(variation: &mut Variation, comment: String) {
    let comments = match variation.moves.last_mut() {
        Some(PgnMove { comments, variations, .. }) => {
            variations.last_mut().map_or(comments, |variation| &mut variation.comments_after)
        }
        None => &mut variation.comments,
    };
    comments.push(comment);
}
