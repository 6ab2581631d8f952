//! Alpha-beta over utilities, with Star1 pruning where it averages.

use anyply_game_core::{Evaluator, Game, Score, ScoreKind, Side};

use super::scale::{FULL_WINDOW, Scale, Window};
use super::table::Table;
use crate::expected::{Average, ExpectedValue};
use crate::toolkit::{Stopped, Walk};
use crate::{Report, Source};

pub(super) struct Averaging<'a> {
    /// The side whose moves are averaged over, as if it rolled for them.
    random_side: Option<Side>,
    prunes: bool,
    table: Option<&'a mut Table>,
    scale: Scale,
    met_margin: bool,
}

impl<'a> Averaging<'a> {
    pub fn new(
        scale: Scale,
        random_side: Option<Side>,
        prunes: bool,
        table: Option<&'a mut Table>,
    ) -> Self {
        Averaging { random_side, prunes, table, scale, met_margin: false }
    }

    /// Searches the root of `walk` to each depth in turn, or with `skips_deepening` only the last.
    pub fn deepen<G: Game, E: Evaluator<G>>(
        mut self,
        walk: Walk<G, E>,
        skips_deepening: bool,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let assumes_best_play = self.random_side.is_none();
        let checked = |report: Report<G::Move>| {
            let is_clamped = report.score.raw().abs() == Score::expected_margin(f64::MAX).raw();
            Report { proven: report.proven && assumes_best_play && !is_clamped, ..report }
        };
        let progress = &mut |report: &Report<G::Move>| progress(&checked(report.clone()));
        checked(
            walk.deepen(skips_deepening, progress, &mut |walk, depth, _| self.root(walk, depth)),
        )
    }

    fn root<G: Game, E: Evaluator<G>>(
        &mut self,
        walk: &mut Walk<G, E>,
        depth: u32,
    ) -> Result<Score, Stopped> {
        self.table.iter_mut().for_each(|table| table.invalidate());
        let value = self.node(walk, depth, FULL_WINDOW)?;
        // The playout that chose the scale met no margin, but the search has.
        if G::HAS_CHANCE && self.met_margin && self.scale == Scale::Odds {
            self.scale = Scale::Points;
            return self.root(walk, depth);
        }
        Ok(self.scale.score(value))
    }

    /// The value for the side to move.
    fn node<G: Game, E: Evaluator<G>>(
        &mut self,
        walk: &mut Walk<G, E>,
        depth: u32,
        window: Window,
    ) -> Result<ExpectedValue, Stopped> {
        let window = if self.prunes { window } else { FULL_WINDOW };
        if let Some(score) = walk.leaf_score(depth) {
            self.met_margin |= matches!(score.kind(), ScoreKind::Margin(_));
            return Ok(self.conclude(walk, window, self.scale.value(score), Source::Leaf));
        }
        let (game, ply) = (walk.game(), walk.ply());
        let tag = self.table.as_deref().map(|table| table.tag(game.key(), ply, depth));
        if let Some(value) = tag.and_then(|tag| self.table.as_deref()?.probe(tag, window)) {
            return Ok(self.conclude(walk, window, value, Source::Table));
        }
        let value = if game.is_chance() || self.random_side == Some(game.turn()) {
            self.average(walk, depth, window)?
        } else {
            self.choose(walk, depth, window)?
        };
        if let Some((table, tag)) = self.table.as_deref().zip(tag) {
            table.store(tag, window, value);
        }
        Ok(self.conclude(walk, window, value, Source::Moves))
    }

    fn choose<G: Game, E: Evaluator<G>>(
        &mut self,
        walk: &mut Walk<G, E>,
        depth: u32,
        (alpha, beta): Window,
    ) -> Result<ExpectedValue, Stopped> {
        // The root keeps its order, which decides between equal moves.
        if walk.ply() > 0 {
            put_best_priority_first(walk);
        }
        let mut best = ExpectedValue::likely(f64::NEG_INFINITY);
        for index in 0..walk.moves().len() {
            let mv = walk.moves()[index];
            let value = self.child(walk, mv, depth, (alpha.max(best.utility), beta))?;
            if value.utility > best.utility {
                best = value;
                walk.set_best(mv);
            }
            if best.utility >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// Star1: the branches not yet seen are worth -1 at worst and 1 at best, so the average can be
    /// known to miss the window before all are searched.
    fn average<G: Game, E: Evaluator<G>>(
        &mut self,
        walk: &mut Walk<G, E>,
        depth: u32,
        (alpha, beta): Window,
    ) -> Result<ExpectedValue, Stopped> {
        let count = walk.moves().len();
        let total: f64 = (0..count).map(|index| branch(walk, index).1).sum();
        let mut seen = Average::default();
        for index in 0..count {
            let (mv, weight) = branch(walk, index);
            let unseen = total - seen.weight - weight;
            let too_low = (alpha * total - seen.sum - unseen) / weight;
            let too_high = (beta * total - seen.sum + unseen) / weight;
            let value = self.child(walk, mv, depth, (too_low, too_high))?;
            seen.add(value, weight);
            // `min` and `max` keep rounding from moving a bound back into the window.
            if value.utility <= too_low {
                return Ok(ExpectedValue::likely(((seen.sum + unseen) / total).min(alpha)));
            }
            if value.utility >= too_high {
                return Ok(ExpectedValue::likely(((seen.sum - unseen) / total).max(beta)));
            }
        }
        Ok(seen.expected())
    }

    #[inline]
    fn child<G: Game, E: Evaluator<G>>(
        &mut self,
        walk: &mut Walk<G, E>,
        mv: G::Move,
        depth: u32,
        (alpha, beta): Window,
    ) -> Result<ExpectedValue, Stopped> {
        let was_roll = walk.game().is_chance();
        walk.child(mv, |walk, turn| {
            // A move and the roll after it count as one ply, so no chance node is a leaf.
            let depth = depth - u32::from(was_roll || !walk.game().is_chance());
            Ok(turn.value(self.node(walk, depth, turn.window(alpha, beta))?))
        })
    }

    /// Reports `value` to the observer as a score, and returns it.
    #[inline(always)]
    fn conclude<G: Game, E: Evaluator<G>>(
        &self,
        walk: &mut Walk<G, E>,
        (alpha, beta): Window,
        value: ExpectedValue,
        source: Source,
    ) -> ExpectedValue {
        let bound = |utility: f64| match utility {
            ..=-1.0 => -Score::INFINITE,
            1.0.. => Score::INFINITE,
            _ => self.scale.score(ExpectedValue::likely(utility)),
        };
        if walk.is_observed() {
            walk.conclude((bound(alpha), bound(beta)), self.scale.score(value), source);
        }
        value
    }
}

/// A move of the current node and its weight.
#[inline]
fn branch<G: Game, E: Evaluator<G>>(walk: &mut Walk<G, E>, index: usize) -> (G::Move, f64) {
    let mv = walk.moves()[index];
    let game = walk.game();
    (mv, if game.is_chance() { game.weight(mv).into() } else { 1.0 })
}

#[inline]
fn put_best_priority_first<G: Game, E: Evaluator<G>>(walk: &mut Walk<G, E>) {
    let likeliest = (0..walk.moves().len()).rev().max_by_key(|&index| {
        let mv = walk.moves()[index];
        walk.game().priority(mv)
    });
    walk.moves().swap(0, likeliest.unwrap_or(0));
}
