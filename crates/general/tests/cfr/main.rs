//! Equilibria, exploitability, and play off the path.

mod files;
mod known_values;
mod off_path;
mod refusals;
mod shapes;

use anyply_game_core::{GeneralGame, Moves, Payoffs, Seat, Seen, Turn};
use anyply_general::cfr::{Equilibrium, GameTree, Goal};
use anyply_search::Limits;

fn tree(game: &impl GeneralGame) -> GameTree {
    GameTree::build(game, 1_000_000, &Limits::new()).unwrap()
}

fn solve(game: &impl GeneralGame, exploitability: f64) -> Equilibrium {
    tree(game).solve(Goal::exploitability(exploitability), &Limits::new(), &mut |_| {})
}

/// What happens after the moves so far of a [`Toy`].
enum Next {
    /// This seat picks one of these moves.
    Choice(usize, Vec<u8>),
    Chance(Vec<u8>),
    End(Vec<f64>),
}

/// A game whose rules are two functions of the moves so far.
#[derive(Clone)]
struct Toy {
    seats: usize,
    next: fn(&[u8]) -> Next,
    /// Whether a seat sees the move of a ply.
    sees: fn(usize, usize) -> bool,
    past: Vec<u8>,
}

fn toy(seats: usize, next: fn(&[u8]) -> Next, sees: fn(usize, usize) -> bool) -> Toy {
    Toy { seats, next, sees, past: Vec::new() }
}

impl GeneralGame for Toy {
    type Move = u8;

    fn seats(&self) -> usize {
        self.seats
    }

    fn turn(&self) -> Turn {
        match (self.next)(&self.past) {
            Next::Choice(seat, _) => Turn::Seat(Seat(seat)),
            _ => Turn::Chance(Seat(0)),
        }
    }

    fn moves(&self, out: &mut Moves<u8>) {
        if let Next::Choice(_, moves) | Next::Chance(moves) = (self.next)(&self.past) {
            out.extend(moves);
        }
    }

    fn apply(&mut self, mv: u8) {
        self.past.push(mv);
    }

    fn payoffs(&self) -> Option<Payoffs> {
        let Next::End(payoffs) = (self.next)(&self.past) else { return None };
        Some(Payoffs(payoffs))
    }

    fn sees(&self, _: u8, seat: Seat) -> Seen {
        Seen::the_move_if((self.sees)(seat.0, self.past.len()))
    }
}
