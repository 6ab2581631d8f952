//! The real program, against a mock of Discord.

mod connection;
mod mock;

use std::fs;
use std::time::Duration;

use serde_json::{Value, json};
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

#[tokio::test]
async fn a_new_game_is_learned_in_the_background() {
    let (mut discord, cache) = (Discord::new().await, tempfile::tempdir().unwrap());
    let mut command = discord.command();
    command.env("ANYPLY_CACHE", cache.path()).env("ANYPLY_LEARN", "1");
    let (bot, _) = discord.start_with(command).await;
    let start = discord.ask(PLAYER, "play", json!({ "game": "mnk" })).await;
    assert!(start.text.contains("still learning"), "{start:?}");
    loop {
        discord.ask(PLAYER, "resign", json!({})).await;
        let again = discord.ask(PLAYER, "play", json!({ "game": "mnk" })).await;
        if !again.text.contains("still learning") {
            break;
        }
    }
    assert!(kill(bot).await.contains("This is kept in"));
}

#[tokio::test]
async fn a_game_survives_a_rate_limit_a_dropped_connection_and_a_restart() {
    let mut discord = Discord::new().await;
    let (bot, commands) = discord.start().await;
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
    let (bot, _) = discord.start().await;
    let mut answer = discord.ask(PLAYER, "board", json!({})).await;
    while let Some(mv) = first_listed_move(&answer) {
        answer = discord.ask(PLAYER, "move", mv).await;
    }
    assert!(answer.text.contains("wins") || answer.text.contains("Draw"), "{answer:?}");
    let saved = fs::read_to_string(discord.games.path().join("1-100.game")).unwrap();
    assert!(saved.starts_with("anyply discord 1 connect4\n"), "{saved}");
    assert!(saved.contains("moves: 4 "), "{saved}");
    discord.ask(PLAYER, "move", json!({ "move": "1" })).await.refused("over");
    kill(bot).await;
}

#[tokio::test]
async fn every_game_can_be_played_hinted_undone_and_resigned() {
    let mut discord = Discord::new().await;
    let (bot, commands) = discord.start().await;
    let choices = commands.json[0]["options"][0]["choices"].as_array().unwrap();
    let registry = anyply_bundled::registry(|| std::sync::Arc::new(|_| {}));
    assert_eq!(choices.len(), registry.two_sided_games().count());
    for choice in choices {
        let options = json!({ "game": choice["value"], "level": 2, "side": "second" });
        let start = discord.ask(PLAYER, "play", options).await;
        assert!(start.has_png && start.text.contains("I played"), "{start:?}");
        let hint = discord.ask(PLAYER, "hint", json!({})).await;
        assert!(hint.is_private && hint.has_png, "{hint:?}");
        let best = hint.text.split("**").nth(1).unwrap();
        let before = fs::read(discord.games.path().join("1-100.game")).unwrap();
        let reply = discord.ask(PLAYER, "move", json!({ "move": best })).await;
        assert!(reply.text.contains("You played"));
        discord.ask(PLAYER, "undo", json!({})).await;
        assert_eq!(fs::read(discord.games.path().join("1-100.game")).unwrap(), before);
        discord.ask(PLAYER, "undo", json!({})).await.refused("no move");
        assert!(discord.ask(PLAYER, "resign", json!({})).await.text.contains("resigned"));
    }
    kill(bot).await;
}

#[tokio::test]
async fn only_its_owner_can_play_a_game_and_their_text_is_escaped() {
    let mut discord = Discord::new().await;
    let (bot, _) = discord.start().await;
    let chess = json!({ "game": "chess" });
    discord.ask(PLAYER, "play", chess.clone()).await;
    for stranger in [(1, 200), (2, 100)] {
        discord.ask(stranger, "move", json!({ "move": "e4" })).await.refused("no game");
    }
    discord.ask(PLAYER, "play", chess).await.refused("/resign");
    discord.ask(PLAYER, "move", json!({ "move": "@everyone_*" })).await.refused(r"\@everyone\_\*");
    discord.ask((1, 200), "play", json!({ "game": "pig", "level": 99 })).await.refused("1 to 10");
    discord.ask((1, 200), "play", json!({ "game": "mnk", "options": "9" })).await.refused("ROWS");

    // The first command is held at its acknowledgement, so the second finds it under way.
    discord.answer_next(429, json!({ "retry_after": 30 }));
    discord.send_command(PLAYER, "move", json!({ "move": "e4" })).await;
    discord.call().await;
    discord.ask(PLAYER, "undo", json!({})).await.refused("still working");
    kill(bot).await;
}

#[tokio::test]
async fn stored_games_open_and_a_damaged_one_is_kept() {
    let mut discord = Discord::new().await;
    fs::write(discord.games.path().join("1-100.game"), include_str!("version-1.game")).unwrap();
    fs::write(discord.games.path().join("1-200.game"), "anyply discord 2 chess\n").unwrap();
    let (bot, _) = discord.start().await;
    let mate = discord.ask(PLAYER, "move", json!({ "move": "Qh4" })).await;
    assert!(mate.text.contains("level 4") && mate.text.contains("checkmate"), "{mate:?}");
    discord.ask((1, 200), "board", json!({})).await.refused("cannot be read");
    assert!(discord.ask((1, 200), "play", json!({ "game": "pig" })).await.has_png);
    assert!(discord.games.path().join("1-200.unread-1").exists());
    assert!(kill(bot).await.contains("1-200.game: it does not start with"));
}

#[tokio::test]
async fn a_refused_login_is_not_tried_again() {
    let mut discord = Discord::new().await;
    for (code, cause) in [(4004, "refused the token"), (4014, "code 4014")] {
        let bot = discord.command().spawn().unwrap();
        discord.accept().await;
        discord.close(code).await;
        let (status, log) = log_of(bot).await;
        assert!(status == Some(1) && log.contains(cause), "{log}");
    }
    for token in ["", "a secret\n2"] {
        let bot = discord.command().env("DISCORD_TOKEN", token).spawn().unwrap();
        let (status, log) = log_of(bot).await;
        assert!(status == Some(2) && log.contains("DISCORD_TOKEN"), "{log}");
    }
}
