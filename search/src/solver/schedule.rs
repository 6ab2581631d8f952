//! Which methods a solve uses, and how they share its nodes.
//!
//! No one method suits every weak solve. Asking only who wins is often ten times cheaper than the
//! exact solver's searches for short wins, but a hundred times dearer where a short win exists. So
//! they run in rounds, and the exact solver's order has most of the nodes while these are few.

use anyply_game_core::Game;

use super::targets::Aim;
use crate::GameProfile;

/// The nodes of the first method in the first round. Each later round adds half of its total.
const FIRST_SLICE: u64 = 8_192;
/// For each node of the first method, the others together get its total so far over this number,
/// within the bounds below.
const EVEN_AT: f64 = 100_000.0;
const MIN_RATIO: f64 = 0.125;
const MAX_RATIO: f64 = 8.0;
/// With no more moves a turn than this, alpha-beta is quicker than proof-number search.
const MAX_WIDTH_FOR_ALPHA_BETA: usize = 8;
/// In a wider game, proof-number search gets this share. It finds a narrow win much sooner, and a
/// draw among many transpositions much later.
const PROOF_NUMBER_SHARE: f64 = 0.3;
const PLAYOUT_PLIES: u32 = 2_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    AlphaBeta(Aim),
    ProofNumbers,
}

/// Gives each method in turn, with its slice of the nodes.
pub struct Schedule {
    first: Aim,
    /// The other methods, each with its share of their nodes.
    others: Vec<(Method, f64)>,
    /// The nodes of the first method before this round, and with it.
    totals: (u64, u64),
    /// The place in `others` of the next method; past their end, a new round starts.
    next: usize,
}

impl Schedule {
    pub fn only(aim: Aim) -> Self {
        Schedule { first: aim, others: Vec::new(), totals: (0, 0), next: usize::MAX }
    }

    /// For a weak solve of `start`, whose width and kind of ending one random playout tells.
    pub fn weak<G: Game>(start: &G) -> Self {
        let profile = GameProfile::of_playout(start, &mut |so_far| so_far.length > PLAYOUT_PLIES);
        // A margin has no distance, so the exact solver too starts by asking who wins.
        if profile.has_margins {
            return Schedule::only(Aim::Result);
        }
        let direct = Method::AlphaBeta(Aim::Result);
        let others = if G::HISTORY_MATTERS {
            // Alpha-beta has no transpositions there.
            vec![(Method::ProofNumbers, 1.0)]
        } else if profile.width > MAX_WIDTH_FOR_ALPHA_BETA {
            vec![(direct, 1.0 - PROOF_NUMBER_SHARE), (Method::ProofNumbers, PROOF_NUMBER_SHARE)]
        } else {
            vec![(direct, 1.0)]
        };
        Schedule { others, ..Schedule::only(Aim::ShortWinsFirst) }
    }

    pub fn drop_proof_numbers(&mut self) {
        self.others.retain(|&(method, _)| method != Method::ProofNumbers);
    }

    /// The next method, and its nodes.
    pub fn next_slice(&mut self) -> (Method, u64) {
        let (before, total) = self.totals;
        if let Some(&(method, share)) = self.others.get(self.next) {
            self.next += 1;
            let ratio = (total as f64 / EVEN_AT).clamp(MIN_RATIO, MAX_RATIO);
            return (method, ((total - before) as f64 * ratio * share) as u64);
        }
        let slice = if self.others.is_empty() { u64::MAX } else { FIRST_SLICE.max(total / 2) };
        (self.totals, self.next) = ((total, total.saturating_add(slice)), 0);
        (Method::AlphaBeta(self.first), slice)
    }
}
