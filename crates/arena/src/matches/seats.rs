//! Who sits at a game, whose turn it is, and what each seat gets.

use anyply_game_core::{Game, Payoffs, Rng, Turn};

/// The random games that show what a game pays, and the most plies in all of them together.
const SAMPLE_GAMES: usize = 200;
const SAMPLE_PLIES: usize = 100_000;

/// How a match asks a position about a game that is played for payoffs, by 1 to 8 seats. See
/// [`Match::seats`](crate::Match::seats).
pub struct Seats<G> {
    /// The number of seats.
    pub count: usize,
    /// Who moves next in an unfinished game.
    pub turn: fn(&G) -> Turn,
    /// What each seat gets, or `None` while the game goes on.
    pub payoffs: fn(&G) -> Option<Payoffs>,
    /// Whether there is chance or a secret. Games then differ with no random opening.
    pub has_uncertainty: bool,
}

impl<G: Game> Seats<G> {
    /// What [`Game`] itself says.
    pub(super) fn two_sides() -> Self {
        let turn = |game: &G| match G::HAS_CHANCE && game.is_chance() {
            true => Turn::Chance(game.turn().into()),
            false => Turn::Seat(game.turn().into()),
        };
        let payoffs = |game: &G| game.outcome().map(Payoffs::from);
        Seats { count: 2, turn, payoffs, has_uncertainty: false }
    }

    /// What random games from `start` pay. They are the same in every match.
    pub(super) fn stakes(&self, start: &G) -> Stakes {
        let (mut rng, mut game, mut paid) = (Rng::new(0), start.clone(), Vec::new());
        for _ in 0..SAMPLE_PLIES {
            if let Some(payoffs) = (self.payoffs)(&game) {
                paid.extend(payoffs.0.into_iter().filter(|payoff| payoff.is_finite()));
                game = start.clone();
            } else if let Some(mv) = rng.pick_move(&game, &game.legal_moves()) {
                game.apply(mv);
            } else {
                game = start.clone();
            }
            if paid.len() >= SAMPLE_GAMES * self.count {
                break;
            }
        }
        let mean = paid.iter().sum::<f64>() / paid.len().max(1) as f64;
        Stakes { mean, lowest: paid.into_iter().reduce(f64::min).unwrap_or(-1.0) }
    }
}

/// The payoffs of a game that its rules did not decide come from these.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stakes {
    pub lowest: f64,
    pub mean: f64,
}
