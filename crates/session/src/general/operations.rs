//! [`General`], for a game in its own type.

use std::sync::Arc;
use std::time::Duration;

use anyply_arena::PlayerSpec;
use anyply_game_core::conformance::Findings;
use anyply_game_core::{GeneralGame, InputError, Payoffs, Rng, Seat, Sight, Viewer};
use anyply_general::{
    GeneralCheck, GeneralProfile, GeneralWeights, Trained, Training, expected_payoffs,
};
use anyply_search::Limits;

use super::position::GeneralPosition;
use crate::first_use::Learner;
use crate::state::{General, MoveId};

impl<G: GeneralGame> General for GeneralPosition<G> {
    fn profile(&self) -> &GeneralProfile {
        self.variant.profile()
    }

    fn check(&self, positions: usize, time: Duration, seed: u64) -> Findings {
        assert_has_system!();
        let check = GeneralCheck::new(self.variant.start.clone());
        let check = check.first_moves(self.history.moves().iter().copied());
        check.positions(positions).time(time).seed(seed).run()
    }

    fn learner_for(&self, player: &PlayerSpec) -> Option<&Arc<Learner>> {
        let has_own_way = ["search", "strategy"].iter().any(|key| player.get(key).is_some())
            || player.get("eval").is_some_and(|eval| !eval.eq_ignore_ascii_case("learned"));
        (player.kind() == "engine" && !has_own_way).then(|| self.variant.learner())?
    }

    fn train(
        &self,
        training: &Training,
        earlier: Option<GeneralWeights>,
        progress: &mut dyn FnMut(&Trained),
    ) -> Result<Trained, InputError> {
        assert_has_system!();
        training.run((&self.variant.start, self.profile()), earlier, progress)
    }

    fn move_label(&self, mv: MoveId) -> Option<String> {
        self.game().move_label(self.own(mv))
    }

    fn expected_payoffs(&self, limits: &Limits, rng: &mut Rng) -> Payoffs {
        expected_payoffs(&self.history, self.variant.shared(), limits, rng)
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
