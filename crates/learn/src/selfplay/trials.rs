//! Short matches: against fixed yardsticks, and between the searches that could use the weights.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyply_arena::{Entrant, Match, PlayerSpec, Tally, write_atomically};
use anyply_game_core::Notation;
use anyply_network::{Recipe, Weights};
use anyply_search::Signal;

use super::{Event, SelfPlay};
use crate::LearnError;

/// The time of a move.
pub const MOVE_MILLIS: u32 = 3;
const MAX_GAMES: u64 = 200;
/// A match ends early once it has this many games and its interval leaves out an even score.
const FEWEST_GAMES: u64 = 20;
/// A player that scores less over that many games is beaten.
const BEATEN: f64 = 0.42;
/// A longer game is a draw, or one that never ends would hold the run up.
const MAX_PLIES: usize = 1_000;

/// The matches are short, so a player gives way to another only if it has clearly lost.
pub(super) fn is_beaten(tally: &Tally) -> bool {
    tally.score_interval().1 < 0.5 || tally.games() >= FEWEST_GAMES && tally.score() < BEATEN
}

/// A fixed opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yardstick {
    Random,
    Mcts,
    /// The game's `engine` as it is without any training.
    Untrained,
}

impl<G: Notation> SelfPlay<G> {
    /// Plays `weights` against each yardstick, for about `time` in all. Returns their result against
    /// the untrained engine.
    pub(super) fn measure(
        &self,
        weights: &Weights,
        time: Duration,
        progress: &mut dyn FnMut(Event<'_>),
    ) -> Result<Tally, LearnError> {
        let trained = self.player(weights, weights.recipe)?;
        let mut last = None;
        for (yardstick, opponent, share) in [
            (Yardstick::Random, PlayerSpec::new("random"), 0.1),
            (Yardstick::Mcts, PlayerSpec::new("mcts").with("time", MOVE_MILLIS), 0.3),
            (Yardstick::Untrained, self.player(weights, Recipe::Untrained)?, 0.6),
        ] {
            let tally = self.duel([&trained, &opponent], time.mul_f64(share), false)?;
            progress(Event::Measured(yardstick, &tally));
            last = Some(tally);
        }
        Ok(last.expect("there are yardsticks"))
    }

    /// The search that plays best with `weights`, by matches of about `time` in all.
    pub(super) fn best_recipe(
        &self,
        weights: &Weights,
        time: Duration,
    ) -> Result<Recipe, LearnError> {
        let mut rivals = vec![Recipe::DepthFirst];
        rivals.extend(weights.features.as_ref().map(|_| Recipe::Features));
        let mut best = Recipe::BestFirst;
        for &rival in &rivals {
            let players = [&self.player(weights, best)?, &self.player(weights, rival)?];
            if is_beaten(&self.duel(players, time / rivals.len() as u32, true)?) {
                best = rival;
            }
        }
        Ok(best)
    }

    fn player(&self, weights: &Weights, recipe: Recipe) -> Result<PlayerSpec, LearnError> {
        let path: PathBuf = self.folder.join(format!("trial-{}.weights", recipe as u8));
        let bytes = Weights { recipe, ..weights.clone() }.to_bytes(&self.name);
        write_atomically(&path, |file| file.write_all(&bytes))?;
        Ok(PlayerSpec::new("engine").with("time", MOVE_MILLIS).with("eval", path.to_string_lossy()))
    }

    fn duel(
        &self,
        specs: [&PlayerSpec; 2],
        time: Duration,
        ends_early: bool,
    ) -> Result<Tally, LearnError> {
        let (started, is_over) = (Instant::now(), Signal::new());
        let entrants = specs.map(|spec| Entrant::from_players(self.players.clone(), spec));
        let contest =
            entrants.into_iter().fold(Match::new(&self.name, self.start.clone()), Match::entrant);
        let contest = contest.games(MAX_GAMES).max_plies(MAX_PLIES).jobs(self.jobs).seed(self.seed);
        let standings = contest.stop_on(&is_over).stop_on(&self.stop).run(|_, standings| {
            let tally = &standings.pairings[0].tally;
            let (low, high) = tally.score_interval();
            let is_clear = tally.games() >= FEWEST_GAMES && !(low..=high).contains(&0.5);
            if ends_early && is_clear || tally.games() >= 2 && started.elapsed() >= time {
                is_over.raise();
            }
        })?;
        self.check_stop()?;
        Ok(standings.pairings[0].tally.clone())
    }
}
