use anyply_chess::{Chess, ChessTactics, Material, pst};
use anyply_game_core::conformance::Check;

use crate::at;

#[test]
fn chess_conforms() {
    // The ending brings repetitions, promotions and the fifty-move rule within reach.
    let ending = at("r3k3/1P4p1/8/7P/8/8/6p1/4K2R w Kq - 90 80");
    for game in [Chess::default(), Chess::chess960(3).unwrap(), ending] {
        let check = Check::new(game).positions(6_000).notation().view().tactics(ChessTactics);
        check.evaluator("material", Material).evaluator("pst", pst()).assert_sound();
    }
}
