//! Chess in files: games as PGN, and positions as EPD.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyply_arena::{PlayedGame, PlayerSpec, Record, TimeControl};
use anyply_chess::pgn::{MAX_GAME_BYTES, PgnGame, PgnReader};
use anyply_chess::{Chess, Epd, EpdReader, PieceLetters, is_zstd};
use anyply_session::prelude::*;
use anyply_session::{Details, RecordFormat, SavedGame, SavedGames};

use super::{played, tree};

/// A longer line is taken for a whole game.
const LONGEST_OPENING: usize = 40;
const HEAD_BYTES: usize = 1 << 16;
/// For each side, the tag for the player's name, and the tag for its full specification if that
/// differs.
const PLAYER_TAGS: [(&str, &str); 2] = [("White", "WhitePlayer"), ("Black", "BlackPlayer")];

/// The PGN record format, with the piece letters for reading files from elsewhere.
pub struct Pgn(pub PieceLetters);

impl RecordFormat<Chess> for Pgn {
    fn extension(&self) -> &'static str {
        "pgn"
    }

    fn keeps_trees(&self) -> bool {
        true
    }

    fn move_number(&self, position: &Chess) -> Option<u32> {
        Some(position.move_number())
    }

    fn write(&self, _name: &str, saved: &SavedGame<Chess>) -> String {
        to_pgn(saved).to_string()
    }

    fn read(
        &self,
        _name: &str,
        _start: &Chess,
        file: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<SavedGame<Chess>, InputError> {
        let mut head = Vec::new();
        let read = file.take(MAX_GAME_BYTES as u64).read_to_end(&mut head);
        read.map_err(|error| InputError::new(error.to_string()))?;
        let letters = if is_own_output(&head) { PieceLetters::default() } else { self.0.clone() };
        let mut reader = PgnReader::new(Cursor::new(head).chain(file)).piece_letters(letters);
        let game = reader.next().ok_or_else(|| InputError::new("it holds no game"))??;
        warnings.extend(reader.take_warnings());
        if reader.next().is_some() {
            warnings.push("it holds several games; this is the first".to_owned());
        }
        let mut tree = tree::from_pgn(&game);
        // The writer adds this tag by itself.
        tree.tags.retain(|(name, value)| (&name[..], &value[..]) != ("Variant", "Chess960"));
        let mut saved = from_pgn(game);
        saved.tree = Some(tree);
        Ok(saved)
    }

    fn write_played(
        &self,
        _name: &str,
        record: &Record<Chess>,
        game: &PlayedGame,
        clock: Option<TimeControl>,
    ) -> String {
        played::write(record, game, clock)
    }

    fn recognises(&self, _name: &str, start: &Chess, head: &[u8]) -> bool {
        self.kind_of(start, head) != Kind::Lists
    }

    fn read_all(
        &self,
        _name: &str,
        start: &Chess,
        file: Box<dyn Read + Send>,
    ) -> SavedGames<Chess> {
        let mut file = BufReader::with_capacity(HEAD_BYTES, file);
        if file.fill_buf().is_ok_and(|head| self.kind_of(start, head) == Kind::Epd) {
            return positions(EpdReader::new(file), start.clone());
        }
        let mut reader = PgnReader::unpacking(file).piece_letters(self.0.clone());
        Box::new(std::iter::from_fn(move || {
            Some(reader.next()?.map(from_pgn).map(|mut saved| {
                saved.warnings = reader.take_warnings();
                saved
            }))
        }))
    }

    fn longest_opening(&self) -> Option<usize> {
        Some(LONGEST_OPENING)
    }
}

#[derive(PartialEq)]
enum Kind {
    Pgn,
    Epd,
    /// Lines of moves without numbers, or of positions with moves after them.
    Lists,
}

/// Whether a file that begins with `head` is PGN, and not a list of games or positions.
pub fn is_pgn(head: &[u8], letters: &PieceLetters) -> bool {
    Pgn(letters.clone()).kind_of(&Chess::default(), head) == Kind::Pgn
}

impl Pgn {
    /// The content decides, since a file's name may be anything.
    fn kind_of(&self, start: &Chess, head: &[u8]) -> Kind {
        if is_zstd(head) {
            return Kind::Pgn;
        }
        let mut kind = None;
        for (_, line) in text::Lines::new(head).records().map_while(Result::ok) {
            let line = text::trim(&line);
            let starts_pgn = line.starts_with(['[', '{']) || line.starts_with("1.");
            let is_list = || self.0.read_moves(start, line).is_ok_and(|moves| !moves.is_empty());
            let is_numbered = || line.starts_with('1') && is_list();
            if kind.is_none() && (starts_pgn || is_numbered()) {
                return Kind::Pgn;
            } else if line.parse::<Epd>().is_ok() && !line.contains(" moves ") {
                kind = Some(Kind::Epd);
            } else if is_list() || self.0.read_position(start, line, &mut Vec::new()).is_ok() {
                return Kind::Lists;
            }
        }
        kind.unwrap_or(Kind::Pgn)
    }
}

fn positions(mut reader: EpdReader<impl Read + Send + 'static>, start: Chess) -> SavedGames<Chess> {
    Box::new(std::iter::from_fn(move || {
        Some(reader.next()?.and_then(|epd| {
            // Read again, so that it castles by the rules of this game.
            let position = match start.is_chess960() {
                true => start.read_position(&epd.position.fen(), &mut Vec::new())?,
                false => epd.position,
            };
            let mut saved = SavedGame::new(Record::new(position), Details::default());
            (saved.line, saved.warnings) = (epd.line, reader.take_warnings());
            Ok(saved)
        }))
    }))
}

/// The main line, with its players, result and comments.
fn from_pgn(game: PgnGame) -> SavedGame<Chess> {
    let record = Record::with_moves(game.start.clone(), game.main_line());
    let mut details = Details::default();
    let player = |(name, whole)| game.tag(whole).or(game.tag(name)).unwrap_or("?").to_owned();
    details.players = PLAYER_TAGS.map(player);
    details.result = game.outcome().filter(|&stated| Some(stated) != record.position().outcome());
    let commented = game.moves.iter().rposition(|played| !played.comments.is_empty());
    let moves = game.moves.iter().take(commented.map_or(0, |last| last + 1));
    details.comments = moves.map(|played| played.comments.join(" ")).collect();
    let mut saved = SavedGame::new(record, details);
    saved.line = game.line;
    saved
}

/// Whether `file` is a game just as we write it, and so in English whatever the user's language.
fn is_own_output(file: &[u8]) -> bool {
    let Some(Ok(game)) = PgnReader::new(file).next() else { return false };
    game.to_string().split_whitespace().eq(String::from_utf8_lossy(file).split_whitespace())
}

fn to_pgn(SavedGame { record, details, tree, .. }: &SavedGame<Chess>) -> PgnGame {
    let mut game = PgnGame::new(record.start().clone(), record.moves().iter().copied());
    for ((name_tag, spec_tag), player) in PLAYER_TAGS.into_iter().zip(&details.players) {
        let spec = player.parse::<PlayerSpec>().ok();
        let name = spec.as_ref().and_then(|spec| spec.get("name"));
        game.set_tag(name_tag, name.unwrap_or(if player.is_empty() { "?" } else { player }));
        if name.is_some() {
            game.set_tag(spec_tag, player);
        }
    }
    for (played, comment) in game.moves.iter_mut().zip(&details.comments) {
        played.comments.extend(Some(comment.clone()).filter(|comment| !comment.is_empty()));
    }
    if let Some(tree) = tree {
        tree::fill_pgn(&mut game, tree).expect("the state has checked the tree");
    }
    game.set_outcome(details.result.or(record.position().outcome()));
    game
}
