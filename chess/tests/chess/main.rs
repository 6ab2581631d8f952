//! The chess package, tested through its public API.

mod books;
mod conformance;
mod endings;
mod engine;
mod exchanges;
mod letters;
mod network;
mod perft;
mod pgn;
mod properties;
mod rules;
mod solving;
mod text;

use anyply_chess::{Chess, PieceLetters};
use anyply_game_core::{Evaluator, Notation, Score};
use anyply_network::{Model, VectorPath};

const START: &str = "startpos";

fn at(fen: &str) -> Chess {
    Chess::from_fen(fen).unwrap()
}

fn after(fen: &str, moves: &str) -> Chess {
    at(&format!("{fen} moves {moves}"))
}

/// `moves` in standard notation, or why they are refused.
fn line_in(letters: &PieceLetters, fen: &str, moves: &str) -> String {
    let game = at(fen);
    let moves = letters.read_moves(&game, moves);
    moves.map_or_else(|error| error.to_string(), |moves| game.write_moves(&moves).join(" "))
}

fn line(fen: &str, moves: &str) -> String {
    line_in(&PieceLetters::default(), fen, moves)
}

/// The evaluation with nothing incremental, and no vector code.
fn from_scratch(model: &Model, game: &Chess) -> Score {
    let mut model = model.clone().on_path(VectorPath::PORTABLE);
    model.reset(game);
    model.evaluate(game)
}
