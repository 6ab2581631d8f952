//! The player of each side.

use anyply_arena::PlayerSpec;
use anyply_game_core::text::{nearest, quote};
use anyply_game_core::{InputError, Outcome, Rng, Side};

use super::args::Args;
use crate::{Console, Details, Session, Thinker};

const HUMAN: &str = "human";
const ENGINE: &str = "engine";
const DEFAULT_KINDS: [&str; 2] = [HUMAN, ENGINE];
/// The most threads that an engine uses by default, which leaves a large machine usable.
const MAX_DEFAULT_THREADS: usize = 4;

pub(super) struct Players([Participant; 2]);

struct Participant {
    spec: PlayerSpec,
    /// `None` for a human.
    thinker: Option<Box<dyn Thinker>>,
}

impl Players {
    pub fn new(
        args: &Args,
        saved: &Details,
        session: &dyn Session,
        console: &Console,
    ) -> Result<Self, InputError> {
        let mut specs = Side::BOTH.map(|side| {
            let named = [&args.first, &args.second][side.index()].clone();
            let spec = named.or_else(|| restore(&saved.players[side.index()], session, console));
            spec.unwrap_or_else(|| PlayerSpec::new(DEFAULT_KINDS[side.index()]))
        });
        if let Some(level) = args.level {
            if !specs.iter().any(|spec| spec.kind() == ENGINE) {
                return Err(InputError::new("--level is for an engine, and none is playing"));
            }
            specs = specs
                .map(|spec| if spec.kind() == ENGINE { spec.with("level", level) } else { spec });
        }
        let has_human = specs.iter().any(|spec| spec.kind() == HUMAN);
        let [first, second] = specs.map(|spec| Participant::new(spec, has_human, session));
        Ok(Players([first?, second?]))
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.0[side.index()].thinker.is_none()
    }

    pub fn has_human(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.is_human(side))
    }

    pub fn spec(&self, side: Side) -> &PlayerSpec {
        &self.0[side.index()].spec
    }

    pub fn thinker(&mut self, side: Side) -> Option<&mut Box<dyn Thinker>> {
        self.0[side.index()].thinker.as_mut()
    }

    pub fn new_game(&mut self, seed: u64) {
        let mut seeds = Rng::new(seed);
        for thinker in self.0.iter_mut().filter_map(|participant| participant.thinker.as_mut()) {
            thinker.new_game(seeds.bits());
        }
    }
}

impl Participant {
    fn new(spec: PlayerSpec, has_human: bool, session: &dyn Session) -> Result<Self, InputError> {
        if spec.kind() == HUMAN {
            let bare = PlayerSpec::new(HUMAN);
            if spec != spec.get("name").into_iter().fold(bare, |bare, name| bare.with("name", name))
            {
                return Err(InputError::new(format!("the only key of {HUMAN} is name")));
            }
            return Ok(Participant { spec, thinker: None });
        }
        let made = if has_human {
            session.opponent(&with_default_threads(&spec, session))
        } else {
            session.player(&spec)
        };
        // The roster has no kind `human`, so it cannot suggest that one.
        if made.is_err() && nearest(spec.kind(), [HUMAN]).is_some() {
            let kind = quote(spec.kind());
            return Err(InputError::new(format!(
                "{kind} is no kind of player; the nearest is {HUMAN}"
            )));
        }
        Ok(Participant { spec, thinker: Some(made?) })
    }
}

/// Gives an `engine` without keys several threads, for full strength. Expectiminimax has only one.
fn with_default_threads(spec: &PlayerSpec, session: &dyn Session) -> PlayerSpec {
    if *spec != PlayerSpec::new(ENGINE) || session.has_dice() {
        return spec.clone();
    }
    spec.clone().with("threads", anyply_search::available_cores().min(MAX_DEFAULT_THREADS))
}

/// Whether saving again would keep all of `saved`. `play` keeps the players, but no other text.
pub(super) fn saves_losslessly(saved: &Details, session: &dyn Session) -> bool {
    let is_kind =
        |spec: PlayerSpec| spec.kind() == HUMAN || session.player_kinds().contains(&spec.kind());
    let is_player =
        |name: &String| ["", "?"].contains(&&name[..]) || name.parse().is_ok_and(is_kind);
    let is_resignation = |result: Outcome| result.winner().is_some() && session.outcome().is_none();
    saved.result.is_none_or(is_resignation)
        && saved.comments.is_empty()
        && saved.players.iter().all(is_player)
}

/// The player that a saved game names, if it is one of ours. A saved game may never start an
/// outside program.
fn restore(name: &str, session: &dyn Session, console: &Console) -> Option<PlayerSpec> {
    let spec: PlayerSpec = name.parse().ok()?;
    if spec.kind() == "uci" || spec.get("cmd").is_some() {
        console.warn(format_args!("name {} again with --first or --second to run it", quote(name)));
        return None;
    }
    let participant = Participant::new(spec, false, session);
    // A name without keys is a human's, from a game that was played elsewhere.
    if let Some(error) = participant.as_ref().err().filter(|_| name.contains('=')) {
        console.warn(format_args!("the saved {error}"));
    }
    participant.ok().map(|participant| participant.spec)
}
