//! Short matches: against fixed baselines, and between the searches that could use the weights.

use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use anyply_arena::{Entrant, Match, PlayerSpec, Tally};
use anyply_game_core::Notation;
use anyply_io::files::write_atomically;
use anyply_network::{Recipe, Weights};
use anyply_search::Signal;

use super::{Event, SelfPlay};
use crate::LearnError;

/// The time of a move in these matches.
pub const MOVE_MILLIS: u32 = 3;
const MAX_GAMES: u64 = 200;
/// A match ends early once it has this many games and its interval leaves out an even score.
const FEWEST_GAMES: u64 = 20;
/// A player that scores less over that many games is beaten.
const BEATEN: f64 = 0.42;
/// A longer game is a draw.
const MAX_PLIES: usize = 1_000;

/// The matches are short, so a player gives way to another only if it has clearly lost.
pub(super) fn is_beaten(tally: &Tally) -> bool {
    tally.score_interval().1 < 0.5 || tally.games() >= FEWEST_GAMES && tally.score() < BEATEN
}

/// When this `share` of the time until `deadline` will have passed.
pub(super) fn partway_to(deadline: Instant, share: f64) -> Instant {
    let now = Instant::now();
    now + deadline.saturating_duration_since(now).mul_f64(share)
}

impl<G: Notation> SelfPlay<G> {
    /// Plays the weights `file` against each baseline. Returns its result against the untrained
    /// engine, for which it needs the `patterns`.
    pub(super) fn evaluate(
        &self,
        file: &[u8],
        patterns: &Weights,
        deadline: Instant,
        progress: &mut dyn FnMut(Event<'_>),
    ) -> Result<Tally, LearnError> {
        let (trained, mut tally) = (self.engine("trained", file)?, Tally::default());
        for (name, opponent, share_of_rest) in [
            ("random", PlayerSpec::new("random"), 0.1),
            ("mcts", PlayerSpec::new("mcts").with("time", MOVE_MILLIS), 0.33),
            ("the untrained engine", self.engine_with(patterns, Recipe::Untrained)?, 1.0),
        ] {
            let deadline = partway_to(deadline, share_of_rest);
            tally = self.play_match([&trained, &opponent], deadline, false)?;
            progress(Event::Tested(name, &tally));
        }
        Ok(tally)
    }

    /// The search that plays best with `weights`.
    pub(super) fn best_recipe(
        &self,
        weights: &Weights,
        deadline: Instant,
    ) -> Result<Recipe, LearnError> {
        let mut challengers = Vec::from_iter(weights.features.as_ref().map(|_| Recipe::Features));
        challengers.push(Recipe::DepthFirst);
        let mut best = Recipe::BestFirst;
        while let Some(challenger) = challengers.pop() {
            let players =
                [&self.engine_with(weights, best)?, &self.engine_with(weights, challenger)?];
            let deadline = partway_to(deadline, 1.0 / (challengers.len() + 1) as f64);
            if is_beaten(&self.play_match(players, deadline, true)?) {
                best = challenger;
            }
        }
        Ok(best)
    }

    fn engine_with(&self, weights: &Weights, recipe: Recipe) -> Result<PlayerSpec, LearnError> {
        let file = Weights { recipe, ..weights.clone() }.to_bytes(&self.name);
        self.engine(&(recipe as u8).to_string(), &file)
    }

    fn engine(&self, name: &str, file: &[u8]) -> Result<PlayerSpec, LearnError> {
        let path = self.folder.join(format!("trial-{name}.weights"));
        write_atomically(&path, |out| out.write_all(file))?;
        Ok(PlayerSpec::new("engine").with("time", MOVE_MILLIS).with("eval", path.to_string_lossy()))
    }

    /// The games that are still going on at the `deadline` are dropped.
    fn play_match(
        &self,
        specs: [&PlayerSpec; 2],
        deadline: Instant,
        ends_early: bool,
    ) -> Result<Tally, LearnError> {
        let Some(time) = deadline.checked_duration_since(Instant::now()) else {
            return Ok(Tally::default());
        };
        let (is_over, (playing, ended)) = (&Signal::new(), mpsc::channel::<()>());
        let entrants = specs.map(|spec| Entrant::from_players(self.players.clone(), spec));
        let contest =
            entrants.into_iter().fold(Match::new(&self.name, self.start.clone()), Match::entrant);
        let contest = contest.games(MAX_GAMES).max_plies(MAX_PLIES).jobs(self.jobs).seed(self.seed);
        let standings = thread::scope(|scope| {
            let _playing = playing;
            thread::Builder::new().spawn_scoped(scope, move || {
                let _ = ended.recv_timeout(time);
                is_over.raise();
            })?;
            contest.stop_on(is_over).stop_on(&self.stop).run(|_, standings| {
                let tally = &standings.pairings[0].tally;
                let (low, high) = tally.score_interval();
                if ends_early && tally.games() >= FEWEST_GAMES && !(low..=high).contains(&0.5) {
                    is_over.raise();
                }
            })
        })?;
        self.check_stop()?;
        Ok(standings.pairings[0].tally.clone())
    }
}
