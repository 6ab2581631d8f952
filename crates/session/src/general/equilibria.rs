//! The parts of solving a general game that need it in its own type.

use std::io;

use anyply_game_core::{GeneralGame, History};
use anyply_general::cfr::{GameTree, Strategy, StrategyFile, TreeError};
use anyply_search::Limits;

use super::position::GeneralPosition;
use crate::error::Error;
use crate::state::{Equilibria, Position, State};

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
