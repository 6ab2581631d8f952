//! The letters that each language has for the pieces.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyply_game_core::{InputError, text};

/// King, queen, rook, bishop and knight: the order of every list of letters.
const ENGLISH: [&str; 5] = ["K", "Q", "R", "B", "N"];
/// Each language's name, ISO 639-1 code and letters.
const LANGUAGES: [(&str, &str, &str); 23] = [
    ("Catalan", "ca", "RDTAC"),
    ("Croatian", "hr", "KDTLS"),
    ("Czech", "cs", "KDVSJ"),
    ("Danish", "da", "KDTLS"),
    ("Dutch", "nl", "KDTLP"),
    ("English", "en", "KQRBN"),
    ("Estonian", "et", "KLVOR"),
    ("Finnish", "fi", "KDTLR"),
    ("French", "fr", "RDTFC"),
    ("German", "de", "KDTLS"),
    ("Hungarian", "hu", "KVBFH"),
    ("Icelandic", "is", "KDHBR"),
    ("Italian", "it", "RDTAC"),
    ("Norwegian", "no", "KDTLS"),
    ("Polish", "pl", "KHWGS"),
    ("Portuguese", "pt", "RDTBC"),
    ("Romanian", "ro", "RDTNC"),
    ("Russian", "ru", "Кр Ф Л С К"),
    ("Slovak", "sk", "KDVSJ"),
    ("Spanish", "es", "RDTAC"),
    ("Swedish", "sv", "KDTLS"),
    ("Turkish", "tr", "ŞVKFA"),
    ("Ukrainian", "uk", "Кр Ф Т С К"),
];
const MAX_LETTER_CHARS: usize = 2;

/// The letters by which a text names the pieces. Moves are always written with the English ones.
///
/// They are parsed from a language's English name or its code, or from the letters of the king,
/// queen, rook, bishop and knight. The default reads English, and refuses a move that would be
/// another in some language, such as `Pf3`, which in Dutch is a knight's.
///
/// ```
/// use anyply_chess::{Chess, PieceLetters};
/// use anyply_game_core::Notation;
///
/// let (french, start) = ("fr".parse::<PieceLetters>()?, Chess::default());
/// assert_eq!(french, "RDTFC".parse()?);
/// let moves = french.read_moves(&start, "1. Cc3 e6 2. Tb1 Re7")?;
/// assert_eq!(start.write_moves(&moves), ["Nc3", "e6", "Rb1", "Ke7"]);
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PieceLetters(Option<Arc<[String; 5]>>);

impl PieceLetters {
    /// Whether the letters were set explicitly.
    pub(crate) fn are_given(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn are_english(&self) -> bool {
        self.0.as_deref().is_none_or(|letters| *letters == ENGLISH)
    }

    /// The English letter of the piece that `text` starts with, in either case, and the rest.
    pub(super) fn split_piece<'a>(&self, text: &'a str) -> Option<(&'static str, &'a str)> {
        let after = |letter: &String| {
            let (start, rest) = text.split_at_checked(letter.len())?;
            (start.to_lowercase() == letter.to_lowercase()).then_some(rest)
        };
        let pieces = ENGLISH.into_iter().zip(self.0.as_deref()?);
        let fitting = pieces.filter_map(|(english, letter)| Some((english, after(letter)?)));
        fitting.min_by_key(|(_, rest)| rest.len())
    }

    /// `text` with an English letter for the piece that it promotes to.
    pub(super) fn with_english_promotion(&self, text: &str) -> String {
        let square_end = text.rfind(['1', '8', '=']).map_or(text.len(), |last| last + 1);
        let after_square = text[square_end..].trim_start_matches(['(', '/', ' ']);
        // Coordinates such as `e7e8b` are the same in every language.
        let is_uci = after_square.starts_with(['q', 'r', 'b', 'n']);
        match self.split_piece(after_square) {
            Some((piece, rest)) if !is_uci && !rest.starts_with(char::is_alphanumeric) => {
                [&text[..square_end], piece, rest].concat()
            }
            _ => text.to_owned(),
        }
    }
}

impl FromStr for PieceLetters {
    type Err = InputError;

    fn from_str(given: &str) -> Result<Self, InputError> {
        let given = text::trim(given);
        let is_named = |name: &str| name.eq_ignore_ascii_case(given);
        let language = LANGUAGES.iter().find(|(name, code, _)| is_named(name) || is_named(code));
        let list = language.map_or(given, |(_, _, letters)| letters);
        let letters: Vec<String> = match text::words(list).collect::<Vec<_>>()[..] {
            // A word in lower case is more likely a language that is not listed.
            [word] if word.chars().all(char::is_uppercase) => {
                word.chars().map(String::from).collect()
            }
            ref words => words.iter().map(|&word| word.to_owned()).collect(),
        };
        let is_letter = |(index, letter): (usize, &String)| {
            letter.starts_with(char::is_uppercase)
                && letter.chars().all(char::is_alphabetic)
                && letter.chars().count() <= MAX_LETTER_CHARS
                && !letters[..index].contains(letter)
        };
        let is_sound = letters.len() == ENGLISH.len() && letters.iter().enumerate().all(is_letter);
        match letters.try_into() {
            Ok(letters) if is_sound => Ok(PieceLetters(Some(Arc::new(letters)))),
            _ => Err(InputError::new(format!(
                "{} is neither a language nor five different capitals, for king, queen, rook, bishop and knight; {}",
                text::quote(given),
                text::advice(given, &LANGUAGES.map(|(name, ..)| name)),
            ))),
        }
    }
}

impl fmt::Display for PieceLetters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.as_deref().map_or(ENGLISH.join(", "), |letters| letters.join(", ")))
    }
}
