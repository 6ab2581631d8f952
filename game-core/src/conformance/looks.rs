//! Looks for positions that play differently, but that learning cannot tell apart by their pictures.

use std::collections::HashMap;
use std::time::Instant;

use super::FaultKind::LooksAlike;
use super::keys::{PLIES_COMPARED, ShortestLines};
use super::position::{
    CheckResult, Position, RawFault, after, digest, later, live_moves, random_move,
};
use super::sample::{Sample, halfway_to};
use super::transpositions::{self, Likeness, Tree};
use crate::{Picture, Score, Side, View, key_of};

pub(super) fn examine<G: View>(sample: &Sample<G>, end: Instant) -> Option<RawFault<G::Move>> {
    let mut looks = SameLook { spare_plies: 10 * PLIES_COMPARED };
    let mut seen = ShortestLines(HashMap::new());
    let probe = &mut |position: &Position<G>| {
        let Some((line, _)) = seen.record(looks.hash(position.game), position.line) else {
            return Ok(());
        };
        looks.compare(position, position.context.replay(&line), &line, false)
    };
    let warning = sample.search(probe, 1, halfway_to(end));
    warning.or_else(|| transpositions::search(sample, &mut looks, end))
}

struct SameLook {
    /// Each position that is looked at pays for one ply of playing a pair side by side.
    spare_plies: usize,
}

impl<G: View> Likeness<G> for SameLook {
    const TREES: &[(Tree, usize)] =
        &[(Tree::Reordered, 4), (Tree::ThereAndBack, 1), (Tree::Traded, 2), (Tree::Full, 1)];

    fn hash(&mut self, game: &G) -> u64 {
        self.spare_plies += 1;
        look(game)
    }

    fn compare(
        &mut self,
        position: &Position<G>,
        other: G,
        line: &[G::Move],
        _: bool,
    ) -> CheckResult<G> {
        // Learning is not asked about finished games.
        if other.outcome().is_some() {
            return Ok(());
        }
        let is_same_age = !G::HISTORY_MATTERS
            && position.line.len() == line.len()
            && position.game.idle_plies() == other.idle_plies();
        let Some(what) = self.divergence(position, other, is_same_age) else { return Ok(()) };
        let problem = format!("two positions look the same to learning, but differ in {what}");
        Err(position.fault(LooksAlike, problem).and(line))
    }
}

impl SameLook {
    /// Plays the same random moves here and in `other`, and describes their first difference. What a
    /// count of moves could explain is one only if both are of the same age.
    fn divergence<G: View>(
        &mut self,
        position: &Position<G>,
        other: G,
        is_same_age: bool,
    ) -> Option<String> {
        let (mut games, rng) = ([position.game.clone(), other], &mut position.rng());
        let shown = if is_same_age { look::<G> } else { |game: &G| board(&game.picture()) };
        let plies = if self.spare_plies < PLIES_COMPARED { 1 } else { PLIES_COMPARED };
        for ply in 0..plies {
            // From here only history can set them apart, or the check of keys would find it.
            if games[0].key() == games[1].key() {
                return None;
            }
            self.spare_plies = self.spare_plies.saturating_sub(1);
            let differ = |measure: &dyn Fn(&G) -> u64| measure(&games[0]) != measure(&games[1]);
            // Where pieces that look alike have changed places, the same choices have other names.
            let choices_differ = || {
                differ(&|game| {
                    let choice = |(mv, odds)| {
                        let child = after(game, mv);
                        (shown(&child), result(&child), odds)
                    };
                    digest(moves_and_odds(game).map(choice))
                })
            };
            if differ(&|game| digest(moves_and_odds(game))) {
                let what = if games[0].is_chance() { "the dice" } else { "the legal moves" };
                return choices_differ().then(|| later(what, ply));
            }
            let mv = random_move(&games[0], rng)?;
            let next = games.each_ref().map(|game| after(game, mv));
            let what = match next.each_ref().map(result) {
                [None, None] if next[0].turn() != next[1].turn() => "the side to move",
                [None, None] if shown(&next[0]) != shown(&next[1]) => "the picture",
                [None, None] => {
                    games = next;
                    continue;
                }
                // A draw may be by repetition.
                [a, b] if a == b || [a, b].contains(&Some(Score::DRAW.raw())) => return None,
                [Some(_), Some(_)] => "the outcome",
                _ if is_same_age => "the outcome",
                _ => return None,
            };
            return choices_differ().then(|| later(what, ply + 1));
        }
        None
    }
}

fn moves_and_odds<G: View>(game: &G) -> impl Iterator<Item = (G::Move, Option<u32>)> {
    let is_chance = game.is_chance();
    live_moves(game).into_iter().map(move |mv| (mv, is_chance.then(|| game.weight(mv))))
}

fn result<G: View>(game: &G) -> Option<i32> {
    game.outcome().map(|outcome| Score::of(outcome, Side::First, 0).raw())
}

/// A hash of all that learning sees of a position, and of whether the game is over.
fn look<G: View>(game: &G) -> u64 {
    let picture = game.picture();
    let numbers = Vec::from_iter(picture.caption_numbers());
    let phase = (game.turn(), game.is_chance(), game.outcome().is_some());
    key_of(&(board(&picture), &picture.counters, numbers, phase))
}

/// A hash of the tokens and the markers.
fn board(picture: &Picture) -> u64 {
    let cells = picture.rows.iter().flatten().enumerate();
    let tokens = cells
        .filter_map(|(at, token)| token.as_ref().map(|it| (at, it.side, &*it.text, it.symbol)));
    key_of(&(picture.size(), digest(tokens), digest(&picture.markers)))
}
