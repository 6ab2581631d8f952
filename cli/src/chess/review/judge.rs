//! What each move was worth, and how much it threw away.

use anyply_app::Error;
use anyply_app::prelude::*;
use anyply_arena::Record;
use anyply_chess::pgn::PgnGame;
use anyply_chess::{Chess, ChessMove};

use crate::chess::analyst::Analyst;

/// A better line is shown to this many plies.
const PLIES_SHOWN: usize = 8;

/// A kind of bad move.
#[derive(Debug, PartialEq)]
pub struct Mark {
    pub name: &'static str,
    pub plural: &'static str,
    pub sign: &'static str,
    pub glyph: u8,
    /// The least that it takes from the mover's expected score, of which a win is 1. By that
    /// measure a pawn counts for much in an even game, and for little in a decided one.
    least_loss: f64,
}

/// From the mildest to the worst.
pub static MARKS: [Mark; 3] = [
    Mark { name: "inaccuracy", plural: "inaccuracies", sign: "?!", glyph: 6, least_loss: 0.07 },
    Mark { name: "mistake", plural: "mistakes", sign: "?", glyph: 2, least_loss: 0.14 },
    Mark { name: "blunder", plural: "blunders", sign: "??", glyph: 4, least_loss: 0.25 },
];

/// The judgement of one move. Its scores are for the side that made it.
pub struct Verdict {
    pub mover: Side,
    /// The move's number and name, such as `12... Nf6`.
    pub label: String,
    pub score: Score,
    pub fault: Option<Fault>,
}

pub struct Fault {
    pub mark: &'static Mark,
    pub better_score: Score,
    pub better_line: Vec<ChessMove>,
    pub better_names: Vec<String>,
}

impl Verdict {
    /// One of this move's scores, as White sees it.
    pub fn for_white(&self, score: Score) -> Score {
        if self.mover == Side::First { score } else { -score }
    }
}

/// Judges the main line from its end back, so that each search can draw on what came after.
pub fn judge(
    game: &PgnGame,
    analyst: &mut Analyst,
    progress: impl Fn(usize),
) -> Result<Vec<Verdict>, Error> {
    if game.moves.is_empty() {
        return Ok(Vec::new());
    }
    let mut record = Record::new(game.start.clone());
    game.moves.iter().for_each(|played| record.play(played.mv));
    analyst.forget();
    let mut score_after = match record.position().outcome() {
        Some(outcome) => Score::of(outcome, record.position().turn(), 0),
        None => scored(analyst, &record)?.score,
    };
    let mut verdicts = Vec::new();
    while let Some(played) = record.undo() {
        progress(verdicts.len());
        let best = scored(analyst, &record)?;
        verdicts.push(compare(record.position(), played, (-score_after).delayed(1), &best));
        score_after = best.score;
    }
    verdicts.reverse();
    Ok(verdicts)
}

fn scored(analyst: &mut Analyst, record: &Record<Chess>) -> Result<Report<ChessMove>, Error> {
    let report = analyst.search(record)?;
    if !report.is_searched() {
        let advice = "a review needs a player that searches every position, with no book";
        return Err(Error::Input(format!("{} gave no score: {advice}", analyst.name)));
    }
    Ok(report)
}

fn compare(position: &Chess, played: ChessMove, score: Score, best: &Report<ChessMove>) -> Verdict {
    let loss = (best.score.utility() - score.utility()) / 2.0;
    let mark = MARKS.iter().rfind(|mark| played != best.best && loss >= mark.least_loss);
    let fault = mark.map(|mark| {
        let better_line: Vec<_> = best.line.iter().copied().take(PLIES_SHOWN).collect();
        let better_names = position.write_moves(&better_line);
        Fault { mark, better_score: best.score, better_line, better_names }
    });
    let dots = if position.turn() == Side::First { "." } else { "..." };
    let label = format!("{}{dots} {}", position.move_number(), position.write_move(played));
    Verdict { mover: position.turn(), label, score, fault }
}
