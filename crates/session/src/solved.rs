//! The solver, for a game of any type.

use std::cmp::Ordering;
use std::sync::Mutex;
use std::time::Duration;

use anyply_arena::Roster;
use anyply_game_core::{AnyEvaluator, Game, InputError, Notation, Outcome, Score, proof};
use anyply_search::{Limits, SearchError, Solution, Solver};

/// The step of a proof that says that its position is covered already.
const COVERED: &str = "=";

/// What the solver can be asked about a session's position.
pub trait Solving {
    /// As [`Solver::solve_with`].
    fn solve(
        &self,
        solver: &mut Solver,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solved),
    ) -> Result<Solved, SearchError>;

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
        result: Ordering,
        limits: &Limits,
    ) -> Result<String, InputError>;

    /// Checks that the `steps` prove `result`, and returns how many they are.
    fn check(
        &self,
        result: Ordering,
        steps: &mut dyn FnMut() -> Result<String, InputError>,
    ) -> Result<usize, InputError>;
}

pub(crate) struct TypedSolving<'a, G: Game> {
    game: &'a G,
    roster: &'a Roster<G>,
    /// The evaluator that was asked for by name, if one was.
    named: Option<Mutex<Option<AnyEvaluator<G>>>>,
}

impl<'a, G: Game> TypedSolving<'a, G> {
    pub fn new(game: &'a G, roster: &'a Roster<G>, eval: Option<&str>) -> Result<Self, InputError> {
        let named = eval.map(|name| roster.solver_guide(Some(name))).transpose()?;
        Ok(TypedSolving { game, roster, named: named.map(Mutex::new) })
    }

    /// The game's own weights are read only now, since most positions need none.
    fn guide(&self) -> Option<AnyEvaluator<G>> {
        match &self.named {
            Some(named) => named.lock().ok()?.clone(),
            None => self.roster.solver_guide(None).ok()?,
        }
    }
}

impl<G: Notation> Solving for TypedSolving<'_, G> {
    fn solve(
        &self,
        solver: &mut Solver,
        limits: &Limits,
        progress: &mut dyn FnMut(&Solved),
    ) -> Result<Solved, SearchError> {
        let mut tell = |so_far: &Solution<G::Move>| progress(&Solved::of(self.game, so_far));
        let solution = solver.solve_guided(self.game, &|| self.guide(), limits, &mut tell)?;
        Ok(Solved::of(self.game, &solution))
    }

    fn mates(
        &self,
        solver: &mut Solver,
        plies: u32,
        limits: &Limits,
    ) -> Result<NamedMates, SearchError> {
        let found = solver.mates(self.game, plies, limits)?;
        let lines = found.lines.iter().map(|line| self.game.write_moves(line)).collect();
        Ok(NamedMates {
            lines,
            is_complete: found.is_complete,
            nodes: found.nodes,
            elapsed: found.elapsed,
        })
    }

    fn proof(
        &self,
        solver: &mut Solver,
        result: Ordering,
        limits: &Limits,
    ) -> Result<String, InputError> {
        const STEPS_A_LINE: usize = 16;
        let most = proof::MAX_STEPS;
        let unfinished = || InputError::new(format!("it was stopped, or has over {most} steps"));
        let steps =
            solver.proof(self.game, result, &|| self.guide(), limits).ok_or_else(unfinished)?;
        let (mut steps, mut text) = ((1..).zip(steps), String::new());
        proof::check(self.game, result, &mut |game| {
            let (number, step): (usize, _) = steps.next().ok_or_else(unfinished)?;
            text += &step.map_or(COVERED.to_owned(), |mv| game.write_move(mv));
            text.push(if number.is_multiple_of(STEPS_A_LINE) { '\n' } else { ' ' });
            Ok(step)
        })?;
        Ok(text)
    }

    fn check(
        &self,
        result: Ordering,
        steps: &mut dyn FnMut() -> Result<String, InputError>,
    ) -> Result<usize, InputError> {
        proof::check(self.game, result, &mut |game| {
            let step = steps()?;
            (step != COVERED).then(|| game.read_move(&step)).transpose()
        })
    }
}

/// [`Mates`](anyply_search::Mates) with their moves as text.
#[derive(Clone, Debug)]
pub struct NamedMates {
    /// For each move that wins in time: that move, and the play that can follow it.
    pub lines: Vec<Vec<String>>,
    /// Whether every other move is proven not to.
    pub is_complete: bool,
    /// The moves applied.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
}

/// A [`Solution`] with its move as text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The exact value, if it was proven.
    pub score: Option<Score>,
    /// The value is at least this.
    pub lower: Score,
    /// The value is at most this.
    pub upper: Score,
    /// The best move, or else the most promising.
    pub best: Option<String>,
    /// As [`Solution::result`].
    pub result: Option<Ordering>,
    /// As [`Solution::line`].
    pub line: Vec<String>,
    /// As [`Solution::settled_moves`].
    pub settled_moves: (usize, usize),
    /// As [`Solution::proof_numbers`].
    pub proof_numbers: Option<(u64, u64)>,
    /// How full the table is, in thousandths.
    pub table_permille: u32,
    /// The nodes searched, counted as moves applied.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
    /// Whether the score is a draw that is also a margin of 0.
    pub is_zero_margin: bool,
}

impl Solved {
    pub(crate) fn of<G: Notation>(game: &G, solution: &Solution<G::Move>) -> Self {
        let &Solution { score, lower, upper, best, nodes, elapsed, .. } = solution;
        let best = best.map(|mv| game.write_move(mv));
        let is_zero_margin = score == Some(Score::DRAW) && ends_in_margin(game.clone());
        let &Solution { settled_moves, proof_numbers, table_permille, .. } = solution;
        let (result, line) = (solution.result(), game.write_moves(&solution.line));
        Solved {
            score,
            lower,
            upper,
            best,
            result,
            line,
            settled_moves,
            proof_numbers,
            table_permille,
            nodes,
            elapsed,
            is_zero_margin,
        }
    }
}

/// Whether the game is scored by margin. All its endings are of one kind, so any playout will tell.
fn ends_in_margin<G: Game>(mut game: G) -> bool {
    for _ in 0..Score::MAX_PLIES {
        match (game.outcome(), game.legal_moves().first()) {
            (None, Some(&mv)) => drop(game.apply(mv)),
            (outcome, _) => return matches!(outcome, Some(Outcome::Margin(_))),
        }
    }
    false
}
