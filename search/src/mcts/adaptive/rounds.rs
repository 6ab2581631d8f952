//! One search: rounds of playouts, with the solver between them and the lookahead at the end.

use anyply_game_core::{Game, Score};

use super::Settings;
use super::rollout::Rollouts;
use super::select::Tree;
use super::worker::{Work, Worker};
use crate::endgame::{Endgame, NODES_TO_FINISH, is_solvable};
use crate::expected::ExpectedValue;
use crate::mcts::summary::{merged_choices, summarise};
use crate::mcts::tree::{ROOT, robust_child};
use crate::threads::run_workers;
use crate::toolkit::Budget;
use crate::{Limits, Lookahead, Report, Signal};

/// Progress is reported after each round of playouts. Rounds double in size, up to a limit.
const FIRST_ROUND: u64 = 1 << 6;
const LARGEST_ROUND: u64 = 1 << 16;
/// The lookahead checks the most visited move when this share of the effort is gone.
const LAST_CHECK: f64 = 0.96;
/// In a game of sudden death it does so earlier too, while there is time to go through many moves.
const EARLY_CHECK: f64 = 0.8;
/// The solver is tried when log2 of the games left to play is at most
/// `SOLVABLE_BITS + BITS_PER_DOUBLING * log2(playouts)`, so a longer search hands over sooner.
const SOLVABLE_BITS: f64 = 14.0;
const BITS_PER_DOUBLING: f64 = 4.0;
/// The same with [`solves_late`](super::Techniques::solves_late), where the first term is 0.
const LATE_BITS_PER_DOUBLING: f64 = 3.0;
/// Its nodes, for each node of the round before.
const SOLVER_SHARE: f64 = 0.7;

pub(super) struct Rounds<'a, G: Game> {
    game: &'a G,
    limits: Limits,
    /// Only tells the time spent.
    budget: Budget,
    settings: Settings,
    workers: &'a mut [Worker<G>],
    endgame: &'a mut Endgame<G::Move>,
    /// The last move that the lookahead found no fault with.
    safe: Option<G::Move>,
    lookahead_nodes: u64,
    round: u64,
}

impl<'a, G: Game> Rounds<'a, G> {
    pub fn new(
        game: &'a G,
        limits: Limits,
        settings: Settings,
        workers: &'a mut [Worker<G>],
        endgame: &'a mut Endgame<G::Move>,
    ) -> Self {
        endgame.begin();
        Rounds {
            game,
            budget: Budget::new(&limits),
            limits,
            settings,
            workers,
            endgame,
            safe: None,
            lookahead_nodes: 0,
            round: FIRST_ROUND,
        }
    }

    pub fn run(mut self, progress: &mut dyn FnMut(&Report<G::Move>)) -> Report<G::Move> {
        self.grow(EARLY_CHECK, progress);
        let Rollouts { wins, rewards, .. } = &self.workers[0].rollouts;
        if self.settings.techniques.lookahead == 0
            || self.limits.depth.is_some()
            || rewards.has_margins
        {
            self.grow(1.0, progress);
        } else {
            if wins.are_sudden() {
                self.avoid_forced_losses();
            }
            self.grow(LAST_CHECK, progress);
            self.avoid_forced_losses();
        }
        let report = self.report();
        progress(&report);
        report
    }

    /// Plays rounds until `share` of the effort is gone, or nothing is left to find.
    fn grow(&mut self, share: f64, progress: &mut dyn FnMut(&Report<G::Move>)) {
        while !self.is_decided() && self.work().playouts < self.settings.playouts {
            let before = self.work();
            let playouts_left = self.settings.playouts.saturating_sub(before.playouts);
            self.play_round(
                self.round.min(playouts_left.div_ceil(self.workers.len() as u64)),
                share,
            );
            if self.limits.end_pondering() {
                continue;
            }
            if self.workers.iter().all(|worker| worker.is_stopped) && !self.is_decided() {
                return;
            }
            self.try_solver(self.work().nodes - before.nodes, share);
            progress(&self.report());
            self.round = LARGEST_ROUND.min(2 * self.round);
        }
    }

    /// Each thread makes up to `count` playouts. One that settles the root stops the others.
    fn play_round(&mut self, count: u64, share: f64) {
        let root_settled = Signal::new();
        let mut limits = self.limits.portion(share, self.work().nodes).stop_on(&root_settled);
        limits.nodes = limits.nodes.map(|nodes| nodes / self.workers.len() as u64);
        run_workers(self.workers, |worker| {
            worker.run(self.game, count, &limits);
            if worker.tree.nodes[ROOT].settled {
                root_settled.raise();
            }
        });
    }

    /// Alpha-beta with a table proves an ending long before the tree can. It gets a part of the
    /// last round's `nodes`, if the playouts were short enough for it to have a chance.
    fn try_solver(&mut self, nodes: u64, share: f64) {
        let work = self.work();
        let playouts = work.playouts.max(1) as f64;
        let bits: f64 = self.workers.iter().map(|worker| worker.rollouts.bits).sum();
        let solvable_bits = match self.settings.techniques.solves_late {
            true => LATE_BITS_PER_DOUBLING * playouts.log2(),
            false => SOLVABLE_BITS + BITS_PER_DOUBLING * playouts.log2(),
        };
        let is_near_the_end = bits / playouts <= solvable_bits;
        let is_wanted = self.settings.techniques.solver && self.settings.lines == 1;
        if !is_wanted
            || !is_near_the_end
            || !is_solvable(self.game, &self.limits)
            || self.report().proven
        {
            return;
        }
        let nodes =
            if self.is_decided() { NODES_TO_FINISH } else { (nodes as f64 * SOLVER_SHARE) as u64 };
        self.endgame.solve(
            self.game,
            &|| None,
            &self.limits.portion(share, work.nodes).at_most(nodes),
        );
    }

    /// Settles the most visited move as lost for as long as the lookahead shows that it is.
    fn avoid_forced_losses(&mut self) {
        let limits = self.limits.portion(1.0, self.work().nodes);
        let mut lookahead = Lookahead::new(self.game, self.settings.techniques.lookahead, &limits);
        while !self.is_decided() && self.endgame.solved.is_none() {
            let choices = merged_choices(&self.trees());
            let Some(best) =
                robust_child(&choices).filter(|best| !best.settled && Some(best.mv) != self.safe)
            else {
                break;
            };
            match lookahead.loss_after(best.mv) {
                Ok(Some(loss)) => self.settle(best.mv, loss),
                Ok(None) => self.safe = Some(best.mv),
                Err(_) => break,
            }
        }
        self.lookahead_nodes += lookahead.nodes();
    }

    fn settle(&mut self, mv: G::Move, value_after: Score) {
        for worker in &mut *self.workers {
            let tree = &mut worker.tree;
            for child in tree.nodes[ROOT].children() {
                if tree.nodes[child].mv == mv {
                    tree.nodes[child].settle(ExpectedValue::of(value_after));
                }
            }
            worker.review_root();
        }
    }

    fn trees(&self) -> Vec<&Tree<G::Move>> {
        self.workers.iter().map(|worker| &worker.tree).collect()
    }

    fn is_decided(&self) -> bool {
        self.endgame.solved.as_ref().is_some_and(|report| report.proven)
            || self.workers.iter().any(|worker| worker.tree.nodes[ROOT].settled)
    }

    /// What all threads have done.
    fn work(&self) -> Work {
        let mut all = Work { nodes: self.endgame.nodes + self.lookahead_nodes, ..Work::default() };
        for Worker { work, .. } in &*self.workers {
            all.nodes += work.nodes;
            all.playouts += work.playouts;
            all.longest_line = all.longest_line.max(work.longest_line);
        }
        all
    }

    fn report(&self) -> Report<G::Move> {
        let own = summarise(self.game, &self.trees(), self.settings.lines);
        let (mut report, work) = (self.endgame.better_of(own), self.work());
        report.longest_line = report.longest_line.max(work.longest_line);
        Report { nodes: work.nodes, elapsed: self.budget.elapsed(), ..report }
    }
}
