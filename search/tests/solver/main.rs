//! The solver against plain minimax, known values, and games made to mislead it.

mod agreement;
mod cost;
mod known_values;
mod limits;
mod loops;
mod proofs;

use anyply_search::prelude::*;
use anyply_search::{Solution, Solver};

fn solve<G: Game>(game: &G) -> Solution<G::Move> {
    Solver::new(Solver::DEFAULT_TABLE_MIB).unwrap().solve(game, &Limits::new()).unwrap()
}
