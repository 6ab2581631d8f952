use anyply_app::prelude::*;
use breakthrough::Breakthrough;

fn main() -> ExitCode {
    let game = Entry::new("breakthrough", Breakthrough::new(6, 6).unwrap());
    let game = game.options(["COLUMNS", "ROWS"], |[c, r]| Breakthrough::new(c, r));
    let game = game.evaluator(breakthrough::evaluate);
    let game = game.learns();
    Registry::new().game(game).run()
}
