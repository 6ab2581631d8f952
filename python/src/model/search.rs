//! Feeds PUCT searches with a model's ratings, a batch at a time.

use std::cmp::Reverse;

use anyply_arena::Request;
use anyply_game_core::{Game, Score};
use anyply_search::toolkit::Budget;
use anyply_search::{Line, Puct, Report, SearchError, Selected};
use anyply_session::{MoveId, State};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyByteArray;

use super::Model;
use crate::job::Job;

impl Model {
    pub(super) fn search(
        &self,
        game: &State,
        request: &Request,
        job: &Job,
    ) -> Result<Report<MoveId>, SearchError> {
        if Game::legal_moves(game).is_empty() {
            return Err(SearchError::GameOver);
        }
        if game.is_chance() {
            return Err(SearchError::ChanceToMove);
        }
        let (mut search, mut budget) =
            ([Puct::new(game.clone())], Budget::new(&request.limits.portion(1.0, 0)));
        while self.advance(&mut search, job) && !budget.is_spent(search[0].simulations().into()) {}
        let (line, score) = search[0].best_line();
        let mut report = Report::new(line[0], score);
        (report.depth, report.line) = (line.len() as u32, line);
        (report.nodes, report.elapsed) = (search[0].simulations().into(), budget.elapsed());
        let mut choices = search[0].choices();
        choices.sort_by_key(|choice| (choice.mv != report.best, Reverse(choice.visits)));
        report.visits = choices.first().map(|choice| choice.visits.into());
        for choice in choices.iter().skip(1).take(request.alternatives) {
            let line = Line::new(Score::from_utility(choice.utility.into()), vec![choice.mv]);
            report.alternatives.extend(line.map(|mut line| {
                line.visits = Some(choice.visits.into());
                line
            }));
        }
        Ok(report)
    }

    /// Rates one batch of leaves, which the `searches` share evenly. Returns whether any of them
    /// needs more.
    pub(super) fn advance(&self, searches: &mut [Puct<State>], job: &Job) -> bool {
        let (share, mut leaves) = ((self.batch / searches.len().max(1)).max(1), Vec::new());
        for (place, search) in searches.iter_mut().enumerate() {
            let wanted = leaves.len() + share;
            while leaves.len() < wanted && search.simulations() < self.simulations {
                match search.select() {
                    Selected::Leaf(game) => leaves.push((place, game)),
                    Selected::Ending if !job.stop.is_raised() => {}
                    Selected::Ending | Selected::Busy => break,
                }
            }
        }
        if !leaves.is_empty() {
            let (values, logits) = self.rate(leaves.iter().map(|(_, game)| game), job);
            let ratings = values.into_iter().zip(logits.chunks(self.layout.actions()));
            for ((place, game), (value, logits)) in leaves.iter().zip(ratings) {
                searches[*place].expand(game, value, &self.odds(game, logits));
            }
        }
        searches.iter().any(|search| search.simulations() < self.simulations)
    }

    /// The model runs on the caller's thread, where settings such as PyTorch's `no_grad` hold.
    fn rate<'a>(&self, games: impl Iterator<Item = &'a State>, job: &Job) -> (Vec<f32>, Vec<f32>) {
        let (mut boards, rate) = (Vec::new(), self.rate.clone());
        games.for_each(|game| self.layout.encode(game, &mut boards));
        let ratings = job.ask(move |py| {
            let boards = PyByteArray::new(py, bytemuck::cast_slice(&boards));
            let (values, logits): (PyBackedBytes, PyBackedBytes) =
                rate.bind(py).call1((boards,))?.extract()?;
            Ok((floats(&values), floats(&logits)))
        });
        ratings.unwrap_or_else(|| job.give_up())
    }

    /// The softmax of the legal moves' logits, before it is scaled to add up to 1.
    fn odds(&self, game: &State, logits: &[f32]) -> Vec<f32> {
        let logit = |mv| logits[self.layout.action(game, mv)].clamp(f32::MIN, f32::MAX);
        let logits: Vec<f32> = Game::legal_moves(game).into_iter().map(logit).collect();
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        logits.iter().map(|logit| (logit - highest).exp()).collect()
    }
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes)).collect()
}
