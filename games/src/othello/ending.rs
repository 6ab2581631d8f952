//! Solves the last few empty squares on bare bitboards, with no table.
//!
//! Each search asks whether the mover's lead reaches `need`, and returns a bound on that side of it.

use std::marker::PhantomData;

use anyply_game_core::with_best_instructions;

use super::board::{NEIGHBOURS, outflanking, stable, vector_flips};
use crate::bits::{count, places};

/// With more empty squares, the solver's table and ordering pay.
pub const MOST_EMPTY: i32 = 10;
/// Up to this many, moves are ordered by parity alone.
const MOST_UNSORTED: i32 = 5;
/// Room for the moves of an ending: as many ranks as fill a vector register.
const SLOTS: usize = 16;
const NO_MOVE: i32 = i32::MIN;
const QUADRANTS: [u64; 4] =
    [0x0000_0000_0f0f_0f0f, 0x0000_0000_f0f0_f0f0, 0x0f0f_0f0f_0000_0000, 0xf0f0_f0f0_0000_0000];

#[derive(Clone, Copy)]
pub struct Ending {
    own: u64,
    other: u64,
    empty: u64,
    /// The quadrants with an odd number of empty squares. Moving there tends to get the last move.
    odd: u64,
}

impl Ending {
    #[inline(always)]
    pub fn new(own: u64, other: u64, empty: u64) -> Self {
        let odd = QUADRANTS.iter().filter(|&quadrant| count(empty & quadrant) % 2 == 1).sum();
        Ending { own, other, empty, odd }
    }

    #[inline(always)]
    fn after(self, place: u8, flips: u64) -> Self {
        let quadrant = QUADRANTS[usize::from(place >> 2 & 1 | place >> 4 & 2)];
        let (square, odd) = (1 << place, self.odd ^ quadrant);
        Ending {
            own: self.other ^ flips,
            other: self.own | flips | square,
            empty: self.empty ^ square,
            odd,
        }
    }

    #[inline(always)]
    fn passed(self) -> Self {
        Ending { own: self.other, other: self.own, ..self }
    }

    #[inline(always)]
    fn final_lead(self) -> i32 {
        let lead = count(self.own) - count(self.other);
        lead + lead.signum() * count(self.empty)
    }

    /// The most that the mover can get, if the other side's stable discs keep that below `need`.
    #[inline(always)]
    pub fn stability_cutoff(self, corners: u64, need: i32) -> Option<i32> {
        let squares = self.own | self.other | self.empty;
        let most = |discs: u64| count(squares) - 2 * count(discs);
        // Few discs are stable without a corner.
        let may_cut = self.other & corners != 0 && most(self.other) < need;
        may_cut.then(|| most(stable(self.other, self.empty, squares))).filter(|&most| most < need)
    }
}

/// A search for a fixed number of empty squares. The types nest, so that all of it is inlined.
trait Unsorted {
    fn search(ending: Ending, need: i32, nodes: &mut u64) -> i32;
}

struct One;
struct OneMore<T>(PhantomData<T>);
type Three = OneMore<OneMore<One>>;
type Five = OneMore<OneMore<Three>>;

impl Unsorted for One {
    #[inline(always)]
    fn search(Ending { own, other, empty, .. }: Ending, need: i32, nodes: &mut u64) -> i32 {
        *nodes += 1;
        let (place, lead) = (empty.trailing_zeros() as u8, count(own) - count(other));
        match count(vector_flips(own, other, place)) {
            0 if lead + 1 < need && lead > 0 => lead + 1,
            0 => match count(vector_flips(other, own, place)) {
                0 => lead + lead.signum(),
                lost => lead - 2 * lost - 1,
            },
            won => lead + 2 * won + 1,
        }
    }
}

impl<T: Unsorted> Unsorted for OneMore<T> {
    #[inline(always)]
    fn search(mut ending: Ending, mut need: i32, nodes: &mut u64) -> i32 {
        let mut sign = 1;
        loop {
            let (mut best, mut next) = (NO_MOVE, ending.empty & ending.odd);
            let mut later = ending.empty ^ next;
            while best < need && next | later != 0 {
                if next == 0 {
                    (next, later) = (later, 0);
                }
                let place = next.trailing_zeros() as u8 % 64;
                next &= next - 1;
                if NEIGHBOURS[usize::from(place)] & ending.other != 0
                    && let flips @ 1.. = vector_flips(ending.own, ending.other, place)
                {
                    *nodes += 1;
                    best = best.max(-T::search(ending.after(place, flips), 1 - need, nodes));
                }
            }
            if best != NO_MOVE || sign < 0 {
                return sign * if best == NO_MOVE { ending.final_lead() } else { best };
            }
            (ending, need, sign) = (ending.passed(), 1 - need, -1);
        }
    }
}

with_best_instructions! {
    /// There are from 1 to [`MOST_EMPTY`] empty squares.
    pub fn search(ending: Ending, corners: u64, need: i32, nodes: &mut u64) -> i32 {
        match count(ending.empty) {
            1 => One::search(ending, need, nodes),
            2 => OneMore::<One>::search(ending, need, nodes),
            3 => Three::search(ending, need, nodes),
            4 => OneMore::<Three>::search(ending, need, nodes),
            MOST_UNSORTED => Five::search(ending, need, nodes),
            _ => fastest_first(ending, corners, need, nodes),
        }
    }
}

/// Tries the moves that leave the fewest replies first.
#[inline(always)]
fn fastest_first(ending: Ending, corners: u64, need: i32, nodes: &mut u64) -> i32 {
    let Ending { own, other, empty, odd } = ending;
    let legal = outflanking(own, other) & empty;
    if legal == 0 {
        return match outflanking(other, own) & empty {
            0 => ending.final_lead(),
            _ => -search(ending.passed(), corners, 1 - need, nodes),
        };
    }
    if let Some(most) = ending.stability_cutoff(corners, need) {
        return most;
    }
    // A rank is a move's cost and then its index, so that the least is found without a branch.
    let (mut ranks, mut moves) = ([i16::MAX; SLOTS], [(0, 0); SLOTS]);
    for (index, place) in (0..SLOTS).zip(places(legal)) {
        let (flips, square) = (vector_flips(own, other, place), 1 << place);
        let replies = outflanking(other ^ flips, own | flips | square) & empty & !square;
        let cost = 4 * (count(replies) + count(replies & corners));
        let cost = cost - 3 * count(square & odd) - 3 * count(square & corners);
        ranks[index] = cost as i16 * SLOTS as i16 + index as i16;
        moves[index] = (place, flips);
    }
    let (mut best, mut left) = (NO_MOVE, count(legal));
    while left > 0 && best < need {
        let cheapest = ranks.into_iter().fold(i16::MAX, i16::min) as usize % SLOTS;
        let (place, flips) = moves[cheapest];
        (ranks[cheapest], left) = (i16::MAX, left - 1);
        *nodes += 1;
        best = best.max(-search(ending.after(place, flips), corners, 1 - need, nodes));
    }
    best
}
