//! A short match between the engine with new weights and the engine without. Its moves are limited
//! by nodes, in the ratio of the players' speeds to the nearest power of two. So it has the same
//! result every time, unless the players are close or the deadline cuts it short.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyply_arena::{Player, Record, Request, Tally, run_jobs};
use anyply_game_core::{Game, Outcome, Rng, Side};
use anyply_search::{Limits, Signal, lock};

use crate::LearnError;

/// The nodes of a move in the first games, with the weights and without.
const FIRST_NODES: [u64; 2] = [800, 2_400];
/// The second are then halved or doubled at most this many times.
const MOST_DOUBLINGS: f64 = 3.0;
/// It is played two pairs of games at a time, until it has this many games, or this much work and
/// one player has the least lead.
const BATCH: u64 = 4;
const MOST_GAMES: u64 = 40;
const WORK: u64 = 1_000_000_000;
const LEAST_LEAD: u64 = 4;
/// It also ends once either player leads by this many games.
const CLEAR_LEAD: u64 = 8;
/// A tie goes to the weights, which gain more from time, if it has this many games.
const FEWEST_TIED: u64 = 8;
const OPENING_PLIES: usize = 4;
/// A longer game is a draw.
const MAX_PLIES: usize = 1_000;

/// One game of a [`Trial`].
pub struct TrialSetup<'a> {
    /// The two games of a pair have the same opening and dice, with the sides swapped.
    number: u64,
    nodes: [u64; 2],
    deadline: Instant,
    stop: &'a Signal,
}

/// How a game of a [`Trial`] went.
pub struct TrialGame {
    /// For the player with the weights: 0, 1 or 2.
    half_points: usize,
    /// How many moves were searched with the weights, and how long each player thought in all.
    searches: u64,
    times: [Duration; 2],
    /// Each move's place among the legal ones.
    moves: Vec<u32>,
}

type Played = Result<Option<TrialGame>, LearnError>;

/// Plays one game between the player with the weights and the other. `None` if it was cut short.
pub fn play_trial_game<G: Game>(
    start: &G,
    mut players: [Box<dyn Player<G>>; 2],
    setup: &TrialSetup,
) -> Played {
    let (mut rng, side) = (Rng::new(setup.number / 2), Side::BOTH[setup.number as usize % 2]);
    players.iter_mut().for_each(|player| player.new_game(setup.number));
    let (mut record, mut moves) = (Record::new(start.clone()), Vec::new());
    let (mut searches, mut times) = (0, [Duration::ZERO; 2]);
    while record.position().outcome().is_none() && moves.len() < MAX_PLIES {
        let (game, legal) = (record.position(), record.position().legal_moves());
        let mv = if moves.len() < OPENING_PLIES || game.is_chance() || legal.len() < 2 {
            rng.pick_move(game, &legal)
        } else {
            let (player, started) = (usize::from(game.turn() != side), Instant::now());
            let limits = Limits::new().nodes(setup.nodes[player]).stop_on(setup.stop);
            let report =
                players[player].choose(&record, &Request::new().limits(limits), &mut |_| {})?;
            searches += u64::from(player == 0);
            times[player] += started.elapsed();
            Some(report.best)
        };
        if Instant::now() >= setup.deadline || setup.stop.is_raised() {
            return Ok(None);
        }
        let Some(place) = legal.iter().position(|&other| Some(other) == mv) else { break };
        moves.push(place as u32);
        record.play(legal[place]);
    }
    let winner = record.position().outcome().and_then(Outcome::winner);
    Ok(Some(TrialGame {
        half_points: winner.map_or(1, |it| 2 * usize::from(it == side)),
        searches,
        times,
        moves,
    }))
}

/// The settings of a trial.
pub struct Trial<'a> {
    /// Calls [`play_trial_game`] with new players.
    pub play: &'a (dyn Fn(&TrialSetup) -> Played + Sync),
    /// The work of one node with the weights.
    pub node_work: u64,
    /// Games that are going on then are dropped.
    pub deadline: Instant,
    /// The number of threads.
    pub threads: usize,
    /// Interrupts it.
    pub stop: &'a Signal,
}

/// The result of a [`Trial`].
#[derive(Default)]
pub struct TrialResult {
    /// For the player with the weights.
    pub tally: Tally,
    /// The moves of each game, as their places among the legal ones.
    pub games: Vec<Vec<u32>>,
    /// Whether the deadline ended it.
    pub was_cut_short: bool,
    searches: u64,
    times: [Duration; 2],
}

impl TrialResult {
    /// Whether the weights have proved the stronger.
    pub fn is_won(&self) -> bool {
        let Tally { wins, losses, .. } = self.tally;
        wins > losses || wins == losses && self.tally.games() >= FEWEST_TIED
    }

    /// The nodes that would have given both players about the same time.
    fn fair_nodes(&self) -> [u64; 2] {
        let ratio = self.times[0].div_duration_f64(self.times[1].max(Duration::from_nanos(1)));
        let doublings = ratio.log2().round().clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS);
        [FIRST_NODES[0], (FIRST_NODES[1] as f64 * doublings.exp2()) as u64]
    }

    fn add_pair(&mut self, pair: [TrialGame; 2]) {
        let tally = &mut self.tally;
        tally.pairs[pair[0].half_points + pair[1].half_points] += 1;
        for game in pair {
            *[&mut tally.losses, &mut tally.draws, &mut tally.wins][game.half_points] += 1;
            self.searches += game.searches;
            self.times = [0, 1].map(|player| self.times[player] + game.times[player]);
            self.games.push(game.moves);
        }
    }
}

impl Trial<'_> {
    /// Plays it.
    pub fn run(&self) -> Result<TrialResult, LearnError> {
        let mut result = TrialResult::default();
        self.play_batch(FIRST_NODES, &mut result)?;
        let nodes = result.fair_nodes();
        if nodes != FIRST_NODES && !result.was_cut_short {
            let unfair = std::mem::take(&mut result);
            self.play_batch(nodes, &mut result)?;
            if result.games.is_empty() {
                result = TrialResult { was_cut_short: true, ..unfair };
            }
        }
        while !self.is_over(&result) {
            self.play_batch(nodes, &mut result)?;
        }
        if self.stop.is_raised() { Err(LearnError::Interrupted) } else { Ok(result) }
    }

    fn is_over(&self, result: &TrialResult) -> bool {
        let lead = result.tally.wins.abs_diff(result.tally.losses);
        let work = 2 * result.searches * FIRST_NODES[0] * self.node_work;
        result.was_cut_short
            || result.tally.games() >= MOST_GAMES
            || lead >= if work < WORK { CLEAR_LEAD } else { LEAST_LEAD }
    }

    /// Adds the pairs that are finished in time to `result`.
    fn play_batch(&self, nodes: [u64; 2], result: &mut TrialResult) -> Result<(), LearnError> {
        let (first, &Trial { deadline, stop, .. }) = (result.tally.games(), self);
        let numbers = Mutex::new(first..first + BATCH);
        let job = |sender: std::sync::mpsc::SyncSender<_>| {
            while let Some(number) = { lock(&numbers).next() } {
                let played = (self.play)(&TrialSetup { number, nodes, deadline, stop });
                _ = sender.send((number, played));
            }
        };
        let mut games = run_jobs(self.threads, &job, Vec::from_iter)?;
        games.sort_by_key(|&(number, _)| number);
        let mut games = games.into_iter().map(|(_, game)| game);
        while let Some((first, second)) = games.next().zip(games.next()) {
            match first?.zip(second?) {
                Some(pair) => result.add_pair(pair.into()),
                None => result.was_cut_short = true,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A trial in which a node with the weights takes `cost` times as long as one without, and is
    /// worth `worth` of them.
    fn is_won(cost: u64, worth: u64) -> bool {
        let play = &|setup: &TrialSetup| {
            let [own, other] = setup.nodes;
            let (half_points, times) = (2 * usize::from(worth * own > other), [cost * own, other]);
            let times = times.map(Duration::from_nanos);
            Ok(Some(TrialGame { half_points, searches: 1, times, moves: Vec::new() }))
        };
        let (deadline, stop) = (Instant::now(), &Signal::new());
        Trial { play, node_work: 1, deadline, threads: 1, stop }.run().unwrap().is_won()
    }

    #[test]
    fn the_weights_must_be_worth_their_time() {
        assert!(is_won(3, 6) && is_won(1, 2));
        assert!(!is_won(3, 2) && !is_won(12, 6));
    }
}
