//! Whether a review may replace a file: only if it writes again all that the file holds.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyply_game_core::{InputError, text};

use super::annotate::{is_review_comment, is_reviewed};
use super::game::AnnotatedGame;
use crate::game_file::Open;

const NO_REVIEW: &str = "something other than a review";

/// Shows a game, and hears whether that was enough.
type Show<'a> = &'a mut dyn FnMut(&AnnotatedGame) -> bool;

/// The error says what `out` holds that a review would lose. `preview` shows the review's games.
pub fn check(
    out: &Path,
    open: Open<AnnotatedGame>,
    preview: impl FnOnce(Show) -> Result<(), InputError>,
) -> Result<(), String> {
    let mut missing: HashMap<_, Vec<_>> = HashMap::new();
    let mut next = text::open_file(out).and_then(|file| open(Box::new(file))).or(Err(NO_REVIEW))?;
    while let Some(game) = next().0 {
        let game = game.ok().filter(|game| is_reviewed(&game.tree)).ok_or(NO_REVIEW)?;
        missing.entry(identity(&game)).or_default().push(own_comments(&game));
    }
    if missing.is_empty() {
        return Err(NO_REVIEW.to_owned());
    }
    let (mut has_games, mut found) = (false, HashSet::new());
    let previewed = preview(&mut |game| {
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

fn identity(game: &AnnotatedGame) -> (String, String) {
    (game.start(), game.moves().join(" "))
}

/// The comments that no review wrote, without the spaces and signs that writing may change.
fn own_comments(AnnotatedGame { tree, .. }: &AnnotatedGame) -> HashSet<String> {
    let of_moves = tree.nodes.iter().flat_map(|node| [&node.before, &node.comments, &node.after]);
    let comments = of_moves.flatten().chain(&tree.comments);
    let own = comments.filter(|comment| !is_review_comment(comment));
    own.map(|comment| comment.replace(|c: char| !c.is_alphanumeric(), "")).collect()
}
