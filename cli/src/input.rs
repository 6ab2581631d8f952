//! Reads chess games with all their annotations.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyply::prelude::*;
use anyply_bundled::chess::{PIECE_LETTERS, is_pgn};
use anyply_chess::PieceLetters;
use anyply_chess::pgn::{PgnGame, PgnReader};
use anyply_commands::tools::{AnnotatedFormat, AnnotatedGame, Reader};
use anyply_session::{LoadedGame, State};

/// A file's format is told from at most this many bytes.
const HEAD_BYTES: usize = 1 << 16;
/// The most in a file that is not PGN, which is read whole.
const MAX_LIST_MIB: u32 = 256;

/// How `review` reads chess.
pub const ANNOTATED_PGN: AnnotatedFormat = AnnotatedFormat {
    extension: "pgn",
    default_game: "chess",
    open: |chess, registry, source| {
        let (mut next, chess) = (pgn_reader(chess, registry, source)?, chess.clone());
        Ok(Box::new(move || {
            let (game, warnings) = next();
            (game.map(|game| annotated(&chess, game?)), warnings)
        }))
    },
};

fn annotated(chess: &State, pgn: PgnGame) -> Result<AnnotatedGame, InputError> {
    let loaded = chess.load(&mut pgn.to_string().as_bytes());
    let mut game = AnnotatedGame::from(loaded.map_err(|it| it.at(format!("line {}", pgn.line)))?);
    game.first_half_move = Some(2 * pgn.start.move_number() as usize + pgn.start.turn().index());
    (game.line, game.tags) = (pgn.line, pgn.tags);
    Ok(game)
}

/// Reads the games that every other command finds in `source`, with their annotations.
pub fn pgn_reader(
    chess: &State,
    registry: &Registry,
    source: Box<dyn Read + Send>,
) -> Result<Reader<PgnGame>, InputError> {
    let (letters, mut source) =
        (piece_letters(registry)?, BufReader::with_capacity(HEAD_BYTES, source));
    let head = source.fill_buf().map_err(|error| InputError::new(error.to_string()))?;
    if is_pgn(head, &letters) {
        let mut games = PgnReader::unpacking(source).piece_letters(letters);
        return Ok(Box::new(move || (games.next(), games.take_warnings())));
    }
    let lines = text::Lines::new(source).up_to_mib(MAX_LIST_MIB).map(|line| Ok(line?.1));
    let lines = lines.collect::<Result<Vec<String>, InputError>>()?;
    let mut games = chess.read_games(Box::new(Cursor::new(lines.join("\n"))));
    Ok(Box::new(move || match games.next() {
        Some(Ok(game)) => (Some(as_pgn(&game, &lines, &letters)), game.warnings),
        other => (other.and_then(Result::err).map(Err), Vec::new()),
    }))
}

/// A game from a file of these `lines`, with the result and annotations on its line.
fn as_pgn(
    loaded: &LoadedGame,
    lines: &[String],
    letters: &PieceLetters,
) -> Result<PgnGame, InputError> {
    let saved = loaded.state.save(&loaded.details);
    let bare = PgnReader::new(saved.as_bytes()).next().expect("a saved game is a record")?;
    let line = lines.get(loaded.line.saturating_sub(1)).map_or("", String::as_str);
    let noted = PgnReader::new(line.as_bytes()).piece_letters(letters.clone()).flatten().next();
    let is_same = |it: &PgnGame| it.start == bare.start && it.main_line() == bare.main_line();
    let mut game = noted.filter(is_same).unwrap_or(bare);
    game.line = loaded.line;
    Ok(game)
}

/// The letters that `--piece-letters` chose.
pub fn piece_letters(registry: &Registry) -> Result<PieceLetters, InputError> {
    registry.flag(PIECE_LETTERS.name).map_or(Ok(PieceLetters::default()), str::parse)
}
