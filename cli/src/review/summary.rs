//! What is printed about each game.

use anyply::prelude::*;
use anyply_chess::Chess;
use anyply_chess::pgn::PgnGame;
use anyply_session::json::score_json;
use serde_json::{Map, Value, json};

use super::accuracy::Accuracy;
use super::analysis::{MARKS, Mark, ReviewedMove};
use super::scores::{in_pawns, one_ply_later};
use crate::input::printable;

/// The players and the result.
pub fn title(game: &PgnGame) -> String {
    let name = |tag| printable(game.tag(tag).unwrap_or("?"));
    format!("{} - {}, {}", name("White"), name("Black"), game.result())
}

pub fn as_text(number: usize, game: &PgnGame, reviews: &[ReviewedMove]) -> String {
    let mut text = format!("Game {number}: {}\n", title(game));
    for review in reviews {
        let Some(mistake) = &review.mistake else { continue };
        let played = format!("{}{}", review.label, mistake.mark.sign);
        let before = in_pawns(review.for_white(mistake.better_score));
        let after = in_pawns(review.for_white(one_ply_later(review.score)));
        let (name, better) = (mistake.name(), mistake.better_names.join(" "));
        text += &format!("  {played:<15} {name:<11} {before:>6} to {after:<6}  better: {better}\n");
    }
    for side in Side::BOTH {
        let count = |mark: &Mark| {
            let own = reviews.iter().filter(|review| review.mover == side);
            let mistakes = own.flat_map(|review| &review.mistake);
            match mistakes.filter(|mistake| mistake.mark == mark).count() {
                1 => format!("1 {}", mark.name),
                count => format!("{count} {}", mark.plural),
            }
        };
        let figures = Accuracy::of(side, reviews).map(|Accuracy { percent, average_loss }| {
            format!("; accuracy {percent:.0}%, average loss {average_loss:.0} centipawns")
        });
        let (name, counts) = (Chess::side_name(side), MARKS.each_ref().map(count).join(", "));
        text += &format!("  {name}: {counts}{}\n", figures.unwrap_or_default());
    }
    text
}

pub fn as_json(game: &PgnGame, reviews: &[ReviewedMove]) -> Value {
    let tags: Map<_, _> =
        game.tags.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
    let mark = |(index, review): (usize, &ReviewedMove)| {
        let mistake = review.mistake.as_ref()?;
        Some(json!({
            "ply": index + 1,
            "mark": mistake.mark.name,
            "missed_mate": mistake.is_missed_mate,
            "better": mistake.better_names,
            "better_score": score_json(mistake.better_score),
        }))
    };
    let [white, black] = Side::BOTH.map(|side| Accuracy::of(side, reviews));
    let figure = |of: fn(&Accuracy) -> f64| json!({ "white": white.as_ref().map(of), "black": black.as_ref().map(of) });
    json!({
        "accuracy": figure(|side| side.percent),
        "average_loss": figure(|side| side.average_loss),
        "line": game.line,
        "tags": tags,
        "moves": game.start.write_moves(&game.main_line()),
        "scores": reviews.iter().map(|review| score_json(review.score)).collect::<Value>(),
        "marks": reviews.iter().enumerate().filter_map(mark).collect::<Value>(),
    })
}
