//! Measures the playouts per second of Monte Carlo tree search, on one thread, from each game's
//! start:
//!
//! `cargo run --release -p anyply-examples --example playouts`

use std::time::{Duration, Instant};

use anyply::prelude::*;
use anyply_chess::Chess;
use anyply_games::{ConnectFour, Kalah, Othello, Pig};
use anyply_tictactoe::TicTacToe;

const TIME_PER_GAME: Duration = Duration::from_secs(2);

fn measure<G: Game>(name: &str, game: G) -> Result<(), SearchError> {
    let started = Instant::now();
    let limits = Limits::new().time(TIME_PER_GAME).started_at(started);
    let (mut playouts, mut nodes) = (0, 0);
    // A small game is proven before the time is up, and is then searched afresh.
    while started.elapsed() < TIME_PER_GAME {
        let mut mcts = Mcts::new();
        nodes += mcts.search(&game, &limits)?.nodes;
        playouts += mcts.playouts();
    }
    let rate = |count: u64| count as f64 / started.elapsed().as_secs_f64();
    println!(
        "{name:10} {:>10.0} playouts and {:>10.0} nodes a second",
        rate(playouts),
        rate(nodes)
    );
    Ok(())
}

fn main() -> Result<(), SearchError> {
    measure("tictactoe", TicTacToe::default())?;
    measure("connect4", ConnectFour::default())?;
    measure("othello", Othello::default())?;
    measure("kalah", Kalah::default())?;
    measure("pig", Pig::default())?;
    measure("chess", Chess::default())
}
