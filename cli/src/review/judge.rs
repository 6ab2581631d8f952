//! What each move was worth, and how much it threw away.

use anyply_app::Error;
use anyply_app::prelude::*;
use anyply_arena::Record;
use anyply_chess::pgn::PgnGame;
use anyply_chess::{Chess, ChessMove};

use super::positions::Positions;
use super::scores::a_ply_earlier;
use crate::analyst::Analyst;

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

/// What the searches say of one move, for the side that made it. All else follows from these.
pub struct Finding {
    pub score: Score,
    /// Set if the move deserves a mark.
    pub better: Option<Better>,
}

/// The line that the player prefers.
pub struct Better {
    pub score: Score,
    pub names: Vec<String>,
}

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

/// Searches the main line from its end back, so that each search can draw on what came after.
pub fn search(
    game: &PgnGame,
    analyst: &mut Analyst,
    progress: impl Fn(usize),
) -> Result<Vec<Finding>, Error> {
    if game.moves.is_empty() {
        return Ok(Vec::new());
    }
    let positions = Positions::new(&game.start, game.main_line());
    let end = positions.after(game.moves.len());
    analyst.forget();
    let mut score_after = match end.position().outcome() {
        Some(outcome) => Score::of(outcome, end.position().turn(), 0),
        None => scored(analyst, &end)?.score,
    };
    let mut findings = Vec::new();
    for (plies, played) in game.moves.iter().enumerate().rev() {
        progress(findings.len());
        let record = positions.after(plies);
        let (score, best) = (a_ply_earlier(-score_after), scored(analyst, &record)?);
        let better = (played.mv != best.best && mark(score, best.score).is_some()).then(|| {
            let shown = &best.line[..best.line.len().min(PLIES_SHOWN)];
            Better { score: best.score, names: record.position().write_moves(shown) }
        });
        findings.push(Finding { score, better });
        score_after = best.score;
    }
    findings.reverse();
    Ok(findings)
}

fn scored(analyst: &mut Analyst, record: &Record<Chess>) -> Result<Report<ChessMove>, Error> {
    let report = analyst.search(record)?;
    if !report.is_searched() {
        let advice = "a review needs a player that searches every position, with no book";
        return Err(Error::Input(format!("{} gave no score: {advice}", analyst.name)));
    }
    Ok(report)
}

fn mark(played: Score, best: Score) -> Option<&'static Mark> {
    let loss = (best.utility() - played.utility()) / 2.0;
    MARKS.iter().rfind(|mark| loss >= mark.least_loss)
}

/// A verdict on each move. An error means that the findings are not of this game.
pub fn verdicts(game: &PgnGame, findings: &[Finding]) -> Result<Vec<Verdict>, InputError> {
    let positions = Positions::new(&game.start, game.main_line());
    let moves = game.moves.iter().zip(findings).enumerate();
    moves
        .map(|(plies, (played, found))| {
            verdict(positions.after(plies).position(), played.mv, found)
        })
        .collect()
}

fn verdict(position: &Chess, played: ChessMove, finding: &Finding) -> Result<Verdict, InputError> {
    let Finding { score, better } = finding;
    let mut fault = None;
    if let Some(Better { score: better_score, names }) = better {
        let (better_score, better_line) = (*better_score, text::read_each(position, names)?);
        let with = |mark| Fault { mark, better_score, better_line, better_names: names.clone() };
        fault = mark(*score, better_score).map(with);
    }
    let dots = if position.turn() == Side::First { "." } else { "..." };
    let label = format!("{}{dots} {}", position.move_number(), position.write_move(played));
    Ok(Verdict { mover: position.turn(), label, score: *score, fault })
}
