//! History heuristics: quiet, continuation, capture and correction history. Each thread keeps its
//! own from one search to the next.

use anyply_game_core::{Evaluator, Game, Side, Tactics, mix};

use super::node_state::Node;
use super::worker::Worker;

/// Every history stays within plus and minus this.
const HISTORY_LIMIT: i32 = 1 << 14;
/// The size of the quiet history, which is indexed by move code modulo this.
const CODES: usize = 1 << 12;
const STRUCTURES: usize = 1 << 14;
/// Corrections are stored in fixed point, with this many steps to a point.
const CORRECTION_GRAIN: i32 = 256;
/// A correction update is weighted by depth, up to this.
const MAX_CORRECTION_WEIGHT: i32 = 16;

pub struct History {
    quiet: Box<[[i16; CODES]; 2]>,
    /// Indexed by an earlier move's slot, then this move's. The last row is for no earlier move.
    continuation: Vec<i16>,
    /// Indexed by slot, then victim.
    capture: Vec<i16>,
    /// Allocated on first use, since most games have no structure key.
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

    /// What to add to the static evaluation for `side` in positions with this structure key.
    #[inline(always)]
    pub fn correction(&self, side: Side, structure: u64) -> i32 {
        let entry = self.corrections.get(mix(structure) as usize % STRUCTURES);
        entry.map_or(0, |entry| entry[side.index()] / CORRECTION_GRAIN)
    }

    /// Moves a correction by a fraction of the remaining `error`, which grows with `depth`.
    #[inline(always)]
    pub fn correct(&mut self, side: Side, structure: u64, error: i32, depth: i32, limit: i32) {
        self.corrections.resize(STRUCTURES, [0; 2]);
        let entry = &mut self.corrections[mix(structure) as usize % STRUCTURES][side.index()];
        let step = error.clamp(-limit, limit) * (depth + 1).min(MAX_CORRECTION_WEIGHT);
        *entry = (*entry + step).clamp(-limit * CORRECTION_GRAIN, limit * CORRECTION_GRAIN);
    }
}

/// The rows of a [`History`] that rank the quiet moves of one node.
pub struct QuietHistory<'a, G, T> {
    game: &'a G,
    tactics: &'a T,
    main: &'a [i16; CODES],
    continuation: [&'a [i16]; 2],
}

impl<G: Game, T: Tactics<G>> QuietHistory<'_, G, T> {
    /// The quiet history of `mv` plus its continuation histories for the last two moves.
    #[inline(always)]
    pub fn of(&self, mv: G::Move) -> i32 {
        let main = i32::from(self.main[usize::from(self.game.move_code(mv)) % CODES]);
        if T::SLOTS == 1 {
            return main;
        }
        let slot = self.tactics.slot(self.game, mv);
        main + i32::from(self.continuation[0][slot]) + i32::from(self.continuation[1][slot])
    }
}

/// History gravity: the bonus shrinks as the entry nears its limit, so old results decay.
#[inline(always)]
fn apply_bonus(history: &mut i16, bonus: i32) {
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
            main: &history.quiet[game.turn().index()],
            continuation: [
                &history.continuation[last..][..T::SLOTS],
                &history.continuation[before_last..][..T::SLOTS],
            ],
        }
    }

    /// The capture history of a noisy move.
    #[inline(always)]
    pub fn capture_history(&self, mv: G::Move) -> i32 {
        self.history.capture[self.capture_index(mv)].into()
    }

    /// After a beta cutoff, updates the killers, and gives the move a history bonus and those tried
    /// before it a penalty.
    #[inline(always)]
    pub fn update_histories(
        &mut self,
        node: &Node<G::Move>,
        cutoff_move: G::Move,
        first_tried: usize,
    ) {
        let bonus = (self.params.history_bonus * node.depth).min(self.params.history_bonus_limit);
        let is_quiet = !self.tactics.is_noisy(self.game(), cutoff_move);
        let ply = self.ply();
        let killers = &mut self.frames[ply].killers;
        if is_quiet && self.params.killers && killers[0] != Some(cutoff_move) {
            *killers = [Some(cutoff_move), killers[0]];
        }
        self.update_move_history(cutoff_move, bonus);
        for index in first_tried..self.tried.len() {
            // Quiet moves get no penalty when a noisy move caused the cutoff.
            if is_quiet || self.tactics.is_noisy(self.game(), self.tried[index]) {
                self.update_move_history(self.tried[index], -bonus);
            }
        }
    }

    #[inline(always)]
    fn update_move_history(&mut self, mv: G::Move, bonus: i32) {
        let game = self.cursor.game();
        if self.tactics.is_noisy(game, mv) {
            if self.params.capture_history {
                let index = self.capture_index(mv);
                apply_bonus(&mut self.history.capture[index], bonus);
            }
            return;
        }
        if self.params.history {
            apply_bonus(
                &mut self.history.quiet[game.turn().index()]
                    [usize::from(game.move_code(mv)) % CODES],
                bonus,
            );
        }
        if T::SLOTS > 1 && self.params.continuation_history {
            let slot = self.tactics.slot(game, mv);
            for row in self.continuation_rows() {
                apply_bonus(&mut self.history.continuation[row + slot], bonus);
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
