//! The likelihood of a hypothesised score, given pentanomial results (counts of game pairs).
//!
//! A pair gives 0, ½, 1, 1½ or 2 points. No distribution is assumed: a score is judged by the
//! maximum-likelihood distribution with that mean. This tends to the normal approximation, but also
//! holds when every game was won or every game drawn.

use std::f64::consts::{LN_10, SQRT_2};

/// This many bisection steps exceed the precision of an `f64`.
const BISECTION_STEPS: u32 = 60;
/// The Elo difference at which the stronger player scores ten times as much.
const ELO_SCALE: f64 = 400.0;

/// What a pair can give, as a share of its two points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The fit for a normalized Elo has converged when its mean and deviation move less than this.
const TOLERANCE: f64 = 1e-12;
/// The most iterations of that fit.
const MAX_ITERATIONS: u32 = 200;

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
    best_fit(pairs, SCORES.map(|value| value - score)).0
}

/// The log-likelihood of a normalized Elo, which measures the score's lead over a half in standard
/// deviations of a game's score. So it does not shrink as draws become common.
pub(super) fn normalized_log_likelihood(pairs: &Pairs, elo: f64) -> f64 {
    // The mean of two games deviates √2 times less than one game does.
    let lead = SQRT_2 * elo * LN_10 / (2.0 * ELO_SCALE);
    if lead == 0.0 || pairs.iter().all(|&count| count == 0.0) {
        return log_likelihood(pairs, 0.5);
    }
    // `mean - 0.5 = lead * deviation` is not linear in the probabilities. So it is linearised at
    // the last ones until they converge, starting from those with no draws.
    let mut mean = 0.5 + 0.5 * lead / lead.hypot(1.0);
    let mut deviation = (mean * (1.0 - mean)).sqrt();
    let mut likelihood = 0.0;
    for _ in 0..MAX_ITERATIONS {
        let tangent = |value: f64| deviation.midpoint((value - mean).powi(2) / deviation);
        let (fit, probabilities) =
            best_fit(pairs, SCORES.map(|value| value - 0.5 - lead * tangent(value)));
        let expect = |of: &dyn Fn(f64) -> f64| {
            SCORES.iter().zip(probabilities).map(|(&v, p)| p * of(v)).sum()
        };
        let new_mean: f64 = expect(&|value| value);
        let new_deviation = f64::sqrt(expect(&|value| (value - new_mean).powi(2))).max(TOLERANCE);
        let change = (new_mean - mean).abs() + (new_deviation - deviation).abs();
        (likelihood, mean, deviation) = (fit, new_mean, new_deviation);
        if change < TOLERANCE {
            break;
        }
    }
    likelihood
}

/// The log-likelihood and the probabilities of the maximum-likelihood distribution for `pairs`
/// under which `gaps` average 0. Some gap must be negative, and some positive.
fn best_fit(pairs: &Pairs, gaps: [f64; 5]) -> (f64, [f64; 5]) {
    let seen = || (0..gaps.len()).filter(|&result| pairs[result] > 0.0);
    let by_gap = |a: &usize, b: &usize| gaps[*a].total_cmp(&gaps[*b]);
    let lowest = (0..gaps.len()).min_by(by_gap).unwrap_or_default();
    let highest = (0..gaps.len()).max_by(by_gap).unwrap_or_default();
    // The best probabilities are the observed ones divided by `1 + lambda * gap`, for the Lagrange
    // multiplier `lambda` that gives them the right mean. At its bounds, a result never seen takes
    // the remaining probability.
    let slope =
        |lambda: f64| seen().map(|r| pairs[r] * gaps[r] / (1.0 + lambda * gaps[r])).sum::<f64>();
    let lambda = bisect(-1.0 / gaps[highest], -1.0 / gaps[lowest], |lambda| slope(lambda) > 0.0);
    let (mut probabilities, total) = ([0.0; 5], pairs.iter().sum::<f64>());
    seen().for_each(|result| {
        probabilities[result] = pairs[result] / total / (1.0 + lambda * gaps[result])
    });
    let rest = 1.0 - probabilities.iter().sum::<f64>();
    probabilities[if lambda > 0.0 { lowest } else { highest }] += rest.max(0.0);
    (
        -seen().map(|result| pairs[result] * (lambda * gaps[result]).ln_1p()).sum::<f64>(),
        probabilities,
    )
}

/// Finds by bisection the point between `inside` and `outside` at which `holds` becomes false.
pub(super) fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..BISECTION_STEPS {
        let middle = inside.midpoint(outside);
        if holds(middle) { inside = middle } else { outside = middle }
    }
    inside
}
