//! Keeps alpha-beta from losing at once in a wide game, where it cannot see far.

use anyply_game_core::{Game, Rng};
use anyply_search::{Limits, Lookahead, Report, Search, SearchError};

use super::any_engine::AnyEngine;
use crate::Level;

/// The most of a move's effort that goes into looking for threats.
const SHARE: f64 = 0.3;
/// If this many moves at random are all safe, there is taken to be no threat.
const SAFE_MOVES: usize = 3;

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
        let mut own_limits = limits.portion(SHARE, 0);
        // A level's nodes are for the engine alone.
        let has_own_nodes =
            limits.nodes != self.level.limit_among(moves.len(), Limits::new()).nodes;
        own_limits.nodes = own_limits.nodes.filter(|_| has_own_nodes);
        let mut lookahead = Lookahead::new(game, self.level.lookahead(), &own_limits);
        Rng::new(game.key()).shuffle(&mut moves);
        drop_losers(&mut moves, &mut lookahead);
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

/// Removes the moves that are shown to lose. If all do, the engine is left to choose among all.
fn drop_losers<G: Game>(moves: &mut Vec<G::Move>, lookahead: &mut Lookahead<G>) {
    let (mut safe, mut is_threatened) = (0, false);
    while safe < moves.len() && (is_threatened || safe < SAFE_MOVES) {
        match lookahead.loss_after(moves[safe]) {
            Ok(Some(_)) => {
                moves.swap_remove(safe);
                is_threatened = true;
            }
            Ok(None) => safe += 1,
            Err(_) => break,
        }
    }
}
