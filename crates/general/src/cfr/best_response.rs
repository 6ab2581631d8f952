//! Exact best responses, and so exploitability.

use super::GameTree;

/// How a strategy does when every seat plays it, and how much each could gain by leaving it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quality {
    /// Each seat's expected payoff.
    pub values: Vec<f64>,
    /// What each seat would gain by a best response to the others.
    pub gains: Vec<f64>,
}

impl Quality {
    /// The sum of the gains, which is 0 at an equilibrium.
    pub fn nash_conv(&self) -> f64 {
        self.gains.iter().sum()
    }

    /// The mean gain.
    pub fn exploitability(&self) -> f64 {
        self.nash_conv() / self.gains.len() as f64
    }
}

impl GameTree {
    pub(super) fn quality(&self, policies: &[Vec<f64>]) -> Quality {
        self.best_responses(policies).0
    }

    /// The quality of `policies`, and each seat's best response to the rest.
    pub(super) fn best_responses(&self, policies: &[Vec<f64>]) -> (Quality, Vec<Vec<f64>>) {
        let reaches = self.reaches(policies);
        let (mut values, mut gains, mut responses) = (Vec::new(), Vec::new(), Vec::new());
        for ((seat, matrix), reach) in self.seats.iter().zip(&self.matrices).zip(&reaches) {
            let mut best = matrix.earnings(&reaches);
            let value = super::treeplex::dot(reach, &best);
            let mut response = vec![0.0; best.len()];
            response[0] = 1.0;
            for choice in seat.choices.iter().rev() {
                let better = |a: usize, b: usize| if best[b] > best[a] { b } else { a };
                let chosen = choice.sequences().reduce(better).expect("a choice has moves");
                response[chosen] = 1.0;
                best[choice.parent()] += best[chosen];
            }
            values.push(value);
            gains.push((best[0] - value).max(0.0));
            responses.push(response);
        }
        (Quality { values, gains }, responses)
    }
}
