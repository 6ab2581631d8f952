//! Opening books in the Polyglot format: 16-byte entries, sorted by the position's key.

mod builder;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyply_game_core::{Book, InputError, text};
use shakmaty::zobrist::Zobrist64;
use shakmaty::{EnPassantMode, Move, Position};

use crate::{Chess, ChessMove};
pub use builder::BookBuilder;

const ENTRY_BYTES: usize = 16;
/// The most entries that are read, which is a file of 4 GiB.
const MAX_ENTRIES: usize = 1 << 28;
/// Keys are spread evenly. A book whose last key is so low that the probability is below this is
/// truncated.
const TRUNCATION_P_VALUE: f64 = 1e-9;
const BUILTIN: &[u8] = include_bytes!("../../data/masters.bin");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    key: u64,
    mv: u16,
    weight: u16,
}

/// An opening book in the Polyglot format, held in memory.
///
/// ```
/// use anyply_chess::{Chess, PolyglotBook};
/// use anyply_game_core::{Book, Notation};
///
/// let start = Chess::default();
/// let (most_played, _weight) = PolyglotBook::builtin().entries(&start)[0];
/// assert!(["e4", "d4"].contains(&start.write_move(most_played).as_str()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PolyglotBook {
    entries: Vec<Entry>,
}

impl PolyglotBook {
    /// The small book that comes with the program, made from public-domain master games.
    pub fn builtin() -> Self {
        PolyglotBook { entries: BUILTIN.as_chunks().0.iter().map(Entry::from_bytes).collect() }
    }

    /// Reads the book at `path`. The error names a file that is missing, cut short or no book.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        PolyglotBook::read(text::open_file(path)?).map_err(|error| error.at(path.display()))
    }

    /// Reads a book to its end.
    pub fn read(source: impl Read) -> Result<Self, InputError> {
        let refuse = |cause: &str| Err(InputError::new(cause));
        let unreadable = |error: io::Error| match error.kind() {
            io::ErrorKind::UnexpectedEof => InputError::new(
                "this is cut short, or not a Polyglot book: it ends within an entry",
            ),
            _ => InputError::new(error.to_string()),
        };
        let mut source = BufReader::new(source);
        let mut entries: Vec<Entry> = Vec::new();
        while !source.fill_buf().map_err(unreadable)?.is_empty() {
            let mut bytes = [0; ENTRY_BYTES];
            source.read_exact(&mut bytes).map_err(unreadable)?;
            let entry = Entry::from_bytes(&bytes);
            let is_text = bytes.iter().all(|b| b.is_ascii_graphic() || b.is_ascii_whitespace());
            let is_blank = bytes == [0; ENTRY_BYTES] && entries.last() == Some(&entry);
            if is_blank || entries.last().map_or(is_text, |last| last.key > entry.key) {
                return refuse("this is not a Polyglot book, or it is damaged");
            }
            if entries.len() == MAX_ENTRIES || entries.try_reserve(1).is_err() {
                return refuse("the book is too large: the limit is the free memory, and 4 GiB");
            }
            entries.push(entry);
        }
        let book = PolyglotBook { entries };
        let Some(last) = book.entries.last() else { return refuse("the book is empty") };
        if (last.key as f64 / u64::MAX as f64).powf(book.positions() as f64) < TRUNCATION_P_VALUE {
            return refuse("this is cut short, or not a Polyglot book: its keys stop early");
        }
        Ok(book)
    }

    /// Writes the book as a `.bin` file that other programs read too.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.entries.iter().try_for_each(|entry| out.write_all(&entry.to_bytes()))
    }

    /// The number of positions.
    pub fn positions(&self) -> usize {
        self.entries.chunk_by(|a, b| a.key == b.key).count()
    }

    /// The number of moves, over all positions.
    pub fn moves(&self) -> usize {
        self.entries.len()
    }
}

impl Book<Chess> for PolyglotBook {
    /// The move with the highest weight comes first. A weight of 0 means that a move is never to be
    /// played, so those are left out.
    fn entries(&self, game: &Chess) -> Vec<(ChessMove, u32)> {
        let position = game.to_shakmaty();
        let key = key_of(&position);
        let from_key = &self.entries[self.entries.partition_point(|entry| entry.key < key)..];
        let listed = &from_key[..from_key.partition_point(|entry| entry.key == key)];
        // Starting from the legal moves settles whether e1h1 is castling or a rook's move.
        let weigh = |mv| {
            let weights = listed.iter().filter(|entry| entry.mv == code_of(mv));
            let weight = weights.map(|entry| entry.weight).max().filter(|&weight| weight > 0)?;
            Some((ChessMove::from_shakmaty(mv), u32::from(weight)))
        };
        let mut moves: Vec<_> = position.legal_moves().into_iter().filter_map(weigh).collect();
        moves.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
        moves
    }
}

impl Entry {
    /// An entry is its key, move and weight, and four bytes that few programs use, all big-endian.
    fn from_bytes(bytes: &[u8; ENTRY_BYTES]) -> Self {
        let bits = u128::from_be_bytes(*bytes);
        Entry { key: (bits >> 64) as u64, mv: (bits >> 48) as u16, weight: (bits >> 32) as u16 }
    }

    fn to_bytes(self) -> [u8; ENTRY_BYTES] {
        let (key, mv, weight) =
            (u128::from(self.key), u128::from(self.mv), u128::from(self.weight));
        (key << 64 | mv << 48 | weight << 32).to_be_bytes()
    }
}

/// Polyglot counts an en passant square whenever a pawn stands ready, even a pinned one.
fn key_of(position: &shakmaty::Chess) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0
}

/// Castling is stored as the king taking its rook, which is how shakmaty has it too.
fn code_of(mv: Move) -> u16 {
    let promotion = mv.promotion().map_or(0, |role| role as u16 - 1);
    promotion << 12 | mv.from().map_or(0, |from| from as u16) << 6 | mv.to() as u16
}
