//! Tic-tac-toe against the engine, which searches to the end of the game.
//!
//! Run `cargo run --release --example tictactoe`, and type squares such as `b2`.

use std::error::Error;
use std::io::{Read, Write, stdin, stdout};

use anyply::prelude::*;
use anyply_tictactoe::{TicTacToe, open_lines};

fn main() -> Result<(), Box<dyn Error>> {
    play(stdin(), &mut stdout())
}

fn play(input: impl Read, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let mut game = TicTacToe::default();
    let mut engine = Engine::new(open_lines);
    let mut lines = text::Lines::new(input);
    let mut before_own_moves = Vec::new();

    writeln!(
        out,
        "For hints, levels and saving, run `anyply play tictactoe`; for a page, `anyply serve`."
    )?;
    writeln!(out, "You are X. Type a square, such as b2, or undo or quit.\n\n{}", game.picture())?;
    while game.outcome().is_none() {
        let mv = if game.turn() == Side::First {
            write!(out, "Your move: ")?;
            out.flush()?;
            let Some((_, line)) = lines.next().transpose()? else { return Ok(writeln!(out)?) };
            match game.read_move(&line) {
                Ok(mv) => {
                    before_own_moves.push(game.clone());
                    mv
                }
                _ if text::trim(&line).eq_ignore_ascii_case("quit") => return Ok(()),
                _ if text::trim(&line).eq_ignore_ascii_case("undo") => {
                    game = before_own_moves.pop().unwrap_or(game);
                    writeln!(out, "\n{}", game.picture())?;
                    continue;
                }
                Err(error) => {
                    writeln!(out, "{error}")?;
                    continue;
                }
            }
        } else {
            let report = engine.search(&game, &Limits::new().depth(9))?;
            writeln!(out, "I play {} ({})", game.write_move(report.best), report.score)?;
            report.best
        };
        let marked = game.cells(mv);
        game.apply(mv);
        writeln!(out, "\n{}", game.picture().plain(&marked))?;
    }
    match game.outcome().and_then(Outcome::winner) {
        Some(side) => writeln!(out, "{} wins", TicTacToe::side_name(side))?,
        None => writeln!(out, "Draw")?,
    }
    Ok(())
}

#[test]
fn a_careless_player_is_corrected_and_beaten() {
    let mut out = Vec::new();
    play("z9\nb2\nundo\na1\nb1\nc1\na2\nb2\nc2\na3\nb3\nc3\n".as_bytes(), &mut out).unwrap();
    let out = String::from_utf8(out).unwrap();
    assert!(out.contains("'z9' is not a legal move") && out.ends_with("O wins\n"), "{out}");
}
