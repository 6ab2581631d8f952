//! Helps alpha-beta where it cannot see far enough: in a wide game, and in an ending.

use anyply_game_core::Game;
use anyply_search::{Limits, Lookahead, Report, Search, SearchError, solve_if_near};

use super::Pace;
use crate::{AnyEngine, Level};

/// An engine that, in a wide position, leaves out the moves that are shown to lose by force.
/// At full strength, it leaves an ending that is in reach to the solver.
pub(super) struct ProofAssisted<G: Game> {
    pub engine: Box<dyn AnyEngine<G>>,
    pub level: Level,
    pub lines: usize,
    /// That of slow rules, whose endings are in reach far later than the time suggests.
    pub pace: Option<Pace>,
}

impl<G: Game> Search<G> for ProofAssisted<G> {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let (mut limits, mut solver_nodes) = (limits.running(), 0);
        if self.level == Level::FULL && self.lines <= 1 {
            let solved;
            let mut own_limits = limits.clone();
            own_limits.nodes = self.pace.map(|pace| pace.nodes_within(&limits)).or(limits.nodes);
            (solved, solver_nodes) = solve_if_near(game, &own_limits);
            if let Some(report) = solved {
                progress(&report);
                return Ok(report);
            }
            limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(solver_nodes));
        }
        let mut report = self.search_safe_moves(game, limits, progress)?;
        report.nodes += solver_nodes;
        Ok(report)
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.engine.reset(seed);
    }

    fn advance(&mut self, moves: &[G::Move]) {
        self.engine.advance(moves);
    }

    fn want_lines(&mut self, lines: usize) {
        self.lines = lines;
        self.engine.want_lines(lines);
    }
}

impl<G: Game> ProofAssisted<G> {
    fn search_safe_moves(
        &mut self,
        game: &G,
        mut limits: Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let mut moves = game.legal_moves();
        if moves.len() < Level::WIDE || limits.depth != self.level.limit(Limits::new()).depth {
            return self.engine.search_with(game, &limits, progress);
        }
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
        let mut report = self.engine.search_among(game, &moves, &limits, progress)?;
        report.nodes += lookahead.nodes();
        lookahead.recheck(&mut report);
        Ok(report)
    }
}
