//! The work that needs a general game in its own type.

use anyply_game_core::{GeneralGame, Seat, Sight, Viewer};
use anyply_general::GeneralProfile;

use super::position::GeneralPosition;

/// What only a [`GeneralGame`] has, at the position of a [`State`](crate::State).
pub trait General: super::Equilibria {
    /// What random games show of the game. It is sampled once.
    fn profile(&self) -> &GeneralProfile;

    /// Whether the profile has secrets, or a seat has missed a move of this game.
    fn has_secrets(&self) -> bool;

    /// For each move so far, whether `viewer` saw it, and what else it learned. The public sees
    /// what every seat does.
    fn sights(&self, viewer: Viewer) -> Vec<(bool, Option<String>)>;
}

impl<G: GeneralGame> General for GeneralPosition<G> {
    fn profile(&self) -> &GeneralProfile {
        self.variant.profile()
    }

    fn has_secrets(&self) -> bool {
        self.profile().has_secrets || self.sights(Viewer::Public).iter().any(|sight| !sight.0)
    }

    fn sights(&self, viewer: Viewer) -> Vec<(bool, Option<String>)> {
        let mut game = self.variant.start.clone();
        let seats = match viewer {
            Viewer::Seat(seat) => seat.0..seat.0 + 1,
            Viewer::Public => 0..game.seats(),
            Viewer::Referee => 0..0,
        };
        let see_and_apply = |&mv| {
            let mut seats = seats.clone().map(Seat);
            let facts =
                Vec::from_iter(seats.clone().map(|it| game.sees(mv, it).fact().map(String::from)));
            let is_shared = facts.iter().all(|fact| *fact == facts[0]);
            let is_seen = seats.all(|seat| Sight::of(&game, mv, seat).mv.is_some());
            game.apply(mv);
            (is_seen, facts.into_iter().next().flatten().filter(|_| is_shared))
        };
        self.history.moves().iter().map(see_and_apply).collect()
    }
}
