//! The player `engine`, for use inside another program.

mod error;
mod general;
mod mover;
mod worker;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use anyply_arena::{PlayerSpec, Roster};
use anyply_game_core::{Evaluator, Game, InputError, Side, Tactics, View};
use anyply_search::Signal;
use anyply_session::{Learner, LearningTask, with_learner, with_weights};

pub use error::OpponentError;
pub use general::{GeneralOpponent, GeneralOpponentBuilder};
use mover::{Mover, Question};
use worker::Searches;

/// A computer player to ship inside your own game. It is the `engine` of the commands, on a thread
/// of its own.
///
/// [`choose`](Self::choose) waits for a move. A frame loop calls [`start`](Self::start),
/// [`poll`](Self::poll) and [`cancel`](Self::cancel), which never wait. Nor does dropping the
/// opponent, which stops its search and its learning, and lets their threads end.
///
/// In a game with [`View`] and no weights, it [learns](OpponentBuilder::learning) for its first few
/// seconds, and plays without weights until then.
///
/// ```
/// use anyply::prelude::*;
/// use anyply_games::ConnectFour;
///
/// let mut game = ConnectFour::default();
/// let builder = Opponent::builder(&game).level(4);
/// # let builder = builder.learning(false);
/// let mut opponent = builder.build()?;
/// opponent.start(&game);
/// while opponent.is_thinking() {
///     if let Some(mv) = opponent.poll()? {
///         game.apply(mv);
///     }
///     // Draw a frame.
/// }
/// assert_eq!(game.turn(), Side::Second);
/// # Ok::<(), OpponentError>(())
/// ```
///
/// `wasm32-unknown-unknown` has no threads, so there `start` does the whole search before it
/// returns. It has no clock either, so there the builder needs a `time_source`.
pub struct Opponent<G: Game> {
    searches: Searches<Question<G>, G::Move>,
    /// The moves given to `advance` since the last search started.
    moves: Vec<G::Move>,
    learning: Option<LearningTask>,
}

impl<G: Game> Opponent<G> {
    /// Describes an opponent for the game that begins at `start`; another size of board needs another
    /// opponent. By default it plays at full strength, for a second a move.
    pub fn builder(start: &G) -> OpponentBuilder<G> {
        OpponentBuilder {
            start: start.clone(),
            spec: PlayerSpec::new("engine"),
            roster: Roster::default(),
            add_weights: Box::new(Ok),
            seed: None,
            learns: true,
            has_time_source: cfg!(not(target_os = "unknown")),
        }
    }

    /// Searches `game`, and waits for the move. Any search in progress is cancelled.
    ///
    /// # Panics
    ///
    /// If the game's rules or its evaluator did.
    pub fn choose(&mut self, game: &G) -> Result<G::Move, OpponentError> {
        let question = self.question(game);
        self.searches.choose(question)
    }

    /// Starts to search a copy of `game`. Any search in progress is cancelled.
    pub fn start(&mut self, game: &G) {
        let question = self.question(game);
        self.searches.start(question);
    }

    /// The move for the position last given to [`start`](Self::start), once, when it is ready. At
    /// any other time, `None`.
    ///
    /// # Panics
    ///
    /// If the game's rules or its evaluator did, in this search or in a cancelled one before it.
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

    /// Says that `mv` was played, by either side or by the dice. Any search in progress is
    /// cancelled.
    ///
    /// This is optional. Told of every move, the opponent keeps its table or tree from one search
    /// to the next. If the moves do not lead to the next position that it is given, as after an
    /// undo, it ignores them.
    pub fn advance(&mut self, mv: G::Move) {
        self.cancel();
        self.moves.push(mv);
    }

    /// The share of its [learning](OpponentBuilder::learning) that is done, from 0 to 1, while that
    /// goes on. It never waits.
    pub fn learning_progress(&self) -> Option<f64> {
        self.learning.as_ref()?.progress()
    }

    /// Waits until it has [learned](OpponentBuilder::learning) the game. Says in a few sentences what
    /// came of that and where it is kept, unless it does not learn.
    ///
    /// # Panics
    ///
    /// If the game's rules or its evaluator did while it learned.
    pub fn wait_for_learning(&mut self) -> Option<String> {
        wait_for(self.learning.as_mut()?)
    }

    fn question(&mut self, game: &G) -> Question<G> {
        Question { game: game.clone(), moves: std::mem::take(&mut self.moves) }
    }
}

type AddWeights<G> = Box<dyn FnOnce(Roster<G>) -> Result<Roster<G>, InputError> + Send + Sync>;

/// The settings of an [`Opponent`]. A wrong one is reported by [`build`](Self::build).
#[must_use]
pub struct OpponentBuilder<G: Game> {
    start: G,
    spec: PlayerSpec,
    roster: Roster<G>,
    /// This comes last, since the weights may need the evaluator and the inputs.
    add_weights: AddWeights<G>,
    seed: Option<u64>,
    learns: bool,
    has_time_source: bool,
}

impl<G: Game> OpponentBuilder<G> {
    /// From 1, a beginner, to 10, which holds nothing back.
    pub fn level(self, level: u8) -> Self {
        Self { spec: self.spec.with("level", level), ..self }
    }

    /// The longest that it thinks about a move: 1 ms or more.
    pub fn time(self, time: Duration) -> Self {
        Self { spec: self.spec.with("time", time.as_millis()), ..self }
    }

    /// The most nodes that it searches for a move. Unlike a time, this gives the same strength on
    /// every machine.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { spec: self.spec.with("nodes", nodes), ..self }
    }

    /// Fixes its random choices, which otherwise differ from run to run. The same calls then give
    /// the same moves, provided that no search runs out of time or is cancelled. So that they
    /// do, `build` waits for any [learning](Self::learning).
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Whether it learns a game that has [`View`] and no [`weights`](Self::weights), as it does by
    /// default. That takes up to 10 seconds in the background, once: the result is kept in the
    /// user's cache folder, or in the one that `ANYPLY_CACHE` names.
    pub fn learning(self, learns: bool) -> Self {
        Self { learns, ..self }
    }

    /// Gives it an evaluator, such as a function from a position to a score for the side to move.
    pub fn evaluator(self, evaluator: impl Evaluator<G> + Clone + Sync) -> Self {
        self.evaluator_with_tactics(evaluator, anyply_game_core::NoTactics)
    }

    /// Gives it an evaluator, and the `tactics` that tell alpha-beta what it may prune.
    pub fn evaluator_with_tactics(
        self,
        evaluator: impl Evaluator<G> + Clone + Sync,
        tactics: impl Tactics<G>,
    ) -> Self {
        Self { roster: self.roster.with_basic(evaluator, tactics), ..self }
    }

    /// Names a number that each side has, for it to [learn](Self::learning) from.
    pub fn input(
        self,
        name: &str,
        number: impl Fn(&G, Side) -> i32 + Clone + Send + Sync + 'static,
    ) -> Self {
        Self { roster: self.roster.input(name, number), ..self }
    }

    /// Gives it a `file` that `train --selfplay` wrote for the game `name`, such as `hex:7`. It
    /// also needs the evaluator and the inputs that the game had then.
    pub fn weights(self, name: &str, file: &[u8]) -> Self
    where
        G: View,
    {
        let (name, start, file) = (name.to_owned(), self.start.clone(), file.to_vec());
        let add =
            move |roster| with_weights(roster, &name, &start, &file).map_err(|it| it.at("weights"));
        Self { add_weights: Box::new(add), ..self }
    }

    /// Says how to read the time since any fixed moment. The first one given holds for the whole
    /// program.
    #[cfg(target_os = "unknown")]
    pub fn time_source(self, now: fn() -> Duration) -> Self {
        anyply_search::time::Instant::set_clock(now);
        Self { has_time_source: true, ..self }
    }

    fn build_with(
        self,
        add_learner: impl FnOnce(Roster<G>, &G) -> (Roster<G>, Option<Arc<Learner>>),
    ) -> Result<Opponent<G>, OpponentError> {
        check_time_source(self.has_time_source)?;
        let roster = (self.add_weights)(self.roster)?.starting_at(self.start.clone());
        let (roster, learner) =
            if self.learns { add_learner(roster, &self.start) } else { (roster, None) };
        let mut player = roster.opponent(&self.spec)?;
        player.new_game(seed_or_fresh(self.seed));
        let learner = learner.filter(|_| roster.awaits_weights(&self.spec));
        let learning = learner.as_ref().map(LearningTask::start).transpose()?;
        let mut mover = Mover::new(player);
        let searches = Searches::new(Box::new(move |question, stop| mover.run(question, stop)))?;
        let mut opponent = Opponent { searches, moves: Vec::new(), learning };
        if self.seed.is_some() {
            opponent.wait_for_learning();
        }
        Ok(opponent)
    }
}

impl<G: View> OpponentBuilder<G> {
    /// Makes the opponent, and starts its thread and its [learning](Self::learning). A game without
    /// [`View`] gets [`BuildOpponent::build`] instead.
    pub fn build(self) -> Result<Opponent<G>, OpponentError> {
        self.build_with(|roster, start| with_learner(roster, start, false))
    }
}

/// `build` for a game without [`View`], which gives the opponent nothing to learn from.
pub trait BuildOpponent<G: Game> {
    /// Makes the opponent, and starts its thread.
    fn build(self) -> Result<Opponent<G>, OpponentError>;
}

impl<G: Game> BuildOpponent<G> for OpponentBuilder<G> {
    fn build(self) -> Result<Opponent<G>, OpponentError> {
        self.build_with(|roster, _| (roster, None))
    }
}

fn check_time_source(has_one: bool) -> Result<(), InputError> {
    let missing = || InputError::new("this target has no clock, so give a `time_source`");
    has_one.then_some(()).ok_or_else(missing)
}

fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()))
}

fn wait_for(learning: &mut LearningTask) -> Option<String> {
    const GAME: &str = "the game";
    Some(learning.wait(GAME, &Signal::new())?.summary(GAME))
}
