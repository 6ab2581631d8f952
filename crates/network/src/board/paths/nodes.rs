//! Sets of nodes, as bitboards.

use std::array::from_fn;
use std::iter::successors;
use std::ops::{BitAnd, BitOr, Not};

/// A set of nodes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Nodes<const N: usize>([u64; N]);

impl<const N: usize> Nodes<N> {
    pub const NONE: Self = Nodes([0; N]);

    pub fn of(nodes: &[u16]) -> Self {
        let mut set = Self::NONE;
        nodes.iter().for_each(|&node| set.set(node, true));
        set
    }

    #[inline(always)]
    pub fn set(&mut self, node: u16, is_in: bool) {
        let (word, bit) = (&mut self.0[usize::from(node / 64)], node % 64);
        *word = *word & !(1 << bit) | u64::from(is_in) << bit;
    }

    #[inline(always)]
    pub fn first<const M: usize>(&self) -> Nodes<M> {
        Nodes(from_fn(|word| self.0[word]))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub fn count(self) -> i32 {
        self.0.iter().map(|word| word.count_ones() as i32).sum()
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..).step_by(64).zip(self.0).flat_map(|(first, word)| {
            let rests = successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| first + rest.trailing_zeros() as usize)
        })
    }

    /// Adds `shift`, which is under 64 either way, to each node.
    #[inline(always)]
    pub fn shifted(self, shift: i8) -> Self {
        let (word, bits) = (|at: usize| self.0.get(at).map_or(0, |&it| it), shift.unsigned_abs());
        Nodes(match shift > 0 {
            true => from_fn(|at| word(at) << bits | word(at.wrapping_sub(1)) >> (64 - bits)),
            false => from_fn(|at| word(at) >> bits | word(at + 1) << (64 - bits)),
        })
    }
}

impl<const N: usize> BitAnd for Nodes<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Nodes(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Nodes<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Nodes(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> Not for Nodes<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Nodes(from_fn(|word| !self.0[word]))
    }
}
