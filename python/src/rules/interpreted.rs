//! A position of a game of two sides, answered by Python.
//!
//! Each visit to Python costs about as much as a quick rule, so one also asks what the search is
//! about to.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyply_game_core::{Outcome, Score, Side, key_of};
use pyo3::intern;
use pyo3::prelude::*;

use super::answers::Choices;
use super::collections::items;
use super::{Driver, HasPayoffs, Hooks, Move, Node, Rules, digest_of};
use crate::job::value_error;
use crate::outcome::{self, side_of};

/// After so many positions in a row without a step back, a playout is taken to be under way.
const PLAYOUT_RUN: usize = 2;

/// A position, as the moves that lead to it.
pub struct Line {
    pub node: Arc<Node>,
    /// The position that was last undone. A move that has been tried is often made next.
    undone: Option<Arc<Node>>,
}

/// Searches start from a clone, and come back to it.
impl Clone for Line {
    fn clone(&self) -> Self {
        self.node.make_busy();
        Line::at(self.node.clone())
    }
}

impl Line {
    pub fn at(node: Arc<Node>) -> Self {
        Line { node, undone: None }
    }

    pub fn apply(&mut self, rules: &Rules, mv: Move) {
        let undone = self.undone.take().filter(|node| node.moves_back().next() == Some(mv));
        self.node = undone.unwrap_or_else(|| rules.child(&self.node, mv, false));
    }

    pub fn undo(&mut self) {
        let parent = self.node.parent.as_ref().expect("a move was applied").0.clone();
        self.undone = Some(std::mem::replace(&mut self.node, parent));
    }

    #[inline]
    pub fn turn(&self, rules: &Rules) -> Side {
        self.node.turn.get().copied().unwrap_or_else(|| self.ask_turn(rules))
    }

    /// Searches ask this first of a new position.
    fn ask_turn(&self, rules: &Rules) -> Side {
        let turn = rules.ask(&self.node, "outcome", |driver, game| {
            if self.read_outcome(game)?.is_none() {
                if driver.horizon == Some(self.node.depth) {
                    self.read_score(rules, driver, game)?;
                } else if driver.run >= PLAYOUT_RUN {
                    self.read_choices(rules, driver, game)?;
                }
            }
            driver.method = "turn";
            let returned = game.call_method0(intern!(game.py(), "turn"))?;
            let turn = returned.extract().and_then(side_of);
            turn.map_err(|_| value_error(format!("`turn` must return 0 or 1, not {returned:?}")))
        });
        *self.node.turn.get_or_init(|| turn)
    }

    #[inline]
    pub fn outcome(&self, rules: &Rules) -> Option<Outcome> {
        let ask = || rules.ask(&self.node, "outcome", |_, game| self.read_outcome(game));
        self.node.outcome.get().copied().unwrap_or_else(ask)
    }

    /// The outcome, for a search that lists the moves next.
    #[inline]
    pub fn outcome_before_moves(&self, rules: &Rules) -> Option<Outcome> {
        if self.node.outcome.get().is_none() {
            self.choices(rules);
        }
        self.outcome(rules)
    }

    pub fn choices(&self, rules: &Rules) -> &Choices {
        let is_over = || matches!(self.node.outcome.get(), Some(Some(_)));
        if self.node.choices.get().is_none() && !is_over() {
            rules.ask(&self.node, "outcome", |driver, game| match self.read_outcome(game)? {
                Some(_) => Ok(()),
                None => self.read_choices(rules, driver, game),
            });
        }
        self.node.choices.get().unwrap_or(Choices::NONE)
    }

    pub fn evaluate(&self, rules: &Rules) -> Score {
        self.node.score.get().copied().unwrap_or_else(|| {
            rules.ask(&self.node, "evaluate", |driver, game| self.read_score(rules, driver, game))
        })
    }

    pub fn key(&self, rules: &Rules) -> u64 {
        if !rules.hooks.has_key {
            return self.node.line_key;
        }
        let turn = self.turn(rules);
        *rules.known(&self.node, &self.node.key, "key", |_, game| {
            Ok(key_of(&(digest_of(&game.call_method0(intern!(game.py(), "key"))?)?, turn)))
        })
    }

    pub fn features(&self, rules: &Rules) -> Vec<(Side, usize)> {
        let Hooks { features: Some(features), feature_count, .. } = &rules.hooks else {
            return Vec::new();
        };
        let feature = |pair: &Bound<'_, PyAny>| {
            let (side, number): (i64, usize) = pair.extract()?;
            let cause =
                || value_error(format_args!("feature {number} is not below `feature_count`"));
            (number < *feature_count).then_some((side_of(side)?, number)).ok_or_else(cause)
        };
        rules.ask(&self.node, "features", |_, game| {
            let pairs = items(&features.bind(game.py()).call1((game,))?, "features")?;
            pairs.iter().map(feature).collect()
        })
    }

    fn read_outcome(&self, game: &Bound<'_, PyAny>) -> PyResult<Option<Outcome>> {
        if let Some(&known) = self.node.outcome.get() {
            return Ok(known);
        }
        let outcome = outcome::Outcome::ask(game)?.map(|outcome| {
            let cause = "`outcome` gave payoffs, in a game that was taken for one of two sides";
            outcome.of_two_sides()?.ok_or_else(|| HasPayoffs::new_err(cause))
        });
        let outcome = outcome.transpose()?;
        Ok(*self.node.outcome.get_or_init(|| outcome))
    }

    fn read_choices(
        &self,
        rules: &Rules,
        driver: &mut Driver,
        game: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        if self.node.choices.get().is_none() {
            driver.horizon.take_if(|depth| *depth == self.node.depth);
            let _ = self.node.choices.set(Choices::ask(game, driver, &rules.hooks)?);
        }
        Ok(())
    }

    fn read_score(
        &self,
        rules: &Rules,
        driver: &mut Driver,
        game: &Bound<'_, PyAny>,
    ) -> PyResult<Score> {
        let Hooks { evaluate, evaluator, .. } = &rules.hooks;
        let is_watched = !rules.has_whole_scores.load(Relaxed);
        let Some(evaluate) = (if is_watched { evaluate } else { evaluator }) else {
            return Ok(Score::DRAW);
        };
        // A position with dice to roll is not evaluated, so there the next one cannot be foreseen.
        driver.horizon = Some(self.node.depth).filter(|_| !rules.hooks.has_chance);
        driver.method = "evaluate";
        let value: f64 = evaluate.bind(game.py()).call1((game,))?.extract()?;
        if value.is_nan() {
            return Err(value_error("`evaluate` returned nan"));
        } else if is_watched && value.abs() > 1.0 {
            rules.has_whole_scores.store(true, Relaxed);
        }
        Ok(*self.node.score.get_or_init(|| Score::new(value.round() as i32)))
    }
}
