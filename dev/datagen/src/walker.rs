//! Moves one game from line to line, which is cheaper than a copy for each.

use anyply_chess::{Chess, ChessMove, ChessUndo};
use anyply_game_core::Game;

pub struct Walker {
    game: Chess,
    line: Vec<(ChessMove, ChessUndo)>,
}

impl Walker {
    pub fn new(start: &Chess) -> Self {
        Walker { game: start.clone(), line: Vec::new() }
    }

    /// The position that `line` leads to from the start.
    pub fn after(&mut self, line: &[ChessMove]) -> &Chess {
        let shared = self.line.iter().zip(line).take_while(|((old, _), new)| old == *new).count();
        self.line.drain(shared..).rev().for_each(|(mv, undo)| self.game.undo(mv, undo));
        self.line.extend(line[shared..].iter().map(|&mv| (mv, self.game.apply(mv))));
        &self.game
    }
}
