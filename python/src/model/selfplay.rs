//! Games of a model against itself, as arrays to train it on.

use anyply_game_core::{Game, Rng, Side};
use anyply_search::Puct;
use anyply_session::{Monitor, MoveId, State};
use pyo3::prelude::*;

use super::{Layout, Model, is_choice};
use crate::console::Console;
use crate::job::{Job, value_error};
use crate::source::Source;

/// A longer game is a draw.
const MAX_PLIES: usize = 1_000;
/// The most numbers that the arrays may hold.
const MAX_NUMBERS: usize = 1 << 29;

/// A row for each position in which a side chose a move.
#[derive(Default)]
struct Data {
    boards: Vec<f32>,
    policies: Vec<f32>,
    legal: Vec<u8>,
    values: Vec<f32>,
}

struct Playing {
    game: State,
    plies: usize,
    /// Its rows so far, each with its mover.
    rows: Vec<(usize, Side)>,
}

/// Plays `games`. For their first `sampled_plies`, moves are drawn by their visits. Returns the
/// boards, the policies, the legal moves and the values.
#[pyfunction]
pub fn self_play(
    py: Python<'_>,
    game: Source,
    model: Model,
    games: usize,
    sampled_plies: usize,
    seed: u64,
    console: Py<PyAny>,
) -> PyResult<[Vec<u8>; 4]> {
    Job::run(py, move |job| {
        let start = model.layout.position_of(&game.open(job)?.state)?;
        let console = Console::new(job, console);
        let (mut data, mut rng) = (Data::default(), Rng::new(seed));
        let (mut playing, mut started) = (Vec::new(), 0);
        while (started < games || !playing.is_empty()) && !job.stop.is_raised() {
            // One leaf from each of many games fills a batch without weakening any search.
            while started < games && playing.len() < model.batch {
                playing.push(Playing { game: start.clone(), plies: 0, rows: Vec::new() });
                started += 1;
            }
            playing.retain_mut(|one| one.goes_on(&mut data, &mut rng));
            let searches = search_all(&playing, &model, &mut rng, job);
            for (one, search) in playing.iter_mut().zip(&searches) {
                one.rows
                    .push((data.add(&one.game, search, &model.layout)?, one.game.turn().side()));
                let drawn = rng.weighted(&search.choices(), |choice| choice.visits);
                let drawn = drawn.filter(|_| one.plies < sampled_plies);
                one.play(drawn.map_or_else(|| search.best_line().0[0], |choice| choice.mv));
            }
            let done = (started - playing.len()) as f64 / games as f64;
            console.status(Some(done), &|| format!("{} positions", data.values.len()));
        }
        let bytes = |numbers: Vec<f32>| bytemuck::cast_slice(&numbers).to_vec();
        Ok([bytes(data.boards), bytes(data.policies), data.legal, bytes(data.values)])
    })
}

fn search_all(playing: &[Playing], model: &Model, rng: &mut Rng, job: &Job) -> Vec<Puct<State>> {
    let mut searches: Vec<_> = playing.iter().map(|one| Puct::new(one.game.clone())).collect();
    // The first batch holds the roots.
    model.advance(&mut searches, job);
    searches.iter_mut().for_each(|search| search.add_noise(rng));
    while !job.stop.is_raised() && model.advance(&mut searches, job) {}
    searches
}

impl Playing {
    fn play(&mut self, mv: MoveId) {
        self.game.apply(mv);
        self.plies += 1;
    }

    /// Rolls any dice. At the end of the game, it gives its rows their values.
    fn goes_on(&mut self, data: &mut Data, rng: &mut Rng) -> bool {
        while self.game.is_chance()
            && self.plies < MAX_PLIES
            && let Some(roll) = rng.pick_move(&self.game, &Game::legal_moves(&self.game))
        {
            self.play(roll);
        }
        if let Some(winner) = self.game.outcome().and_then(|outcome| outcome.winner()) {
            for &(row, mover) in &self.rows {
                data.values[row] = (winner.sign() * mover.sign()) as f32;
            }
        }
        is_choice(&self.game) && self.plies < MAX_PLIES
    }
}

impl Data {
    /// Returns the new row.
    fn add(&mut self, game: &State, search: &Puct<State>, layout: &Layout) -> PyResult<usize> {
        if self.boards.len() + self.policies.len() > MAX_NUMBERS {
            return Err(value_error(
                "the arrays would take over 2 GiB; play fewer games at a time",
            ));
        }
        let (first, choices) = (self.policies.len(), search.choices());
        layout.encode(game, &mut self.boards);
        self.policies.resize(first + layout.actions(), 0.0);
        self.legal.resize(first + layout.actions(), 0);
        let visits = choices.iter().map(|choice| choice.visits as f32).sum::<f32>();
        for choice in choices {
            let place = first + layout.action(game, choice.mv);
            self.policies[place] += choice.visits as f32 / visits;
            self.legal[place] = 1;
        }
        self.values.push(0.0);
        Ok(self.values.len() - 1)
    }
}
