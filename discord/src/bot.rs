//! Handles one command: validates it, acknowledges it within Discord's three seconds, searches on a
//! blocking thread, and replaces the acknowledgement with the result.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use anyply_search::lock;
use tokio::sync::Semaphore;
use twilight_model::application::interaction::{Interaction, InteractionData, InteractionType};
use twilight_model::channel::message::{AllowedMentions, MessageFlags};
use twilight_model::http::attachment::Attachment;
use twilight_model::http::interaction::{
    InteractionResponse, InteractionResponseData, InteractionResponseType,
};
use twilight_model::id::{Id, marker::ApplicationMarker};

use crate::backoff::Backoff;
use crate::commands::{self, SlashCommand};
use crate::games::{GameService, Job};
use crate::log::log;
use crate::reply::{self, Reply};
use crate::rest::{Failure, Rest};
use crate::store::GameId;

/// The pending commands allowed per concurrent search. Beyond that, the bot says that it is busy.
const PENDING_PER_SEARCH: usize = 16;
const MAX_REGISTRATION_WAIT: Duration = Duration::from_secs(600);

pub struct Bot {
    games: GameService,
    rest: Rest,
    searches: Semaphore,
    max_pending: usize,
    /// The games that have a command pending.
    locked: Mutex<HashSet<GameId>>,
}

/// Exclusive access to a game, until it is dropped.
struct GameLock<'a>(&'a Bot, GameId);

impl Drop for GameLock<'_> {
    fn drop(&mut self) {
        self.0.locked().remove(&self.1);
    }
}

impl Bot {
    pub fn new(games: GameService, rest: Rest, searches: usize) -> Self {
        let (max_pending, locked) = (searches * PENDING_PER_SEARCH, Mutex::default());
        Bot { games, rest, searches: Semaphore::new(searches), max_pending, locked }
    }

    /// Registers the slash commands. Nobody can play without them, so it tries until it succeeds.
    pub async fn register(self: Arc<Self>, application: Id<ApplicationMarker>) {
        let (requests, commands) =
            (self.rest.requests(application), commands::all(&self.games.registry));
        let mut backoff = Backoff::up_to(MAX_REGISTRATION_WAIT);
        while let Err(Failure { cause, retry_after }) =
            self.rest.send(requests.set_global_commands(&commands)).await
        {
            let wait = backoff.next_wait().max(retry_after);
            log(format_args!(
                "warning: the commands were not registered: {cause}; trying again in {wait:.0?}"
            ));
            tokio::time::sleep(wait).await;
        }
        log("ready");
    }

    pub async fn answer(self: Arc<Self>, interaction: Interaction) {
        if interaction.kind == InteractionType::ApplicationCommand
            && let Err(Failure { cause, .. }) = self.try_to_answer(&interaction).await
        {
            log(format_args!("warning: a reply was lost: {cause}"));
        }
    }

    async fn try_to_answer(self: &Arc<Self>, interaction: &Interaction) -> Result<(), Failure> {
        let (lock, job) = match self.prepare(interaction).await {
            Ok(prepared) => prepared,
            Err(error) => return self.respond(interaction, Some(&error), true).await,
        };
        self.respond(interaction, None, job.is_private()).await?;
        let permit = self.searches.acquire().await;
        let reply = self.run_blocking(|games| games.run(job)).await;
        drop((permit, lock));
        self.complete(interaction, reply.unwrap_or_else(|cause| reply::plain(&cause))).await
    }

    async fn prepare(
        self: &Arc<Self>,
        interaction: &Interaction,
    ) -> Result<(GameLock<'_>, Job), String> {
        let (Some(InteractionData::ApplicationCommand(data)), Some(channel), Some(user)) =
            (&interaction.data, &interaction.channel, interaction.author_id())
        else {
            return Err("I cannot tell whose game this is.".to_owned());
        };
        let (id, command) =
            (GameId { channel: channel.id.get(), user: user.get() }, SlashCommand::read(data)?);
        let lock = self.lock(id)?;
        Ok((lock, self.run_blocking(move |games| games.prepare(id, command)).await?))
    }

    fn lock(&self, id: GameId) -> Result<GameLock<'_>, &'static str> {
        let mut locked = self.locked();
        if locked.len() >= self.max_pending {
            return Err("I am busy with other games. Try again in a moment.");
        }
        match locked.insert(id) {
            true => Ok(GameLock(self, id)),
            false => Err("I am still working on your last command."),
        }
    }

    fn locked(&self) -> MutexGuard<'_, HashSet<GameId>> {
        lock(&self.locked)
    }

    async fn run_blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&GameService) -> Result<T, String> + Send + 'static,
    ) -> Result<T, String> {
        let bot = self.clone();
        let done = tokio::task::spawn_blocking(move || work(&bot.games)).await;
        done.map_err(|_| "Something broke, so the game is as it was.")?
    }

    /// Sends the initial response: an error, or else a deferral. It decides who sees the final
    /// reply.
    async fn respond(
        &self,
        interaction: &Interaction,
        error: Option<&str>,
        is_private: bool,
    ) -> Result<(), Failure> {
        let kind = match error {
            Some(_) => InteractionResponseType::ChannelMessageWithSource,
            None => InteractionResponseType::DeferredChannelMessageWithSource,
        };
        let data = InteractionResponseData {
            allowed_mentions: Some(AllowedMentions::default()),
            content: error.map(|text| reply::plain(text).text),
            flags: is_private.then_some(MessageFlags::EPHEMERAL),
            ..Default::default()
        };
        let (requests, response) = (
            self.rest.requests(interaction.application_id),
            InteractionResponse { kind, data: Some(data) },
        );
        self.rest
            .send(requests.create_response(interaction.id, &interaction.token, &response))
            .await
    }

    async fn complete(
        &self,
        interaction: &Interaction,
        Reply { text, picture }: Reply,
    ) -> Result<(), Failure> {
        let attach = |(png, alt_text)| {
            let mut attachment = Attachment::from_bytes("board.png".to_owned(), png, 0);
            attachment.description(alt_text);
            attachment
        };
        let (attachments, nobody) =
            (Vec::from_iter(picture.map(attach)), AllowedMentions::default());
        let requests = self.rest.requests(interaction.application_id);
        let edit = requests.update_response(&interaction.token).allowed_mentions(Some(&nobody));
        self.rest.send(edit.content(Some(&text)).attachments(&attachments)).await
    }
}
