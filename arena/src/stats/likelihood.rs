//! How well a supposed true score explains the pairs of games that were played.
//!
//! A pair gives 0, ½, 1, 1½ or 2 points. Nothing is assumed about the odds of each: a supposed
//! score is judged by the odds with that mean which fit the results best. Unlike the normal
//! approximation, to which it tends, this holds when every game was won or every game drawn.

/// Halving an interval this often leaves less than an `f64` can tell.
const HALVINGS: u32 = 60;
/// The Elo difference at which the stronger player scores ten times as much.
const ELO_SCALE: f64 = 400.0;

/// The number of pairs that gave 0, ½, 1, 1½ and 2 points.
pub(super) type Pairs = [f64; 5];

pub(super) fn elo_of(score: f64) -> f64 {
    ELO_SCALE * (score / (1.0 - score)).log10()
}

pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / ELO_SCALE))
}

/// The log-likelihood of `score`, which lies strictly between 0 and 1. It is 0 for the score that
/// was observed, and negative elsewhere.
pub(super) fn log_likelihood(pairs: &Pairs, score: f64) -> f64 {
    let seen = || {
        let gaps = [0.0, 0.25, 0.5, 0.75, 1.0].map(|value| value - score);
        pairs.iter().zip(gaps).filter(|(count, _)| **count > 0.0)
    };
    // The best odds are the observed ones divided by `1 + tilt * gap`, for the Lagrange multiplier
    // `tilt` that gives them the right mean. At its bounds, a result never seen takes up the rest.
    let slope =
        |tilt: f64| seen().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum::<f64>();
    let tilt = boundary(-1.0 / (1.0 - score), 1.0 / score, |tilt| slope(tilt) > 0.0);
    -seen().map(|(count, gap)| count * (tilt * gap).ln_1p()).sum::<f64>()
}

/// The point between `inside` and `outside` at which `holds` stops being true.
pub(super) fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..HALVINGS {
        let middle = inside.midpoint(outside);
        if holds(middle) { inside = middle } else { outside = middle }
    }
    inside
}
