use anyply_game_core::{AnyEvaluator, Evaluator, Game, InputError, Score, Side, Tactics};

use crate::Keys;

/// A taste for giving check and mate, or a dread of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    offensive: bool,
    /// What each check in a line is worth, in the evaluator's unit.
    check: i32,
    /// What a mate is worth. With `None`, more than anything else.
    mate: Option<i32>,
}

impl Style {
    const DEFAULT_CHECK: i32 = 50;

    /// The keys `style`, `check` and `mate`.
    pub fn read(keys: &mut Keys) -> Result<Option<Style>, InputError> {
        let offensive = keys.choice("style", &[("offensive", true), ("defensive", false)])?;
        let mut weight = |key| -> Result<_, InputError> {
            Ok(keys.count(key, 0..=u64::MAX)?.map(|weight| weight.min(i16::MAX as u64) as i32))
        };
        let (check, mate) = (weight("check")?, weight("mate")?);
        if offensive.is_none() && check.or(mate).is_some() {
            return Err(InputError::new("check and mate need style=offensive or style=defensive"));
        }
        let check = check.unwrap_or(Self::DEFAULT_CHECK);
        // A weight above every estimate is what a mate has anyway.
        let mate = mate.filter(|&mate| mate < Score::MAX_VALUE);
        Ok(offensive.map(|offensive| Style { offensive, check, mate }))
    }

    /// Whether a mate is worth less to it than to the rules.
    pub fn prices_mates(self) -> bool {
        self.mate.is_some()
    }
}

/// An evaluator with a [`Style`], on behalf of the side to move at the root.
///
/// Checks count all along a line. At its end only one side can be in check, so at an odd depth a
/// defensive player would never see any.
#[derive(Clone)]
pub(crate) struct Styled<G: Game, T> {
    evaluator: AnyEvaluator<G>,
    tactics: T,
    style: Style,
    /// The side whose being in check counts: the opponent, or a defensive player itself.
    target: Side,
    /// For each ply below the root, the checks before it.
    checks: Vec<i32>,
}

impl<G: Game, T: Tactics<G>> Styled<G, T> {
    pub fn new(evaluator: AnyEvaluator<G>, tactics: T, style: Style) -> Self {
        Styled { evaluator, tactics, style, target: Side::First, checks: Vec::new() }
    }

    /// The checks from the root to `game`. One at the root itself is past helping.
    fn checks_up_to(&self, game: &G) -> i32 {
        let now = || i32::from(game.turn() == self.target && self.tactics.in_check(game));
        self.checks.last().map_or(0, |earlier| earlier + now())
    }

    /// `score`, with the target worse off by `cost`.
    fn charge(&self, game: &G, score: Score, cost: i32) -> Score {
        Score::new(score.raw() + if game.turn() == self.target { -cost } else { cost })
    }
}

impl<G: Game, T: Tactics<G>> Evaluator<G> for Styled<G, T> {
    fn evaluate(&mut self, game: &G) -> Score {
        let score = self.evaluator.evaluate(game);
        self.charge(game, score, self.checks_up_to(game) * self.style.check)
    }

    fn reset(&mut self, root: &G) {
        self.target = if self.style.offensive { !root.turn() } else { root.turn() };
        self.checks.clear();
        self.evaluator.reset(root);
    }

    fn push(&mut self, before: &G, mv: Option<G::Move>) {
        self.checks.push(self.checks_up_to(before));
        self.evaluator.push(before, mv);
    }

    fn pop(&mut self) {
        self.checks.pop();
        self.evaluator.pop();
    }

    fn ending(&mut self, game: &G, exact: Score) -> Score {
        let target_lost = if game.turn() == self.target { exact.is_loss() } else { exact.is_win() };
        match self.style.mate {
            Some(mate) if target_lost => {
                let score = self.evaluate(game);
                // Of two mates, the sooner counts for more.
                self.charge(game, score, (mate - self.checks.len() as i32).max(0))
            }
            _ => exact,
        }
    }
}
