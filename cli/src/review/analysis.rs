//! Scores each move, and measures how much worse it is than the best.

use anyply::Error;
use anyply::prelude::*;
use anyply_arena::Record;
use anyply_chess::pgn::PgnGame;
use anyply_chess::{Chess, ChessMove};

use super::positions::Positions;
use super::scores::{one_ply_earlier, one_ply_later};
use crate::analyst::Analyst;

/// A better line is shown to this many plies.
const PLIES_SHOWN: usize = 8;

/// Not to mate is marked if it took no more plies than this, however won the game stays.
const MISSED_MATE_PLIES: u32 = 9;

/// A kind of bad move.
#[derive(Debug, PartialEq)]
pub struct Mark {
    pub name: &'static str,
    pub plural: &'static str,
    pub sign: &'static str,
    pub glyph: u8,
    /// The smallest loss of expected score (a win is 1) that earns this mark. By that measure a
    /// pawn counts for much in an even game, and for little in a decided one.
    pub min_loss: f64,
}

/// From the mildest to the worst.
pub static MARKS: [Mark; 3] = [
    Mark { name: "inaccuracy", plural: "inaccuracies", sign: "?!", glyph: 6, min_loss: 0.07 },
    Mark { name: "mistake", plural: "mistakes", sign: "?", glyph: 2, min_loss: 0.14 },
    Mark { name: "blunder", plural: "blunders", sign: "??", glyph: 4, min_loss: 0.25 },
];

/// The search results for one move, for the side that made it. The rest of a review is derived from
/// these.
pub struct MoveScore {
    pub score: Score,
    /// Set if the move deserves a mark.
    pub better: Option<BetterLine>,
}

/// The line that the player prefers.
pub struct BetterLine {
    pub score: Score,
    pub names: Vec<String>,
}

/// The review of one move. Its scores are for the side that made it.
pub struct ReviewedMove {
    pub mover: Side,
    /// The move's number and name, such as `12... Nf6`.
    pub label: String,
    pub score: Score,
    /// The score of the position before it.
    pub best_score: Score,
    pub mistake: Option<Mistake>,
}

/// A move's mark, and the line that was better.
pub struct Mistake {
    pub mark: &'static Mark,
    pub is_missed_mate: bool,
    pub better_score: Score,
    pub better_line: Vec<ChessMove>,
    pub better_names: Vec<String>,
}

impl Mistake {
    pub fn name(&self) -> &'static str {
        if self.is_missed_mate { "missed mate" } else { self.mark.name }
    }
}

impl ReviewedMove {
    /// One of this move's scores, as White sees it.
    pub fn for_white(&self, score: Score) -> Score {
        if self.mover == Side::First { score } else { -score }
    }
}

/// Searches the main line from its end back, so that each search can reuse the results of later
/// positions.
pub fn search(
    game: &PgnGame,
    analyst: &mut Analyst,
    progress: impl Fn(usize),
) -> Result<Vec<MoveScore>, Error> {
    if game.moves.is_empty() {
        return Ok(Vec::new());
    }
    let positions = Positions::new(&game.start, game.main_line());
    let end = positions.after(game.moves.len());
    analyst.clear();
    let mut score_after = match end.position().outcome() {
        Some(outcome) => Score::of(outcome, end.position().turn(), 0),
        None => scored(analyst, &end)?.score,
    };
    let mut move_scores = Vec::new();
    for (plies, played) in game.moves.iter().enumerate().rev() {
        progress(move_scores.len());
        let record = positions.after(plies);
        let (score, best) = (one_ply_earlier(-score_after), scored(analyst, &record)?);
        let better = (played.mv != best.best && mark(score, best.score).is_some()).then(|| {
            let shown = &best.line[..best.line.len().min(PLIES_SHOWN)];
            BetterLine { score: best.score, names: record.position().write_moves(shown) }
        });
        move_scores.push(MoveScore { score, better });
        score_after = best.score;
    }
    move_scores.reverse();
    Ok(move_scores)
}

fn scored(analyst: &mut Analyst, record: &Record<Chess>) -> Result<Report<ChessMove>, Error> {
    let report = analyst.search(record)?;
    if !report.is_searched() {
        let advice = "a review needs a player that searches every position, with no book";
        return Err(Error::Input(format!("{} gave no score: {advice}", analyst.name)));
    }
    Ok(report)
}

/// What a move loses of the expected score, where a win is 1.
pub fn loss(played: Score, best: Score) -> f64 {
    ((best.utility() - played.utility()) / 2.0).max(0.0)
}

fn is_missed_mate(played: Score, best: Score) -> bool {
    best >= Score::win_in(MISSED_MATE_PLIES) && !matches!(played.kind(), ScoreKind::WinIn(_))
}

fn mark(played: Score, best: Score) -> Option<&'static Mark> {
    let by_loss = MARKS.iter().rfind(|mark| loss(played, best) >= mark.min_loss);
    by_loss.or(MARKS.first().filter(|_| is_missed_mate(played, best)))
}

/// Reviews each move. An error means that the scores are not from this game.
pub fn reviews(game: &PgnGame, move_scores: &[MoveScore]) -> Result<Vec<ReviewedMove>, InputError> {
    let positions = Positions::new(&game.start, game.main_line());
    let moves = game.moves.iter().zip(move_scores).enumerate();
    let reviews = moves.map(|(plies, (played, found))| {
        let before = plies.checked_sub(1).map(|last| -one_ply_later(move_scores[last].score));
        review(positions.after(plies).position(), played.mv, found, before)
    });
    reviews.collect()
}

/// The position's score `before` the move is known from the last move's, if there was one.
fn review(
    position: &Chess,
    played: ChessMove,
    move_score: &MoveScore,
    before: Option<Score>,
) -> Result<ReviewedMove, InputError> {
    let MoveScore { score, better } = move_score;
    let mut mistake = None;
    if let Some(BetterLine { score: better_score, names }) = better {
        let (better_score, better_line) = (*better_score, text::read_each(position, names)?);
        let is_missed_mate = is_missed_mate(*score, better_score);
        let with = |mark| Mistake {
            mark,
            is_missed_mate,
            better_score,
            better_line,
            better_names: names.clone(),
        };
        mistake = mark(*score, better_score).map(with);
    }
    let dots = if position.turn() == Side::First { "." } else { "..." };
    let label = format!("{}{dots} {}", position.move_number(), position.write_move(played));
    let best_score = better.as_ref().map(|better| better.score).or(before).unwrap_or(*score);
    Ok(ReviewedMove { mover: position.turn(), label, score: *score, best_score, mistake })
}
