//! What is known of a position before it is searched: by the rules, the table and the guide.

use anyply_game_core::{Evaluator, Game, Outcome, Score, ScoreKind, Side, mix};

use super::{Child, Dfpn, HORIZON, Numbers};
use crate::solver::table::TableView;

/// Turns an evaluator's expected result into a logit, where it has no policy.
const LOGITS_PER_UTILITY: f32 = 4.0;
/// The guide makes a move look at most this many times as hard.
const MAX_PENALTY: f32 = 1_000.0;

/// What a search tries to prove.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// The attacker.
    pub side: Side,
    /// Whether a draw will do.
    pub takes_draw: bool,
    /// The most plies that it may take, from the root.
    pub plies: Option<u32>,
}

impl Goal {
    pub fn win(side: Side) -> Self {
        Goal { side, takes_draw: false, plies: None }
    }

    fn is_reached_by(self, outcome: Outcome) -> bool {
        outcome.winner().map_or(self.takes_draw, |winner| winner == self.side)
    }
}

/// A position's hashes.
#[derive(Clone, Copy)]
pub struct Hashes {
    /// The same wherever it occurs.
    pub position: u64,
    /// Of the whole line to it.
    pub line: u64,
    /// Of its entry in the table.
    pub entry: u64,
}

impl<G: Game> Dfpn<'_, G> {
    /// The hashes of the position, which follows the last one of the line.
    #[inline(always)]
    pub(super) fn hashes(&self) -> Hashes {
        let (game, goal) = (&self.game, self.goal);
        let role = 1 + u64::from(game.turn() == goal.side) + 2 * u64::from(goal.takes_draw);
        let key = if self.shares_results { game.symmetric_key() } else { game.key() };
        let position = mix(mix(key) ^ role ^ (game.settled_lead() as u64) << 8);
        let plies_left = self.plies_left().map_or(0, |plies| u64::from(plies) + 1);
        let line = mix(self.line.last().map_or(plies_left, |last| mix(last.line)) ^ position);
        let entry = match self.shares_results {
            true if plies_left == 0 => position,
            true => mix(position ^ plies_left),
            false => mix(line),
        };
        Hashes { position, line, entry }
    }

    #[inline(always)]
    fn plies_left(&self) -> Option<u32> {
        self.goal.plies.map(|plies| plies.saturating_sub(self.line.len() as u32))
    }

    /// The first numbers of the position, which follows the last one of the line, and whether it
    /// has never been searched.
    #[inline(always)]
    pub(super) fn rate(&mut self, hashes: Hashes, table: TableView) -> (Numbers, bool) {
        if let Some(outcome) = self.game.quick_outcome() {
            return (self.ending(outcome), false);
        }
        // A shortest win repeats no position.
        if self.shares_results && self.line.iter().any(|it| it.position == hashes.position) {
            return (Numbers::disproven(true), false);
        }
        if let Some(numbers) = table.probe_data(hashes.entry).map(Numbers::unpack) {
            let on_line =
                numbers.is_path_dependent.then(|| table.probe_data(hashes.line)).flatten();
            return (on_line.map_or(numbers, Numbers::unpack), false);
        }
        self.replies.clear();
        self.game.candidate_moves(&mut self.replies);
        if self.replies.is_empty() {
            return (self.ending(self.game.outcome().unwrap_or(Outcome::Draw)), false);
        }
        if let Some(numbers) = self.by_bounds() {
            return (numbers, false);
        }
        if self.line.len() >= HORIZON {
            self.met_horizon = true;
            return (Numbers::disproven(true), false);
        }
        // Whoever would refute the mover must answer every move.
        let count = self.replies.len() as f32;
        match self.game.turn() == self.goal.side {
            true => (Numbers::open(1.0, count), true),
            false => (Numbers::open(count, 1.0), true),
        }
    }

    #[inline(always)]
    fn ending(&self, outcome: Outcome) -> Numbers {
        let may_be_by_history = outcome.winner().is_none() && self.line.len() > self.free_plies;
        match self.goal.is_reached_by(outcome) {
            true => Numbers::proven(0),
            false => Numbers::disproven(self.shares_results && may_be_by_history),
        }
    }

    #[inline(always)]
    fn by_bounds(&self) -> Option<Numbers> {
        let (lower, upper) = self.game.bounds();
        let attacks = self.game.turn() == self.goal.side;
        let (lower, upper) = if attacks { (lower, upper) } else { (-upper, -lower) };
        let plies =
            |score: Score| if let ScoreKind::WinIn(plies) = score.kind() { plies } else { 0 };
        let least = Score::DRAW.offset(i32::from(!self.goal.takes_draw));
        let left = self.plies_left();
        if upper < least || left.is_some_and(|left| left < plies(upper).max(1)) {
            Some(Numbers::disproven(false))
        } else if lower >= least && left.is_none_or(|left| (1..=left).contains(&plies(lower))) {
            Some(Numbers::proven(plies(lower) as u16))
        } else {
            None
        }
    }

    /// Makes new `children` that the guide thinks little of look harder for the mover.
    pub(super) fn apply_priors(&mut self, first: usize, attacks: bool) {
        let Some(guide) = &mut self.guide else { return };
        let children = &mut self.children[first..];
        self.replies.clear();
        self.replies.extend(children.iter().map(|child| child.mv));
        self.logits.clear();
        guide.reset(&self.game);
        if !guide.policy(&self.game, &self.replies, &mut self.logits) {
            for &mv in &self.replies {
                let mover = self.game.turn();
                guide.push(&self.game, Some(mv));
                let undo = self.game.apply(mv);
                let score = match self.game.outcome() {
                    Some(outcome) => Score::of(outcome, self.game.turn(), 0),
                    None => guide.evaluate(&self.game),
                };
                let sign = self.game.turn().sign() * mover.sign();
                self.logits.push(LOGITS_PER_UTILITY * sign as f32 * score.utility() as f32);
                self.game.undo(mv, undo);
                guide.pop();
            }
        }
        let best = self.logits.iter().copied().fold(f32::MIN, f32::max);
        for (Child { numbers, is_new, .. }, logit) in children.iter_mut().zip(&self.logits) {
            let factor = if *is_new { 1.0 + (best - logit).powi(2) } else { 1.0 };
            *(if attacks { &mut numbers.proof } else { &mut numbers.disproof }) *=
                factor.min(MAX_PENALTY);
        }
    }
}
