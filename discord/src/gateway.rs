//! The connection over which Discord sends commands. twilight resumes it when it drops.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyply_session::Error;
use tokio::task::JoinSet;
use twilight_gateway::{
    CloseFrame, ConfigBuilder, Event, EventTypeFlags, Intents, Shard, ShardId, ShardState,
    StreamExt,
};

use crate::backoff::Backoff;
use crate::bot::Bot;
use crate::log::log;
use crate::signals::StopSignals;

const WANTED: EventTypeFlags = EventTypeFlags::READY.union(EventTypeFlags::INTERACTION_CREATE);
const TOKEN_REFUSED: u16 = 4004;
/// The close codes for a wrong sequence number and a session that timed out. twilight would try to
/// resume that session for ever.
const SESSION_LOST: [u16; 2] = [4007, 4009];
/// A connection that has lasted this long is reopened at once when it drops.
const STABLE_TIME: Duration = Duration::from_secs(60);
const MAX_WAIT: Duration = Duration::from_secs(60);
/// How long Discord gets to answer our close frame.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

struct Gateway {
    bot: Arc<Bot>,
    shard: Shard,
    answers: JoinSet<()>,
    /// Holds one task from the first login on, and cancels it when dropped.
    registration: JoinSet<()>,
    backoff: Backoff,
    last_reconnection: Option<Instant>,
}

/// Answers commands until a stop signal comes or Discord closes the connection for good. Pending
/// commands are finished either way, unless another stop signal comes.
pub async fn listen(bot: Arc<Bot>, token: String, url: String) -> Result<(), Error> {
    let mut signals = StopSignals::new()
        .map_err(|error| Error::Failed(format!("cannot listen for signals: {error}")))?;
    let config = ConfigBuilder::new(token, Intents::empty()).proxy_url(url).build();
    let mut gateway = Gateway {
        bot,
        shard: Shard::with_config(ShardId::ONE, config),
        answers: JoinSet::new(),
        registration: JoinSet::new(),
        backoff: Backoff::up_to(MAX_WAIT),
        last_reconnection: None,
    };
    let end = tokio::select! {
        error = gateway.serve() => Err(Error::Failed(error)),
        () = signals.next() => Ok(()),
    };
    tokio::select! {
        () = gateway.shut_down() => end,
        () = signals.next() => Err(Error::Failed("interrupted with commands under way".into())),
    }
}

impl Gateway {
    /// Keeps the connection up. Returns only on a fatal error, with its cause.
    async fn serve(&mut self) -> String {
        loop {
            let code = self.until_closed().await;
            // Logging in again after such a refusal, over and over, would get the token reset.
            if self.shard.state() == ShardState::FatallyClosed {
                return match code {
                    TOKEN_REFUSED => "Discord refused the token".to_owned(),
                    _ => format!("Discord closed the connection for good, with code {code}"),
                };
            }
            if SESSION_LOST.contains(&code) {
                log(format_args!("Discord ended the session, with code {code}; starting another"));
                // The copy shares the queue that keeps logins within Discord's limits.
                self.shard = Shard::with_config(ShardId::ONE, self.shard.config().clone());
            } else {
                log("the connection dropped; reconnecting");
            }
            self.wait_to_reconnect().await;
        }
    }

    /// Handles the events of one connection, and returns its close code, or 0 if it has none.
    async fn until_closed(&mut self) -> u16 {
        while let Some(event) = self.shard.next_event(WANTED).await {
            while self.answers.try_join_next().is_some() {}
            match event {
                Ok(Event::Ready(ready)) if self.registration.is_empty() => {
                    self.registration.spawn(self.bot.clone().register(ready.application.id));
                }
                Ok(Event::InteractionCreate(event)) => {
                    self.answers.spawn(self.bot.clone().answer(event.0));
                }
                Ok(Event::GatewayClose(frame)) => return frame.map_or(0, |frame| frame.code),
                Ok(_) => {}
                Err(error) => log(format_args!("warning: {}", describe(&error))),
            }
        }
        0
    }

    /// twilight waits only after a failure to connect, not after a connection that soon closes.
    async fn wait_to_reconnect(&mut self) {
        match self.last_reconnection {
            Some(last) if last.elapsed() < STABLE_TIME => {
                tokio::time::sleep(self.backoff.next_wait()).await;
            }
            _ => self.backoff = Backoff::up_to(MAX_WAIT),
        }
        self.last_reconnection = Some(Instant::now());
    }

    /// Without a close frame, Discord would show the bot as online and go on sending it commands.
    async fn shut_down(mut self) {
        if !matches!(
            self.shard.state(),
            ShardState::Disconnected { .. } | ShardState::FatallyClosed
        ) {
            self.shard.close(CloseFrame::NORMAL);
            let _ = tokio::time::timeout(CLOSE_TIMEOUT, self.until_closed()).await;
        }
        drop((self.shard, self.registration));
        self.answers.join_all().await;
    }
}

/// An unreadable event's own message quotes the event, which may hold an interaction's token.
fn describe(error: &twilight_gateway::error::ReceiveMessageError) -> String {
    match error.kind() {
        twilight_gateway::error::ReceiveMessageErrorType::Deserializing { .. } => {
            "an event could not be read".to_owned()
        }
        _ => error.to_string(),
    }
}
