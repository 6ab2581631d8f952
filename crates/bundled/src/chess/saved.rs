//! Games of `play` and of the browser, saved as PGN.

use std::io::{Cursor, Read};

use anyply_arena::{PlayerSpec, Record};
use anyply_chess::pgn::{MAX_GAME_BYTES, PgnGame, PgnReader};
use anyply_chess::{Chess, PieceLetters};
use anyply_session::prelude::*;
use anyply_session::{Details, RecordFormat, SavedGame};

use super::tree;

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
        let mut record = Record::new(game.start.clone());
        record.extend(game.main_line());
        let mut details = Details::default();
        let player = |(name, whole)| game.tag(whole).or(game.tag(name)).unwrap_or("?").to_owned();
        details.players = PLAYER_TAGS.map(player);
        details.result =
            game.outcome().filter(|&stated| Some(stated) != record.position().outcome());
        let commented = game.moves.iter().rposition(|played| !played.comments.is_empty());
        let moves = game.moves.iter().take(commented.map_or(0, |last| last + 1));
        details.comments = moves.map(|played| played.comments.join(" ")).collect();
        let mut saved = SavedGame::new(record, details);
        let mut tree = tree::from_pgn(&game);
        // The writer adds this tag by itself.
        tree.tags.retain(|(name, value)| (&name[..], &value[..]) != ("Variant", "Chess960"));
        saved.tree = Some(tree);
        Ok(saved)
    }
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
        tree::fill_pgn(&mut game, tree).expect("the session has checked the tree");
    }
    game.set_outcome(details.result.or(record.position().outcome()));
    game
}
