//! Adds a review to a PGN game, and keeps its existing annotations.

use anyply::prelude::*;
use anyply_chess::pgn::{PgnGame, PgnMove, Variation};

use super::analysis::{Mistake, ReviewedMove};
use super::scores::{in_pawns, one_ply_later};

/// The NAGs that assess a move, such as `!` and `?`. A move should have at most one.
const MOVE_GLYPHS: std::ops::RangeInclusive<u8> = 1..=6;
/// In the tag `Annotator`, this marks a game that was reviewed.
const SIGNATURE: &str = "anyply, ";

pub fn is_reviewed(game: &PgnGame) -> bool {
    game.tag("Annotator").is_some_and(|names| names.contains(SIGNATURE))
}

/// Whether `comment` has the form of one that a review adds.
pub fn is_review_comment(comment: &str) -> bool {
    match Vec::from_iter(comment.split_whitespace())[..] {
        ["[%eval", score] => score.ends_with(']'),
        [name, _, "was", "better"] | ["missed", name, _, "was", "better"] => name.ends_with(':'),
        _ => false,
    }
}

pub fn annotate(game: &mut PgnGame, reviews: &[ReviewedMove], analyst: &str) {
    if !is_reviewed(game) {
        let others = game.tag("Annotator").map(|names| format!("{names}; ")).unwrap_or_default();
        game.set_tag("Annotator", format!("{others}{SIGNATURE}{analyst}"));
    }
    for (played, review) in game.moves.iter_mut().zip(reviews) {
        let score = review.for_white(one_ply_later(review.score));
        let is_mate = review.score == Score::win_in(1);
        if !is_mate && !played.comments.iter().any(|comment| comment.contains("[%eval")) {
            played.comments.push(eval_command(score));
        }
        if let Some(mistake) = &review.mistake {
            add_mistake(played, mistake, review.for_white(one_ply_later(mistake.better_score)));
        }
    }
}

fn add_mistake(played: &mut PgnMove, mistake: &Mistake, better_score: Score) {
    if !played.glyphs.iter().any(|glyph| MOVE_GLYPHS.contains(glyph)) {
        played.glyphs.push(mistake.mark.glyph);
    }
    let Some(better) = mistake.better_names.first() else { return };
    let comment = format!("{}: {better} was better", mistake.name());
    if !played.comments.contains(&comment) {
        played.comments.push(comment);
    }
    let starts_alike =
        |line: &Variation| line.moves.first().is_some_and(|m| m.mv == mistake.better_line[0]);
    if !played.variations.iter().any(starts_alike) {
        let mut line = Variation::new(mistake.better_line.iter().copied());
        if !better.ends_with('#') {
            line.moves[0].comments.push(eval_command(better_score));
        }
        played.variations.push(line);
    }
}

fn eval_command(for_white: Score) -> String {
    format!("[%eval {}]", in_pawns(for_white).trim_start_matches('+'))
}
