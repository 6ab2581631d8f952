//! Tests of the public API.

mod engine;
mod folders;
mod matches;
mod players;
mod specs;
mod statistics;
mod system_failures;

use anyply_arena::{Entrant, Match, PlayedGame, Roster, Standings};
use anyply_game_core::Notation;

/// A match between players that have only the game's rules.
fn contest<G: Notation>(start: G, specs: &[&str]) -> Match<G> {
    let entrant = |spec: &&str| Entrant::from_spec(&Roster::default(), &spec.parse().unwrap());
    specs.iter().map(entrant).fold(Match::new("game", start), Match::entrant)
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
