use std::fmt;
use std::str::FromStr;

use anyply_game_core::InputError;
use anyply_game_core::text::{letters, quote, words};

use super::Tally;
use super::likelihood::{log_likelihood, normalized_log_likelihood, score_of};
use crate::spec::unknown;

/// The chance of each wrong verdict, unless another is given.
const ERROR_RATE: f64 = 0.05;
const KEYS: [&str; 5] = ["elo0", "elo1", "alpha", "beta", "model"];
/// No match could tell larger differences apart.
const MAX_ELO: f64 = 2_000.0;

/// A sequential probability ratio test: it ends a match as soon as the games tell two differences
/// in Elo apart. By default it gives each wrong verdict one time in twenty.
///
/// ```
/// use anyply_arena::{Sprt, Tally, Verdict};
///
/// let sprt: Sprt = "0,10".parse()?;
/// assert_eq!(sprt.verdict(&Tally::of_pairs([5, 20, 50, 22, 6])), None);
/// assert_eq!(sprt.verdict(&Tally::of_pairs([5, 40, 150, 90, 20])), Some(Verdict::High));
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    low: f64,
    high: f64,
    model: EloModel,
    /// The chance of the verdict H1 when H0 holds, and of H0 when H1 holds.
    alpha: f64,
    beta: f64,
}

/// The kind of Elo in which an [`Sprt`]'s two differences are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EloModel {
    /// The usual kind, which follows from the score alone.
    #[default]
    Logistic,
    /// The lead in score over its standard deviation, as fastchess and OpenBench take it. A test
    /// then needs about as many games whatever the share of draws.
    #[doc(alias = "nElo")]
    Normalized,
}

/// Which of an [`Sprt`]'s two differences the games favour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The lower, H0: the change does not gain the higher difference.
    Low,
    /// The higher, H1.
    High,
}

impl Sprt {
    /// A test of whether the first player is `low` or `high` logistic Elo stronger than the second.
    pub fn new(low: f64, high: f64) -> Result<Self, InputError> {
        if -MAX_ELO <= low && low < high && high <= MAX_ELO {
            let (alpha, beta) = (ERROR_RATE, ERROR_RATE);
            return Ok(Sprt { low, high, model: EloModel::default(), alpha, beta });
        }
        let message = format!("the first Elo must be below the second, within ±{MAX_ELO}");
        Err(InputError::new(message))
    }

    /// The same test, with its differences read in this kind of Elo.
    pub fn with_model(self, model: EloModel) -> Self {
        Sprt { model, ..self }
    }

    /// The kind of Elo that the differences are in.
    pub fn model(&self) -> EloModel {
        self.model
    }

    /// The two differences.
    pub fn elos(&self) -> (f64, f64) {
        (self.low, self.high)
    }

    /// The test ends when the [`ratio`](Sprt::ratio) falls to the first, or rises to the second.
    pub fn bounds(&self) -> (f64, f64) {
        (-((1.0 - self.alpha) / self.beta).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of the finished pairs: above 0, they favour the higher difference.
    #[doc(alias = "LLR")]
    pub fn ratio(&self, tally: &Tally) -> f64 {
        let pairs = tally.finished_pairs();
        let likelihood = |elo| match self.model {
            EloModel::Logistic => log_likelihood(&pairs, score_of(elo)),
            EloModel::Normalized => normalized_log_likelihood(&pairs, elo),
        };
        likelihood(self.high) - likelihood(self.low)
    }

    /// The verdict, if there is one yet.
    pub fn verdict(&self, tally: &Tally) -> Option<Verdict> {
        let (ratio, (lower, upper)) = (self.ratio(tally), self.bounds());
        let low = (ratio <= lower).then_some(Verdict::Low);
        (ratio >= upper).then_some(Verdict::High).or(low)
    }
}

/// Reads `0,5`, or `[0, 5]`, or `elo0=0 elo1=5 alpha=0.05 beta=0.1 model=normalized` in any order.
impl FromStr for Sprt {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let bare = text.to_lowercase().replace(['−', '–'], "-").replace(['[', ']', '(', ')'], "");
        let bare = Vec::from_iter(bare.split('=').map(str::trim)).join("=");
        let not_elos = || InputError::new(format!("{} is not two Elos, such as 0,10", quote(text)));
        let (mut values, mut unnamed) = ([None; KEYS.len()], KEYS[..2].iter().copied());
        for word in words(&bare).filter(|&word| word != "-sprt") {
            let named = word.split_once('=').or_else(|| Some((unnamed.next()?, word)));
            let (key, value) = named.ok_or_else(not_elos)?;
            let place = KEYS.iter().position(|&known| known == key);
            let place = place.ok_or_else(|| unknown("key of an SPRT", key, &KEYS))?;
            if values[place].replace(value).is_some() {
                return Err(InputError::new(format!("{} gives {key} twice", quote(text))));
            }
        }
        let [Some(low), Some(high), alpha, beta, model] = values else { return Err(not_elos()) };
        let elo = |value: &str| value.parse().map_err(|_| not_elos());
        let rate =
            |value: Option<&str>| value.map_or(ERROR_RATE, |v| v.parse().unwrap_or(f64::NAN));
        let (sprt, alpha, beta) = (Sprt::new(elo(low)?, elo(high)?)?, rate(alpha), rate(beta));
        if !(alpha.is_normal() && beta.is_normal() && alpha.min(beta) > 0.0 && alpha + beta < 1.0) {
            let cause = "alpha and beta must be above 0 and add up to less than 1, as 0.05 does";
            return Err(InputError::new(cause));
        }
        Ok(Sprt { alpha, beta, model: model.map_or(Ok(sprt.model), str::parse)?, ..sprt })
    }
}

impl FromStr for EloModel {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match &letters(text)[..] {
            "logistic" => Ok(EloModel::Logistic),
            "normalized" | "normalised" | "nelo" => Ok(EloModel::Normalized),
            _ => Err(unknown("model of Elo", text, &["logistic", "normalized"])),
        }
    }
}

impl fmt::Display for EloModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            EloModel::Logistic => "logistic",
            EloModel::Normalized => "normalized",
        })
    }
}
