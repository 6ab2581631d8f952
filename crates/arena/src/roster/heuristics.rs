//! A game's evaluator and tactics, given in either order.

use std::sync::Arc;

use anyply_game_core::{Evaluator, Game, NoTactics, Tactics};

use super::Roster;
use super::any_engine::Inlined;
use super::evaluators::ready_made;

/// A game's evaluator and its tactics. It keeps both types until it is added to a [`Roster`], so
/// that the engine is compiled once, for the two together.
///
/// ```
/// use anyply_arena::{Heuristics, HeuristicsOf, Roster};
/// use anyply_games::{ConnectFourTactics, connect_four::basic};
///
/// let heuristics = Heuristics::default().evaluator(basic).tactics(ConnectFourTactics);
/// assert_eq!(heuristics.add_to(Roster::default()).evaluator_names()[0], "basic");
/// ```
pub struct Heuristics<E = NoEvaluator, T = NoTactics> {
    evaluator: E,
    tactics: T,
}

/// Stands for the evaluator of [`Heuristics`] that have none.
pub struct NoEvaluator;

/// The evaluator of [`Heuristics`] that have one.
pub struct Basic<E>(E);

impl Default for Heuristics {
    fn default() -> Self {
        Heuristics { evaluator: NoEvaluator, tactics: NoTactics }
    }
}

impl<E, T> Heuristics<E, T> {
    /// Sets the default evaluator, `basic`.
    pub fn evaluator<F>(self, evaluator: F) -> Heuristics<Basic<F>, T> {
        Heuristics { evaluator: Basic(evaluator), tactics: self.tactics }
    }

    /// Sets the tactics.
    pub fn tactics<U>(self, tactics: U) -> Heuristics<E, U> {
        Heuristics { evaluator: self.evaluator, tactics }
    }
}

/// [`Heuristics`] that suit the game `G`.
pub trait HeuristicsOf<G: Game> {
    /// `roster` with these heuristics. Where they have no evaluator or no tactics, it keeps its own.
    fn add_to(self, roster: Roster<G>) -> Roster<G>;
}

impl<G: Game, T: Tactics<G>> HeuristicsOf<G> for Heuristics<NoEvaluator, T> {
    fn add_to(self, roster: Roster<G>) -> Roster<G> {
        if T::IS_EMPTY { roster } else { Roster { tactics: Arc::new(self.tactics), ..roster } }
    }
}

impl<G: Game, E: Evaluator<G> + Clone + Sync, T: Tactics<G>> HeuristicsOf<G>
    for Heuristics<Basic<E>, T>
{
    fn add_to(self, mut roster: Roster<G>) -> Roster<G> {
        let (Basic(evaluator), evaluators) = (self.evaluator, &mut roster.evaluators);
        evaluators.inlined.push(Inlined::of(&evaluator, self.tactics.clone()));
        evaluators.named.retain(|(name, _)| *name != "basic");
        evaluators.named.insert(0, ("basic", ready_made(evaluator)));
        evaluators.for_levels = None;
        Heuristics::default().tactics(self.tactics).add_to(roster)
    }
}
