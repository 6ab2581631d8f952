//! Hands an ending over to the solver, which proves it long before a growing tree can.

use std::time::Duration;

use anyply_game_core::Game;

use crate::solver::Guides;
use crate::time::Instant;
use crate::{GameProfile, Limits, Report, Search, Solver};

const TABLE_MIB: usize = 16;
/// The solver is tried if `tree_bits <= BITS_PER_DOUBLING * log2(nodes)`: with pruning and a table,
/// it visits about the cube root of the tree.
const BITS_PER_DOUBLING: u32 = 3;
/// Where the rules are so slow that a [`GameProfile`] takes this share of the time, the solver has no chance.
const SAMPLE_SHARE: f64 = 0.1;
/// No ending is in reach with more bits than this.
const MOST_BITS: u32 = 128;
/// The solver may always spend this many nodes on the exact value of a game that is decided.
pub(crate) const NODES_TO_FINISH: u64 = 200_000;

/// The solver's part in one search after another.
pub(crate) struct Endgame<M> {
    /// Made when it is first needed.
    solver: Option<Solver>,
    /// The solver's last word in this search, once it has proven the value or at least a win.
    pub solved: Option<Report<M>>,
    bits: Option<u32>,
    /// Sampling stops beyond these.
    most_bits: u32,
    /// The solver's nodes in this search.
    pub nodes: u64,
}

impl<M: Copy> Endgame<M> {
    pub fn new() -> Self {
        Endgame { solver: None, solved: None, bits: None, most_bits: MOST_BITS, nodes: 0 }
    }

    /// Drops the solver's table.
    pub fn forget(&mut self) {
        self.solver = None;
    }

    /// Starts a search.
    pub fn begin(&mut self) {
        (self.solved, self.bits, self.nodes) = (None, None, 0);
    }

    /// If the end is near, gives the solver as much `effort` as another search has just had: time
    /// if the `limits` have one, and otherwise nodes.
    pub(crate) fn try_solver<G: Game<Move = M>>(
        &mut self,
        game: &G,
        (nodes, time): (u64, Duration),
        is_decided: bool,
        guides: Guides<G>,
        limits: &Limits,
    ) {
        /// About how many nodes the solver visits in a microsecond.
        const NODES_PER_MICROSECOND: u64 = 10;
        if !is_solvable(game, limits) {
            return;
        }
        let by_time = limits.time.map(|_| time.as_micros() as u64 * NODES_PER_MICROSECOND);
        let by_time = by_time.map(|nodes| nodes.min(limits.nodes.unwrap_or(u64::MAX)));
        let nodes = if is_decided { NODES_TO_FINISH } else { by_time.unwrap_or(nodes).max(1) };
        let sample_time = limits.time.map(|time| time.mul_f64(SAMPLE_SHARE));
        let bits = *self.bits.get_or_insert_with(|| bits_left(game, self.most_bits, sample_time));
        if bits <= BITS_PER_DOUBLING * nodes.ilog2() {
            let mut limits = limits.running();
            // The rules of some games are far slower than that.
            let spent = limits.started.map_or(time, |started| started.elapsed() + time);
            match by_time.filter(|_| !is_decided) {
                Some(_) => limits.time = limits.time.min(Some(spent)),
                None => limits = limits.at_most(nodes),
            }
            self.solve(game, guides, &limits);
        }
    }

    /// Lets the solver work on a [solvable](is_solvable) `game`.
    pub(crate) fn solve<G: Game<Move = M>>(
        &mut self,
        game: &G,
        guides: Guides<G>,
        limits: &Limits,
    ) {
        if self.solver.is_none() {
            self.solver = Solver::new(TABLE_MIB).ok();
        }
        let Some(solver) = &mut self.solver else { return };
        if let Ok(Some(report)) =
            solver.solve_on(game, guides, limits, &mut |_| {}).map(|it| it.report())
        {
            // Its table holds until it is forgotten.
            Search::<G>::advance(solver, &[]);
            self.nodes += report.nodes;
            if report.proven || report.score.is_win() {
                self.solved = Some(report);
            }
        }
    }

    /// The solver's report if it knows more than `own`.
    pub fn better_of(&self, own: Report<M>) -> Report<M> {
        match &self.solved {
            Some(solved) if solved.proven || solved.score > own.score => {
                Report { depth: solved.depth.max(1), ..solved.clone() }
            }
            _ => own,
        }
    }
}

/// For a search that cannot take turns with the solver: if the end is near, gives that a share of
/// the `limits`. Returns its report if that has the exact value, and its nodes.
pub fn solve_if_near<G: Game>(game: &G, limits: &Limits) -> (Option<Report<G::Move>>, u64) {
    const SHARE: f64 = 0.4;
    const NODES_WITHOUT_LIMIT: u64 = 1 << 24;
    let (mut endgame, limits) = (Endgame::new(), limits.portion(SHARE, 0));
    let effort = (limits.nodes.unwrap_or(NODES_WITHOUT_LIMIT), limits.time.unwrap_or_default());
    if let Some(nodes) = limits.nodes {
        endgame.most_bits = MOST_BITS.min(BITS_PER_DOUBLING * nodes.max(1).ilog2());
    }
    // Where history matters the solver has no transpositions, and the engine does better.
    if !G::HISTORY_MATTERS {
        endgame.try_solver(game, effort, false, &|| None, &limits);
    }
    (endgame.solved.filter(|report| report.proven), endgame.nodes)
}

pub(crate) fn is_solvable<G: Game>(game: &G, limits: &Limits) -> bool {
    !G::HAS_CHANCE && limits.depth.is_none() && game.outcome().is_none()
}

/// The [`tree_bits`](GameProfile::tree_bits), or [`MOST_BITS`] if they are over `most`, or take
/// longer than `time` to tell.
fn bits_left<G: Game>(start: &G, most: u32, time: Option<Duration>) -> u32 {
    let started = Instant::now();
    let is_late = || time.is_some_and(|time| started.elapsed() >= time);
    let profile = GameProfile::sample(start, G::candidate_moves, &|so_far| {
        so_far.tree_bits() > most || is_late()
    });
    if profile.is_complete { profile.tree_bits() } else { MOST_BITS }
}

#[cfg(test)]
mod tests {
    use anyply_tictactoe::TicTacToe;

    use super::*;

    #[test]
    fn an_ending_is_out_of_reach_if_there_is_no_time_to_sample_it() {
        let game = TicTacToe::default();
        assert!(bits_left(&game, MOST_BITS, None) <= 16);
        assert_eq!(bits_left(&game, MOST_BITS, Some(Duration::ZERO)), MOST_BITS);
    }
}
