//! `FILE.unfinished`: the results so far of a review into `FILE`, kept for resuming. It is removed
//! when the review is finished.
//!
//! After a line with the version, each line holds a game. Lines are only appended, so a kill can do
//! no worse than leave half of the last one.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyply_game_core::{Score, stable_key};
use anyply_io::files::{cannot_write, check_replaceable};
use anyply_session::Error;
use serde_json::{Value, json};

use super::analysis::{BetterLine, MoveScore};
use super::game::AnnotatedGame;
use crate::game_file::printable;

const EXTENSION: &str = "unfinished";
const HEADER: &[u8] = b"{\"anyply_review\":1}\n";
/// Room for the longest game with a better line at every move.
const MAX_LINE_BYTES: u64 = 16 << 20;

pub struct Journal {
    path: PathBuf,
    /// Locked for as long as it is open.
    file: File,
    /// Identifies the player and its settings.
    player: String,
    /// Where the line of each game from an earlier run starts, by the game's key.
    earlier: HashMap<u64, u64>,
    is_empty: bool,
}

impl Journal {
    /// The journal of the review into `out`. Another player's is replaced only if `forced`.
    pub fn open(out: &Path, player: String, forced: bool) -> Result<Self, Error> {
        // `/dev/stdout` may lead to a file, and no file can be made beside it.
        let behind_link = out.canonicalize().ok().filter(|_| out.is_symlink());
        let path = behind_link.as_deref().unwrap_or(out).with_added_extension(EXTENSION);
        let unusable = |why: &str| Error::Input(format!("{} {why}", path.display()));
        let failed = |error| Error::Failed(cannot_write(&path, &error).to_string());
        let file = File::options().read(true).append(true).create(true).open(&path);
        let mut file = file.map_err(failed)?;
        // Some file systems have no locks, and a review can do without.
        if !anyply_io::files::lock(&file) {
            return Err(unusable("is in use by a review that is still running"));
        }
        let mut reader = BufReader::new(&file);
        let header = read_line(&mut reader).map_err(failed)?;
        let (earlier, ends_in_newline, last_player) = match HEADER.starts_with(&header) {
            true => index(&mut reader).map_err(failed)?,
            false if forced => Default::default(),
            false => {
                return Err(unusable("is not a review that this program can resume; move it away"));
            }
        };
        let other_player = last_player.filter(|theirs| *theirs != player);
        check_replaceable(&path, forced, || {
            let held = |theirs: &String| format!("an unfinished review by {}", printable(theirs));
            other_player.as_ref().map(held).map_or(Ok(()), Err)
        })?;
        if other_player.is_some() || !HEADER.starts_with(&header) {
            file.set_len(0).and_then(|()| file.write_all(HEADER)).map_err(failed)?;
            return Ok(Journal { path, file, player, is_empty: true, earlier: HashMap::new() });
        }
        file.write_all(if ends_in_newline { &HEADER[header.len()..] } else { b"\n" })
            .map_err(failed)?;
        Ok(Journal { path, file, player, is_empty: earlier.is_empty(), earlier })
    }

    /// What the same player found in the same moves before. A damaged line only costs a search.
    pub fn lookup(&self, game: &AnnotatedGame) -> Option<Vec<MoveScore>> {
        let mut reader = BufReader::new(&self.file);
        reader.seek(SeekFrom::Start(*self.earlier.get(&self.key(game))?)).ok()?;
        let entry: Value = serde_json::from_slice(&read_line(&mut reader).ok()?).ok()?;
        let moves = entry["moves"].as_array().filter(|moves| moves.len() == game.state.plies())?;
        moves.iter().map(read_move_score).collect()
    }

    pub fn add(&mut self, game: &AnnotatedGame, move_scores: &[MoveScore]) -> io::Result<()> {
        let moves: Value = move_scores.iter().map(write_move_score).collect();
        let key = format!("{:016x}", self.key(game));
        let entry = json!({ "game": key, "player": self.player, "moves": moves });
        self.is_empty = false;
        let written = self.file.write_all(format!("{entry}\n").as_bytes());
        written.map_err(|error| cannot_write(&self.path, &error))
    }

    /// Removes the file, unless it holds work that a later run can use. Returns whether it does.
    pub fn close(self, is_finished: bool) -> bool {
        let is_kept = !is_finished && !self.is_empty;
        if !is_kept {
            // One that is left behind does no harm.
            let _ = fs::remove_file(&self.path);
        }
        is_kept
    }

    /// Tags and comments do not affect a search, so they may change between two runs.
    fn key(&self, game: &AnnotatedGame) -> u64 {
        let moves = game.moves().join(" ");
        stable_key(format!("{}\n{}\n{moves}", self.player, game.start()))
    }
}

fn read_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    reader.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).map(|_| line)
}

/// Where each game's line starts, whether the last line ends in a newline, and the last player named.
fn index(reader: &mut impl BufRead) -> io::Result<(HashMap<u64, u64>, bool, Option<String>)> {
    let (mut offsets, mut offset, mut ends_in_newline) =
        (HashMap::new(), HEADER.len() as u64, true);
    let mut player = None;
    loop {
        let line = read_line(reader)?;
        if line.is_empty() {
            return Ok((offsets, ends_in_newline, player));
        }
        let entry: Value = serde_json::from_slice(&line).unwrap_or_default();
        let key = entry["game"].as_str().and_then(|key| u64::from_str_radix(key, 16).ok());
        player = entry["player"].as_str().map(str::to_owned).or(player);
        offsets.extend(key.map(|key| (key, offset)));
        (offset, ends_in_newline) = (offset + line.len() as u64, line.ends_with(b"\n"));
    }
}

/// `[SCORE]`, or `[SCORE, BETTER_SCORE, "BETTER LINE"]`.
fn write_move_score(MoveScore { score, better }: &MoveScore) -> Value {
    match better {
        Some(better) => json!([score.raw(), better.score.raw(), better.names.join(" ")]),
        None => json!([score.raw()]),
    }
}

fn read_move_score(entry: &Value) -> Option<MoveScore> {
    let score = |value: &Value| Some(Score::from_raw(value.as_i64()?.try_into().ok()?));
    let better = match &entry.as_array()?[..] {
        [_] => None,
        [_, better, line] => {
            let names = line.as_str()?.split(' ').map(String::from).collect();
            Some(BetterLine { score: score(better)?, names })
        }
        _ => return None,
    };
    Some(MoveScore { score: score(&entry[0])?, better })
}
