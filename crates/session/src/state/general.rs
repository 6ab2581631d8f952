//! The work that needs a general game in its own type.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use anyply_arena::PlayerSpec;
use anyply_game_core::conformance::Findings;
use anyply_game_core::{InputError, Payoffs, Rng, Viewer};
use anyply_general::cfr::{GameTree, Strategy, TreeError};
use anyply_general::{GeneralProfile, GeneralWeights, Trained, Training};
use anyply_search::Limits;

use super::{MoveId, State};
use crate::error::Error;
use crate::first_use::Learner;

/// What only a [`GeneralGame`](anyply_game_core::GeneralGame) has, at the position of a [`State`].
pub trait General: Equilibria {
    /// What random games show of the game. It is sampled once.
    fn profile(&self) -> &GeneralProfile;

    /// See [`State::check`].
    fn check(&self, positions: usize, time: Duration, seed: u64) -> Findings;

    /// Whether the profile has secrets, or a seat has missed a move of this game.
    fn has_secrets(&self) -> bool;

    /// The game's learner, if `player` plays by what that finds.
    fn learner_for(&self, player: &PlayerSpec) -> Option<&Arc<Learner>>;

    /// As [`Training::run`], from the start of the game.
    fn train(
        &self,
        training: &Training,
        earlier: Option<GeneralWeights>,
        progress: &mut dyn FnMut(&Trained),
    ) -> Result<Trained, InputError>;

    /// See [`GeneralGame::move_label`](anyply_game_core::GeneralGame::move_label).
    fn move_label(&self, mv: MoveId) -> Option<String>;

    /// See [`expected_payoffs`](anyply_general::expected_payoffs), which knows every secret.
    fn expected_payoffs(&self, limits: &Limits, rng: &mut Rng) -> Payoffs;

    /// For each move so far, whether `viewer` saw it, and what else it learned. The public sees
    /// what every seat does.
    fn sights(&self, viewer: Viewer) -> Vec<(bool, Option<String>)>;
}

/// A general game's tree and strategies. Each starts from the position of the [`State`], as if every
/// seat knew it.
pub trait Equilibria {
    /// See [`GameTree::build_with_progress`].
    fn tree(
        &self,
        max_histories: u64,
        limits: &Limits,
        progress: &mut dyn FnMut(u64),
    ) -> Result<GameTree, TreeError>;

    /// See [`GameTree::strategy_of`]. `ask` is given a state for each choice.
    fn strategy_of(
        &self,
        tree: &GameTree,
        ask: &mut dyn FnMut(&State) -> Result<Vec<f64>, Error>,
    ) -> Result<Strategy, Error>;

    /// The move that `strategy` plays most often here, if a seat is to move.
    fn likeliest_move(&self, strategy: &Strategy) -> Option<String>;

    /// Writes the file that `engine:strategy=FILE` plays.
    fn write_strategy(
        &self,
        tree: &GameTree,
        strategy: &Strategy,
        out: &mut dyn io::Write,
    ) -> io::Result<()>;
}
