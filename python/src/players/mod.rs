//! The players that a call brings with it, and the operations that seat them.

mod engine;
mod seat;
mod workers;

use std::sync::Arc;

use anyply_arena::{PlayedGame, Player, PlayerSpec, Players};
use anyply_commands::operations::{
    self, AnalyseOptions, MatchOptions, PlayOptions, PlaytestOptions,
};
use anyply_session::json::score_json;
use anyply_session::{Error, State};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::console::Console;
use crate::job::Job;
use crate::model::Model;
use crate::source::{Namer, Source};
pub use engine::Thinker;
use seat::{PlainClock, Seat};

/// An `anyply._own.Own`.
#[derive(FromPyObject)]
pub struct Own {
    /// The player `model:index=N` is one of these.
    pub models: Vec<Model>,
    /// `python:index=N` is one of these, each an `anyply._entry.Entry`.
    entries: Vec<Py<PyAny>>,
    /// Keeps the player of `analyse` for the next call.
    thinker: Option<Py<Thinker>>,
    /// What `analyse` may spend a share of.
    clock: Option<PlainClock>,
    /// An `anyply._workers.Workers`, which has a match's games played elsewhere.
    workers: Option<Py<PyAny>>,
    /// Makes this call a worker's: what the engine has learned, and an assignment in JSON.
    assignment: Option<(Vec<u8>, String)>,
    /// The games of a playtest after its first.
    pub variants: Vec<Source>,
    /// Empty, or for each game of a playtest, the `Workers` that have its rounds played elsewhere.
    round_workers: Vec<Py<PyAny>>,
}

/// Seats the user's own players at one game.
pub struct Table {
    pub own: Own,
    pub namer: Namer,
    pub job: Job,
    pub console: Arc<Console>,
}

impl Table {
    fn player(&self, spec: &PlayerSpec) -> Option<Box<dyn Player<State>>> {
        let index: usize = spec.get("index")?.parse().ok()?;
        match spec.kind() {
            "model" => Some(self.own.models.get(index)?.player(&self.job)),
            "python" => Some(Box::new(Seat::new(self.own.entries.get(index)?, self))),
            _ => None,
        }
    }

    fn players(self: &Arc<Self>, state: &State) -> Players<State> {
        let (usual, table) = (state.players(), self.clone());
        Arc::new(move |spec: &PlayerSpec| {
            table.console.adopt_thread();
            table.player(spec).map_or_else(|| usual(spec), Ok)
        })
    }

    pub fn analyse(&self, state: &State, mut options: AnalyseOptions) -> Result<Value, Error> {
        let (monitor, progress) = (&*self.console, &mut |_: &_| {});
        options.clock = self.own.clock.map(seat::clock_of);
        Ok(json!(match (self.own.models.first(), &self.own.thinker) {
            (Some(model), _) => {
                operations::analyse_by(
                    state,
                    &mut model.player(&self.job),
                    &options,
                    monitor,
                    progress,
                )?
            }
            (_, Some(thinker)) => thinker.get().analyse(state, &options, monitor)?,
            _ => operations::analyse(state, &options, monitor, progress)?,
        }))
    }

    /// The result with its `records`, or for a worker, its games in JSON as `played`.
    pub fn run_match(
        self: &Arc<Self>,
        state: &State,
        options: &MatchOptions,
    ) -> Result<Value, Error> {
        let (players, monitor) = (self.players(state), &*self.console);
        if let Some((learned, assignment)) = &self.own.assignment {
            let assignment = serde_json::from_str(assignment);
            let assignment = assignment.map_err(|error| Error::Input(error.to_string()))?;
            let games = operations::play_assignment(
                state,
                options,
                players,
                (learned, &assignment),
                monitor,
            )?;
            return Ok(json!({ "played": json!(games).to_string() }));
        }
        let mut workers = self.own.workers.as_ref().map(|it| workers::of(it, &self.job));
        let result =
            operations::run_match_on(state, options, players, workers.as_deref_mut(), monitor)?;
        let mut games = Vec::from_iter(result.standings.games.iter().flatten());
        games.sort_by_key(|game| game.number);
        let mut result = json!(result);
        result["records"] = games.into_iter().map(record).collect();
        Ok(result)
    }

    /// The result with its `html`, or for a worker, its round in JSON as `played`.
    pub fn playtest(&self, games: &[State], options: &PlaytestOptions) -> Result<Value, Error> {
        let monitor = &*self.console;
        if let Some((learned, assignment)) = &self.own.assignment {
            let round = operations::play_round(&games[0], (learned, assignment), monitor)?;
            return Ok(json!({ "played": round }));
        }
        let worker = workers::of_rounds(&self.own.round_workers, &self.job);
        let playtest = operations::playtest_on(games, options, worker.as_deref(), monitor)?;
        let mut result = json!(playtest);
        result["html"] = playtest.page.into();
        Ok(result)
    }

    pub fn play(&self, state: &State, options: &PlayOptions) -> Result<Value, Error> {
        let own = |spec: &PlayerSpec| self.player(spec);
        let played = operations::play(state.clone(), options, &own, self.console.clone())?;
        // A notebook shows what is returned, so an unfinished game keeps its secrets.
        let is_secret = played.has_secrets() && !played.is_over();
        let moves = if is_secret { &[] } else { played.history() };
        Ok(json!({ "moves": Vec::from_iter(moves.iter().map(|mv| &mv.name)) }))
    }
}

/// The keys of an `anyply.results.Record`.
fn record(game: &PlayedGame) -> Value {
    let forfeits = game.faults().map(|(seat, detail)| {
        let (cause, traceback) = match detail.and_then(|detail| detail.split_once("\n\n")) {
            Some((cause, traceback)) => (Some(cause), Some(traceback)),
            None => (detail, None),
        };
        json!({ "seat": seat.0, "player": game.players[seat.0], "cause": cause, "traceback": traceback })
    });
    let plies = || game.plies.iter();
    json!({
        "number": game.number,
        "deal": game.deal,
        "players": game.players,
        "winner": game.result.winner().map(|side| side.index()),
        "margin": game.margin,
        "payoffs": (!game.payoffs.is_empty()).then_some(&game.payoffs),
        "reason": game.reason(),
        "forfeits": Vec::from_iter(forfeits),
        "start": game.start,
        "moves": Vec::from_iter(plies().map(|ply| &ply.name)),
        "scores": Vec::from_iter(plies().map(|ply| ply.score().map(score_json))),
        "nodes": Vec::from_iter(plies().map(|ply| ply.nodes)),
        "seconds": Vec::from_iter(plies().map(|ply| ply.time().as_secs_f64())),
    })
}
