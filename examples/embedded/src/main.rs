//! A frame loop that goes on drawing and reading input while the opponent thinks.
//!
//! Run `cargo run --release -p domineering`, and type squares such as `b2`.

use std::io::{Write, stdin, stdout};
use std::sync::mpsc::{self, TryRecvError};
use std::thread;
use std::time::Duration;

use anyply::prelude::*;
use domineering::Domineering;

const FRAME: Duration = Duration::from_millis(16);
const HUMAN: Side = Side::First;

struct App {
    game: Domineering,
    before_own_moves: Vec<Domineering>,
    opponent: Opponent<Domineering>,
}

impl App {
    fn new(opponent: Opponent<Domineering>) -> Self {
        App { game: Domineering::default(), before_own_moves: Vec::new(), opponent }
    }

    fn handle(&mut self, input: &str) {
        let is_typed = |&square: &u8| input.eq_ignore_ascii_case(&name(square));
        if input == "undo" {
            self.opponent.cancel();
            self.game = self.before_own_moves.pop().unwrap_or_default();
        } else if self.game.turn() == HUMAN
            && let Some(square) = self.game.legal_moves().into_iter().find(is_typed)
        {
            self.before_own_moves.push(self.game.apply(square));
            self.opponent.advance(square);
        }
    }

    /// Runs once a frame, and never waits.
    fn update(&mut self) -> Result<(), OpponentError> {
        let is_its_turn = self.game.turn() != HUMAN && self.game.outcome().is_none();
        if is_its_turn && !self.opponent.is_thinking() {
            self.opponent.start(&self.game);
        }
        if let Some(mv) = self.opponent.poll()? {
            self.game.apply(mv);
            self.opponent.advance(mv);
        }
        Ok(())
    }
}

fn name(square: u8) -> String {
    format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1)
}

fn draw(game: &Domineering) {
    print!("\n  a b c d e f g h");
    for square in 0..64 {
        if square % 8 == 0 {
            print!("\n{}", square / 8 + 1);
        }
        let owner = game.covered.iter().position(|covered| covered >> square & 1 == 1);
        print!(" {}", owner.map_or('.', |side| ['|', '-'][side]));
    }
    println!();
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // This stands for a window's queue of events.
    let (keyboard, events) = mpsc::channel();
    thread::spawn(move || {
        stdin().lines().map_while(Result::ok).try_for_each(|it| keyboard.send(it))
    });

    println!("Type the top square of an upright domino, such as b2, or undo.");
    let (mut app, mut drawn) =
        (App::new(Opponent::builder(&Domineering::default()).build()?), None);
    for frame in 0_u64.. {
        match events.try_recv() {
            Ok(line) => app.handle(line.trim()),
            Err(TryRecvError::Disconnected) if !app.opponent.is_thinking() => break,
            Err(_) => {}
        }
        app.update()?;
        if drawn.replace(app.game) != Some(app.game) {
            draw(&app.game);
        }
        if let Some(outcome) = app.game.outcome() {
            println!("{}", if outcome.winner() == Some(HUMAN) { "You win" } else { "I win" });
            break;
        }
        if app.opponent.is_thinking() && frame % 6 == 0 {
            print!(".");
            stdout().flush()?;
        }
        thread::sleep(FRAME);
    }
    Ok(())
}

#[test]
fn a_move_can_be_taken_back_while_it_thinks_and_a_careless_player_loses() {
    let mut app =
        App::new(Opponent::builder(&Domineering::default()).nodes(20_000).seed(1).build().unwrap());
    app.handle("b2");
    app.update().unwrap();
    app.handle("undo");
    app.update().unwrap();
    assert!(app.game == Domineering::default() && !app.opponent.is_thinking());

    while let Some(&square) = app.game.legal_moves().first() {
        app.handle(&name(square));
        app.update().unwrap();
        thread::sleep(FRAME);
    }
    assert_eq!(app.game.outcome(), Some(Outcome::Win(!HUMAN)));
}

#[test]
fn the_rules_are_sound() {
    conformance::Check::new(Domineering::default()).assert_sound();
}
