//! Extended Position Description: a position and its operations, one to a line.

use std::io::{BufReader, Read};

use anyply_game_core::text::{self, Lines};
use anyply_game_core::{InputError, Notation};
use shakmaty::CastlingMode;

use super::letters::PieceLetters;
use super::position::{Operations, with_operations};
use super::spelling::is_dash;
use super::{fen, pasted, puzzle};
use crate::warnings::{Warnings, at_line};
use crate::zstd::unpacked;
use crate::{Chess, ChessMove};

/// A position with operations, such as `bm Qg6; id "WAC.001";`.
///
/// ```
/// use anyply_chess::Epd;
///
/// let epd: Epd = "4k3/8/4K3/8/8/8/8/R7 w - - bm Ra8#; id \"mate; in one\";".parse()?;
/// assert_eq!(epd.id(), Some("mate; in one"));
/// assert_eq!(epd.position.uci(epd.moves("bm")?[0]), "a1a8");
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Epd {
    /// The position, with the counters that `hmvc` and `fmvn` give.
    pub position: Chess,
    /// Its line in its file; 0 if it was not read from one.
    pub line: usize,
    /// For a puzzle from Lichess, the solver's moves with the replies between them; else empty.
    pub solution: Vec<ChessMove>,
    operations: Operations,
    letters: PieceLetters,
}

impl Epd {
    /// The operands of `opcode`, in either letter case. Empty if it is absent.
    pub fn operands(&self, opcode: &str) -> Vec<&str> {
        let operations =
            self.operations.iter().filter(|(code, _)| code.eq_ignore_ascii_case(opcode));
        operations.flat_map(|(_, operands)| operands).map(String::as_str).collect()
    }

    /// The position's name.
    pub fn id(&self) -> Option<&str> {
        self.operands("id").first().copied()
    }

    /// The operands of `opcode` as moves, each of them from this position.
    pub fn moves(&self, opcode: &str) -> Result<Vec<ChessMove>, InputError> {
        let read = |name: &String| {
            self.letters.read_move(&self.position, name).map_err(|error| error.at(opcode))
        };
        self.words(opcode).iter().filter(|word| mate_distance(word).is_none()).map(read).collect()
    }

    /// In how many moves the side to move mates, or if negative is mated: `dm 2`, or `bm #2`.
    pub fn mate(&self) -> Result<Option<i16>, InputError> {
        let (direct, best) = (self.words("dm"), self.words("bm"));
        let direct = direct.first().map(|word| ("dm", mate_distance(word).unwrap_or(word)));
        let in_best = || best.iter().find_map(|word| Some(("bm", mate_distance(word)?)));
        let Some((opcode, moves)) = direct.or_else(in_best) else { return Ok(None) };
        let distance = moves.replace(is_dash, "-").parse().ok().filter(|&moves| moves != 0);
        distance.map(Some).ok_or_else(|| {
            let moves = text::quote(moves);
            InputError::new(format!("{opcode}: a mate takes a number of moves, not {moves}"))
        })
    }

    /// The operands of `opcode`, with the parts of `Ra8 +`, `f8 = R` and `# 2` joined up.
    fn words(&self, opcode: &str) -> Vec<String> {
        let is_joint = |c: char| "=x:".contains(c) || is_dash(c);
        let is_needless = |word: &&str| ["e.p.", "ep", "or", "ch", "mate"].contains(word);
        let parts = self.operands(opcode).into_iter().flat_map(text::words);
        let mut parts = parts.filter(|part| !is_needless(part)).peekable();
        let (mut words, mut is_open) = (Vec::<String>::new(), false);
        while let Some(part) = parts.next() {
            let next = parts.peek().copied().unwrap_or_default();
            let starts_mate = part == "#" && next.parse::<i16>().is_ok();
            let is_mark = !part.contains(|c: char| c.is_alphanumeric() && c != 'x');
            let is_ending = (is_mark && !starts_mate) || part.starts_with('=');
            match words.last_mut() {
                Some(word) if is_open || is_ending => word.push_str(part),
                _ => words.push(part.to_owned()),
            }
            // After a move, `=` is an annotation unless a piece follows.
            let is_piece_next = next.chars().filter(|c| c.is_alphanumeric()).count() == 1;
            is_open = starts_mate
                || if part.ends_with('=') { is_piece_next } else { part.chars().all(is_joint) };
        }
        words
    }

    fn read(
        text: &str,
        letters: &PieceLetters,
        warnings: &mut Vec<String>,
    ) -> Result<Self, InputError> {
        let Some(row) = puzzle::Row::find(text) else {
            let fields = fen::read_fields(text, CastlingMode::Standard, warnings)?;
            let (position, operations) = with_operations(fields, warnings)?;
            let letters = letters.clone();
            return Ok(Epd { position, operations, line: 0, solution: Vec::new(), letters });
        };
        let (position, solution) = row.read(warnings)?;
        // A puzzle's `bm` is generated here, with English letters.
        let operations = [("id", row.id.to_owned()), ("bm", position.write_move(solution[0]))];
        let operations = operations.map(|(code, operand)| (code.to_owned(), vec![operand])).into();
        Ok(Epd { position, operations, line: 0, solution, letters: PieceLetters::default() })
    }
}

impl std::str::FromStr for Epd {
    type Err = InputError;

    fn from_str(line: &str) -> Result<Self, InputError> {
        Epd::read(line, &PieceLetters::default(), &mut Vec::new())
    }
}

/// The number in `#2`, `#-1` or `M2`.
fn mate_distance(word: &str) -> Option<&str> {
    let moves = word.strip_prefix(['#', 'M'])?;
    moves.starts_with(|c: char| c.is_ascii_digit() || c == '+' || is_dash(c)).then_some(moves)
}

/// The positions of an EPD or FEN file, or the puzzles of Lichess's CSV file, read as needed.
///
/// Blank lines and comments (`#`, `%`, `;`, `//`) are skipped, and so are title lines before the
/// first position, with a warning. A bad line gives an error that names it, and reading goes on.
#[derive(Debug)]
pub struct EpdReader<R> {
    lines: Lines<R>,
    letters: PieceLetters,
    past_titles: bool,
    warnings: Warnings,
}

impl EpdReader<Box<dyn Read + Send>> {
    /// A reader of `source`, which may be compressed with zstd.
    pub fn unpacking(source: impl Read + Send + 'static) -> Self {
        EpdReader::new(unpacked(BufReader::new(source)))
    }
}

impl<R: Read> EpdReader<R> {
    /// A reader of `source`.
    pub fn new(source: R) -> Self {
        let (letters, warnings) = Default::default();
        EpdReader { lines: Lines::new(source), letters, past_titles: false, warnings }
    }

    /// The same reader, for a file whose operations have these piece letters.
    pub fn piece_letters(self, letters: PieceLetters) -> Self {
        EpdReader { letters, ..self }
    }

    /// What has been repaired or skipped since the last call, each with its line.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.take()
    }
}

impl<R: Read> Iterator for EpdReader<R> {
    type Item = Result<Epd, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (number, line) = match self.lines.next()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            let start = text::trim(&line).trim_start_matches(',');
            if start.is_empty() || start.starts_with(['#', '%', ';']) || start.starts_with("//") {
                continue;
            }
            let has_board = pasted::has_board(&line);
            if !has_board && puzzle::is_header(&line) {
                continue;
            }
            if !self.past_titles && !has_board {
                self.warnings.skipped(number, &line);
                continue;
            }
            self.past_titles = true;
            let mut repairs = Vec::new();
            let epd = Epd::read(&line, &self.letters, &mut repairs);
            self.warnings.extend(number, repairs);
            let epd = epd.map(|epd| Epd { line: number, ..epd });
            return Some(epd.map_err(|error| at_line(number, error)));
        }
    }
}
