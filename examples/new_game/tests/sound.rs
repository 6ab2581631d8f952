use anyply::prelude::*;
use breakthrough::{Breakthrough, evaluate};

#[test]
fn the_game_is_sound() {
    let game = Breakthrough::new(4, 5).unwrap();
    conformance::Check::new(game).notation().view().evaluator("basic", evaluate).assert_sound();
}

#[test]
fn the_first_side_wins_on_three_by_six() -> Result<(), Box<dyn std::error::Error>> {
    let solution = Solver::new(64)?.solve(&Breakthrough::new(3, 6)?, &Limits::new())?;
    assert_eq!(solution.score, Some(Score::win_in(23)));
    Ok(())
}
