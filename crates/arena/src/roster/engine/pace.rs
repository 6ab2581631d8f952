//! What a few moves tell about rules that are too slow for whole sample games.

use std::time::Duration;

use anyply_game_core::{Game, Rng};
use anyply_search::Limits;
use anyply_search::time::Instant;

const SAMPLE_PLIES: usize = 9;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::roster) struct Pace {
    /// The median time to list the moves and make one.
    ply: Duration,
    /// The median number of moves.
    pub width: usize,
    /// Whether a side can mostly make its last move again, as it can a column of Connect Four.
    /// Such a move has another effect each time.
    pub repeats_moves: bool,
}

impl Pace {
    pub fn sample<G: Game>(start: &G) -> Self {
        let (mut game, mut rng) = (start.clone(), Rng::new(1));
        let (mut times, mut widths) = (Vec::new(), Vec::new());
        let (mut last_moves, mut repeats) = ([None; 2], 0);
        while times.len() < SAMPLE_PLIES {
            let started = Instant::now();
            let moves = if game.outcome().is_none() { game.legal_moves() } else { Vec::new() };
            let Some(mv) = rng.pick_move(&game, &moves) else { break };
            if !game.is_chance() {
                let last = last_moves[game.turn().index()].replace(mv);
                repeats += last.map_or(0, |last| if moves.contains(&last) { 1 } else { -1 });
                widths.push(moves.len());
            }
            game.apply(mv);
            times.push(started.elapsed());
        }
        Pace { ply: median(times), width: median(widths), repeats_moves: repeats > 0 }
    }

    /// About how many nodes `limits` allow. A limit of nodes is taken at its word, so that a seed
    /// gives the same search on any machine.
    pub fn nodes_within(&self, limits: &Limits) -> u64 {
        let by_time = limits.portion(1.0, 0).time.map(|time| time.div_duration_f64(self.ply));
        limits.nodes.or(by_time.map(|nodes| nodes as u64)).unwrap_or(u64::MAX)
    }
}

fn median<T: Copy + Default + Ord>(mut values: Vec<T>) -> T {
    values.sort();
    values.get(values.len() / 2).copied().unwrap_or_default()
}
