//! Playing a leaf out, and learning from how it went.

mod choice;

use anyply_game_core::{Game, Moves, Outcome, Rng, Side};

use super::Techniques;
use super::cutoff::{Cutoff, Mobility, WATCHED_PLIES};
use super::decisive::{DecisiveMoves, ExtraTurns};
use super::meter::{Meter, list_moves};
use super::policy::{Action, MoveFeatures, Policy};
use super::replies::Replies;
use super::reward::Rewards;
use super::widths::{Placement, Widths};
use crate::toolkit::Stopped;

/// A rollout that lasts this long is judged by the points that are settled, or else as a draw.
const LONGEST_ROLLOUT: u32 = 1_000;
/// Stands for the [bits](Rollouts::bits) of the part of a game that was cut off: too many to solve.
const UNSEEN_BITS: f64 = 200.0;

/// One thread's rollouts, and all that they have taught it about the game.
pub(super) struct Rollouts<G: Game> {
    techniques: Techniques,
    pub policy: Policy,
    pub wins: DecisiveMoves,
    pub rewards: Rewards,
    placement: Placement,
    /// Each side's dice.
    pub dice: [Rng; 2],
    pub good_replies: Replies<G::Move>,
    extra_turns: ExtraTurns,
    cutoff: Cutoff,
    /// The moves of this playout to which there was an alternative, those in the tree included.
    pub choices: Vec<MoveFeatures>,
    /// The last move of this playout, other than by the dice.
    pub previous: Action,
    /// The binary logarithms of the widths of all nodes passed: a measure of what is left to search.
    pub bits: f64,
    /// Whether the side to move is known to have no winning move.
    has_no_win: bool,
    /// A game that the dice end is no sudden death: no choice could have seen it coming.
    has_just_rolled: bool,
    moves: Moves<G::Move>,
    replies: Moves<G::Move>,
    rng: Rng,
}

impl<G: Game> Rollouts<G> {
    pub fn new(techniques: Techniques, rng: Rng) -> Self {
        Rollouts {
            techniques,
            policy: Policy::new(),
            wins: DecisiveMoves::new(),
            rewards: Rewards::new(G::HAS_CHANCE),
            placement: Placement::default(),
            dice: [rng.clone(), rng.clone()],
            good_replies: Replies::new(),
            extra_turns: ExtraTurns::default(),
            cutoff: Cutoff::default(),
            choices: Vec::new(),
            previous: Action::default(),
            bits: 0.0,
            has_no_win: false,
            has_just_rolled: false,
            moves: Moves::new(),
            replies: Moves::new(),
            rng,
        }
    }

    /// What `game`, which is `depth` plies below the root, is worth to the first side. A learned
    /// value would take the place of this.
    pub fn judge(&mut self, mut game: G, depth: u32, meter: &mut Meter) -> Result<f32, Stopped> {
        let most_plies = if self.cutoff.take_cut() { WATCHED_PLIES } else { LONGEST_ROLLOUT };
        let (mobility, widths) = self.play(&mut game, most_plies, meter)?;
        let (is_over, is_long) = (self.moves.is_empty(), widths.plies > WATCHED_PLIES);
        let result = if is_over {
            let outcome = game.outcome().unwrap_or(Outcome::Draw);
            if self.techniques.decisive && !self.techniques.skips_wins && !self.has_just_rolled {
                self.wins.note(outcome, self.previous, &widths, self.is_placement());
            }
            self.rewards.of::<G>(outcome, depth + widths.plies)
        } else {
            self.bits += UNSEEN_BITS;
            self.rewards.of_lead::<G>(game.settled_lead() * game.turn().sign())
        };
        let goes_by_mobility = self.cutoff.is_trusted() && (is_long || !is_over);
        // Mobility is blind to points that are banked, and with dice it is mostly luck.
        if is_long && self.techniques.cutoff && !G::HAS_CHANCE && !self.rewards.has_margins {
            self.cutoff.note(mobility.value(), result, widths.plies);
        }
        let result = if goes_by_mobility { mobility.value() } else { result };
        self.good_replies.learn(result);
        self.placement.note(&widths);
        self.extra_turns.note_result(result);
        Ok(result)
    }

    /// Plays until the game is over, which leaves no `moves`, or for `most_plies`.
    fn play(
        &mut self,
        game: &mut G,
        most_plies: u32,
        meter: &mut Meter,
    ) -> Result<(Mobility, Widths), Stopped> {
        let (mut mobility, mut widths) = (Mobility::default(), Widths::default());
        self.has_no_win = false;
        loop {
            list_moves(game, &mut self.moves);
            if self.moves.is_empty() || widths.plies == most_plies {
                return Ok((mobility, widths));
            }
            if widths.plies < WATCHED_PLIES {
                mobility.note(game.turn(), self.moves.len());
            }
            widths.note(self.moves.len());
            self.make_move(game, meter)?;
        }
    }

    /// Whether this is a game of [`Placement`]. Where a move can earn an extra turn, its worth
    /// depends on when it is made, so it is not.
    #[inline]
    pub fn is_placement(&self) -> bool {
        self.placement.is_likely() && !self.extra_turns.exist
    }

    /// Gives each side's dice a sequence of its own that depends only on `seed`. Moves that are
    /// compared on the same dice differ less by luck (common random numbers).
    pub fn load_dice(&mut self, seed: u64) {
        self.dice = Side::BOTH.map(|side| Rng::of(&[seed, side as u64]));
    }

    #[inline]
    fn make_move(&mut self, game: &mut G, meter: &mut Meter) -> Result<(), Stopped> {
        let may_win = !std::mem::take(&mut self.has_no_win);
        self.bits += f64::from(self.moves.len().ilog2());
        self.has_just_rolled = is_chance(game);
        if self.has_just_rolled {
            let roll = self.dice[game.turn().index()]
                .pick_move(game, &self.moves)
                .unwrap_or(self.moves[0]);
            return meter.apply(game, roll).map(drop);
        }
        if let [only] = self.moves[..] {
            self.previous = Action::of(game, only);
            return meter.apply(game, only).map(drop);
        }
        let mv = self.choose(game, meter, may_win)?;
        self.note_choice(game, mv);
        meter.apply(game, mv)?;
        // A finished game may name either side.
        if !G::ALTERNATES
            && !self.extra_turns.exist
            && is_to_choose(game, self.previous.side())
            && game.outcome().is_none()
        {
            self.extra_turns.exist = self.techniques.decisive;
        }
        Ok(())
    }

    /// Notes that `mv` is about to be played, in the tree or below it.
    #[inline]
    pub fn note_choice(&mut self, game: &G, mv: G::Move) {
        let features = self.policy.features(game, mv, self.previous);
        self.choices.push(features);
        if self.is_placement() {
            self.good_replies.note(self.previous, features.action, mv);
        }
        self.previous = features.action;
    }
}

#[inline]
pub(super) fn is_chance<G: Game>(game: &G) -> bool {
    G::HAS_CHANCE && game.is_chance()
}

#[inline]
fn is_to_choose<G: Game>(game: &G, side: Side) -> bool {
    game.turn() == side && !is_chance(game)
}
