//! What each seat can expect, as a referee who sees every card would judge it.

use anyply_game_core::{GeneralGame, History, MAX_SEATS, Moves, Payoffs, Rng, Seat, Sight, Turn};
use anyply_search::Limits;

use super::{Shared, USUAL_TIME, max_n};
use crate::Strategy;
use crate::decision::draw;
use crate::learned::{GeneralWeights, Judge, softmax};
use crate::work::{MOST_PLIES, Work};

/// More would move the mean by under a hundredth of the payoffs' spread.
const MOST_PLAYOUTS: usize = 10_000;

/// Each seat's expected payoff after `history`, if all play as `engine` would without searching.
/// It depends on the secrets, so it is for a review, and no player may be shown it.
pub fn expected_payoffs<G: GeneralGame>(
    history: &History<G>,
    shared: &Shared,
    limits: &Limits,
    rng: &mut Rng,
) -> Payoffs {
    let (position, profile) = (history.position(), shared.profile());
    if let Some(payoffs) = position.payoffs() {
        return payoffs;
    }
    let strategy = shared.equilibrium(history.start(), limits).map(|it| &**it);
    let learned = shared.weights();
    let weights = learned.cloned().unwrap_or_else(|| GeneralWeights::untrained(profile).into());
    let mut work = Work::new(limits, USUAL_TIME);
    if !profile.has_secrets && (learned.is_some() || position.evaluate().is_some()) {
        let values = max_n::search(position, &mut [], &weights, &mut work);
        return values[..profile.seats].iter().map(|&it| weights.scale.payoff(it)).collect();
    }
    let judge = Judge::new(&weights, profile.seats);
    let mut table = Table { game: history.start().clone(), keys: [0; MAX_SEATS], judge, strategy };
    history.moves().iter().for_each(|&mv| table.play(mv));
    let (keys, mut totals, mut count) = (table.keys, vec![0.0; profile.seats], 0.0);
    for _ in 0..MOST_PLAYOUTS {
        if let Some(Payoffs(payoffs)) = table.play_out(&weights, &mut work, rng) {
            totals.iter_mut().zip(payoffs).for_each(|(total, payoff)| *total += payoff);
            count += 1.0;
        }
        if work.is_spent() {
            break;
        }
        (table.game, table.keys) = (position.clone(), keys);
        table.judge.inputs.rewind(history.moves().len());
    }
    let mean = |total| if count > 0.0 { total / count } else { profile.mean_payoff };
    totals.into_iter().map(mean).collect()
}

/// A game in which every seat follows the strategy, or else the policy, on what it has seen.
struct Table<'a, G: GeneralGame> {
    game: G,
    /// Of each seat's view, if there is a strategy to look them up in.
    keys: [u64; MAX_SEATS],
    judge: Judge,
    strategy: Option<&'a Strategy>,
}

impl<G: GeneralGame> Table<'_, G> {
    fn play(&mut self, mv: G::Move) {
        for seat in 0..self.strategy.map_or(0, |_| self.game.seats()) {
            self.keys[seat] = Sight::of(&self.game, mv, Seat(seat)).after(self.keys[seat]);
        }
        self.judge.inputs.play(&mut self.game, mv);
    }

    /// `None` if the game is too long, or the work is spent first.
    fn play_out(
        &mut self,
        weights: &GeneralWeights,
        work: &mut Work,
        rng: &mut Rng,
    ) -> Option<Payoffs> {
        let mut moves = Moves::new();
        for _ in 0..MOST_PLIES {
            moves.clear();
            self.game.moves(&mut moves);
            let mv = match (self.game.turn(), moves.len()) {
                (Turn::Seat(seat), 2..) => moves[self.choose(seat, &moves, weights, rng)],
                _ => rng.pick_general(&self.game, &moves)?,
            };
            self.play(mv);
            work.nodes += 1;
            let payoffs = self.game.payoffs();
            if payoffs.is_some() || work.is_spent() {
                return payoffs;
            }
        }
        None
    }

    /// The index of one of `moves`.
    fn choose(
        &mut self,
        seat: Seat,
        moves: &[G::Move],
        weights: &GeneralWeights,
        rng: &mut Rng,
    ) -> usize {
        if let Some(mix) = self.strategy.and_then(|it| it.mix_at(seat, self.keys[seat.0], moves)) {
            return draw(mix.iter().map(|it| it.probability), rng);
        }
        self.judge.policy(&weights.network, &self.game, moves);
        softmax(&mut self.judge.logits);
        draw(self.judge.logits.iter().map(|&it| it.into()), rng)
    }
}
