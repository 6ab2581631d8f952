//! Chess against the engine, which thinks for a second a move on every core.
//!
//! Run `cargo run --release --example chess`, and type moves such as `e4` or `e2e4`.

use std::error::Error;
use std::io::{Read, Write, stdin, stdout};
use std::time::Duration;

use anyply::prelude::*;
use anyply_chess::{Chess, ChessTactics, nnue};

fn main() -> Result<(), Box<dyn Error>> {
    play(stdin(), &mut stdout(), &Limits::new().time(Duration::from_secs(1)))
}

fn play(input: impl Read, out: &mut impl Write, limits: &Limits) -> Result<(), Box<dyn Error>> {
    let mut game = Chess::default();
    let mut engine = Engine::new(nnue()).tactics(ChessTactics);
    engine.set_threads(anyply::search::available_cores());
    let mut lines = text::Lines::new(input);
    let mut before_own_moves = Vec::new();

    writeln!(
        out,
        "For hints, levels and saving, run `anyply play chess`; for a page, `anyply serve`."
    )?;
    writeln!(
        out,
        "You are White. Type a move, such as e4 or e2e4, or undo or quit.\n\n{}",
        game.picture()
    )?;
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
            let Report { best, score, depth, nodes, .. } = engine.search(&game, limits)?;
            let (name, score) = (game.write_move(best), score.in_moves());
            writeln!(out, "I play {name} ({score}, depth {depth}, {nodes} nodes)")?;
            best
        };
        let marked = game.cells(mv);
        game.apply(mv);
        writeln!(out, "\n{}", game.picture().plain(&marked))?;
    }
    let rule = game.ending().unwrap_or_default();
    match game.outcome().and_then(Outcome::winner) {
        Some(side) => writeln!(out, "{} wins: {rule}", Chess::side_name(side))?,
        None => writeln!(out, "Draw: {rule}")?,
    }
    Ok(())
}

#[test]
fn each_legal_move_is_answered_and_can_be_taken_back_until_quit() {
    let mut out = Vec::new();
    play("undo\ne5\ne4\nUndo\ne4\nquit\ng1f3\n".as_bytes(), &mut out, &Limits::new().depth(3))
        .unwrap();
    let out = String::from_utf8(out).unwrap();
    assert!(
        out.contains("'e5'") && !out.contains("'e4'") && out.matches("I play").count() == 2,
        "{out}"
    );
}
