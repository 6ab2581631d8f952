//! The check, on games that are broken on purpose and on the bundled ones.

mod broken;
mod guess;

use anyply_game_core::GeneralGame;
use anyply_games::*;
use anyply_general::GeneralCheck;

fn passes(game: impl GeneralGame, seeds: u64) {
    for seed in 0..seeds {
        let findings = GeneralCheck::new(game.clone()).positions(3_000).seed(seed).run();
        assert!(findings.is_sound() && findings.warnings.is_empty(), "{seed}\n{findings}");
    }
}

#[test]
fn the_bundled_games_pass() {
    passes(Kuhn::new(3).unwrap(), 1);
    passes(Leduc::default(), 1);
    passes(LiarsDice::default(), 1);
    passes(Goofspiel::default(), 1);
    passes(Goofspiel::default().shown_bids(true).shuffled_prizes(true), 1);
    passes(Hearts::default(), 2);
    passes(Euchre::default(), 2);
}
