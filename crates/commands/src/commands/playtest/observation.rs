//! What a game shows when it is replayed: who led when, and what the players left unused.

use std::collections::BTreeMap;

use anyply_arena::{PlayedGame, Ply};
use anyply_game_core::{Cell, InputError, Rng};
use anyply_search::{Limits, Signal};
use anyply_session::State;
use serde::{Deserialize, Serialize};

/// The lead is judged at the start of each of so many equal parts of a game.
pub const STAGES: usize = 10;
/// A seat takes the lead when its prospects pass the last leader's by this much, so that the noise
/// of an even position changes nothing.
const CLEAR_LEAD: f64 = 0.3;
/// What judges a position of a general game: about so many playouts, but no more nodes than this.
const PLAYOUTS: usize = 64;
const MAX_NODES: usize = 4_096;

#[derive(Deserialize, Serialize)]
pub struct Observation {
    pub moves: Vec<String>,
    /// At each stage, the seat that was last clearly ahead.
    pub leaders: [Option<usize>; STAGES],
    /// Each move that a seat could have chosen, and whether any did.
    pub choices: Vec<(String, bool)>,
    /// The same for the cells of those moves.
    pub places: Vec<(Cell, bool)>,
}

impl Observation {
    pub fn of(
        start: &State,
        game: &PlayedGame,
        stop: &Signal,
        rng: &mut Rng,
    ) -> Result<Self, InputError> {
        let (mut state, plies) = (start.clone(), &game.plies[start.plies()..]);
        let (mut choices, mut places) = (BTreeMap::new(), BTreeMap::new());
        let (mut leaders, mut leader, mut stage) = ([None; STAGES], None, 0);
        for (index, ply) in plies.iter().enumerate() {
            while stage < STAGES && stage * plies.len() / STAGES == index {
                let prospects = prospects(&state, &plies[index..], stop, rng);
                leader = prospects.and_then(|it| new_leader(&it, leader)).or(leader);
                (leaders[stage], stage) = (leader, stage + 1);
            }
            let legal = if state.turn().is_chance() { Vec::new() } else { state.legal_moves() };
            for mv in legal {
                let is_chosen = mv.name == ply.name;
                mv.cells.iter().for_each(|&cell| *places.entry(cell).or_default() |= is_chosen);
                *choices.entry(mv.name).or_default() |= is_chosen;
            }
            state.play(&ply.name)?;
        }
        Ok(Observation {
            moves: plies.iter().map(|ply| ply.name.clone()).collect(),
            leaders,
            choices: choices.into_iter().collect(),
            places: places.into_iter().collect(),
        })
    }
}

/// What each seat can expect, before the `rest` of the game. For two sides it is the utility that the
/// next search found. Otherwise it is judged with all cards seen, in standard deviations of a payoff.
fn prospects(state: &State, rest: &[Ply], stop: &Signal, rng: &mut Rng) -> Option<Vec<f64>> {
    let Some(game) = state.general() else {
        let (seat, score) = rest.iter().find_map(|ply| ply.chosen_by().zip(ply.score()))?;
        let for_first = score.utility() * f64::from(seat.side().sign());
        return Some(vec![for_first, -for_first]);
    };
    let limits = Limits::new().nodes((PLAYOUTS * rest.len()).min(MAX_NODES) as u64).stop_on(stop);
    let payoffs = game.expected_payoffs(&limits, rng).0;
    Some(payoffs.iter().map(|payoff| payoff / game.profile().payoff_spread).collect())
}

/// The first leader must pass the mean.
fn new_leader(prospects: &[f64], leader: Option<usize>) -> Option<usize> {
    let mean = prospects.iter().sum::<f64>() / prospects.len() as f64;
    let (seat, best) = prospects.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))?;
    (best - leader.map_or(mean, |leader| prospects[leader]) >= CLEAR_LEAD).then_some(seat)
}
