//! Data generation and training, set up for one game.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyply_game_core::{Game, InputError, Score};
use anyply_learn::RecordedGame;
use anyply_network::board::Board;
use anyply_network::{Model, Recipe, Weights};

use crate::inputs::Learning;
use crate::learned::check_board;
use crate::state::{LoadedGame, State};

/// What a game's training starts from.
pub struct TrainingSetup {
    /// A new game.
    pub start: State,
    /// When setting it up began. That may take a survey of the board, which counts as training.
    pub started: Instant,
    /// What it needs of the game's own type.
    pub learning: Learning,
}

impl TrainingSetup {
    /// For the game of `state`.
    pub fn new(state: &State) -> Result<Self, InputError> {
        let started = Instant::now();
        Ok(TrainingSetup {
            started,
            learning: state.require_sided()?.learning()?,
            start: state.new_game(),
        })
    }

    /// The name by which files of weights and data know the game.
    pub fn name(&self) -> &str {
        &self.learning.name_in_files
    }

    /// What random games show of the game's cells.
    pub fn board(&self) -> Result<Arc<Board>, InputError> {
        (self.learning.board)()
    }

    /// Refuses weights that this game's players would refuse. Two games may share a name.
    pub fn check_weights(&self, path: &Path) -> Result<(), InputError> {
        if Weights::is_at(path) {
            let weights = Weights::open(path, self.name())?;
            check_board(&weights, &self.start)?;
            if weights.recipe != Recipe::Features {
                return Ok(());
            }
        }
        Model::open(path, &self.learning.trainer.set).map(drop)
    }
}

/// A game to learn from, with the scores in its `[%eval]` comments.
impl From<LoadedGame> for RecordedGame<State> {
    fn from(LoadedGame { state, details, .. }: LoadedGame) -> Self {
        let (start, moves) = (state.rewound(0), state.erased().history());
        let mut game = RecordedGame::new(start, moves, details.result.or(state.outcome()));
        // A move's comment is about the position after it.
        let leads = details.comments.iter().map(|comment| first_sides_lead(comment));
        let mut position = game.start.clone();
        for (&mv, lead) in game.moves.iter().zip(std::iter::once(None).chain(leads)) {
            game.scores.push(lead.map(|lead| Score::new(lead * position.turn().side().sign())));
            position.apply(mv);
        }
        game
    }
}

/// Reads `[%eval 0.31]` or `[%eval #-4]`.
fn first_sides_lead(comment: &str) -> Option<i32> {
    let value = comment.split_once("[%eval ")?.1.split([']', ',']).next()?.trim();
    let most = f64::from(Score::MAX_VALUE);
    let points = match value.strip_prefix('#') {
        Some(moves) => most.copysign(moves.parse().ok()?),
        None => 100.0 * value.parse::<f64>().ok().filter(|value| value.is_finite())?,
    };
    Some(points.clamp(-most, most).round() as i32)
}
