//! The player of each seat.

use anyply_arena::{Player, PlayerSpec};
use anyply_game_core::text::{nearest, quote};
use anyply_game_core::{InputError, Outcome, Rng, Seat};
use anyply_session::{Details, Error, LearningTask, State};

use super::OwnPlayers;
use super::args::PlayOptions;
use crate::console::Console;

const HUMAN: &str = "human";
const ENGINE: &str = "engine";
/// The most threads that an engine uses by default, which leaves a large machine usable.
const MAX_DEFAULT_THREADS: usize = 4;

pub(super) struct Players(Vec<Participant>);

struct Participant {
    spec: PlayerSpec,
    /// `None` for a human.
    player: Option<Box<dyn Player<State>>>,
}

impl Players {
    pub fn new(
        args: &PlayOptions,
        saved: &Details,
        state: &State,
        own: OwnPlayers,
        console: &Console,
    ) -> Result<Self, Error> {
        let mut listed = args.players.iter();
        let spec_of = |Seat(seat)| {
            let named = [&args.first, &args.second].get(seat).and_then(|it| it.as_ref());
            let spec = named.or_else(|| listed.next()).cloned();
            let spec = spec.or_else(|| restore(saved.all_players().nth(seat)?, state, console));
            spec.unwrap_or_else(|| PlayerSpec::new(if seat == 0 { HUMAN } else { ENGINE }))
        };
        let mut specs: Vec<_> = state.seats().map(spec_of).collect();
        if listed.next().is_some() || args.second.is_some() && specs.len() == 1 {
            let (game, seats) = (state.name(), specs.len());
            return Err(Error::Input(format!(
                "there are more players than seats: {game} has {seats}"
            )));
        }
        if let Some(level) = args.level {
            if !specs.iter().any(|spec| spec.kind() == ENGINE) {
                return Err(InputError::new("--level is for an engine, and none is playing").into());
            }
            for spec in specs.iter_mut().filter(|spec| spec.kind() == ENGINE) {
                *spec = spec.clone().with("level", level.0);
            }
        }
        // A player with `eval=learned` cannot be made before its weights.
        let named = Vec::from_iter(specs.iter().filter(|it| it.get("eval").is_some()).cloned());
        state.learn_for(&named, console)?;
        let has_human = specs.iter().any(|spec| spec.kind() == HUMAN);
        let players = specs.into_iter().map(|spec| match own(&spec) {
            None => Participant::new(spec, has_human, state),
            player => Ok(Participant { spec, player }),
        });
        Ok(Players(players.collect::<Result<_, _>>()?))
    }

    /// Starts to learn the game in the background, if a player has a use for that.
    pub fn start_learning(&self, state: &State) -> Result<Option<LearningTask>, InputError> {
        let specs = self.0.iter().map(|it| &it.spec).filter(|spec| spec.get("eval").is_none());
        state.learner_for(&Vec::from_iter(specs.cloned())).map(LearningTask::start).transpose()
    }

    pub fn is_human(&self, seat: Seat) -> bool {
        self.0[seat.0].player.is_none()
    }

    pub fn has_human(&self) -> bool {
        self.humans().next().is_some()
    }

    pub fn humans(&self) -> impl Iterator<Item = Seat> {
        (0..self.0.len()).map(Seat).filter(|&seat| self.is_human(seat))
    }

    pub fn spec(&self, seat: Seat) -> &PlayerSpec {
        &self.0[seat.0].spec
    }

    pub fn player(&mut self, seat: Seat) -> Option<&mut Box<dyn Player<State>>> {
        self.0[seat.0].player.as_mut()
    }

    pub fn new_game(&mut self, seed: u64) {
        let mut seeds = Rng::new(seed);
        for player in self.0.iter_mut().filter_map(|participant| participant.player.as_mut()) {
            player.new_game(seeds.bits());
        }
    }
}

impl Participant {
    fn new(spec: PlayerSpec, has_human: bool, state: &State) -> Result<Self, InputError> {
        if spec.kind() == HUMAN {
            let bare = PlayerSpec::new(HUMAN);
            if spec != spec.get("name").into_iter().fold(bare, |bare, name| bare.with("name", name))
            {
                return Err(InputError::new(format!("the only key of {HUMAN} is name")));
            }
            return Ok(Participant { spec, player: None });
        }
        let made = if has_human {
            state.opponent(&with_default_threads(&spec, state))
        } else {
            state.player(&spec)
        };
        // The roster has no kind `human`, so it cannot suggest that one.
        if made.is_err() && nearest(spec.kind(), [HUMAN]).is_some() {
            let kind = quote(spec.kind());
            return Err(InputError::new(format!(
                "{kind} is no kind of player; the nearest is {HUMAN}"
            )));
        }
        Ok(Participant { spec, player: Some(made?) })
    }
}

/// Gives an `engine` without keys several threads, for full strength. Expectiminimax and the
/// searches of general games have only one, and slow rules take one call at a time.
fn with_default_threads(spec: &PlayerSpec, state: &State) -> PlayerSpec {
    let info = state.info();
    if *spec != PlayerSpec::new(ENGINE) || info.has_dice || info.is_general || info.has_slow_rules {
        return spec.clone();
    }
    spec.clone().with("threads", anyply_search::available_cores().min(MAX_DEFAULT_THREADS))
}

/// Whether saving again would keep the players and the result of `saved`.
pub(super) fn are_saved_as_they_are(saved: &Details, state: &State) -> bool {
    let is_kind =
        |spec: PlayerSpec| spec.kind() == HUMAN || state.player_kinds().contains(&spec.kind());
    let is_player =
        |name: &String| ["", "?"].contains(&&name[..]) || name.parse().is_ok_and(is_kind);
    let is_resignation = |result: Outcome| result.winner().is_some() && state.outcome().is_none();
    saved.result.is_none_or(is_resignation) && saved.all_players().all(is_player)
}

/// The player that a saved game names, if it is one of ours. A saved game may never start an
/// outside program.
fn restore(name: &str, state: &State, console: &Console) -> Option<PlayerSpec> {
    let spec: PlayerSpec = name.parse().ok()?;
    if ["uci", "gtp"].contains(&spec.kind()) || spec.get("cmd").is_some() {
        console.warn(format_args!("name {} again with --first or --second to run it", quote(name)));
        return None;
    }
    let participant = Participant::new(spec, false, state);
    // A name without keys is a human's, from a game that was played elsewhere.
    if let Some(error) = participant.as_ref().err().filter(|_| name.contains('=')) {
        console.warn(format_args!("the saved {error}"));
    }
    participant.ok().map(|participant| participant.spec)
}
