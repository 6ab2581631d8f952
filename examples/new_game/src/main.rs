use anyply::prelude::*;
use breakthrough::Breakthrough;

fn main() -> ExitCode {
    let game = Entry::new("breakthrough", Breakthrough::new(6, 6).unwrap());
    let game = game.options(["COLUMNS", "ROWS"], |[c, r]| Breakthrough::new(c, r));
    let game = game.title("Breakthrough").rules(
        "A pawn steps straight or diagonally forward, and captures diagonally. \
         Reach the far row, or take every pawn, to win.",
    );
    let game = game.evaluator(breakthrough::evaluate);
    let game = game.input("rows to go", |game, side| game.rows_to_go(side) as i32);
    let game = game.learns();
    Registry::new().game(game).run()
}
