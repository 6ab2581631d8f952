//! Adds the verdicts to a game, and takes nothing away from it.

use anyply_app::prelude::*;
use anyply_chess::pgn::{PgnGame, PgnMove, Variation};

use super::judge::{Fault, Verdict};
use super::scores::{a_ply_later, in_pawns};

/// The glyphs that praise or blame a move, of which it should have one at most.
const MOVE_GLYPHS: std::ops::RangeInclusive<u8> = 1..=6;

pub fn annotate(game: &mut PgnGame, verdicts: &[Verdict], analyst: &str) {
    if game.tag("Annotator").is_none() {
        game.set_tag("Annotator", format!("anyply, {analyst}"));
    }
    for (played, verdict) in game.moves.iter_mut().zip(verdicts) {
        let score = verdict.for_white(a_ply_later(verdict.score));
        let is_mate = verdict.score == Score::win_in(1);
        if !is_mate && !played.comments.iter().any(|comment| comment.contains("[%eval")) {
            played.comments.push(eval_command(score));
        }
        if let Some(fault) = &verdict.fault {
            add_fault(played, fault, verdict.for_white(a_ply_later(fault.better_score)));
        }
    }
}

fn add_fault(played: &mut PgnMove, fault: &Fault, better_score: Score) {
    if !played.glyphs.iter().any(|glyph| MOVE_GLYPHS.contains(glyph)) {
        played.glyphs.push(fault.mark.glyph);
    }
    let Some(better) = fault.better_names.first() else { return };
    let comment = format!("{}: {better} was better", fault.mark.name);
    if !played.comments.contains(&comment) {
        played.comments.push(comment);
    }
    let starts_alike =
        |line: &Variation| line.moves.first().is_some_and(|m| m.mv == fault.better_line[0]);
    if !played.variations.iter().any(starts_alike) {
        let mut line = Variation::new(fault.better_line.iter().copied());
        if !better.ends_with('#') {
            line.moves[0].comments.push(eval_command(better_score));
        }
        played.variations.push(line);
    }
}

fn eval_command(for_white: Score) -> String {
    format!("[%eval {}]", in_pawns(for_white).trim_start_matches('+'))
}
