//! Choosing the next move of a rollout.

use anyply_game_core::{Game, Outcome};

use super::{Meter, Rollouts, is_to_choose, list_moves};
use crate::toolkit::Stopped;

/// A look for an extra turn gives up after this many moves.
const MOST_TRIES: usize = 64;
/// Among more moves than this, it costs too much to look for a safe one.
const WIDEST_SAFE_MOVE: usize = 40;
/// A move is the best of this many times the square root of the number of moves.
const DRAWS_PER_ROOT: f32 = 1.2;

impl<G: Game> Rollouts<G> {
    /// A win if there is one, or else an extra turn, or else a move that has done well and that
    /// allows no win in reply.
    #[inline]
    pub(super) fn choose(
        &mut self,
        game: &mut G,
        meter: &mut Meter,
        may_win: bool,
    ) -> Result<G::Move, Stopped> {
        let is_sudden = self.wins.are_sudden();
        if is_sudden
            && may_win
            && let Some(win) = self.wins.find(game, &self.moves, meter)?
        {
            return Ok(win);
        }
        if self.extra_turns.are_taken_by(game.turn())
            && let Some(mv) = self.extra_turn(game, meter)?
        {
            return Ok(mv);
        }
        let place = self.likely_move(game);
        if is_sudden && self.moves.len() <= WIDEST_SAFE_MOVE {
            return self.safe_move(game, place, meter);
        }
        Ok(self.moves[place])
    }

    /// The place of a move that has done well. Where stones are placed, AMAF needs playouts that
    /// favour no place, so unless threats decide the game only replies are repeated.
    #[inline]
    fn likely_move(&mut self, game: &G) -> usize {
        let is_placement = self.is_placement();
        if self.techniques.mast {
            if is_placement && let Some(place) = self.good_replies.find(self.previous, &self.moves)
            {
                return place;
            }
            if !is_placement || self.wins.are_sudden() {
                return self.best_of_a_few(game);
            }
        }
        self.rng.below(self.moves.len())
    }

    /// An anti-decisive move: the first from `place` on that does not lose, at once or to the reply.
    fn safe_move(
        &mut self,
        game: &mut G,
        place: usize,
        meter: &mut Meter,
    ) -> Result<G::Move, Stopped> {
        let (side, (before, after)) = (game.turn(), self.moves.split_at(place));
        for &mv in after.iter().chain(before) {
            let undo = meter.apply(game, mv)?;
            list_moves(game, &mut self.replies);
            let has_replies = !self.replies.is_empty() && is_to_choose(game, !side);
            let loses = if has_replies {
                self.wins.find(game, &self.replies, meter)?.is_some()
            } else {
                game.outcome() == Some(Outcome::Win(!side))
            };
            game.undo(mv, undo);
            if !loses {
                self.has_no_win = has_replies;
                return Ok(mv);
            }
        }
        Ok(self.moves[place])
    }

    /// A move after which the same side chooses again.
    fn extra_turn(&mut self, game: &mut G, meter: &mut Meter) -> Result<Option<G::Move>, Stopped> {
        let (side, first) = (game.turn(), self.rng.below(self.moves.len()));
        let (before, after) = self.moves.split_at(first);
        for &mv in after.iter().chain(before).take(MOST_TRIES) {
            let undo = meter.apply(game, mv)?;
            let keeps_turn = is_to_choose(game, side);
            game.undo(mv, undo);
            if keeps_turn {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// The place of the best of a few moves drawn at random. That costs far less than ranking all
    /// of them, and leaves every move a chance.
    #[inline]
    fn best_of_a_few(&mut self, game: &G) -> usize {
        let mut best = (0, f32::NEG_INFINITY);
        for _ in 0..((self.moves.len() as f32).sqrt() * DRAWS_PER_ROOT + 0.5) as usize {
            let place = self.rng.below(self.moves.len());
            let advantage = self.policy.advantage(&self.policy.features(
                game,
                self.moves[place],
                self.previous,
            ));
            best = std::hint::select_unpredictable(advantage > best.1, (place, advantage), best);
        }
        best.0
    }
}
