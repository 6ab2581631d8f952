use std::thread;
use std::time::Duration;

use anyply_search::prelude::*;

use crate::random_position;

const QUICK_ROUNDS: u64 = 40;
const LONGEST_MICROSECONDS: usize = 4_000;

/// Stops `search` from another thread at random moments, and checks that each answer is legal.
/// The variable `ANYPLY_SOAK_ROUNDS` makes it go on for longer.
pub fn soak<G: Game>(start: &G, search: &mut dyn Search<G>) {
    let rounds =
        std::env::var("ANYPLY_SOAK_ROUNDS").map_or(QUICK_ROUNDS, |text| text.parse().unwrap());
    for round in 0..rounds {
        let (mut rng, stop) = (Rng::new(round), Signal::new());
        let mut game = random_position(start.clone(), round / 4, rng.below(120));
        let delay = Duration::from_micros(rng.below(LONGEST_MICROSECONDS) as u64);
        let report = thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(delay);
                stop.raise();
            });
            search.search(&game, &Limits::new().stop_on(&stop)).unwrap()
        });
        assert_eq!(report.line[0], report.best, "round {round}");
        for mv in report.line {
            assert!(game.legal_moves().contains(&mv), "round {round}");
            game.apply(mv);
        }
    }
}
