use std::fmt;
use std::str::FromStr;

use anyply_game_core::InputError;
use anyply_game_core::text::{letters, quote, words};

use super::Tally;
use super::likelihood::{log_likelihood, normalized_log_likelihood, score_of};
use crate::spec::unknown;

/// The chance of each wrong verdict.
const ERROR_RATE: f64 = 0.05;
/// No match could tell larger differences apart.
const MAX_ELO: f64 = 2_000.0;

/// A sequential probability ratio test: it ends a match as soon as the games tell two differences
/// in Elo apart, and gives each wrong verdict one time in twenty.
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
            return Ok(Sprt { low, high, model: EloModel::default() });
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

    /// The test ends when the [`ratio`](Sprt::ratio) reaches this, or its negative.
    pub fn bound(&self) -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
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
        let ratio = self.ratio(tally);
        let leaning = if ratio > 0.0 { Verdict::High } else { Verdict::Low };
        (ratio.abs() >= self.bound()).then_some(leaning)
    }
}

/// Reads `0,5`, or `[0, 5]`, or `elo0=0 elo1=5 model=normalized`.
impl FromStr for Sprt {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let bare = text.to_lowercase().replace(['−', '–'], "-").replace(['[', ']', '(', ')'], "");
        let bare = bare.replace("elo0=", "").replace("elo1=", "");
        let (models, elos): (Vec<_>, Vec<_>) = words(&bare).partition(|w| w.starts_with("model="));
        let elos: Vec<_> = elos.into_iter().map(str::parse).collect();
        match (&elos[..], &models[..]) {
            (&[Ok(low), Ok(high)], []) => Sprt::new(low, high),
            (&[Ok(low), Ok(high)], [model]) => {
                Ok(Sprt::new(low, high)?.with_model(model.trim_start_matches("model=").parse()?))
            }
            _ => Err(InputError::new(format!("{} is not two Elos, such as 0,10", quote(text)))),
        }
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
