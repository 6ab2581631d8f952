//! Solves the last few empty squares on bare bitboards, with no table.
//!
//! Each search asks whether the mover's lead reaches `need`, and returns a bound on that side of it.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Othello;
use super::board::{around, last_flips, odd_quadrants, quadrant};
use super::vector::{Discs, Set};
use crate::bits::{count, places};

/// With more empty squares, the solver's table and ordering pay.
const MOST_EMPTY: i32 = 9;
/// From here on, moves are not sorted. A solve that starts later is too short to need this file.
const FEWEST_EMPTY: i32 = 5;
/// Room for the moves of an ending: as many ranks as fill a vector register.
const SLOTS: usize = 16;
const NO_MOVE: i32 = i32::MIN;

/// A bound on the mover's lead, if the end is near or the other side has enough stable discs.
pub fn solve(game: &Othello, need: i32, nodes: &mut u64) -> Option<i32> {
    dispatch!(Level::new(), simd => solve_with(simd, game, need, nodes))
}

#[inline(always)]
fn solve_with<S: Simd>(simd: S, game: &Othello, need: i32, nodes: &mut u64) -> Option<i32> {
    let discs = Discs { own: Set::splat(simd, game.own), other: Set::splat(simd, game.other) };
    let ending = Ending { discs, empty: game.empty(), odd: odd_quadrants(game.empty()) };
    match count(ending.empty) {
        FEWEST_EMPTY..=MOST_EMPTY => Some(search(&ending, game.legal, game.corners, need, nodes)),
        _ => ending.stability_cutoff(game.corners, need),
    }
}

#[derive(Clone, Copy)]
struct Ending<S: Simd> {
    discs: Discs<S>,
    empty: u64,
    /// The quadrants with an odd number of empty squares. Moving there tends to get the last move.
    odd: u64,
}

impl<S: Simd> Ending<S> {
    #[inline(always)]
    fn after(self, place: u8, flips: Set<S>) -> Self {
        let (square, odd) = (1 << place, self.odd ^ quadrant(place));
        Ending { discs: self.discs.after(square, flips), empty: self.empty ^ square, odd }
    }

    #[inline(always)]
    fn passed(self) -> Self {
        Ending { discs: self.discs.passed(), ..self }
    }

    /// The place of one of the `moves`, in an odd quadrant if there is one.
    #[inline(always)]
    fn first_by_parity(self, moves: u64) -> u8 {
        let odd = moves & self.odd;
        select_unpredictable(odd != 0, odd, moves).trailing_zeros() as u8 % 64
    }

    #[inline(always)]
    fn final_lead(self) -> i32 {
        let lead = count(self.discs.own[0]) - count(self.discs.other[0]);
        lead + lead.signum() * count(self.empty)
    }

    /// The most that the mover can get, if the other side's stable discs keep that below `need`.
    #[inline(always)]
    fn stability_cutoff(self, corners: u64, need: i32) -> Option<i32> {
        let other = self.discs.other[0];
        let squares = count(self.discs.own[0] | other | self.empty);
        // Few discs are stable without a corner.
        if (other & corners == 0) | (squares - 2 * count(other) >= need) {
            return None;
        }
        Some(squares - 2 * count(self.discs.stable(self.empty))).filter(|&most| most < need)
    }
}

/// A search for a fixed number of empty squares, with moves ordered by parity alone. The types
/// nest, so that all of it is inlined.
trait Unsorted {
    fn search<S: Simd>(ending: Ending<S>, need: i32, nodes: &mut u64) -> i32;
}

struct Two;
/// `N` empty squares, where `T` takes one fewer.
struct More<const N: usize, T>(PhantomData<T>);
type Four = More<4, More<3, Two>>;

/// There is one empty square, at `place`.
#[inline(always)]
fn last_square(own: u64, other: u64, place: u8, need: i32) -> i32 {
    let lead = count(own) - count(other);
    let won = last_flips(own, place);
    if (won > 0) | (lead + 1 < need) {
        return lead + 2 * won + 1;
    }
    let lost = last_flips(other, place);
    select_unpredictable(lost > 0, lead - 2 * lost - 1, lead + lead.signum())
}

impl Unsorted for Two {
    #[inline(always)]
    fn search<S: Simd>(mut ending: Ending<S>, mut need: i32, nodes: &mut u64) -> i32 {
        let first = ending.empty.trailing_zeros() as u8 % 64;
        let second = (ending.empty & (ending.empty - 1)).trailing_zeros() as u8 % 64;
        let mut sign = 1;
        loop {
            let (discs, mut best) = (ending.discs, NO_MOVE);
            let (own, other) = (discs.own[0], discs.other[0]);
            let flips = [discs.flips(first)[0], discs.flips(second)[0]];
            for (flips, place, last) in [(flips[0], first, second), (flips[1], second, first)] {
                if (flips != 0) & (best < need) {
                    *nodes += 2;
                    best = best.max(-last_square(
                        other ^ flips,
                        own | flips | 1 << place,
                        last,
                        1 - need,
                    ));
                }
            }
            if best != NO_MOVE {
                return sign * best;
            } else if sign < 0 {
                return -ending.final_lead();
            }
            (ending, need, sign) = (ending.passed(), 1 - need, -1);
        }
    }
}

impl<const N: usize, T: Unsorted> Unsorted for More<N, T> {
    #[inline(always)]
    fn search<S: Simd>(mut ending: Ending<S>, mut need: i32, nodes: &mut u64) -> i32 {
        // Finding every square's flips at once is quicker than finding the legal ones first.
        let (mut flips, mut left, mut sign) = ([ending.discs.own; N], 0, 1);
        loop {
            let mut rest = ending.empty;
            for flips in &mut flips {
                *flips = ending.discs.flips(rest.trailing_zeros() as u8);
                left |= select_unpredictable(flips[0] == 0, 0, rest & rest.wrapping_neg());
                rest &= rest.wrapping_sub(1);
            }
            if left != 0 {
                break;
            } else if sign < 0 {
                return -ending.final_lead();
            }
            (ending, need, sign) = (ending.passed(), 1 - need, -1);
        }
        let mut best = NO_MOVE;
        while left != 0 {
            let place = ending.first_by_parity(left);
            let flips = flips[(count(ending.empty & ((1 << place) - 1)) as usize).min(N - 1)];
            *nodes += 1;
            best = best.max(-T::search(ending.after(place, flips), 1 - need, nodes));
            left = select_unpredictable(best < need, left ^ 1 << place, 0);
        }
        sign * best
    }
}

/// There are at least [`FEWEST_EMPTY`] empty squares. The mover can play on those that are `legal`.
#[inline(always)]
fn search<S: Simd>(
    ending: &Ending<S>,
    legal: u64,
    corners: u64,
    need: i32,
    nodes: &mut u64,
) -> i32 {
    ending.discs.own.token().vectorize(
        #[inline(always)]
        move || {
            if legal == 0 {
                return match ending.discs.passed().outflanking() & ending.empty {
                    0 => ending.final_lead(),
                    replies => -search(&ending.passed(), replies, corners, 1 - need, nodes),
                };
            }
            match ending.stability_cutoff(corners, need) {
                Some(most) => most,
                None if count(ending.empty) == FEWEST_EMPTY => {
                    by_parity(*ending, legal, need, nodes)
                }
                None => fastest_first(*ending, legal, corners, need, nodes),
            }
        },
    )
}

#[inline(always)]
fn by_parity<S: Simd>(ending: Ending<S>, mut legal: u64, need: i32, nodes: &mut u64) -> i32 {
    let mut best = NO_MOVE;
    while legal != 0 {
        let place = ending.first_by_parity(legal);
        let after = ending.after(place, ending.discs.flips(place));
        *nodes += 1;
        best = best.max(-Four::search(after, 1 - need, nodes));
        legal = select_unpredictable(best < need, legal ^ 1 << place, 0);
    }
    best
}

/// Tries the moves that leave the fewest replies first.
#[inline(always)]
fn fastest_first<S: Simd>(
    ending: Ending<S>,
    legal: u64,
    corners: u64,
    need: i32,
    nodes: &mut u64,
) -> i32 {
    let Ending { discs, empty, odd } = ending;
    if legal & (legal - 1) == 0 {
        let place = legal.trailing_zeros() as u8;
        let after = ending.after(place, discs.flips(place));
        *nodes += 1;
        return -search(&after, after.discs.outflanking() & after.empty, corners, 1 - need, nodes);
    }
    // A rank is a move's cost and then its index, so that the least is found without a branch.
    let (mut ranks, mut moves) = ([i16::MAX; SLOTS], [(0, 0, 0); MOST_EMPTY as usize]);
    let (risky, mut least) = (around(corners & empty), i16::MAX);
    for (index, place) in (0..moves.len()).zip(places(legal)) {
        let (flips, square) = (discs.flips(place), 1 << place);
        let after = discs.after(square, flips);
        let replies = after.outflanking() & empty & !square;
        let cost = 16 * (count(replies) + count(replies & corners))
            + 3 * count(around(after.other[0]) & empty & !square)
            + 4 * count(square & risky)
            - 6 * count(square & odd)
            - 12 * count(square & corners);
        ranks[index] = cost as i16 * SLOTS as i16 + index as i16;
        least = least.min(ranks[index]);
        moves[index] = (place, flips[0], replies);
    }
    let (mut best, mut left) = (NO_MOVE, count(legal));
    loop {
        let (place, flips, replies) = moves[least as usize % SLOTS];
        ranks[least as usize % SLOTS] = i16::MAX;
        *nodes += 1;
        let after = ending.after(place, Set::splat(discs.own.token(), flips));
        best = best.max(-search(&after, replies, corners, 1 - need, nodes));
        left = select_unpredictable(best < need, left - 1, 0);
        if left == 0 {
            return best;
        }
        least = ranks.into_iter().fold(i16::MAX, i16::min);
    }
}

#[cfg(test)]
mod tests {
    use anyply_game_core::{Game, Outcome};
    use anyply_testkit::random_position;

    use super::*;

    fn minimax(game: &Othello) -> i32 {
        match game.outcome() {
            Some(Outcome::Margin(lead)) => lead * game.turn.sign(),
            _ => game.legal_moves().iter().map(|&mv| -minimax(&game.after(mv))).max().unwrap(),
        }
    }

    #[test]
    fn bounds_hold_with_and_without_the_best_instructions() {
        let mut solved = 0;
        for seed in 0..300 {
            let (size, empty) = (4 + seed % 5, FEWEST_EMPTY as usize + seed / 5 % 5);
            let plies = size * size - 4 - empty;
            let game = random_position(Othello::new(size).unwrap(), seed as u64, plies);
            if count(game.empty()) > MOST_EMPTY {
                continue;
            }
            let value = minimax(&game);
            for level in [Level::new(), Level::baseline()] {
                for need in [value - 5, value, value + 1, value + 6] {
                    let bound = dispatch!(level, simd => solve_with(simd, &game, need, &mut 0));
                    let allowed = if need <= value { need..=value } else { value..=need - 1 };
                    assert!(bound.is_some_and(|it| allowed.contains(&it)), "{need}: {game:?}");
                }
            }
            solved += 1;
        }
        assert!(solved > 200);
    }
}
