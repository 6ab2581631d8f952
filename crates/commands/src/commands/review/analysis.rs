//! Scores each move, and measures how much worse it is than the best.

use anyply_arena::Record;
use anyply_game_core::{Game, InputError, Notation, Score, ScoreKind, Side, text};
use anyply_search::Report;
use anyply_session::{Error, MoveId, State};

use super::positions::Positions;
use super::scores::{one_ply_earlier, one_ply_later};
use crate::analyst::Analyst;

/// A better line is shown to this many plies.
const PLIES_SHOWN: usize = 8;

/// A move before a roll is scored by searching each roll, but no more than this.
const MOST_ROLLS: usize = 1_000;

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
    /// Whether chance made it, for the mover.
    pub is_roll: bool,
    pub score: Score,
    /// The score of the position before it.
    pub best_score: Score,
    pub mistake: Option<Mistake>,
}

/// A move's mark, and the line that was better.
pub struct Mistake {
    pub mark: &'static Mark,
    /// The mark's, unless a win was missed.
    pub name: &'static str,
    pub is_missed_mate: bool,
    pub better_score: Score,
    pub better_names: Vec<String>,
}

impl ReviewedMove {
    /// One of this move's scores, as the first side sees it.
    pub fn for_first(&self, score: Score) -> Score {
        if self.mover == Side::First { score } else { -score }
    }
}

/// Searches the main line from its end back, so that each search can reuse the results of later
/// positions.
pub fn search(
    game: &State,
    analyst: &mut Analyst<State>,
    progress: impl Fn(usize),
) -> Result<Vec<MoveScore>, Error> {
    if game.plies() == 0 {
        return Ok(Vec::new());
    }
    let positions = Positions::new(game);
    analyst.clear();
    let end = expected(analyst, &positions.after(game.plies()), &mut 0)?;
    let (mut after, mut move_scores) = ((Game::turn(game), end), Vec::new());
    for (plies, &played) in positions.moves.iter().enumerate().rev() {
        progress(move_scores.len());
        let record = positions.after(plies);
        let mover = Game::turn(record.position());
        let score = one_ply_earlier(for_side(mover, after));
        let (mut before, mut better) = (score, None);
        if !record.position().is_chance() {
            let best = scored(analyst, &record)?;
            better = (played != best.best && mark(score, best.score).is_some()).then(|| {
                let shown = &best.line[..best.line.len().min(PLIES_SHOWN)];
                BetterLine { score: best.score, names: record.position().write_moves(shown) }
            });
            before = best.score;
        } else if plies > 0 && !game.history()[plies - 1].by.is_chance() {
            // A choice is judged by all that could have been rolled, and not by its luck.
            before = expected(analyst, &record, &mut 0)?;
        }
        move_scores.push(MoveScore { score, better });
        after = (mover, before);
    }
    move_scores.reverse();
    Ok(move_scores)
}

/// A side's score, as `side` sees it.
fn for_side(side: Side, (owner, score): (Side, Score)) -> Score {
    if side == owner { score } else { -score }
}

/// What a position is worth to the side to move: with dice, the mean over the `rolls`, which it counts.
fn expected(
    analyst: &mut Analyst<State>,
    record: &Record<State>,
    rolls: &mut usize,
) -> Result<Score, Error> {
    let (position, side) = (record.position(), Game::turn(record.position()));
    if let Some(outcome) = position.outcome() {
        return Ok(Score::of(outcome, side, 0));
    } else if !position.is_chance() {
        return Ok(scored(analyst, record)?.score);
    }
    let (mut sum, mut weights, all) = (0.0, 0.0, Game::legal_moves(position));
    *rolls += all.len();
    if *rolls > MOST_ROLLS {
        return Err(Error::Input(format!("a review takes up to {MOST_ROLLS} rolls after a move")));
    }
    for roll in all {
        let (mut next, weight) = (record.clone(), f64::from(position.weight(roll)));
        next.play(roll);
        let found = (Game::turn(next.position()), expected(analyst, &next, rolls)?);
        (sum, weights) = (sum + weight * for_side(side, found).utility(), weights + weight);
    }
    Ok(Score::from_utility(sum / weights))
}

fn scored(analyst: &mut Analyst<State>, record: &Record<State>) -> Result<Report<MoveId>, Error> {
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
pub fn reviews(game: &State, move_scores: &[MoveScore]) -> Result<Vec<ReviewedMove>, InputError> {
    let (positions, mut reviews) = (Positions::new(game), Vec::<ReviewedMove>::new());
    let missed = if game.info().counts_mates { "missed mate" } else { "missed win" };
    for (played, &MoveScore { score, ref better }) in game.history().iter().zip(move_scores) {
        let (mover, is_roll, mut mistake) = (played.by.side(), played.by.is_chance(), None);
        if let Some(&BetterLine { score: better_score, ref names }) = better.as_ref() {
            text::read_each(positions.after(reviews.len()).position(), names)?;
            let is_missed_mate = is_missed_mate(score, better_score);
            mistake = mark(score, better_score).map(|mark| Mistake {
                mark,
                name: if is_missed_mate { missed } else { mark.name },
                is_missed_mate,
                better_score,
                better_names: names.clone(),
            });
        }
        // The position's score before the move is known from the last move's, if there was one.
        let before = reviews.last().map(|it| for_side(mover, (it.mover, one_ply_later(it.score))));
        let best_score = better.as_ref().map(|better| better.score).or(before).unwrap_or(score);
        reviews.push(ReviewedMove { mover, is_roll, score, best_score, mistake });
    }
    Ok(reviews)
}
