//! The connection over which Discord sends commands. twilight resumes it when it drops.

use std::pin::pin;
use std::sync::Arc;

use anyply_app::Error;
use tokio::task::JoinSet;
use twilight_gateway::{
    ConfigBuilder, Event, EventTypeFlags, Intents, Shard, ShardId, ShardState, StreamExt,
};

use crate::bot::Bot;
use crate::log;

const TOKEN_REFUSED: u16 = 4004;

/// Answers commands until the program is told to stop, or Discord will not have it back. Those
/// under way are finished either way.
pub async fn listen(bot: Arc<Bot>, token: String, url: String) -> Result<(), Error> {
    let config = ConfigBuilder::new(token, Intents::empty()).proxy_url(url).build();
    let mut shard = Shard::with_config(ShardId::ONE, config);
    let wanted = EventTypeFlags::READY | EventTypeFlags::INTERACTION_CREATE;
    let (mut tasks, mut stop) = (JoinSet::new(), pin!(stop_signal()));
    let end = loop {
        let event = tokio::select! {
            event = shard.next_event(wanted) => event,
            () = &mut stop => break Ok(()),
        };
        while tasks.try_join_next().is_some() {}
        match event {
            Some(Ok(Event::Ready(ready))) => {
                drop(tasks.spawn(bot.clone().introduce(ready.application.id)))
            }
            Some(Ok(Event::InteractionCreate(event))) => {
                drop(tasks.spawn(bot.clone().answer(event.0)))
            }
            // Logging in again after such a refusal, over and over, would get the token reset.
            Some(Ok(Event::GatewayClose(frame))) if shard.state() == ShardState::FatallyClosed => {
                break Err(Error::Failed(match frame.map_or(0, |frame| frame.code) {
                    TOKEN_REFUSED => "Discord refused the token".to_owned(),
                    code => format!("Discord closed the connection for good, with code {code}"),
                }));
            }
            Some(Ok(Event::GatewayClose(_))) => log("the connection dropped; reconnecting"),
            Some(Ok(_)) => {}
            Some(Err(error)) => log(format_args!("warning: {}", describe(&error))),
            None => break Err(Error::Failed("the connection has ended".to_owned())),
        }
    };
    tasks.join_all().await;
    end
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

/// Ctrl-C, or the signal by which service managers stop a program.
async fn stop_signal() {
    #[cfg(unix)]
    if let Ok(mut terminate) =
        tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())
    {
        return tokio::select! {
            _ = terminate.recv() => {}
            Ok(()) = tokio::signal::ctrl_c() => {}
        };
    }
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}
