//! How well one side played, in two figures.

use anyply_game_core::{Score, Side};

use super::analysis::{MARKS, ReviewedMove, loss};

/// Scores count only up to this, so that a faster or slower win is no loss.
const DECIDED: i32 = 1_000;

pub struct Accuracy {
    /// The mean over the moves. A move that loses nothing has 100, and each mistake's worth of loss
    /// halves that.
    pub percent: f64,
    /// In points, such as hundredths of a pawn.
    pub average_loss: f64,
}

impl Accuracy {
    /// `None` if `side` made no move.
    pub fn of(side: Side, reviews: &[ReviewedMove]) -> Option<Self> {
        let own = reviews.iter().filter(|review| review.mover == side && !review.is_roll);
        let moves = Some(own.clone().count() as f64).filter(|&moves| moves > 0.0)?;
        let (points, mistake) =
            (|score: Score| score.raw().clamp(-DECIDED, DECIDED), MARKS[1].min_loss);
        let percents =
            own.clone().map(|it| 100.0 * 0.5f64.powf(loss(it.score, it.best_score) / mistake));
        let losses = own.map(|it| f64::from((points(it.best_score) - points(it.score)).max(0)));
        Some(Accuracy {
            percent: percents.sum::<f64>() / moves,
            average_loss: losses.sum::<f64>() / moves,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_halves_a_move_and_a_slower_win_costs_nothing() {
        let mistake = Score::from_utility(-2.0 * MARKS[1].min_loss);
        let reviews = [(mistake, Score::DRAW), (Score::win_in(9), Score::win_in(1))].map(
            |(score, best_score)| ReviewedMove {
                mover: Side::First,
                is_roll: false,
                score,
                best_score,
                mistake: None,
            },
        );
        let Accuracy { percent, average_loss } = Accuracy::of(Side::First, &reviews).unwrap();
        assert_eq!((percent.round(), 2.0 * average_loss), (75.0, -f64::from(mistake.raw())));
        assert!(Accuracy::of(Side::Second, &reviews).is_none());
    }
}
