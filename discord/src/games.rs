//! What each command does to a game. Nothing here knows of Discord, and all of it may block.

use std::time::Duration;

use anyply_arena::PlayerSpec;
use anyply_io::fresh_seed;
use anyply_search::Signal;
use anyply_session::prelude::*;
use anyply_session::values::MoveTime;
use anyply_session::{
    AnalyseOptions, Analysis, BackgroundLearning, LearningStatus, State, Turn, analyse,
};

use crate::commands::SlashCommand;
use crate::log::log;
use crate::reply::{self, Reply};
use crate::store::{BotGame, GameId, GameStore};

/// In a turn of several moves, each move after the first gets the time divided by this.
const LATER_MOVE_TIME_DIVISOR: u32 = 4;
const NO_GAME: &str = "You have no game in this channel. Start one with /play.";
const STILL_LEARNING: &str = "\nI am still learning this game, and will play better in a moment.";

pub struct GameService {
    pub registry: Registry,
    store: GameStore,
    time: Duration,
    learning: BackgroundLearning,
}

/// A valid command, with the part of it that needs no search already done.
pub struct Job {
    id: GameId,
    bot_game: BotGame,
    kind: Kind,
    is_new_game: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Play on until the human is to move, save, and report the moves from this ply on.
    Advance(usize),
    Hint,
    Show,
}

impl Job {
    pub fn is_private(&self) -> bool {
        self.kind == Kind::Hint
    }
}

impl GameService {
    pub fn new(registry: Registry, store: GameStore, time: Duration) -> Self {
        GameService { registry, store, time, learning: BackgroundLearning::default() }
    }

    /// Validates a command, quickly enough for Discord's deadline. An error is shown to the user.
    pub fn prepare(&self, id: GameId, command: SlashCommand) -> Result<Job, String> {
        let saved = self
            .store
            .load(id, &self.registry)
            .inspect_err(|error| log(format_args!("warning: {error}")));
        let is_new_game = matches!(command, SlashCommand::Play { .. });
        let job = |bot_game, kind| Ok(Job { id, bot_game, kind, is_new_game });
        if let SlashCommand::Play { game, level, side } = command {
            if matches!(&saved, Ok(Some(bot_game)) if !bot_game.is_over()) {
                return Err("You have a game in this channel. Finish it, or /resign.".to_owned());
            }
            let (mut state, seed) =
                (self.registry.two_sided_session(&game).map_err(reply::sentence)?, fresh_seed());
            if saved.is_err() {
                self.store.rename_unreadable(id).map_err(save_failed)?;
            }
            state.deal(&mut Rng::new(seed));
            return job(
                BotGame { state, human: side, level, seed, has_resigned: false },
                Kind::Advance(0),
            );
        }
        let saved = saved.map_err(|_| "Your game here cannot be read. /play starts another.")?;
        let mut bot_game = saved.ok_or(NO_GAME)?;
        let history = bot_game.state.history();
        let mut plies = history.len();
        match command {
            SlashCommand::Board => return job(bot_game, Kind::Show),
            SlashCommand::Undo if bot_game.has_resigned => bot_game.has_resigned = false,
            SlashCommand::Undo => {
                let last =
                    history.iter().rposition(|mv| mv.by == Turn::Seat(bot_game.human.into()));
                plies = last.ok_or("You have made no move to take back.")?;
                bot_game.state.rewind(plies);
            }
            _ if bot_game.is_over() => {
                return Err("Your game is over. /play starts another.".to_owned());
            }
            SlashCommand::Hint => return job(bot_game, Kind::Hint),
            SlashCommand::Move(name) => bot_game.state.play(&name).map_err(reply::sentence)?,
            SlashCommand::Resign | SlashCommand::Play { .. } => bot_game.has_resigned = true,
        }
        job(bot_game, Kind::Advance(plies))
    }

    /// Runs a job. A move and its reply are saved together, so a crash leaves the human to move.
    pub fn run(&self, job: Job) -> Result<Reply, String> {
        let (state, is_new_game) = (&job.bot_game.state, job.is_new_game);
        let learner = state.learner().filter(|_| job.kind != Kind::Show);
        let status = learner.map(|learner| self.learning.ask_for(learner));
        let (status, game) =
            (status.transpose().map_err(reply::sentence)?, state.name().to_owned());
        let mut reply = self.reply_to(job)?;
        match status.filter(|_| is_new_game) {
            Some(LearningStatus::Done(knowledge)) => log(knowledge.summary(&game)),
            Some(_) => reply.text += STILL_LEARNING,
            None => {}
        }
        Ok(reply)
    }

    fn reply_to(&self, Job { id, mut bot_game, kind, .. }: Job) -> Result<Reply, String> {
        let plies = bot_game.state.plies();
        match kind {
            Kind::Show => Ok(reply::board(id, &bot_game, plies)),
            Kind::Hint => {
                let found = search(&bot_game.state, &PlayerSpec::new("engine"), self.time)?;
                Ok(reply::hint(&bot_game, &found.best))
            }
            Kind::Advance(first_new_ply) => {
                self.advance(&mut bot_game)?;
                self.store.save(id, &bot_game).map_err(save_failed)?;
                Ok(reply::board(id, &bot_game, first_new_ply))
            }
        }
    }

    fn advance(&self, bot_game: &mut BotGame) -> Result<(), String> {
        let mut time = self.time;
        while !bot_game.is_over() && bot_game.state.turn() != Turn::Seat(bot_game.human.into()) {
            if let Turn::Chance(_) = bot_game.state.turn() {
                let ply = bot_game.state.plies() as u64;
                bot_game.state.play_random(&mut Rng::of(&[bot_game.seed, ply]));
                continue;
            }
            let found = search(&bot_game.state, &bot_game.opponent(), time)?;
            bot_game.state.play(&found.best).map_err(reply::sentence)?;
            time = self.time / LATER_MOVE_TIME_DIVISOR;
        }
        Ok(())
    }
}

fn search(state: &State, spec: &PlayerSpec, time: Duration) -> Result<Analysis, String> {
    let (player, time, seed) = (Some(spec.clone()), Some(MoveTime(time)), Some(fresh_seed()));
    let options = AnalyseOptions { player, time, seed, book: true, ..AnalyseOptions::default() };
    analyse(state, &options, &Signal::new(), &mut |_| {}).map_err(reply::sentence)
}

fn save_failed(error: std::io::Error) -> String {
    log(format_args!("warning: {error}"));
    "I could not save the game, so it is as it was. Try again later.".to_owned()
}
