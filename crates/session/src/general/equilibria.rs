//! The parts of solving a general game that need it in its own type.

use std::io;
use std::path::Path;

use anyply_game_core::text::{Lines, quote};
use anyply_game_core::{GeneralGame, History, InputError};
use anyply_general::cfr::{GameTree, Strategy, StrategyFile, TreeError};
use anyply_search::Limits;

use super::position::GeneralPosition;
use super::variant::GeneralVariant;
use crate::error::Error;
use crate::state::{Position, State};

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

impl<G: GeneralGame> Equilibria for GeneralPosition<G> {
    fn tree(
        &self,
        max_histories: u64,
        limits: &Limits,
        progress: &mut dyn FnMut(u64),
    ) -> Result<GameTree, TreeError> {
        assert_has_system!();
        GameTree::build_with_progress(self.game(), max_histories, limits, progress)
    }

    fn strategy_of(
        &self,
        tree: &GameTree,
        ask: &mut dyn FnMut(&State) -> Result<Vec<f64>, Error>,
    ) -> Result<Strategy, Error> {
        assert_has_system!();
        tree.strategy_of(self.game(), |_, history| {
            let mut position = self.clone();
            for &mv in history.moves() {
                position.play(position.id(mv).expect("the tree's moves are legal"));
            }
            ask(&State::new(Box::new(position)))
        })
    }

    fn likeliest_move(&self, strategy: &Strategy) -> Option<String> {
        assert_has_system!();
        let mix = strategy.mix(&History::new(self.game().clone()).view(self.turn().seat()))?;
        let likeliest = mix.iter().rev().max_by(|a, b| a.probability.total_cmp(&b.probability))?;
        Some(self.game().write_move(likeliest.mv))
    }

    fn write_strategy(
        &self,
        tree: &GameTree,
        strategy: &Strategy,
        out: &mut dyn io::Write,
    ) -> io::Result<()> {
        assert_has_system!();
        StrategyFile::write(out, &self.variant.name_in_files, tree, self.game(), strategy)
    }
}

/// Reads the file of `engine:strategy=FILE`.
pub(super) fn read_strategy<G: GeneralGame>(
    variant: &GeneralVariant<G>,
    path: &Path,
) -> Result<Strategy, InputError> {
    if cfg!(target_os = "unknown") {
        return Err(InputError::new("a browser has no files of strategies"));
    }
    let lines = Lines::open(path)?;
    let read = || {
        let (file, name) = (StrategyFile::new(lines)?, &variant.name_in_files);
        if !variant.info.game.are_same(file.game(), name) {
            let game = quote(file.game());
            return Err(InputError::new(format!("the strategy is for {game}, and not {name}")));
        }
        let tree = GameTree::build(&variant.start, GameTree::MAX_HISTORIES, &Limits::new());
        file.read(&tree.map_err(|error| InputError::new(error.to_string()))?, &variant.start)
    };
    read().map_err(|error| error.at(path.display()))
}
