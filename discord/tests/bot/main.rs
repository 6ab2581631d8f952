//! The real program, against a mock of Discord.

mod connection;
mod mock;

use std::fs;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::tempdir;
use tokio::process::Child;

use mock::{Answer, Discord, TOKEN, with_timeout};

const PLAYER: (u64, u64) = (1, 100);

/// Ends the bot as a crash would, and checks what it logged.
async fn kill(mut bot: Child) -> String {
    bot.start_kill().unwrap();
    log_of(bot).await.1
}

async fn log_of(bot: Child) -> (Option<i32>, String) {
    let output = with_timeout(bot.wait_with_output()).await.unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(!log.contains("secret"), "{log}");
    (output.status.code(), log)
}

/// The first move that a reply offers.
fn first_listed_move(answer: &Answer) -> Option<Value> {
    let name = answer.text.split_once("Your /move")?.1.split("**").nth(1)?;
    Some(json!({ "move": name }))
}

#[track_caller]
fn assert_refused(answer: Answer, cause: &str) {
    assert!(answer.is_private && !answer.has_png && answer.text.contains(cause), "{answer:?}");
}

#[tokio::test]
async fn a_game_survives_a_rate_limit_a_dropped_connection_and_a_restart() {
    let (games, mut discord) = (tempdir().unwrap(), Discord::new().await);
    let (bot, commands) = discord.start(games.path()).await;
    assert_eq!(commands.authorisation, Some(format!("Bot {TOKEN}")));
    let names = commands.json.as_array().unwrap().iter().map(|command| command["name"].clone());
    assert_eq!(Value::from_iter(names), json!(["play", "move", "undo", "hint", "resign", "board"]));
    let start = discord.ask(PLAYER, "play", json!({ "game": "connect4", "level": 3 })).await;
    assert!(start.has_png && !start.is_private && start.text.contains("level 3"), "{start:?}");

    discord.answer_next(500, json!({}));
    discord.answer_next(400, json!({ "code": 40060 }));
    discord.answer_next(429, json!({ "retry_after": 0.6, "global": true }));
    discord.answer_next(502, json!({}));
    discord.send_command(PLAYER, "move", json!({ "move": "4" })).await;
    discord.call().await;
    let [_, limited, failed, done] =
        [discord.call().await, discord.call().await, discord.call().await, discord.call().await];
    assert!(failed.at - limited.at >= Duration::from_millis(600));
    assert!(done.has_png && done.json == limited.json);

    discord.socket = None;
    let resume = discord.accept().await;
    assert_eq!((&resume["op"], &resume["d"]["session_id"]), (&json!(6), &json!("session")));
    discord.dispatch("RESUMED", json!({})).await;
    assert!(discord.ask(PLAYER, "move", json!({ "move": "1" })).await.text.contains("I played"));

    kill(bot).await;
    let (bot, _) = discord.start(games.path()).await;
    let mut answer = discord.ask(PLAYER, "board", json!({})).await;
    while let Some(mv) = first_listed_move(&answer) {
        answer = discord.ask(PLAYER, "move", mv).await;
    }
    assert!(answer.text.contains("wins") || answer.text.contains("Draw"), "{answer:?}");
    let saved = fs::read_to_string(games.path().join("1-100.game")).unwrap();
    assert!(
        saved.starts_with("anyply discord 1 connect4\n") && saved.contains("moves: 4 "),
        "{saved}"
    );
    assert_refused(discord.ask(PLAYER, "move", json!({ "move": "1" })).await, "over");
    kill(bot).await;
}

#[tokio::test]
async fn every_game_can_be_played_hinted_undone_and_resigned() {
    let (games, mut discord) = (tempdir().unwrap(), Discord::new().await);
    let (bot, commands) = discord.start(games.path()).await;
    let choices = commands.json[0]["options"][0]["choices"].as_array().unwrap();
    assert_eq!(
        choices.len(),
        anyply_bundled::registry(|| std::sync::Arc::new(|_| {})).games().len()
    );
    for choice in choices {
        let options = json!({ "game": choice["value"], "level": 2, "side": "second" });
        let start = discord.ask(PLAYER, "play", options).await;
        assert!(start.has_png && start.text.contains("I played"), "{start:?}");
        let hint = discord.ask(PLAYER, "hint", json!({})).await;
        assert!(hint.is_private && hint.has_png, "{hint:?}");
        let best = hint.text.split("**").nth(1).unwrap();
        let before = fs::read(games.path().join("1-100.game")).unwrap();
        assert!(
            discord.ask(PLAYER, "move", json!({ "move": best })).await.text.contains("You played")
        );
        discord.ask(PLAYER, "undo", json!({})).await;
        assert_eq!(fs::read(games.path().join("1-100.game")).unwrap(), before);
        assert_refused(discord.ask(PLAYER, "undo", json!({})).await, "no move");
        assert!(discord.ask(PLAYER, "resign", json!({})).await.text.contains("resigned"));
    }
    kill(bot).await;
}

#[tokio::test]
async fn only_its_owner_can_play_a_game_and_their_text_is_escaped() {
    let (games, mut discord) = (tempdir().unwrap(), Discord::new().await);
    let (bot, _) = discord.start(games.path()).await;
    let chess = json!({ "game": "chess" });
    discord.ask(PLAYER, "play", chess.clone()).await;
    for stranger in [(1, 200), (2, 100)] {
        assert_refused(discord.ask(stranger, "move", json!({ "move": "e4" })).await, "no game");
    }
    assert_refused(discord.ask(PLAYER, "play", chess).await, "/resign");
    assert_refused(
        discord.ask(PLAYER, "move", json!({ "move": "@everyone_*" })).await,
        r"\@everyone\_\*",
    );
    assert_refused(
        discord.ask((1, 200), "play", json!({ "game": "pig", "level": 99 })).await,
        "1 to 10",
    );
    assert_refused(
        discord.ask((1, 200), "play", json!({ "game": "mnk", "options": "9" })).await,
        "ROWS",
    );

    // The first command is held at its acknowledgement, so the second finds it under way.
    discord.answer_next(429, json!({ "retry_after": 30 }));
    discord.send_command(PLAYER, "move", json!({ "move": "e4" })).await;
    discord.call().await;
    assert_refused(discord.ask(PLAYER, "undo", json!({})).await, "still working");
    kill(bot).await;
}

#[tokio::test]
async fn stored_games_open_and_a_damaged_one_is_kept() {
    let (games, mut discord) = (tempdir().unwrap(), Discord::new().await);
    fs::write(games.path().join("1-100.game"), include_str!("version-1.game")).unwrap();
    fs::write(games.path().join("1-200.game"), "anyply discord 2 chess\n").unwrap();
    let (bot, _) = discord.start(games.path()).await;
    let mate = discord.ask(PLAYER, "move", json!({ "move": "Qh4" })).await;
    assert!(mate.text.contains("level 4") && mate.text.contains("checkmate"), "{mate:?}");
    assert_refused(discord.ask((1, 200), "board", json!({})).await, "cannot be read");
    assert!(discord.ask((1, 200), "play", json!({ "game": "pig" })).await.has_png);
    assert!(games.path().join("1-200.unread-1").exists());
    assert!(kill(bot).await.contains("1-200.game: it does not start with"));
}

#[tokio::test]
async fn a_refused_login_is_not_tried_again() {
    let (games, mut discord) = (tempdir().unwrap(), Discord::new().await);
    for (code, cause) in [(4004, "refused the token"), (4014, "code 4014")] {
        let bot = discord.command(games.path()).spawn().unwrap();
        discord.accept().await;
        discord.close(code).await;
        let (status, log) = log_of(bot).await;
        assert!(status == Some(1) && log.contains(cause), "{log}");
    }
    for token in ["", "a secret\n2"] {
        let bot = discord.command(games.path()).env("DISCORD_TOKEN", token).spawn().unwrap();
        let (status, log) = log_of(bot).await;
        assert!(status == Some(2) && log.contains("DISCORD_TOKEN"), "{log}");
    }
}
