//! Who plays each side.

use anyply_arena::PlayerSpec;
use anyply_game_core::text::{nearest, quote};
use anyply_game_core::{InputError, Outcome, Rng, Side};

use super::Args;
use crate::{Console, Details, Session, Thinker};

const HUMAN: &str = "human";
const ENGINE: &str = "engine";
const USUAL_KINDS: [&str; 2] = [HUMAN, ENGINE];
/// The most cores that an engine takes unasked, which leaves a large machine usable.
const MOST_THREADS_UNASKED: usize = 4;

pub(super) struct Seats([Seat; 2]);

struct Seat {
    spec: PlayerSpec,
    /// `None` for a person.
    thinker: Option<Box<dyn Thinker>>,
}

impl Seats {
    pub fn new(
        args: &Args,
        saved: &Details,
        session: &dyn Session,
        console: &Console,
    ) -> Result<Self, InputError> {
        let mut specs = Side::BOTH.map(|side| {
            let named = [&args.first, &args.second][side.index()].clone();
            let spec = named.or_else(|| restore(&saved.players[side.index()], session, console));
            spec.unwrap_or_else(|| PlayerSpec::new(USUAL_KINDS[side.index()]))
        });
        if let Some(level) = args.level {
            if !specs.iter().any(|spec| spec.kind() == ENGINE) {
                return Err(InputError::new("--level is for an engine, and none is playing"));
            }
            specs = specs
                .map(|spec| if spec.kind() == ENGINE { spec.with("level", level) } else { spec });
        }
        let has_person = specs.iter().any(|spec| spec.kind() == HUMAN);
        let [first, second] = specs.map(|spec| Seat::new(spec, has_person, session));
        Ok(Seats([first?, second?]))
    }

    pub fn is_person(&self, side: Side) -> bool {
        self.0[side.index()].thinker.is_none()
    }

    pub fn has_person(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.is_person(side))
    }

    pub fn spec(&self, side: Side) -> &PlayerSpec {
        &self.0[side.index()].spec
    }

    pub fn thinker(&mut self, side: Side) -> Option<&mut Box<dyn Thinker>> {
        self.0[side.index()].thinker.as_mut()
    }

    pub fn new_game(&mut self, seed: u64) {
        let mut seeds = Rng::new(seed);
        for thinker in self.0.iter_mut().filter_map(|seat| seat.thinker.as_mut()) {
            thinker.new_game(seeds.bits());
        }
    }
}

impl Seat {
    fn new(spec: PlayerSpec, has_person: bool, session: &dyn Session) -> Result<Self, InputError> {
        if spec.kind() == HUMAN {
            let bare = PlayerSpec::new(HUMAN);
            if spec != spec.get("name").into_iter().fold(bare, |bare, name| bare.with("name", name))
            {
                return Err(InputError::new(format!("the only key of {HUMAN} is name")));
            }
            return Ok(Seat { spec, thinker: None });
        }
        let made = if has_person {
            session.opponent(&on_several_cores(&spec, session))
        } else {
            session.player(&spec)
        };
        // The roster knows no people, so it cannot suggest one.
        if made.is_err() && nearest(spec.kind(), [HUMAN]).is_some() {
            let kind = quote(spec.kind());
            return Err(InputError::new(format!(
                "{kind} is no kind of player; the nearest is {HUMAN}"
            )));
        }
        Ok(Seat { spec, thinker: Some(made?) })
    }
}

/// A plain `engine` is meant to be as strong as it can be. The search with dice has one thread.
fn on_several_cores(spec: &PlayerSpec, session: &dyn Session) -> PlayerSpec {
    if *spec != PlayerSpec::new(ENGINE) || session.has_dice() {
        return spec.clone();
    }
    spec.clone().with("threads", anyply_search::available_cores().min(MOST_THREADS_UNASKED))
}

/// Whether `play` would save again all that `saved` tells: it keeps players, and no other text.
pub(super) fn would_keep(saved: &Details, session: &dyn Session) -> bool {
    let is_kind =
        |spec: PlayerSpec| spec.kind() == HUMAN || session.player_kinds().contains(&spec.kind());
    let is_player =
        |name: &String| ["", "?"].contains(&&name[..]) || name.parse().is_ok_and(is_kind);
    let is_resignation = |result: Outcome| result.winner().is_some() && session.outcome().is_none();
    saved.result.is_none_or(is_resignation)
        && saved.comments.is_empty()
        && saved.players.iter().all(is_player)
}

/// The player that a saved game names, if it is one of ours. A file never starts a program.
fn restore(name: &str, session: &dyn Session, console: &Console) -> Option<PlayerSpec> {
    let spec: PlayerSpec = name.parse().ok()?;
    if spec.kind() == "uci" || spec.get("cmd").is_some() {
        console.warn(format_args!("name {} again with --first or --second to run it", quote(name)));
        return None;
    }
    let seat = Seat::new(spec, false, session);
    // A name without keys is a person's, from a game that was played elsewhere.
    if let Some(error) = seat.as_ref().err().filter(|_| name.contains('=')) {
        console.warn(format_args!("the saved {error}"));
    }
    seat.ok().map(|seat| seat.spec)
}
