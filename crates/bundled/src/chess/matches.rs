//! Chess matches: games go to PGN, and openings come from EPD or PGN.

use std::io::{Cursor, Read};
use std::path::Path;

use anyply_arena::{Ending, MatchFormat, OpeningFile, PlayedGame, Ply, Record, TimeControl};
use anyply_chess::pgn::{PgnGame, PgnReader};
use anyply_chess::{Chess, Epd, EpdReader, PieceLetters};
use anyply_session::prelude::*;

use super::scores::in_pawns;

/// A line longer than this is taken for a whole game, and cut to `TRUNCATED_GAME_PLIES`.
const MAX_OPENING_PLIES: usize = 40;
const TRUNCATED_GAME_PLIES: usize = 16;
/// A file's format is detected from this many bytes.
const BYTES_SAMPLED: u64 = 1 << 16;

/// The PGN match format, with the piece letters for reading openings.
pub struct PgnMatches(pub PieceLetters);

impl MatchFormat<Chess> for PgnMatches {
    fn extension(&self) -> &'static str {
        "pgn"
    }

    fn write(
        &self,
        record: &Record<Chess>,
        game: &PlayedGame,
        clock: Option<TimeControl>,
    ) -> String {
        let mut pgn = PgnGame::new(record.start().clone(), record.moves().iter().copied());
        let date = game.finished.split('T').next().unwrap_or_default().replace('-', ".");
        pgn.set_tag("Event", "anyply match");
        pgn.set_tag("Date", date);
        pgn.set_tag("Round", game.number.to_string());
        pgn.set_tag("White", &game.players[0]);
        pgn.set_tag("Black", &game.players[1]);
        pgn.set_outcome(Some(game.result.winner().map_or(Outcome::Draw, Outcome::Win)));
        pgn.set_tag("TimeControl", clock.map_or("-".to_owned(), |clock| clock.to_string()));
        pgn.set_tag("Termination", termination(game.ending));
        pgn.set_tag("PlyCount", game.plies.len().to_string());
        for (written, ply) in pgn.moves.iter_mut().zip(&game.plies) {
            written.comments.extend(comment(ply));
        }
        let last_comments =
            pgn.moves.last_mut().map_or(&mut pgn.comments, |last| &mut last.comments);
        last_comments.push(match (game.result.winner(), &game.detail) {
            (Some(winner), Some(fault)) if game.ending.is_fault() => {
                format!("{} forfeits: {fault}", Chess::side_name(!winner))
            }
            _ => game.reason(),
        });
        pgn.to_string()
    }

    fn read_openings(
        &self,
        path: &Path,
        start: &Chess,
        plies: Option<usize>,
    ) -> Result<OpeningFile<Chess>, InputError> {
        let (mut file, mut head) = (text::open_file(path)?, Vec::new());
        let read = (&mut file).take(BYTES_SAMPLED).read_to_end(&mut head);
        read.map_err(|error| InputError::new(error.to_string()).at(path.display()))?;
        let is_epd = is_epd_file(&head);
        let source = Cursor::new(head).chain(file);
        Ok(if is_epd {
            positions(EpdReader::new(source), start)
        } else {
            games(PgnReader::unpacking(source).piece_letters(self.0.clone()), plies)
        })
    }
}

/// The value of the standard `Termination` tag.
fn termination(ending: Ending) -> &'static str {
    match ending {
        Ending::Adjudication | Ending::LengthLimit => "adjudication",
        Ending::TimeForfeit => "time forfeit",
        Ending::IllegalMove => "rules infraction",
        Ending::NoAnswer | Ending::Failure => "abandoned",
        _ => "normal",
    }
}

/// The mover's score, depth and time, as tournament managers write them: `+0.31/12 0.250s`.
fn comment(ply: &Ply) -> Option<String> {
    if ply.chosen_by().is_none() {
        return Some("book".to_owned());
    }
    let score = ply.score()?;
    let score = match score.kind() {
        ScoreKind::WinIn(plies) => format!("+M{plies}"),
        ScoreKind::LossIn(plies) => format!("-M{plies}"),
        _ => in_pawns(score),
    };
    Some(format!("{score}/{} {:.3}s", ply.depth, ply.time().as_secs_f64()))
}

/// Whether a file is EPD and not PGN. Its content decides, since its name may be anything.
fn is_epd_file(head: &[u8]) -> bool {
    let is_position = |line: &str| line.parse::<Epd>().is_ok();
    let lines = text::Lines::new(head).map_while(Result::ok);
    let mut signs = lines.filter_map(|(_, line)| match text::trim(&line) {
        line if line.starts_with(['[', '{']) => Some(false),
        line => is_position(line).then_some(true),
    });
    signs.next().unwrap_or(false)
}

fn positions(mut reader: EpdReader<impl Read>, start: &Chess) -> OpeningFile<Chess> {
    let mut file = OpeningFile::default();
    for epd in &mut reader {
        match epd {
            // Read again, so that it castles by the rules of this match's game.
            Ok(epd) if start.is_chess960() => {
                let position = start.read_position(&epd.position.fen(), &mut Vec::new());
                file.add(epd.line, position.map(Record::new));
            }
            Ok(epd) => file.add(epd.line, Ok(Record::new(epd.position))),
            Err(error) => file.errors.push(error),
        }
    }
    file.warnings = reader.take_warnings();
    file
}

fn games(mut reader: PgnReader, plies: Option<usize>) -> OpeningFile<Chess> {
    let mut file = OpeningFile::default();
    let mut whole_games = 0;
    for game in &mut reader {
        let Ok(game) = game.map_err(|error| file.errors.push(error)) else { continue };
        let is_over = game.end().outcome().is_some();
        if is_over && game.moves.len() <= plies.unwrap_or(TRUNCATED_GAME_PLIES) {
            file.warnings
                .push(format!("line {}: this game is too short for an opening", game.line));
            continue;
        }
        let is_whole = plies.is_none() && (is_over || game.moves.len() > MAX_OPENING_PLIES);
        whole_games += usize::from(is_whole);
        let length =
            plies.unwrap_or(if is_whole { TRUNCATED_GAME_PLIES } else { MAX_OPENING_PLIES });
        let moves = game.main_line().into_iter().take(length);
        file.add(game.line, Ok(Record::with_moves(game.start, moves)));
    }
    file.warnings.extend(reader.take_warnings());
    if whole_games > 0 {
        file.warnings.push(format!(
            "{whole_games} whole games are cut to {TRUNCATED_GAME_PLIES} plies; see --opening-plies"
        ));
    }
    file
}
