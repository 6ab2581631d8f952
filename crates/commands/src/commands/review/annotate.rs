//! Adds a review to a game's tree, and keeps its existing annotations.

use anyply_game_core::Score;
use anyply_session::{GameTree, in_pawns};

use super::analysis::{Mistake, ReviewedMove};
use super::operation::Review;
use super::scores::one_ply_later;

/// The NAGs that assess a move, such as `!` and `?`. A move should have at most one.
const MOVE_GLYPHS: std::ops::RangeInclusive<u8> = 1..=6;
const ANNOTATOR: &str = "Annotator";
/// In that tag, this marks a game that was reviewed.
const SIGNATURE: &str = "anyply, ";

pub fn is_reviewed(tree: &GameTree) -> bool {
    tree.tags.iter().any(|(tag, names)| tag == ANNOTATOR && names.contains(SIGNATURE))
}

/// Whether `comment` has the form of one that a review adds.
pub fn is_review_comment(comment: &str) -> bool {
    match Vec::from_iter(comment.split_whitespace())[..] {
        ["[%eval", score] => score.ends_with(']'),
        [name, _, "was", "better"] | ["missed", name, _, "was", "better"] => name.ends_with(':'),
        _ => false,
    }
}

pub fn annotated(Review { game, moves }: &Review, analyst: &str) -> GameTree {
    let mut tree = game.tree.clone();
    if !is_reviewed(&tree) {
        match tree.tags.iter_mut().find(|(tag, _)| tag == ANNOTATOR) {
            Some((_, names)) => *names += &format!("; {SIGNATURE}{analyst}"),
            None => tree.tags.push((ANNOTATOR.to_owned(), format!("{SIGNATURE}{analyst}"))),
        }
    }
    for (index, review) in tree.main_line().into_iter().zip(moves) {
        let comments = &mut tree.nodes[index].comments;
        if !comments.iter().any(|comment| comment.contains("[%eval")) {
            comments.extend(eval_command(review, review.score));
        }
        if let Some(mistake) = &review.mistake {
            add_mistake(&mut tree, index, review, mistake);
        }
    }
    tree
}

fn add_mistake(tree: &mut GameTree, index: usize, review: &ReviewedMove, mistake: &Mistake) {
    let played = &mut tree.nodes[index];
    if !played.marks.iter().any(|glyph| MOVE_GLYPHS.contains(glyph)) {
        played.marks.push(mistake.mark.glyph);
    }
    let Some((better, rest)) = mistake.better_names.split_first() else { return };
    let (comment, parent) = (format!("{}: {better} was better", mistake.name), played.parent);
    if !played.comments.contains(&comment) {
        played.comments.push(comment);
    }
    if !tree.nodes.iter().any(|node| node.parent == parent && node.name == *better) {
        let first = tree.add(parent, better.clone());
        tree.nodes[first].comments.extend(eval_command(review, mistake.better_score));
        rest.iter().fold(first, |last, name| tree.add(Some(last), name.clone()));
    }
}

/// For one of a move's scores. A move that wins at once needs none.
fn eval_command(review: &ReviewedMove, score: Score) -> Option<String> {
    let pawns = in_pawns(review.for_first(one_ply_later(score)));
    (score != Score::win_in(1)).then(|| format!("[%eval {}]", pawns.trim_start_matches('+')))
}
