//! What is printed about each game.

use anyply_game_core::{Score, Side};
use anyply_session::in_pawns;
use anyply_session::json::score_json;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::accuracy::Accuracy;
use super::analysis::{MARKS, Mark, ReviewedMove};
use super::operation::Review;
use super::scores::one_ply_later;

pub fn as_text(number: usize, Review { game, moves }: &Review) -> String {
    let (write, unit): (fn(Score) -> String, _) = match game.state.info().counts_mates {
        true => (in_pawns, "centipawns"),
        false => (|score| score.to_string(), "points"),
    };
    let mut text = format!("Game {number}: {}\n", game.title());
    for (plies, review) in moves.iter().enumerate() {
        let Some(mistake) = &review.mistake else { continue };
        let played = format!("{}{}", game.label(plies), mistake.mark.sign);
        let before = write(review.for_first(mistake.better_score));
        let after = write(review.for_first(one_ply_later(review.score)));
        let (name, better) = (mistake.name, mistake.better_names.join(" "));
        text += &format!("  {played:<15} {name:<11} {before:>6} to {after:<6}  better: {better}\n");
    }
    for side in Side::BOTH {
        let count = |mark: &Mark| {
            let own = moves.iter().filter(|review| review.mover == side);
            let mistakes = own.flat_map(|review| &review.mistake);
            match mistakes.filter(|mistake| mistake.mark == mark).count() {
                1 => format!("1 {}", mark.name),
                count => format!("{count} {}", mark.plural),
            }
        };
        let figures = Accuracy::of(side, moves).map(|Accuracy { percent, average_loss }| {
            format!("; accuracy {percent:.0}%, average loss {average_loss:.0} {unit}")
        });
        let (name, counts) = (game.state.seat_name(side), MARKS.each_ref().map(count).join(", "));
        text += &format!("  {name}: {counts}{}\n", figures.unwrap_or_default());
    }
    text
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Review { game, moves } = self;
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
        let figure = |of: fn(Accuracy) -> f64| {
            Map::from_iter(Side::BOTH.map(|side| {
                (
                    game.state.seat_name(side).to_lowercase(),
                    json!(Accuracy::of(side, moves).map(of)),
                )
            }))
        };
        json!({
            "accuracy": figure(|side| side.percent),
            "average_loss": figure(|side| side.average_loss),
            "line": game.line,
            "tags": tags,
            "moves": game.moves(),
            "scores": moves.iter().map(|review| score_json(review.score)).collect::<Value>(),
            "marks": moves.iter().enumerate().filter_map(mark).collect::<Value>(),
        })
        .serialize(out)
    }
}
