//! The opponent for a game with secrets or any number of seats.

use std::sync::Arc;
use std::time::Duration;

use anyply_game_core::{GeneralGame, InputError, MAX_SEATS, SeatView, Turn};
use anyply_general::{GeneralEngine, GeneralSearch, GeneralWeights, Shared};
use anyply_search::{Limits, Signal};
use anyply_session::{LearningTask, general_learner};

use super::error::OpponentError;
use super::worker::{Answer, Searches};
use super::{check_time_source, seed_or_fresh, wait_for};

/// An [`Opponent`](crate::Opponent) for a [`GeneralGame`]. It is given a [`SeatView`], so it cannot
/// know more than its seat does. One opponent may play any number of seats.
///
/// Without weights it [learns](GeneralOpponentBuilder::learning) for its first few seconds, and plays
/// without them until then.
///
/// ```
/// use anyply::prelude::*;
/// use anyply_games::Hearts;
///
/// let (mut history, mut rng) = (History::new(Hearts::default()), Rng::new(1));
/// let builder = GeneralOpponent::builder(history.start()).nodes(200);
/// # let builder = builder.learning(false);
/// let mut opponent = builder.build()?;
/// while history.position().payoffs().is_none() {
///     let game = history.position();
///     history.play(match game.turn() {
///         Turn::Chance(_) => rng.pick_general(game, &game.legal_moves()).expect("a card is left"),
///         Turn::Seat(seat) => opponent.choose(&history.view(seat))?,
///     });
/// }
/// # Ok::<(), OpponentError>(())
/// ```
pub struct GeneralOpponent<G: GeneralGame> {
    searches: Searches<SeatView<G>, G::Move>,
    learning: Option<LearningTask>,
}

impl<G: GeneralGame> GeneralOpponent<G> {
    /// Describes an opponent for the game that begins at `start`; another number of seats needs
    /// another opponent. By default it plays at full strength, for a second a move.
    pub fn builder(start: &G) -> GeneralOpponentBuilder<G> {
        GeneralOpponentBuilder {
            start: start.clone(),
            level: 10,
            limits: Limits::new(),
            seed: None,
            learns: true,
            weights: None,
            has_time_source: cfg!(not(target_os = "unknown")),
        }
    }

    /// Searches for the seat of `view`, and waits for the move. Any search in progress is cancelled.
    ///
    /// # Panics
    ///
    /// If the game's rules did.
    pub fn choose(&mut self, view: &SeatView<G>) -> Result<G::Move, OpponentError> {
        self.searches.choose(view.clone())
    }

    /// Starts to search for the seat of `view`. Any search in progress is cancelled.
    pub fn start(&mut self, view: &SeatView<G>) {
        self.searches.start(view.clone());
    }

    /// The move for the view last given to [`start`](Self::start), once, when it is ready. At any
    /// other time, `None`.
    ///
    /// # Panics
    ///
    /// If the game's rules did, in this search or in a cancelled one before it.
    pub fn poll(&mut self) -> Result<Option<G::Move>, OpponentError> {
        self.searches.poll()
    }

    /// Stops the search in progress, if there is one. Its move is never returned, even if it was
    /// ready.
    pub fn cancel(&mut self) {
        self.searches.cancel();
    }

    /// Whether a search was started, and has been neither cancelled nor answered by
    /// [`poll`](Self::poll).
    pub fn is_thinking(&self) -> bool {
        self.searches.is_running()
    }

    /// The share of its [learning](GeneralOpponentBuilder::learning) that is done, from 0 to 1, while that
    /// goes on. It never waits.
    pub fn learning_progress(&self) -> Option<f64> {
        self.learning.as_ref()?.progress()
    }

    /// As [`Opponent::wait_for_learning`](crate::Opponent::wait_for_learning).
    pub fn wait_for_learning(&mut self) -> Option<String> {
        wait_for(self.learning.as_mut()?)
    }
}

/// The settings of a [`GeneralOpponent`]. A wrong one is reported by [`build`](Self::build).
#[must_use]
pub struct GeneralOpponentBuilder<G: GeneralGame> {
    start: G,
    level: u8,
    limits: Limits,
    seed: Option<u64>,
    learns: bool,
    /// The name of the game, and its file.
    weights: Option<(String, Vec<u8>)>,
    has_time_source: bool,
}

impl<G: GeneralGame> GeneralOpponentBuilder<G> {
    /// From 1, a beginner, to 10, which holds nothing back.
    pub fn level(self, level: u8) -> Self {
        Self { level, ..self }
    }

    /// The longest that it thinks about a move: 1 ms or more.
    pub fn time(self, time: Duration) -> Self {
        Self { limits: self.limits.time(time), ..self }
    }

    /// The most nodes that it searches for a move. Unlike a time, this gives the same strength on
    /// every machine.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { limits: self.limits.nodes(nodes), ..self }
    }

    /// Fixes its random choices, which otherwise differ from run to run. The same calls then give
    /// the same moves, provided that no search runs out of time or is cancelled. So that they
    /// do, `build` waits for any [learning](Self::learning).
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// As [`OpponentBuilder::learning`](crate::OpponentBuilder::learning).
    pub fn learning(self, learns: bool) -> Self {
        Self { learns, ..self }
    }

    /// Gives it a `file` that `train --selfplay` wrote for the game `name`, such as `hearts:1`.
    pub fn weights(self, name: &str, file: &[u8]) -> Self {
        Self { weights: Some((name.to_owned(), file.to_vec())), ..self }
    }

    /// Says how to read the time since any fixed moment. The first one given holds for the whole
    /// program.
    #[cfg(target_os = "unknown")]
    pub fn time_source(self, now: fn() -> Duration) -> Self {
        anyply_search::time::Instant::set_clock(now);
        Self { has_time_source: true, ..self }
    }

    /// Makes the opponent, and starts its thread and its [learning](Self::learning).
    pub fn build(self) -> Result<GeneralOpponent<G>, OpponentError> {
        check_time_source(self.has_time_source)?;
        self.check()?;
        let shared = Arc::new(Shared::new(&self.start));
        let mut engine = GeneralEngine::sharing(shared.clone()).level(self.level);
        if let Some((name, file)) = &self.weights {
            let weights = GeneralWeights::open(file, name, shared.profile());
            engine = engine.weights(weights.map_err(|error| error.at("weights"))?.into());
        }
        let learner = general_learner(&self.start, &shared, false);
        let learner = learner.filter(|_| self.learns && self.weights.is_none());
        let mut learning = learner.as_ref().map(LearningTask::start).transpose()?;
        learning.as_mut().filter(|_| self.seed.is_some()).map(wait_for);
        engine.reset(seed_or_fresh(self.seed));
        let limits = self.limits;
        let mover = move |view: SeatView<G>, stop: &Signal| {
            (!stop.is_raised()).then(|| choose(&mut engine, &view, &limits.clone().stop_on(stop)))
        };
        Ok(GeneralOpponent { searches: Searches::new(Box::new(mover))?, learning })
    }

    fn check(&self) -> Result<(), InputError> {
        let cause = match (self.start.seats(), self.level) {
            (seats, _) if !(1..=MAX_SEATS).contains(&seats) => {
                format!("a game has 1 to {MAX_SEATS} seats, not {seats}")
            }
            (_, level @ (0 | 11..)) => format!("level must be from 1 to 10, not {level}"),
            _ if self.limits.nodes == Some(0) => "nodes must be 1 or more".to_owned(),
            _ if self.limits.time.is_some_and(|time| time.as_millis() == 0) => {
                "time must be 1 ms or more".to_owned()
            }
            _ => return Ok(()),
        };
        Err(InputError::new(cause))
    }
}

fn choose<G: GeneralGame>(
    engine: &mut GeneralEngine<G>,
    view: &SeatView<G>,
    limits: &Limits,
) -> Answer<G::Move> {
    match view.turn() {
        None => Err(OpponentError::GameOver),
        Some(Turn::Chance(_)) => Err(OpponentError::ChanceToMove),
        Some(Turn::Seat(seat)) if seat != view.seat() => Err(OpponentError::OutOfTurn),
        _ if view.legal_moves().is_empty() => Err(OpponentError::no_move()),
        _ => match engine.choose(view, limits) {
            Ok(decision) => Ok(decision.best),
            Err(error) => Err(OpponentError::Failed(error.to_string())),
        },
    }
}
