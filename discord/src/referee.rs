//! What each command does to a game. Nothing here knows of Discord, and all of it may block.

use std::time::Duration;

use anyply_arena::{PlayerSpec, Request};
use anyply_io::fresh_seed;
use anyply_session::prelude::*;
use anyply_session::{Analysis, Session, Turn};

use crate::commands::Order;
use crate::log;
use crate::reply::{self, Reply};
use crate::shelf::{Contest, Owner, Shelf};

/// In a turn of several moves, each after the first gets this part of the time.
const LATER_MOVES_SHARE: u32 = 4;
const NO_GAME: &str = "You have no game in this channel. Start one with /play.";

pub struct Referee {
    pub registry: Registry,
    shelf: Shelf,
    time: Duration,
}

/// An order that is allowed, with the part of it that needs no search already done.
pub struct Job {
    owner: Owner,
    contest: Contest,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Play on until the person is to move, save, and tell the moves from this ply on.
    Advance(usize),
    Hint,
    Show,
}

impl Job {
    pub fn is_private(&self) -> bool {
        self.kind == Kind::Hint
    }
}

impl Referee {
    pub fn new(registry: Registry, shelf: Shelf, time: Duration) -> Self {
        Referee { registry, shelf, time }
    }

    /// Quick enough to come before Discord's deadline. An error is for the user to read.
    pub fn admit(&self, owner: Owner, order: Order) -> Result<Job, String> {
        let saved = self
            .shelf
            .load(owner, &self.registry)
            .inspect_err(|error| log(format_args!("warning: {error}")));
        let job = |contest, kind| Ok(Job { owner, contest, kind });
        if let Order::Play { game, level, side } = order {
            if matches!(&saved, Ok(Some(contest)) if !contest.is_over()) {
                return Err("You have a game in this channel. Finish it, or /resign.".to_owned());
            }
            let (mut session, seed) =
                (self.registry.session(&game).map_err(reply::sentence)?, fresh_seed());
            if saved.is_err() {
                self.shelf.set_aside(owner).map_err(unsaved)?;
            }
            session.deal(&mut Rng::new(seed));
            return job(
                Contest { session, person: side, level, seed, has_resigned: false },
                Kind::Advance(0),
            );
        }
        let saved = saved.map_err(|_| "Your game here cannot be read. /play starts another.")?;
        let mut contest = saved.ok_or(NO_GAME)?;
        let history = contest.session.history();
        let mut plies = history.len();
        match order {
            Order::Board => return job(contest, Kind::Show),
            Order::Undo if contest.has_resigned => contest.has_resigned = false,
            Order::Undo => {
                let last = history.iter().rposition(|mv| mv.by == Turn::Side(contest.person));
                plies = last.ok_or("You have made no move to take back.")?;
                contest.session.rewind(plies);
            }
            _ if contest.is_over() => {
                return Err("Your game is over. /play starts another.".to_owned());
            }
            Order::Hint => return job(contest, Kind::Hint),
            Order::Move(name) => contest.session.play(&name).map_err(reply::sentence)?,
            Order::Resign | Order::Play { .. } => contest.has_resigned = true,
        }
        job(contest, Kind::Advance(plies))
    }

    /// A move and its answer are saved together, so a crash leaves the person to move.
    pub fn carry_out(&self, Job { owner, mut contest, kind }: Job) -> Result<Reply, String> {
        let plies = contest.session.history().len();
        match kind {
            Kind::Show => Ok(reply::board(owner, &contest, plies)),
            Kind::Hint => {
                let found = search(&*contest.session, &PlayerSpec::new("engine"), self.time)?;
                Ok(reply::hint(&contest, &found.best))
            }
            Kind::Advance(first_new_ply) => {
                self.advance(&mut contest)?;
                self.shelf.save(owner, &contest).map_err(unsaved)?;
                Ok(reply::board(owner, &contest, first_new_ply))
            }
        }
    }

    fn advance(&self, contest: &mut Contest) -> Result<(), String> {
        let mut time = self.time;
        while !contest.is_over() && contest.session.turn() != Turn::Side(contest.person) {
            if let Turn::Chance(_) = contest.session.turn() {
                let place = contest.session.history().len() as u64;
                contest.session.play_random(&mut Rng::of(&[contest.seed, place]));
                continue;
            }
            let found = search(&*contest.session, &contest.opponent(), time)?;
            contest.session.play(&found.best).map_err(reply::sentence)?;
            time = self.time / LATER_MOVES_SHARE;
        }
        Ok(())
    }
}

fn search(session: &dyn Session, spec: &PlayerSpec, time: Duration) -> Result<Analysis, String> {
    let mut player = session.opponent(spec).map_err(reply::sentence)?;
    player.new_game(fresh_seed());
    let request = Request::new().limits(Limits::new().time(time));
    player.think(session, &request, &mut |_| {}).map_err(reply::sentence)
}

fn unsaved(error: std::io::Error) -> String {
    log(format_args!("warning: {error}"));
    "I could not save the game, so it is as it was. Try again later.".to_owned()
}
