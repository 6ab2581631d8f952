//! A round: a few games of each experiment. Its number decides them all, so neither the number of
//! jobs nor an interruption changes a game.

use std::fmt;
use std::sync::Arc;

use anyply_arena::{Ending, PlayedGame, PlayerSpec, Players};
use anyply_game_core::{Game, Notation, Rng, Side, stable_key};
use anyply_io::layout::count;
use anyply_search::Signal;
use anyply_session::{Error, MoveId, State};
use serde::{Deserialize, Serialize};

use super::observation::Observation;
use super::varied::Varied;
use crate::commands::matches::{match_error, new_match};

/// A round has this many games between the strongest players, and this many with a forced opening.
pub const STRONGEST_GAMES: u64 = 4;
const OPENING_GAMES: u64 = 8;
/// Only so many rounds are observed move by move, which bounds the memory.
const OBSERVED_ROUNDS: u64 = 250;
/// The nodes of the weakest engine, and the range of the strongest's, which is at least one above it.
const WEAKEST_NODES: u64 = 32;
pub const LEAST_NODES: u64 = 2 * WEAKEST_NODES;
pub const MOST_NODES: u64 = 1 << 24;
const MAX_DOUBLINGS: u32 = 5;
/// The chance of a random move.
const CARELESSNESS: f64 = 0.2;
const NODES_A_MIB: u64 = 8_192;
const MAX_HASH_MIB: u64 = 128;

#[derive(Clone, Copy, PartialEq)]
pub enum Strength {
    Random,
    /// The weakest engine, with some moves at random.
    Careless,
    /// The engine with this many nodes a move.
    Nodes(u64),
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Strength::Random => write!(f, "random play"),
            Strength::Careless => write!(f, "careless play"),
            Strength::Nodes(nodes) => write!(f, "{} nodes", count(*nodes)),
        }
    }
}

pub const WEAK_PLAYERS: [Strength; 2] = [Strength::Careless, Strength::Random];

/// With the start, all that decides the games.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Plan {
    /// Those of the strongest player.
    pub nodes: u64,
    pub max_plies: usize,
    pub seed: u64,
}

impl Plan {
    /// The nodes of the engines, each twice the last.
    pub fn ladder(&self) -> Vec<u64> {
        let halved = (0..=MAX_DOUBLINGS).rev().map(|times| self.nodes >> times);
        halved.filter(|&nodes| nodes >= WEAKEST_NODES).collect()
    }

    /// The players that meet themselves, weakest first.
    pub fn levels(&self) -> Vec<Strength> {
        let engines = self.ladder().into_iter().map(Strength::Nodes);
        std::iter::once(Strength::Random).chain(engines).collect()
    }

    /// Each challenger, and the index of the level that it meets: the doublings, and then the weak.
    pub fn challenges(&self) -> Vec<(Strength, usize)> {
        let levels = self.levels();
        let doublings = (2..levels.len()).map(|level| (levels[level], level - 1));
        doublings.chain(WEAK_PLAYERS.map(|weak| (weak, levels.len() - 1))).collect()
    }

    /// Openings are many, so they are played on by a cheaper engine.
    pub fn opening_nodes(&self) -> u64 {
        (self.nodes / 4).max(WEAKEST_NODES)
    }
}

#[derive(Deserialize, Serialize)]
pub struct Round {
    pub number: u64,
    /// The games of each of the [`Plan::levels`].
    pub levels: Vec<Vec<GameSummary>>,
    /// For each of the [`Plan::challenges`], a game with the challenger in each seat. They have the
    /// dice of the first game of every level.
    pub challenges: Vec<Vec<GameSummary>>,
    pub openings: Vec<Opening>,
}

/// A game whose first choice was forced.
#[derive(Deserialize, Serialize)]
pub struct Opening {
    pub seat: usize,
    pub name: String,
    pub game: GameSummary,
}

#[derive(Deserialize, Serialize)]
pub struct GameSummary {
    /// The same for the same start and moves.
    pub key: u64,
    pub payoffs: Vec<f64>,
    pub plies: usize,
    /// Whether it was cut off for its length. All seats then have the same payoff.
    pub is_unfinished: bool,
    /// The rule that ended it, if the game names one.
    pub rule: Option<String>,
    /// The most that a move took.
    pub nodes: u64,
    pub observation: Option<Box<Observation>>,
}

impl Round {
    pub fn games(&self) -> impl Iterator<Item = &GameSummary> {
        let openings = self.openings.iter().map(|opening| &opening.game);
        self.levels.iter().chain(&self.challenges).flatten().chain(openings)
    }

    /// Whether one that was read has the shape of those that `plan` gives.
    pub fn fits(&self, plan: &Plan, seats: usize) -> bool {
        self.levels.len() == plan.levels().len()
            && self.levels.iter().all(|games| !games.is_empty())
            && self.challenges.len() == plan.challenges().len()
            && self.challenges.iter().all(|games| games.len() == seats)
            && self.openings.iter().all(|opening| opening.seat < seats)
            && self.games().all(|game| game.payoffs.len() == seats && game.plies <= plan.max_plies)
            && self.games().flat_map(|game| &game.payoffs).all(|it| (it * it).is_finite())
    }
}

/// Work that was stopped may have been cut short, and must not be kept.
pub fn check_running(stop: &Signal) -> Result<(), Error> {
    if stop.is_raised() { Err(Error::Failed("interrupted".to_owned())) } else { Ok(()) }
}

/// Whether only the players make one game differ from the next.
pub fn is_deterministic(start: &State) -> bool {
    !start.has_chance() && !start.has_secrets()
}

/// Plays the rolls and forced moves that come before a seat has a choice. Returns its moves.
pub fn play_to_first_choice(state: &mut State, max_plies: usize, rng: &mut Rng) -> Vec<MoveId> {
    while !state.is_over() && state.plies() < max_plies {
        match Game::legal_moves(state) {
            moves if moves.is_empty() => break,
            moves if moves.len() > 1 && !state.turn().is_chance() => return moves,
            _ => state.play_random(rng),
        }
    }
    Vec::new()
}

/// Plays the rounds of one game.
pub struct Table<'a> {
    pub start: &'a State,
    pub plan: Plan,
    pub stop: &'a Signal,
}

impl Table<'_> {
    pub fn play_round(&self, number: u64) -> Result<Round, Error> {
        let rng = |game: u64| Rng::of(&[self.plan.seed, number, game]);
        let (strengths, strongest) = (self.plan.levels(), Strength::Nodes(self.plan.nodes));
        let levels = strengths.iter().map(|&strength| {
            let games = if strength == strongest { STRONGEST_GAMES } else { 1 };
            let is_observed = strength == strongest && number < OBSERVED_ROUNDS;
            (0..games).map(|game| self.play_level(strength, is_observed, rng(game))).collect()
        });
        let challenges = self.plan.challenges().into_iter();
        let challenges =
            challenges.map(|(own, level)| self.challenge(own, strengths[level], rng(0)));
        let openings = (0..OPENING_GAMES).map(|game| {
            self.try_opening(number * OPENING_GAMES + game, rng(STRONGEST_GAMES + game))
        });
        Ok(Round {
            number,
            levels: levels.collect::<Result<_, _>>()?,
            challenges: challenges.collect::<Result<_, _>>()?,
            openings: openings.filter_map(Result::transpose).collect::<Result<_, _>>()?,
        })
    }

    fn play_level(
        &self,
        all: Strength,
        is_observed: bool,
        mut rng: Rng,
    ) -> Result<GameSummary, Error> {
        let start = self.deal(&mut rng);
        let played = self.play_among(all, &start, &mut rng)?;
        let observation =
            is_observed.then(|| Observation::of(&start, &played, self.stop, &mut rng));
        Ok(GameSummary {
            observation: observation.transpose()?.map(Box::new),
            ..GameSummary::of(&start, &played)
        })
    }

    fn challenge(
        &self,
        own: Strength,
        others: Strength,
        mut rng: Rng,
    ) -> Result<Vec<GameSummary>, Error> {
        let start = self.deal(&mut rng);
        let lineup =
            Vec::from_iter(start.seats().map(|seat| if seat.0 == 0 { own } else { others }));
        let played = self.play_match(&lineup, lineup.len(), &start, &mut rng)?;
        Ok(played.iter().map(|game| GameSummary::of(&start, game)).collect())
    }

    /// The openings take turns by `index`, so that all are tried about as often.
    fn try_opening(&self, index: u64, mut rng: Rng) -> Result<Option<Opening>, Error> {
        let mut start = self.deal(&mut rng);
        let moves = play_to_first_choice(&mut start, self.plan.max_plies, &mut rng);
        let Some(place) = (index as usize).checked_rem(moves.len()) else { return Ok(None) };
        let (seat, name) = (start.turn().seat().0, start.write_move(moves[place]));
        start.play_move(moves[place]);
        let played =
            self.play_among(Strength::Nodes(self.plan.opening_nodes()), &start, &mut rng)?;
        Ok(Some(Opening { seat, name, game: GameSummary::of(&start, &played) }))
    }

    fn deal(&self, rng: &mut Rng) -> State {
        let mut start = self.start.clone();
        if start.is_new_game() {
            start.deal(rng);
        }
        start
    }

    fn play_among(&self, all: Strength, from: &State, rng: &mut Rng) -> Result<PlayedGame, Error> {
        // A match of two seats takes two players. In any other, one fills the table.
        let lineup = vec![all; if from.seats().len() == 2 { 2 } else { 1 }];
        Ok(self.play_match(&lineup, 1, from, rng)?.remove(0))
    }

    /// The games share their dice, and the lineup moves one seat on for each.
    fn play_match(
        &self,
        lineup: &[Strength],
        games: usize,
        from: &State,
        rng: &mut Rng,
    ) -> Result<Vec<PlayedGame>, Error> {
        let specs = Vec::from_iter(lineup.iter().map(|&strength| self.spec(strength)));
        let game_match =
            new_match(self.start, &self.players(), &specs).openings(vec![from.record()]);
        let game_match = game_match.games(games as u64).seed(rng.bits()).stop_on(self.stop);
        let mut played = Vec::new();
        let ran =
            game_match.max_plies(self.plan.max_plies).run(|game, _| played.push(game.clone()));
        ran.map_err(match_error)?;
        check_running(self.stop)?;
        if let Some((_, cause)) = played.iter().flat_map(PlayedGame::faults).next() {
            let cause = cause.unwrap_or("no cause is known");
            return Err(Error::Failed(format!(
                "a player failed: {cause}; `check` finds bad rules"
            )));
        }
        Ok(played)
    }

    fn spec(&self, strength: Strength) -> PlayerSpec {
        let engine = PlayerSpec::new("engine");
        let (engine, nodes) = match strength {
            Strength::Random => return PlayerSpec::new("random"),
            Strength::Careless => (engine.with("epsilon", CARELESSNESS), self.plan.ladder()[0]),
            Strength::Nodes(nodes) => (engine, nodes),
        };
        let engine = engine.with("nodes", nodes);
        // Each game has new players, and a large table takes long to set up.
        let hash = nodes.div_ceil(NODES_A_MIB).min(MAX_HASH_MIB);
        if self.start.general().is_some() { engine } else { engine.with("hash", hash) }
    }

    fn players(&self) -> Players<State> {
        let (players, is_deterministic) = (self.start.players(), is_deterministic(self.start));
        Arc::new(move |spec| match spec.get("nodes").and_then(|nodes| nodes.parse().ok()) {
            Some(nodes) if is_deterministic => Ok(Box::new(Varied::new(players(spec)?, nodes))),
            _ => players(spec),
        })
    }
}

impl GameSummary {
    fn of(start: &State, played: &PlayedGame) -> Self {
        let moves = Vec::from_iter(played.plies.iter().map(|ply| &ply.name[..])).join(" ");
        let lead = played.margin.unwrap_or(played.result.winner().map_or(0, Side::sign));
        GameSummary {
            key: stable_key(format!("{} {moves}", start.key())),
            payoffs: match start.general() {
                Some(_) => played.payoffs.clone(),
                None => vec![lead.into(), (-lead).into()],
            },
            plies: played.plies.len(),
            is_unfinished: played.ending == Ending::LengthLimit,
            rule: played.detail.clone(),
            nodes: played.plies.iter().map(|ply| ply.nodes).max().unwrap_or(0),
            observation: None,
        }
    }

    /// The seats with the highest payoff, unless all have it.
    pub fn winners(&self) -> Vec<usize> {
        let all = || self.payoffs.iter();
        let wins = |own: &f64| all().all(|other| other <= own) && all().any(|other| other < own);
        all().enumerate().filter(|(_, own)| wins(own)).map(|(seat, _)| seat).collect()
    }
}
