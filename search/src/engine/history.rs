//! History heuristics: quiet, continuation and capture history.

use anyply_game_core::{Evaluator, Game, Tactics};

use super::history_tables::{CODES, CONTINUATION_PLIES, Context, Played};
use super::node_state::{Candidate, Node};
use super::worker::{Frame, Worker};

/// Every history stays within plus and minus this.
const HISTORY_LIMIT: i32 = 1 << 14;
/// A change of the static evaluation counts for no more than this many hundredths of the unit.
const MAX_STATIC_GAIN: i32 = 60;
/// A cutoff by this many hundredths of the unit earns a larger bonus.
const CLEAR_CUTOFF: i32 = 40;
/// A good move is a surprise if more than this many came before it, or if its reply scores this
/// many hundredths of the unit below the static evaluation.
const EARLY_MOVES: i32 = 4;
const SURPRISING_FALL: i32 = 60;

/// The rows of the history tables that rank the quiet moves of one node.
pub struct QuietHistory<'a, G, T> {
    game: &'a G,
    tactics: &'a T,
    threats: u64,
    main: &'a [i16],
    continuation: [&'a [i16]; CONTINUATION_PLIES.len()],
}

impl<G: Game, T: Tactics<G>> QuietHistory<'_, G, T> {
    /// The quiet history of `mv` plus its continuation histories. The oldest counts half.
    #[inline(always)]
    pub fn of(&self, mv: G::Move) -> i32 {
        let main = i32::from(self.main[quiet_index(self.game, self.tactics, self.threats, mv)]);
        if T::SLOTS == 1 {
            return main;
        }
        let (slot, [last, before_last, oldest]) =
            (self.tactics.slot(self.game, mv), self.continuation);
        main + i32::from(last[slot]) + i32::from(before_last[slot]) + i32::from(oldest[slot]) / 2
    }
}

/// The place of `mv` in the mover's half of the quiet history.
#[inline(always)]
fn quiet_index<G: Game>(game: &G, tactics: &impl Tactics<G>, threats: u64, mv: G::Move) -> usize {
    tactics.threat_class(threats, mv) * CODES + usize::from(game.move_code(mv)) % CODES
}

/// History gravity: the bonus shrinks as the entry nears its limit, so old results decay.
#[inline(always)]
fn apply_bonus(history: &mut i16, bonus: i32) {
    let bonus = bonus.clamp(-HISTORY_LIMIT, HISTORY_LIMIT);
    *history =
        (i32::from(*history) + bonus - i32::from(*history) * bonus.abs() / HISTORY_LIMIT) as i16;
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// Must come before the position's quiet moves are ranked or applied.
    #[inline(always)]
    pub fn set_context(&mut self) {
        let mut rows = CONTINUATION_PLIES;
        for row in &mut rows {
            let earlier = self.frame_before(*row).and_then(|frame| frame.played);
            *row = earlier.map_or(T::SLOTS, |played| played.slot as usize) * T::SLOTS;
        }
        self.frame().context = Context { threats: self.tactics.threats(self.game()), rows };
    }

    #[inline(always)]
    pub fn quiet_history(&self) -> QuietHistory<'_, G, T> {
        let (game, history) = (self.game(), &*self.history);
        let Context { threats, rows: [last, before_last, oldest] } =
            self.frames[self.ply()].context;
        let row = |start: usize| &history.continuation[start..][..T::SLOTS];
        QuietHistory {
            game,
            tactics: self.tactics,
            threats,
            main: &history.quiet[self.movers_half()..][..T::THREAT_CLASSES * CODES],
            continuation: [row(last), row(before_last), row(oldest)],
        }
    }

    /// The capture history of a noisy move.
    #[inline(always)]
    pub fn capture_history(&self, mv: G::Move) -> i32 {
        self.history.capture[self.capture_index(mv)].into()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn candidate(&self, mv: G::Move) -> Candidate<G::Move> {
        let is_noisy = self.tactics.is_noisy(self.game(), mv);
        let history = match is_noisy {
            _ if !T::SELECTIVE => 0,
            true => self.capture_history(mv),
            false => self.quiet_history().of(mv),
        };
        Candidate { mv, is_noisy, history }
    }

    #[inline(always)]
    pub fn played(&self, mv: G::Move) -> Played {
        let (game, tactics) = (self.game(), self.tactics);
        let threats = self.frames[self.ply()].context.threats;
        let index = || (self.movers_half() + quiet_index(game, tactics, threats, mv)) as u32;
        Played {
            slot: tactics.slot(game, mv) as u32,
            quiet_index: (!tactics.is_noisy(game, mv)).then(index),
        }
    }

    /// After a beta cutoff, updates the killers, and gives the move a history bonus and those tried
    /// before it a penalty.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn update_histories(
        &mut self,
        node: &Node<G::Move>,
        cutoff: Candidate<G::Move>,
        first_tried: usize,
    ) {
        let (bonus, uses_killers) = (self.cutoff_bonus(node), self.params.killers);
        let penalty = bonus * self.params.history_penalty / 100;
        self.counts.add_cutoff(node.moves_searched == 1);
        let frame = self.frame();
        frame.cutoffs = frame.cutoffs.saturating_add(1);
        if !cutoff.is_noisy && uses_killers && frame.killers[0] != Some(cutoff.mv) {
            frame.killers = [Some(cutoff.mv), frame.killers[0]];
        }
        self.update_move_history(cutoff.mv, bonus);
        for index in first_tried..self.tried.len() {
            // Quiet moves get no penalty when a noisy move caused the cutoff.
            if !cutoff.is_noisy || self.tactics.is_noisy(self.game(), self.tried[index]) {
                self.update_move_history(self.tried[index], -penalty);
            }
        }
    }

    /// A node that was expected to fail high has failed low, so the opponent's last move was better
    /// than it looked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reward_last_move(&mut self, node: &Node<G::Move>) {
        if T::SELECTIVE
            && self.params.last_move_history
            && (node.expects_cut || node.is_pv)
            && self.last_static_gain(node).is_some()
            && let Some(static_eval) = node.static_eval
            && let Some(&Frame { played: Some(played), moves_searched, .. }) = self.frame_before(1)
        {
            let is_surprise = moves_searched > EARLY_MOVES
                || static_eval.raw() - node.best_score.raw() > self.margin(SURPRISING_FALL);
            let percent =
                self.params.fail_low_bonus + i32::from(is_surprise) * self.params.surprise_bonus;
            self.update_quiet_history(played, 1, self.bonus(node) * percent / 100);
        }
    }

    /// Orders quiet moves by what they gain statically, before any search has judged them.
    #[inline(always)]
    pub fn learn_from_static_gain(&mut self, node: &Node<G::Move>) {
        if self.params.last_move_history
            && self.params.history
            && node.excluded.is_none()
            && let Some(gain) = self.last_static_gain(node)
            && let Some(index) = self.frame_before(1).and_then(|frame| frame.played?.quiet_index)
        {
            let bonus = self.hundredths(gain).clamp(-MAX_STATIC_GAIN, MAX_STATIC_GAIN)
                * self.params.static_gain_bonus;
            apply_bonus(&mut self.history.quiet[index as usize], bonus);
        }
    }

    #[inline(always)]
    fn bonus(&self, node: &Node<G::Move>) -> i32 {
        (self.params.history_bonus * node.depth).min(self.params.history_bonus_limit)
    }

    /// A cutoff says more if the static evaluation did not foresee it, or if it is by far.
    #[inline(always)]
    fn cutoff_bonus(&self, node: &Node<G::Move>) -> i32 {
        if !self.uses_static_eval() {
            return self.bonus(node);
        }
        let is_unforeseen = node.static_eval.is_some_and(|it| it < node.beta);
        let is_clear = node.best_score.raw() - node.beta.raw() > self.margin(CLEAR_CUTOFF);
        let half_plies = 2 * (node.depth + i32::from(is_unforeseen) + i32::from(is_clear)) - 1;
        (self.params.history_bonus * half_plies / 2).min(self.params.history_bonus_limit)
    }

    #[inline(always)]
    fn update_move_history(&mut self, mv: G::Move, bonus: i32) {
        if !self.tactics.is_noisy(self.game(), mv) {
            self.update_quiet_history(self.played(mv), 0, bonus);
        } else if self.params.capture_history {
            let index = self.capture_index(mv);
            apply_bonus(&mut self.history.capture[index], bonus);
        }
    }

    /// For a move of the position `plies_ago`. A noisy one is left alone.
    #[inline(always)]
    fn update_quiet_history(&mut self, played: Played, plies_ago: usize, bonus: i32) {
        let Some(index) = played.quiet_index else { return };
        if self.params.history {
            apply_bonus(&mut self.history.quiet[index as usize], bonus);
        }
        if T::SLOTS > 1 && self.params.continuation_history {
            for row in self.frames[self.ply() - plies_ago].context.rows {
                apply_bonus(&mut self.history.continuation[row + played.slot as usize], bonus);
            }
        }
    }

    #[inline(always)]
    fn movers_half(&self) -> usize {
        self.game().turn().index() * T::THREAT_CLASSES * CODES
    }

    #[inline(always)]
    fn capture_index(&self, mv: G::Move) -> usize {
        self.tactics.slot(self.game(), mv) * T::VICTIMS + self.tactics.victim(self.game(), mv)
    }
}
