//! What a thread learns about moves and positions, and keeps from one search to the next.

use anyply_game_core::{Evaluator, Game, Side, Tactics, mix};

use super::node::Node;
use super::worker::Worker;

/// Every history stays within plus and minus this.
const HISTORY_LIMIT: i32 = 1 << 14;
/// Quiet moves are told apart by this many values of their code.
const CODES: usize = 1 << 12;
const STRUCTURES: usize = 1 << 14;
/// Corrections are kept in these parts of a point.
const CORRECTION_GRAIN: i32 = 256;
/// A search of this depth or more teaches the most about a correction.
const FULL_LESSON_DEPTH: i32 = 16;

pub struct History {
    quiet: Box<[[i16; CODES]; 2]>,
    /// By an earlier move's slot, and then this one's. The last row is for when there was none.
    continuation: Vec<i16>,
    /// By slot, and then victim.
    capture: Vec<i16>,
    /// Made when first needed, since most games have no structure key.
    corrections: Vec<[i32; 2]>,
}

impl History {
    pub fn new(slots: usize, victims: usize) -> Self {
        History {
            quiet: Box::new([[0; CODES]; 2]),
            continuation: vec![0; (slots + 1) * slots],
            capture: vec![0; slots * victims],
            corrections: Vec::new(),
        }
    }

    /// How far estimates have been too low for `side` in positions with this structure.
    #[inline(always)]
    pub fn correction(&self, side: Side, structure: u64) -> i32 {
        let entry = self.corrections.get(mix(structure) as usize % STRUCTURES);
        entry.map_or(0, |entry| entry[side.index()] / CORRECTION_GRAIN)
    }

    /// Shifts a correction by a part of the `error` that is left, a larger one for a deeper search.
    #[inline(always)]
    pub fn correct(&mut self, side: Side, structure: u64, error: i32, depth: i32, limit: i32) {
        self.corrections.resize(STRUCTURES, [0; 2]);
        let entry = &mut self.corrections[mix(structure) as usize % STRUCTURES][side.index()];
        let step = error.clamp(-limit, limit) * (depth + 1).min(FULL_LESSON_DEPTH);
        *entry = (*entry + step).clamp(-limit * CORRECTION_GRAIN, limit * CORRECTION_GRAIN);
    }
}

/// The rows of a [`History`] that rank the quiet moves of one node.
pub struct QuietHistory<'a, G, T> {
    game: &'a G,
    tactics: &'a T,
    anywhere: &'a [i16; CODES],
    after: [&'a [i16]; 2],
}

impl<G: Game, T: Tactics<G>> QuietHistory<'_, G, T> {
    /// How well `mv` has done, anywhere and after the last two moves.
    #[inline(always)]
    pub fn of(&self, mv: G::Move) -> i32 {
        let anywhere = i32::from(self.anywhere[usize::from(self.game.move_code(mv)) % CODES]);
        if T::SLOTS == 1 {
            return anywhere;
        }
        let slot = self.tactics.slot(self.game, mv);
        anywhere + i32::from(self.after[0][slot]) + i32::from(self.after[1][slot])
    }
}

/// Adds less the nearer a history is to its limit, so that old lessons fade.
#[inline(always)]
fn nudge(history: &mut i16, bonus: i32) {
    *history += (bonus - i32::from(*history) * bonus.abs() / HISTORY_LIMIT) as i16;
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    #[inline(always)]
    pub fn quiet_history(&self) -> QuietHistory<'_, G, T> {
        let (game, history) = (self.game(), &*self.history);
        let [last, before_last] = self.continuation_rows();
        QuietHistory {
            game,
            tactics: self.tactics,
            anywhere: &history.quiet[game.turn().index()],
            after: [
                &history.continuation[last..][..T::SLOTS],
                &history.continuation[before_last..][..T::SLOTS],
            ],
        }
    }

    /// How well a noisy move has done.
    #[inline(always)]
    pub fn capture_history(&self, mv: G::Move) -> i32 {
        self.history.capture[self.capture_index(mv)].into()
    }

    /// Rewards the move that reached beta, and blames those of the node that were tried before it.
    #[inline(always)]
    pub fn learn_refutation(
        &mut self,
        node: &Node<G::Move>,
        refutation: G::Move,
        first_tried: usize,
    ) {
        let bonus = (self.params.history_bonus * node.depth).min(self.params.history_bonus_limit);
        let is_quiet = !self.tactics.is_noisy(self.game(), refutation);
        let ply = self.ply();
        let killers = &mut self.frames[ply].killers;
        if is_quiet && self.params.killers && killers[0] != Some(refutation) {
            *killers = [Some(refutation), killers[0]];
        }
        self.reward(refutation, bonus);
        for index in first_tried..self.tried.len() {
            // A quiet move is not to blame for being worse than a capture.
            if is_quiet || self.tactics.is_noisy(self.game(), self.tried[index]) {
                self.reward(self.tried[index], -bonus);
            }
        }
    }

    #[inline(always)]
    fn reward(&mut self, mv: G::Move, bonus: i32) {
        let game = self.cursor.game();
        if self.tactics.is_noisy(game, mv) {
            if self.params.capture_history {
                let index = self.capture_index(mv);
                nudge(&mut self.history.capture[index], bonus);
            }
            return;
        }
        if self.params.history {
            nudge(
                &mut self.history.quiet[game.turn().index()]
                    [usize::from(game.move_code(mv)) % CODES],
                bonus,
            );
        }
        if T::SLOTS > 1 && self.params.continuation_history {
            let slot = self.tactics.slot(game, mv);
            for row in self.continuation_rows() {
                nudge(&mut self.history.continuation[row + slot], bonus);
            }
        }
    }

    #[inline(always)]
    fn continuation_rows(&self) -> [usize; 2] {
        let start =
            |earlier: Option<u32>| earlier.map_or(T::SLOTS, |slot| slot as usize) * T::SLOTS;
        [start(self.recent.slots[0]), start(self.recent.slots[1])]
    }

    #[inline(always)]
    fn capture_index(&self, mv: G::Move) -> usize {
        self.tactics.slot(self.game(), mv) * T::VICTIMS + self.tactics.victim(self.game(), mv)
    }
}
