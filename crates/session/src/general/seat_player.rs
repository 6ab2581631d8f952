//! A search of a general game as a player of a [`State`].

use std::any::Any;

use anyply_arena::{Player, PlayerError, Record, Request};
use anyply_game_core::{GeneralGame, Score, Turn};
use anyply_general::{Candidate, Decision};
use anyply_search::{Limits, Line, Report, SearchError};

use super::players::SeatPlayer;
use super::position::GeneralPosition;
use crate::state::{MoveId, Position, State};

impl<G: GeneralGame> Player<State> for SeatPlayer<G> {
    fn choose(
        &mut self,
        record: &Record<State>,
        request: &Request,
        _: &mut dyn FnMut(&Report<MoveId>),
    ) -> Result<Report<MoveId>, PlayerError> {
        let state = record.position();
        let Some(typed) = (state.erased() as &dyn Any).downcast_ref::<GeneralPosition<G>>() else {
            return Err(PlayerError::Failed(format!("it does not play {}", state.name())));
        };
        let seat = match typed.turn() {
            _ if typed.move_count() == 0 => return Err(SearchError::GameOver.into()),
            Turn::Chance(_) => return Err(SearchError::ChanceToMove.into()),
            Turn::Seat(seat) => seat,
        };
        let mut limits = request.limits_for(&self.limits, &Limits::new());
        if limits.depth.is_some() && !self.has_depth {
            let cause = "this player has no depth; limit its time or nodes";
            return Err(PlayerError::Unsupported(cause.to_owned()));
        } else if request.endless {
            // With no limit at all, a search would take one of its own.
            limits.nodes.get_or_insert(u64::MAX);
        }
        let decision = self.search.choose(&typed.history.view(seat), &limits)?;
        report(typed, &decision, request.alternatives)
    }

    fn new_game(&mut self, seed: u64) {
        self.search.reset(seed);
    }
}

/// Each line is one move long, since the play after it would show cards that were only imagined.
fn report<G: GeneralGame>(
    position: &GeneralPosition<G>,
    decision: &Decision<G::Move>,
    alternatives: usize,
) -> Result<Report<MoveId>, PlayerError> {
    let line = |candidate: &Candidate<G::Move>| {
        let points = candidate.payoff.unwrap_or(0.0) * f64::from(Score::POINT);
        let mut line =
            Line::new(Score::new(points.round() as i32), vec![position.id(candidate.mv)?])?;
        (line.payoff, line.probability) = (candidate.payoff, Some(candidate.probability));
        line.visits = Some(candidate.visits).filter(|&visits| visits > 0);
        Some(line)
    };
    let (drawn, others): (Vec<_>, Vec<_>) =
        decision.candidates.iter().partition(|candidate| candidate.mv == decision.best);
    let illegal = || PlayerError::IllegalMove(format!("{:?}", decision.best));
    let best = drawn.into_iter().find_map(line).ok_or_else(illegal)?;
    let mut report = Report::new(best.moves[0], best.score);
    (report.visits, report.payoff, report.probability) =
        (best.visits, best.payoff, best.probability);
    report.alternatives = others.into_iter().filter_map(line).take(alternatives).collect();
    (report.depth, report.nodes, report.elapsed) =
        (decision.depth, decision.nodes, decision.elapsed);
    report.algorithm = Some(decision.algorithm);
    Ok(report)
}
