use anyply_app::prelude::*;
use breakthrough::{Breakthrough, evaluate};

#[test]
fn the_game_is_sound() {
    let game = Breakthrough::new(4, 5).unwrap();
    conformance::Check::new(game).notation().view().evaluator("basic", evaluate).assert_sound();
}
