//! Mate search: which first moves win within so many plies?

use std::time::Duration;

use anyply_game_core::{Game, Outcome};

use super::dfpn::{Dfpn, Goal};
use super::pacer::{Pacer, Task};
use super::solution::Solution;
use super::strategy;
use crate::toolkit::Stopped;

/// What [`Solver::mates`](super::Solver::mates) has proven.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mates<M> {
    /// For each move that wins in time: that move, and the play that can follow it.
    pub lines: Vec<Vec<M>>,
    /// Whether every other move is proven not to.
    pub is_complete: bool,
    /// If only one winning move was asked for: the most plies that it needs.
    pub plies: Option<u32>,
    /// The moves applied.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
}

pub fn first<G: Game>(task: &Task<G>, plies: u32) -> Mates<G::Move> {
    let (mut pacer, game) = (Pacer::new(task), task.game);
    let may_share = game.history_free_plies().is_some_and(|free| plies <= free);
    let mut search =
        Dfpn::new(task, Goal { plies: Some(plies), ..Goal::win(game.turn()) }, may_share);
    let proven = search.search(u64::MAX, &mut pacer).ok().filter(|numbers| numbers.is_proven());
    let line = proven.map(|_| strategy::line(&mut search, &mut pacer)).filter(|it| !it.is_empty());
    let plies = proven.map(|numbers| numbers.plies.into());
    Mates { plies, ..with_work(Vec::from_iter(line), false, &mut pacer) }
}

pub fn all<G: Game>(task: &Task<G>, plies: u32) -> Mates<G::Move> {
    let (mut pacer, mut lines) = (Pacer::new(task), Vec::new());
    let is_complete = collect(task, plies, &mut pacer, &mut lines).unwrap_or(false);
    with_work(lines, is_complete, &mut pacer)
}

fn with_work<M: Copy>(lines: Vec<Vec<M>>, is_complete: bool, pacer: &mut Pacer) -> Mates<M> {
    let work: Solution<M> = pacer.with_work(Solution::unknown(), pacer.nodes());
    Mates { lines, is_complete, plies: None, nodes: work.nodes, elapsed: work.elapsed }
}

fn collect<G: Game>(
    task: &Task<G>,
    plies: u32,
    pacer: &mut Pacer,
    lines: &mut Vec<Vec<G::Move>>,
) -> Result<bool, Stopped> {
    let (game, mut is_complete) = (task.game, true);
    let goal = Goal { plies: Some(plies - 1), ..Goal::win(game.turn()) };
    for mv in game.legal_moves() {
        // The search starts after the move, so that a win may pass through the root position
        // without counting as a repetition.
        let mut after = game.clone();
        after.apply(mv);
        let may_share = after.history_free_plies().is_some_and(|free| plies <= free);
        let mut search = Dfpn::new(&Task { game: &after, ..*task }, goal, may_share);
        let ending =
            after.outcome().or_else(|| after.legal_moves().is_empty().then_some(Outcome::Draw));
        if let Some(outcome) = ending {
            lines.extend((outcome.winner() == Some(goal.side)).then(|| vec![mv]));
        } else if plies > 1 && search.search(u64::MAX, pacer)?.is_proven() {
            lines.push([vec![mv], strategy::line(&mut search, pacer)].concat());
        }
        is_complete &= !search.met_horizon;
    }
    Ok(is_complete)
}
