//! The work that needs a game of two sides with nothing hidden.

use std::cmp::Ordering;

use anyply_arena::{PlayerSpec, Roster};
use anyply_game_core::{InputError, Notation, proof};
use anyply_search::{Algorithm, Limits, Mates, MoveOrder, SearchError, Solution, Solver, Textbook};

use crate::explore::{Exploration, Method, explore};
use crate::solved::{NamedMates, Solved};
use crate::table_results::{TableResult, table_results};

/// The step of a proof that says that its position is covered already.
const COVERED: &str = "=";
const STEPS_A_LINE: usize = 16;

/// Exact solving and the textbook searches, at the position of a [`State`](crate::State). Each
/// `eval` is the name of an evaluator or of its file, and `None` is the default.
pub trait TwoSided {
    /// As [`Solver::solve_with`], with the moves ordered by `eval`.
    fn solve(
        &self,
        solver: &mut Solver,
        eval: Option<&str>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solved),
    ) -> Result<Solved, InputError>;

    /// As [`Solver::mates`].
    fn mates(
        &self,
        solver: &mut Solver,
        plies: u32,
        limits: &Limits,
    ) -> Result<NamedMates, SearchError>;

    /// The steps that prove the `result` that `solver` has just found, once they are checked.
    fn proof(
        &self,
        solver: &mut Solver,
        eval: Option<&str>,
        result: Ordering,
        limits: &Limits,
    ) -> Result<String, InputError>;

    /// Checks that the `steps` prove `result`, and returns how many they are.
    fn verify(
        &self,
        result: Ordering,
        steps: &mut dyn FnMut() -> Result<String, InputError>,
    ) -> Result<usize, InputError>;

    /// Each legal move's result, best first, by the tablebase that `spec` names. Empty if there is
    /// none, or it lacks the position.
    fn table_results(&self, spec: &PlayerSpec) -> Result<Vec<TableResult>, InputError>;

    /// The kinds of player that [`Roster::depth_first`] added.
    fn own_searches(&self) -> Vec<&'static str>;

    /// Searches to `depth` by `method`, and records the plies of its tree that fit `tree_nodes`.
    fn explore(
        &self,
        method: &Method,
        eval: Option<&str>,
        depth: u32,
        limits: &Limits,
        tree_nodes: Option<u64>,
    ) -> Result<Exploration, InputError>;

    /// The nodes of the minimal tree of alpha-beta to `depth`, unless there are dice or `limits`
    /// end the count.
    fn minimal_tree(&self, eval: Option<&str>, depth: u32, limits: &Limits) -> Option<u64>;
}

/// A position in its own type, with its game's players.
pub(crate) trait WithRoster {
    type Game: Notation;

    fn game(&self) -> &Self::Game;
    fn roster(&self) -> &Roster<Self::Game>;
}

impl<T: WithRoster> TwoSided for T {
    fn solve(
        &self,
        solver: &mut Solver,
        eval: Option<&str>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solved),
    ) -> Result<Solved, InputError> {
        assert_has_system!();
        let (game, roster) = (self.game(), self.roster());
        // A name is checked now. The game's own weights are read only if the solver asks for them.
        let named = eval.map(|name| roster.solver_guide(Some(name))).transpose()?;
        let named = named.map(std::sync::Mutex::new);
        let guide = || match &named {
            Some(named) => named.lock().ok()?.clone(),
            None => roster.solver_guide(None).ok()?,
        };
        let mut tell = |so_far: &Solution<_>| progress(&Solved::of(game, so_far));
        let solution = solver.solve_guided(game, &guide, limits, &mut tell);
        Ok(Solved::of(game, &solution.map_err(|error| InputError::new(error.to_string()))?))
    }

    fn mates(
        &self,
        solver: &mut Solver,
        plies: u32,
        limits: &Limits,
    ) -> Result<NamedMates, SearchError> {
        assert_has_system!();
        let Mates { lines, is_complete, nodes, elapsed, .. } =
            solver.mates(self.game(), plies, limits)?;
        let lines = lines.iter().map(|line| self.game().write_moves(line)).collect();
        Ok(NamedMates { lines, is_complete, nodes, elapsed })
    }

    fn proof(
        &self,
        solver: &mut Solver,
        eval: Option<&str>,
        result: Ordering,
        limits: &Limits,
    ) -> Result<String, InputError> {
        assert_has_system!();
        let (roster, most) = (self.roster(), proof::MAX_STEPS);
        let unfinished = || InputError::new(format!("it was stopped, or has over {most} steps"));
        let guide = || roster.solver_guide(eval).ok()?;
        let steps = solver.proof(self.game(), result, &guide, limits).ok_or_else(unfinished)?;
        let (mut steps, mut text) = ((1..).zip(steps), String::new());
        proof::check(self.game(), result, &mut |game| {
            let (number, step): (usize, _) = steps.next().ok_or_else(unfinished)?;
            text += &step.map_or(COVERED.to_owned(), |mv| game.write_move(mv));
            text.push(if number.is_multiple_of(STEPS_A_LINE) { '\n' } else { ' ' });
            Ok(step)
        })?;
        Ok(text)
    }

    fn verify(
        &self,
        result: Ordering,
        steps: &mut dyn FnMut() -> Result<String, InputError>,
    ) -> Result<usize, InputError> {
        assert_has_system!();
        proof::check(self.game(), result, &mut |game| {
            let step = steps()?;
            (step != COVERED).then(|| game.read_move(&step)).transpose()
        })
    }

    fn table_results(&self, spec: &PlayerSpec) -> Result<Vec<TableResult>, InputError> {
        if cfg!(target_os = "unknown") {
            return Ok(Vec::new());
        }
        let tables = self.roster().tablebase_of(spec)?;
        Ok(tables.map_or(Vec::new(), |tables| table_results(self.game(), &*tables)))
    }

    fn own_searches(&self) -> Vec<&'static str> {
        self.roster().iterations().iter().map(|&(name, _)| name).collect()
    }

    fn explore(
        &self,
        method: &Method,
        eval: Option<&str>,
        depth: u32,
        limits: &Limits,
        tree_nodes: Option<u64>,
    ) -> Result<Exploration, InputError> {
        explore(self.roster(), self.game(), method, eval, depth, limits, tree_nodes)
    }

    fn minimal_tree(&self, eval: Option<&str>, depth: u32, limits: &Limits) -> Option<u64> {
        assert_has_system!();
        let search = Textbook::new(Algorithm::AlphaBeta, self.roster().evaluator(eval).ok()?);
        search.ordering(MoveOrder::Hints).minimal_tree(self.game(), depth, limits)
    }
}
