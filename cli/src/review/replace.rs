//! Whether a review may replace a file: only if it writes again all that the file holds.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyply_chess::ChessMove;
use anyply_chess::pgn::{PgnGame, PgnMove, PgnReader};

use super::annotate::{is_review_comment, is_reviewed};
use crate::input::Games;

const NO_REVIEW: &str = "something other than a review";

/// The error says what `out` holds that a review of `games` would lose.
pub fn check(out: &Path, games: &mut Games<'_>) -> Result<(), String> {
    let mut missing: HashMap<_, Vec<_>> = HashMap::new();
    for game in PgnReader::open(out).into_iter().flatten() {
        let game = game.ok().filter(is_reviewed).ok_or(NO_REVIEW)?;
        missing.entry(identity(&game)).or_default().push(own_comments(&game));
    }
    if missing.is_empty() {
        return Err(NO_REVIEW.to_owned());
    }
    let (mut has_games, mut found) = (false, HashSet::new());
    let previewed = games.preview(|game| {
        let identity = identity(game);
        if let Some(copies) = missing.get_mut(&identity) {
            let kept = own_comments(game);
            copies.retain(|comments| !comments.is_subset(&kept));
            if copies.is_empty() {
                missing.remove(&identity);
            }
            found.insert(identity);
        }
        has_games = true;
        missing.is_empty()
    });
    previewed.map_err(|error| format!("a review that cannot be compared ({error})"))?;
    // Without games, nothing is written.
    if missing.is_empty() || !has_games {
        Ok(())
    } else if missing.keys().all(|identity| found.contains(identity)) {
        Err("a review with comments that the input lacks".to_owned())
    } else {
        Err("a review of other games".to_owned())
    }
}

fn identity(game: &PgnGame) -> (String, Vec<ChessMove>) {
    (game.start.fen(), game.main_line())
}

/// The comments that no review wrote, without the spaces and signs that writing may change.
fn own_comments(game: &PgnGame) -> HashSet<String> {
    let mut comments = Vec::from_iter(&game.comments);
    let mut lines: Vec<&[PgnMove]> = vec![&game.moves];
    while let Some(line) = lines.pop() {
        for played in line {
            comments.extend(&played.comments);
            for variation in &played.variations {
                comments.extend(variation.comments.iter().chain(&variation.comments_after));
                lines.push(&variation.moves);
            }
        }
    }
    let own = comments.into_iter().filter(|comment| !is_review_comment(comment));
    own.map(|comment| comment.replace(|c: char| !c.is_alphanumeric(), "")).collect()
}
