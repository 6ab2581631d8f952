//! Keeps alpha-beta from losing at once in a wide game, where it cannot see far.

use anyply_game_core::Game;
use anyply_search::{Limits, Lookahead, Report, Search, SearchError};

use super::any_engine::AnyEngine;
use crate::Level;

/// An engine that, in a wide position, chooses only among the moves that do not lose by force.
pub(super) struct Guarded<G: Game> {
    pub engine: Box<dyn AnyEngine<G>>,
    pub level: Level,
}

impl<G: Game> Search<G> for Guarded<G> {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let mut moves = game.legal_moves();
        if moves.len() < Level::WIDE || limits.depth != self.level.limit(Limits::new()).depth {
            return self.engine.search_with(game, limits, progress);
        }
        let mut limits = limits.running();
        let mut own_limits = limits.portion(Lookahead::<G>::SHARE, 0);
        // A level's nodes are for the engine alone.
        let has_own_nodes =
            limits.nodes != self.level.limit_among(moves.len(), Limits::new()).nodes;
        own_limits.nodes = own_limits.nodes.filter(|_| has_own_nodes);
        let mut lookahead = Lookahead::new(game, self.level.lookahead(), &own_limits);
        // If all moves lose, the engine is left to choose among all.
        lookahead.drop_losers(&mut moves);
        if has_own_nodes {
            limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(lookahead.nodes()));
        }
        let report = self.engine.search_among(game, &moves, &limits, progress);
        report.map(|mut report| {
            report.nodes += lookahead.nodes();
            report
        })
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.engine.reset(seed);
    }

    fn advance(&mut self, moves: &[G::Move]) {
        self.engine.advance(moves);
    }

    fn want_lines(&mut self, lines: usize) {
        self.engine.want_lines(lines);
    }
}
