//! Forcing lines. A combination gives up material by checks and captures, and looks bad until its
//! last move, which is just what pruning and reductions punish. So they spare the lines from the root
//! in which the attacker, the side to move there, keeps making such moves. Those lines are few.

use anyply_game_core::{Evaluator, Game, Tactics};

use super::node_state::Candidate;
use super::worker::{NOT_FORCING, Worker};

/// What each kind of the attacker's moves adds to a line's quietness. The defender's add nothing.
const CHECK: u8 = 1;
const NOISY: u8 = 2;
const FIRST_SACRIFICE: u8 = 3;
const QUIET: u8 = 6;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// The quietness of the root.
    pub fn first_quietness(&self) -> u8 {
        let applies = T::HAS_NOISY && self.uses_static_eval() && self.params.forcing_lines;
        if applies { 0 } else { NOT_FORCING }
    }

    /// The quietness of the line with `candidate` played.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn quietness_after(&self, Candidate { mv, is_noisy, .. }: Candidate<G::Move>) -> u8 {
        let added = match () {
            _ if !self.is_attacking() => 0,
            _ if self.tactics.gives_check(self.game(), mv) => CHECK,
            _ if is_noisy => NOISY,
            _ if self.ply() == 0 && !self.tactics.exchange_reaches(self.game(), mv, 0) => {
                FIRST_SACRIFICE
            }
            _ => QUIET,
        };
        self.frames[self.ply()].quietness + added
    }

    /// Whether the attacker is to move, in a forcing line.
    #[inline(always)]
    pub fn is_attacking(&self) -> bool {
        self.is_forcing() && self.game().turn() == self.attacker
    }

    /// Whether the defender is to move, in a forcing line.
    #[inline(always)]
    pub fn is_defending(&self) -> bool {
        self.is_forcing() && self.game().turn() != self.attacker
    }

    /// Whether the attacker has just moved, and has yet to make a quiet move or many others.
    #[inline(always)]
    pub fn follows_a_forcing_move(&self) -> bool {
        self.is_defending() && self.frames[self.ply()].quietness < QUIET
    }

    /// No reduction leaves this node less depth. The attacker needs a ply for the check that mates.
    #[inline(always)]
    pub fn least_reduced_depth(&self) -> i32 {
        1 + i32::from(self.is_defending())
    }

    #[inline(always)]
    fn is_forcing(&self) -> bool {
        T::HAS_NOISY && self.frames[self.ply()].quietness < NOT_FORCING
    }
}
