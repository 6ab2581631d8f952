//! Logging in, staying connected and leaving.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::mock::Discord;
use crate::{PLAYER, kill};

#[tokio::test]
async fn a_lost_session_is_not_resumed() {
    let mut discord = Discord::new().await;
    let (bot, _) = discord.start().await;
    for code in [4007, 4009] {
        discord.close(code).await;
        discord.log_in().await;
        discord.ask(PLAYER, "board", json!({})).await.refused("no game");
    }
    assert!(kill(bot).await.contains("code 4009; starting another"));
}

#[tokio::test]
async fn a_connection_that_keeps_closing_is_resumed_after_a_wait() {
    let mut discord = Discord::new().await;
    let (bot, _) = discord.start().await;
    let started = Instant::now();
    for _ in 0..2 {
        discord.close(4008).await;
        discord.socket = None;
        assert_eq!(discord.accept().await["op"], 6);
    }
    assert!(started.elapsed() >= Duration::from_secs(1));
    kill(bot).await;
}

#[tokio::test]
async fn commands_are_registered_until_discord_takes_them() {
    let mut discord = Discord::new().await;
    // One more than the tries of a single request.
    let refusals = 6;
    for _ in 0..refusals {
        discord.answer_next(429, json!({ "retry_after": 0.01 }));
    }
    discord.answer_next(403, json!({}));
    let (bot, first) = discord.start().await;
    for _ in 0..=refusals {
        let again = discord.call().await;
        assert_eq!((&again.path, &again.json), (&first.path, &first.json));
    }
    let (url, rest) = first.agent.strip_prefix("DiscordBot (").unwrap().split_once(", ").unwrap();
    assert!(url.starts_with("https://") && rest.starts_with(char::is_numeric), "{}", first.agent);
    assert!(kill(bot).await.contains("403 Forbidden; trying again in 2s"));
}

#[cfg(unix)]
mod signals {
    use std::process::Stdio;

    use tokio::process::{Child, Command};

    use super::*;
    use crate::log_of;

    async fn signal(bot: &Child, name: &str) {
        let kill = format!("kill -s {name} {}", bot.id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
    }

    /// Leaves a command under way: it is held at its acknowledgement for `seconds`.
    async fn hold_a_command(discord: &mut Discord, seconds: f64) {
        discord.answer_next(429, json!({ "retry_after": seconds }));
        discord.send_command(PLAYER, "play", json!({ "game": "pig" })).await;
        discord.call().await;
    }

    /// The tests themselves may run under `nohup`, and the bot would inherit that.
    async fn hangup_is_ignored() -> bool {
        Command::new("sh").args(["-c", "kill -s HUP $$"]).status().await.unwrap().success()
    }

    #[tokio::test]
    async fn each_signal_closes_the_connection_and_lets_commands_finish() {
        let hangup = (!hangup_is_ignored().await).then_some("HUP");
        for name in ["INT", "TERM"].into_iter().chain(hangup) {
            let mut discord = Discord::new().await;
            // A registration that is still waiting must not hold the bot up.
            discord.answer_next(429, json!({ "retry_after": 3600 }));
            let (bot, _) = discord.start().await;
            hold_a_command(&mut discord, 0.5).await;
            signal(&bot, name).await;
            assert_eq!(discord.closed().await, 1000);
            discord.call().await;
            assert!(discord.call().await.has_png);
            assert_eq!(log_of(bot).await.0, Some(0), "{name}");
        }
    }

    #[tokio::test]
    async fn a_second_signal_does_not_wait() {
        let mut discord = Discord::new().await;
        let (bot, _) = discord.start().await;
        hold_a_command(&mut discord, 500.0).await;
        signal(&bot, "TERM").await;
        discord.closed().await;
        signal(&bot, "INT").await;
        let (status, log) = log_of(bot).await;
        assert!(status == Some(1) && log.contains("interrupted"), "{log}");
    }

    #[tokio::test]
    async fn under_nohup_a_hangup_is_ignored() {
        let mut discord = Discord::new().await;
        let plain = discord.command().into_std();
        let mut nohup = Command::new("nohup");
        nohup.arg(plain.get_program()).args(plain.get_args());
        nohup.env("DISCORD_TOKEN", crate::TOKEN).kill_on_drop(true);
        let bot = nohup.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        discord.log_in().await;
        discord.call().await;
        signal(&bot, "HUP").await;
        assert!(discord.ask(PLAYER, "play", json!({ "game": "pig" })).await.has_png);
        assert!(discord.ask(PLAYER, "board", json!({})).await.has_png);
        kill(bot).await;
    }
}
