//! Checks that play gets somewhere, which no single position shows.

use super::FaultKind::*;
use super::position::{RawFault, Snapshot, after, catch_panic, live_moves};
use super::sample::{Sample, play};
use crate::Game;

/// One side may make fewer choices than this and end the game, as in a bet or a last run of
/// extra turns.
const SOLO_CHOICES: usize = 4;
/// Turns are followed through at most this many games.
const GAMES_FOLLOWED: usize = 30;

pub(super) fn examine<G: Game>(
    sample: &Sample<G>,
    notes: &mut Vec<String>,
) -> Option<RawFault<G::Move>> {
    catch_panic(|| stands_still(sample).or_else(|| keeps_turn(sample, notes)))
        .unwrap_or_else(|problem| Some(RawFault::new(Panic, problem, &[])))
}

/// Finds a game whose moves only hand the turn back and forth.
fn stands_still<G: Game>(sample: &Sample<G>) -> Option<RawFault<G::Move>> {
    let start = &sample.context.start;
    let (moves, before) = (live_moves(start), Snapshot::of(start));
    let returns = |&mv: &G::Move| {
        let child = after(start, mv);
        let replies = live_moves(&child);
        !replies.is_empty() && replies.iter().all(|&it| Snapshot::of(&after(&child, it)) == before)
    };
    let problem = "no game ends, since any two moves lead back to the same moves and key";
    (!sample.met_ending && moves.iter().all(returns))
        .then(|| RawFault::new(NoEffect, problem.into(), &[]))
}

/// Finds a game in which only one side moves. If it is too short to tell, or the turn changes only
/// once, that goes into `notes`.
fn keeps_turn<G: Game>(sample: &Sample<G>, notes: &mut Vec<String>) -> Option<RawFault<G::Move>> {
    let start = &sample.context.start;
    let (mut can_change, mut most_choices, mut example) = (false, 0, None);
    for line in sample.games.iter().take(GAMES_FOLLOWED) {
        let (mut game, mut choices, mut changes) = (start.clone(), 0, 0);
        for (ply, &mv) in line.iter().enumerate() {
            let turn = game.turn();
            let hands_over = |mv| after(&game, mv).turn() != turn;
            can_change = can_change || live_moves(&game).into_iter().any(hands_over);
            choices += usize::from(!game.is_chance());
            if !play(&mut game, mv) {
                break;
            }
            changes += usize::from(game.turn() != turn);
            if changes == 2 {
                return None;
            }
            example = example.or((choices == SOLO_CHOICES).then(|| &line[..=ply]));
        }
        most_choices = most_choices.max(choices);
    }
    if !can_change && most_choices > 1 {
        notes.push("only the side that starts ever has the turn".into());
    } else if most_choices >= SOLO_CHOICES {
        notes.push("the turn never comes back to the side that starts".into());
    }
    let problem = "the side to move never changes";
    example.filter(|_| !can_change).map(|line| RawFault::new(OneSided, problem.into(), line))
}
