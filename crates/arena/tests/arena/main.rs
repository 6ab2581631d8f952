//! Tests of the public API.

mod engine;
mod folders;
mod matches;
mod players;
mod seats;
mod specs;
mod statistics;
mod system_failures;

use anyply_arena::{Entrant, Match, PlayedGame, Roster, Standings};
use anyply_game_core::{NoTactics, Notation};
use anyply_tictactoe::{TicTacToe, open_lines};

fn with_open_lines() -> Roster<TicTacToe> {
    Roster::builder(NoTactics).evaluator("basic", open_lines).build()
}

/// A player that has only the game's rules.
fn entrant<G: Notation>(spec: &str) -> Entrant<G> {
    Entrant::from_spec(&Roster::default(), &spec.parse().unwrap())
}

fn contest<G: Notation>(start: G, specs: &[&str]) -> Match<G> {
    specs.iter().copied().map(entrant).fold(Match::new("game", start), Match::entrant)
}

/// Runs a match, and returns its new games in the schedule's order.
fn play<G: Notation>(contest: Match<G>) -> (Standings, Vec<PlayedGame>) {
    let mut games = Vec::new();
    let standings = contest.run(|game, _| games.push(game.clone())).unwrap();
    games.sort_by_key(|game| game.number);
    (standings, games)
}

fn moves(game: &PlayedGame) -> Vec<&str> {
    game.plies.iter().map(|ply| &ply.name[..]).collect()
}
