//! What perfect play gives, where a solver reaches that.

use std::collections::BTreeMap;

use anyply_game_core::{Notation, Rng};
use anyply_general::cfr::Goal;
use anyply_search::{Limits, Solver};
use anyply_session::{Error, General, Seat, State};
use serde::{Deserialize, Serialize};

use super::round::play_to_first_choice;

const MAX_HISTORIES: u64 = 1_000_000;
const MAX_ITERATIONS: u64 = 10_000;
/// As a share of the range of payoffs.
const EXPLOITABILITY: f64 = 1e-4;

/// Scores in a game of two sides, and otherwise the payoffs of an equilibrium.
#[derive(Default, Deserialize, Serialize)]
pub struct Exact {
    /// Empty if the game is not solved.
    pub seats: Vec<f64>,
    /// For the seat that chooses.
    pub openings: BTreeMap<String, f64>,
}

impl Exact {
    pub fn of(start: &State, max_plies: usize, limits: &Limits) -> Result<Self, Error> {
        if let Some(game) = start.general() {
            // With more seats, equilibria are many and pay differently.
            let is_solvable = start.seats().len() <= 2 && start.is_new_game();
            let seats = is_solvable.then(|| equilibrium(game, limits)).flatten();
            return Ok(Exact { seats: seats.unwrap_or_default(), ..Exact::default() });
        } else if start.has_chance() || start.has_random_starts() && start.is_new_game() {
            return Ok(Exact::default());
        }
        let mut solver = Solver::new(Solver::DEFAULT_TABLE_MIB)?.weak(true);
        let mut score = |state: &State, seat: Seat| -> Result<Option<f64>, Error> {
            let result = state.two_sided()?.solve(&mut solver, None, limits, &mut |_| {})?.result;
            let result =
                result.map(|it| if state.turn().seat() == seat { it } else { it.reverse() });
            Ok(result.map(|result| f64::from(result as i8 + 1) / 2.0))
        };
        let Some(first) = score(start, Seat(0))? else { return Ok(Exact::default()) };
        let (mut choice, mut openings) = (start.clone(), BTreeMap::new());
        for mv in play_to_first_choice(&mut choice, max_plies, &mut Rng::new(0)) {
            let mut after = choice.clone();
            after.play_move(mv);
            openings
                .extend(score(&after, choice.turn().seat())?.map(|it| (choice.write_move(mv), it)));
        }
        Ok(Exact { seats: vec![first, 1.0 - first], openings })
    }
}

fn equilibrium(game: &dyn General, limits: &Limits) -> Option<Vec<f64>> {
    let mut limits = limits.clone();
    limits.nodes = None;
    let tree = game.tree(MAX_HISTORIES, &limits, &mut |_| {}).ok()?;
    let exploitability = EXPLOITABILITY * tree.payoff_range();
    let goal = Goal { exploitability, iterations: MAX_ITERATIONS };
    let quality = tree.solve(goal, &limits, &mut |_| {}).quality;
    (quality.exploitability() <= exploitability).then_some(quality.values)
}
