//! One command from start to end: check it, acknowledge it within Discord's three seconds, search
//! away from the async thread, and put the result in place of the acknowledgement.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Semaphore;
use twilight_model::application::interaction::{Interaction, InteractionData, InteractionType};
use twilight_model::channel::message::{AllowedMentions, MessageFlags};
use twilight_model::http::attachment::Attachment;
use twilight_model::http::interaction::{
    InteractionResponse, InteractionResponseData, InteractionResponseType,
};
use twilight_model::id::{Id, marker::ApplicationMarker};

use crate::backoff::Backoff;
use crate::commands::{self, Order};
use crate::log;
use crate::referee::{Job, Referee};
use crate::reply::{self, Reply};
use crate::rest::{Failure, Rest};
use crate::shelf::Owner;

/// Commands that may wait for each search that can run. Beyond that, the bot says that it is busy.
const WAITING_A_SEARCH: usize = 16;
const LONGEST_REGISTRATION_WAIT: Duration = Duration::from_secs(600);

pub struct Bot {
    referee: Referee,
    rest: Rest,
    searches: Semaphore,
    most_under_way: usize,
    /// The games that have a command under way.
    claimed: Mutex<HashSet<Owner>>,
}

/// The right to change a game, until it is dropped.
struct Claim<'a>(&'a Bot, Owner);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.claimed().remove(&self.1);
    }
}

impl Bot {
    pub fn new(referee: Referee, rest: Rest, searches: usize) -> Self {
        let (most_under_way, claimed) = (searches * WAITING_A_SEARCH, Mutex::default());
        Bot { referee, rest, searches: Semaphore::new(searches), most_under_way, claimed }
    }

    /// Tells Discord the commands. Nobody can play without them, so it tries until it succeeds.
    pub async fn register(self: Arc<Self>, application: Id<ApplicationMarker>) {
        let (requests, commands) =
            (self.rest.requests(application), commands::all(&self.referee.registry));
        let mut backoff = Backoff::up_to(LONGEST_REGISTRATION_WAIT);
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
        let (claim, job) = match self.admit(interaction).await {
            Ok(admitted) => admitted,
            Err(refusal) => return self.respond(interaction, Some(&refusal), true).await,
        };
        self.respond(interaction, None, job.is_private()).await?;
        let seat = self.searches.acquire().await;
        let reply = self.aside(|referee| referee.carry_out(job)).await;
        drop((seat, claim));
        self.complete(interaction, reply.unwrap_or_else(|cause| reply::plain(&cause))).await
    }

    async fn admit(
        self: &Arc<Self>,
        interaction: &Interaction,
    ) -> Result<(Claim<'_>, Job), String> {
        let (Some(InteractionData::ApplicationCommand(data)), Some(channel), Some(user)) =
            (&interaction.data, &interaction.channel, interaction.author_id())
        else {
            return Err("I cannot tell whose game this is.".to_owned());
        };
        let (owner, order) =
            (Owner { channel: channel.id.get(), user: user.get() }, Order::read(data)?);
        let claim = self.claim(owner)?;
        Ok((claim, self.aside(move |referee| referee.admit(owner, order)).await?))
    }

    fn claim(&self, owner: Owner) -> Result<Claim<'_>, &'static str> {
        let mut claimed = self.claimed();
        if claimed.len() >= self.most_under_way {
            return Err("I am busy with other games. Try again in a moment.");
        }
        match claimed.insert(owner) {
            true => Ok(Claim(self, owner)),
            false => Err("I am still working on your last command."),
        }
    }

    fn claimed(&self) -> MutexGuard<'_, HashSet<Owner>> {
        self.claimed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn aside<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Referee) -> Result<T, String> + Send + 'static,
    ) -> Result<T, String> {
        let bot = self.clone();
        let done = tokio::task::spawn_blocking(move || work(&bot.referee)).await;
        done.map_err(|_| "Something broke, so the game is as it was.")?
    }

    /// The first response: a refusal, or else a promise to answer. It settles who sees the answer.
    async fn respond(
        &self,
        interaction: &Interaction,
        refusal: Option<&str>,
        is_private: bool,
    ) -> Result<(), Failure> {
        let kind = match refusal {
            Some(_) => InteractionResponseType::ChannelMessageWithSource,
            None => InteractionResponseType::DeferredChannelMessageWithSource,
        };
        let data = InteractionResponseData {
            allowed_mentions: Some(AllowedMentions::default()),
            content: refusal.map(|text| reply::plain(text).text),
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
        let attach = |(png, words)| {
            let mut attachment = Attachment::from_bytes("board.png".to_owned(), png, 0);
            attachment.description(words);
            attachment
        };
        let (attachments, nobody) =
            (Vec::from_iter(picture.map(attach)), AllowedMentions::default());
        let requests = self.rest.requests(interaction.application_id);
        let edit = requests.update_response(&interaction.token).allowed_mentions(Some(&nobody));
        self.rest.send(edit.content(Some(&text)).attachments(&attachments)).await
    }
}
