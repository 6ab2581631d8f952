//! Parses the many ways to write a move, without a position, and writes the standard one.

use anyply_game_core::text;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingSide, File, Move, Rank, Role, Square};

use super::letters::PieceLetters;

/// No spelling of a move has more characters than this.
const MAX_SPELLING_CHARS: usize = 40;
/// Words that follow a move and add nothing to it, longest first.
const REDUNDANT_SUFFIXES: [&str; 7] = ["checkmate", "check", "disch", "dblch", "mate", "ch", "ep"];
/// Files that in capitals are pieces in some language. `B` is one in English too.
const FILES_OR_PIECES: [char; 6] = ['A', 'C', 'D', 'F', 'G', 'H'];

/// What a move's text says, before a position is consulted.
#[derive(Clone, Copy, Debug)]
pub(super) enum Spelling {
    Castle(CastlingSide),
    Step(PartialMove),
    /// A leading `b` or `B` that may be the file or the bishop.
    Either {
        file: PartialMove,
        bishop: PartialMove,
        /// In text that is all capitals, letter case does not favour the file.
        capitals: bool,
    },
}

/// A move of one piece, with as much as was written about it.
#[derive(Clone, Copy, Debug)]
pub(super) struct PartialMove {
    /// `None` stands for whichever piece is on the given square.
    pub role: Option<Role>,
    pub from_file: Option<File>,
    pub from_rank: Option<Rank>,
    pub captures: bool,
    pub to_file: File,
    /// Old books leave it out of pawn captures: `ed`.
    pub to_rank: Option<Rank>,
    pub promotion: Option<Role>,
}

impl Spelling {
    pub fn parse(text: &str, letters: &PieceLetters) -> Option<Spelling> {
        let text = without_number(text);
        if letters.are_english() {
            Spelling::parse_english(text)
        } else {
            Spelling::parse_foreign(&letters.with_english_promotion(text), letters)
        }
    }

    /// An English letter that the language lacks is no piece.
    fn parse_foreign(text: &str, letters: &PieceLetters) -> Option<Spelling> {
        let as_english = Spelling::parse_english(text);
        let without_piece = match as_english {
            _ if !text.starts_with(char::is_alphabetic) => return as_english,
            Some(Spelling::Castle(_)) => return as_english,
            Some(Spelling::Either { file, .. }) => Some(file),
            Some(Spelling::Step(step)) if step.role.is_none_or(|role| role == Role::Pawn) => {
                Some(step)
            }
            _ => None,
        };
        let with_piece = letters.split_piece(text).and_then(|(piece, rest)| {
            match Spelling::parse_english(&[piece, rest].concat())? {
                Spelling::Step(step) | Spelling::Either { bishop: step, .. } => Some(step),
                Spelling::Castle(_) => None,
            }
        });
        let is_capitals = !text.contains(|c: char| c.is_lowercase() && c != 'x');
        match (with_piece, without_piece) {
            (Some(piece), Some(_)) if text.starts_with(['P', 'p']) => Some(piece),
            (Some(_), Some(file)) if text.starts_with(char::is_lowercase) => Some(file),
            // `D2D4` is coordinates, but `DXE5` could be a piece or a pawn.
            (Some(_), Some(file)) if is_capitals => file.from().map(|_| file),
            _ => with_piece.or(without_piece),
        }
        .map(Spelling::Step)
    }

    fn parse_english(text: &str) -> Option<Spelling> {
        let plain = plain_letters(text)?;
        if let Some(side) = castling_side(&plain) {
            return Some(Spelling::Castle(side));
        }
        let lower = plain.to_ascii_lowercase();
        let (role, rest) = match lower.as_bytes() {
            [b'k', b't', rest @ ..] => (Some(Role::Knight), rest),
            [letter, rest @ ..] => (Role::from_char(char::from(*letter)), rest),
            [] => return None,
        };
        let as_piece = role.and_then(|role| PartialMove::parse(Some(role), rest));
        let capitals = !plain.bytes().any(|byte| byte.is_ascii_lowercase() && byte != b'x');
        // `Cxd4` and `Cc3` are a knight's moves in French, and must not become the c-pawn's.
        let may_be_piece = plain.starts_with(FILES_OR_PIECES) && !capitals;
        let as_file =
            PartialMove::parse(None, lower.as_bytes()).filter(|step| match step.from_file {
                Some(file) if step.from_rank.is_none() => file != step.to_file && !may_be_piece,
                _ => true,
            });
        match (as_file, as_piece) {
            (_, Some(bishop)) if plain.starts_with('B') && !capitals => {
                Some(Spelling::Step(bishop))
            }
            // `b2b4` must never become a move by a bishop on the second rank.
            (Some(file), Some(bishop)) if file.from().is_none() => {
                Some(Spelling::Either { file, bishop, capitals })
            }
            _ => as_file.or(as_piece).map(Spelling::Step),
        }
    }
}

impl PartialMove {
    /// Reads `[file][rank][x]file[rank][promotion]` from its end, where it is least ambiguous.
    fn parse(role: Option<Role>, mut rest: &[u8]) -> Option<PartialMove> {
        fn take_last<T>(rest: &mut &[u8], read: impl Fn(char) -> Option<T>) -> Option<T> {
            let value = read(char::from(*rest.last()?))?;
            *rest = &rest[..rest.len() - 1];
            Some(value)
        }
        let capture_sign = |c| (c == 'x').then_some(());
        let captures_last = take_last(&mut rest, capture_sign).is_some();
        let promotion = match rest {
            [.., b'1'..=b'8', _] | [.., b'q' | b'r' | b'n'] => {
                take_last(&mut rest, Role::from_char)
            }
            _ => None,
        };
        let to_rank = take_last(&mut rest, Rank::from_char);
        let to_file = take_last(&mut rest, File::from_char)?;
        let captures = take_last(&mut rest, capture_sign).is_some() || captures_last;
        let from_rank = take_last(&mut rest, Rank::from_char);
        let from_file = take_last(&mut rest, File::from_char);
        let role = match (role, from_file, from_rank) {
            (None, None, Some(_)) => return None,
            (None, _, None) => Some(Role::Pawn),
            _ => role,
        };
        let short_capture =
            role == Some(Role::Pawn) && from_file.is_some_and(|file| file.distance(to_file) == 1);
        let step =
            PartialMove { role, from_file, from_rank, captures, to_file, to_rank, promotion };
        (rest.is_empty() && (to_rank.is_some() || short_capture)).then_some(step)
    }

    pub fn from(self) -> Option<Square> {
        Some(Square::from_coords(self.from_file?, self.from_rank?))
    }

    pub fn to(self) -> Option<Square> {
        Some(Square::from_coords(self.to_file, self.to_rank?))
    }

    /// Whether a piece on `square` fits what was written about the starting square.
    pub fn may_start_on(self, square: Square) -> bool {
        let straight_ahead = self.role == Some(Role::Pawn) && !self.captures;
        let file = self.from_file.or(straight_ahead.then_some(self.to_file));
        file.is_none_or(|file| file == square.file())
            && self.from_rank.is_none_or(|rank| rank == square.rank())
    }

    /// Whether this describes `mv`. A promotion piece that was left out fits any.
    pub fn fits(self, mv: Move) -> bool {
        !mv.is_castle()
            && self.role.is_none_or(|role| role == mv.role())
            && mv.from().is_some_and(|from| self.may_start_on(from))
            && self.to_file == mv.to().file()
            && self.to_rank.is_none_or(|rank| rank == mv.to().rank())
            && self.promotion.is_none_or(|role| Some(role) == mv.promotion())
    }
}

/// A move in standard algebraic notation, with `+` or `#`.
pub(super) fn san(position: &shakmaty::Chess, mv: Move) -> String {
    SanPlus::from_move(position.clone(), mv).to_string()
}

/// Whether `text` is written like castling, or like a move with a square in it in any language.
pub(crate) fn looks_like_move(text: &str) -> bool {
    match Spelling::parse_english(without_number(text)) {
        Some(Spelling::Step(step)) => step.to_rank.is_some(),
        Some(_) => true,
        None => has_foreign_letter(text, &PieceLetters::default()),
    }
}

/// Whether `text` is no move with these letters, but would be one with others.
pub(crate) fn has_foreign_letter(text: &str, letters: &PieceLetters) -> bool {
    let text = without_number(text);
    let is_move = |text: String| Spelling::parse_english(&text).is_some();
    // The king is `Кр` in Russian.
    let after_piece = text.strip_prefix("Кр").or_else(|| text.strip_prefix(char::is_uppercase));
    let before_promotion = text.strip_suffix(char::is_uppercase);
    let promotes = |square: &&str| square.trim_end_matches('=').ends_with(['1', '8']);
    Spelling::parse(text, letters).is_none()
        && (after_piece.is_some_and(|rest| is_move(format!("N{rest}")))
            || before_promotion.filter(promotes).is_some_and(|rest| is_move(format!("{rest}Q"))))
}

/// Whether `text` passes the turn, as programs write that in analysis.
pub(crate) fn is_null_move(text: &str) -> bool {
    let text = without_number(text).trim_end_matches(['+', '!', '?']);
    ["Z0", "0000", "@@@@", "<>", "null", "pass"].iter().any(|null| null.eq_ignore_ascii_case(text))
        || (!text.is_empty() && text.chars().all(is_dash))
}

pub(super) fn without_number(text: &str) -> &str {
    let text = text::trim(text);
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    if after_dots.len() < after_digits.len() { after_dots.trim_start() } else { text }
}

/// Whether `c` is a hyphen or one of the dashes that word processors put in its place.
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The letters and digits of a move in ASCII, without its marks and punctuation.
fn plain_letters(text: &str) -> Option<String> {
    let mut plain = String::new();
    for (index, c) in text.chars().enumerate() {
        plain.push(match c {
            _ if index == MAX_SPELLING_CHARS => return None,
            'X' | ':' | '×' | '*' | 'х' => 'x',
            _ if c.is_ascii_alphanumeric() => c,
            '♔' | '♚' => 'K',
            '♕' | '♛' => 'Q',
            '♖' | '♜' => 'R',
            '♗' | '♝' => 'B',
            '♘' | '♞' => 'N',
            '♙' | '♟' => 'P',
            // Cyrillic letters that look the same as Latin ones.
            'а' => 'a',
            'с' => 'c',
            'е' => 'e',
            'о' | 'О' => 'O',
            _ if is_dash(c) || c.is_whitespace() => continue,
            _ if "+#!?=/().,;…†‡→>\u{200b}\u{fe0e}\u{fe0f}".contains(c) => continue,
            _ => return None,
        });
    }
    if !plain.ends_with(|c: char| c.is_ascii_digit()) {
        let lower = plain.to_ascii_lowercase();
        let kept = REDUNDANT_SUFFIXES.iter().find_map(|ending| lower.strip_suffix(ending));
        plain.truncate(kept.unwrap_or(&lower).len());
    }
    Some(plain)
}

fn castling_side(plain: &str) -> Option<CastlingSide> {
    match plain.len() {
        _ if !plain.bytes().all(|byte| matches!(byte, b'O' | b'o' | b'0')) => None,
        2 => Some(CastlingSide::KingSide),
        3 => Some(CastlingSide::QueenSide),
        _ => None,
    }
}
