//! What is printed about each game.

use anyply_app::prelude::*;
use anyply_app::score_json;
use anyply_chess::Chess;
use anyply_chess::pgn::PgnGame;
use serde_json::{Map, Value, json};

use super::judge::{MARKS, Mark, Verdict};
use super::scores::{a_ply_later, in_pawns};
use crate::input::printable;

/// The players and the result.
pub fn title(game: &PgnGame) -> String {
    let name = |tag| printable(game.tag(tag).unwrap_or("?"));
    format!("{} - {}, {}", name("White"), name("Black"), game.result())
}

pub fn in_words(number: usize, game: &PgnGame, verdicts: &[Verdict]) -> String {
    let mut text = format!("Game {number}: {}\n", title(game));
    for verdict in verdicts {
        let Some(fault) = &verdict.fault else { continue };
        let played = format!("{}{}", verdict.label, fault.mark.sign);
        let before = in_pawns(verdict.for_white(fault.better_score));
        let after = in_pawns(verdict.for_white(a_ply_later(verdict.score)));
        let (name, better) = (fault.mark.name, fault.better_names.join(" "));
        text += &format!("  {played:<15} {name:<10} {before:>6} to {after:<6}  better: {better}\n");
    }
    for side in Side::BOTH {
        let count = |mark: &Mark| {
            let own = verdicts.iter().filter(|verdict| verdict.mover == side);
            match own.flat_map(|verdict| &verdict.fault).filter(|fault| fault.mark == mark).count()
            {
                1 => format!("1 {}", mark.name),
                count => format!("{count} {}", mark.plural),
            }
        };
        text +=
            &format!("  {}: {}\n", Chess::side_name(side), MARKS.each_ref().map(count).join(", "));
    }
    text
}

pub fn as_json(game: &PgnGame, verdicts: &[Verdict]) -> Value {
    let tags: Map<_, _> =
        game.tags.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
    let mark = |(index, verdict): (usize, &Verdict)| {
        let fault = verdict.fault.as_ref()?;
        Some(json!({
            "ply": index + 1,
            "mark": fault.mark.name,
            "better": fault.better_names,
            "better_score": score_json(fault.better_score),
        }))
    };
    json!({
        "line": game.line,
        "tags": tags,
        "moves": game.start.write_moves(&game.main_line()),
        "scores": verdicts.iter().map(|verdict| score_json(verdict.score)).collect::<Value>(),
        "marks": verdicts.iter().enumerate().filter_map(mark).collect::<Value>(),
    })
}
