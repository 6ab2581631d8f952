//! Training data as a start position, moves and scores, from which any features can be worked out.

use std::fmt::{self, Debug};

use anyply_game_core::{Features, Game, InputError, Moves, Notation, Score};
use serde::{Deserialize, Serialize};

use super::Example;
use super::training_game::list_inputs;

/// A game with variations, in depth-first order.
#[derive(Serialize, Deserialize)]
pub struct MoveTree {
    /// The start as text, unless it is that of a new game.
    start: Option<String>,
    steps: Vec<Step>,
}

/// New kinds go at the end.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Step {
    /// A move's code; in the high half, how many moves with that code are listed before it.
    Play(u32),
    /// Takes back this many moves.
    Undo(u32),
    /// The position's score, for the side to move.
    Score(i16),
}

/// Makes a [`MoveTree`].
pub struct MoveTreeWriter<G: Game> {
    tree: MoveTree,
    game: G,
    line: Vec<(G::Move, G::Undo)>,
    moves: Moves<G::Move>,
}

impl<G: Notation> MoveTreeWriter<G> {
    /// A tree that grows from `start`, which is a new game unless it can be written as text.
    pub fn new(start: G) -> Self {
        let tree = MoveTree { start: start.write_position(), steps: Vec::new() };
        MoveTreeWriter { tree, game: start, line: Vec::new(), moves: Moves::new() }
    }

    /// Scores the position that the legal moves of `line` lead to. The moves that it shares with
    /// the line before are not stored again.
    pub fn add(&mut self, line: &[G::Move], score: Score) {
        let shared = self.line.iter().zip(line).take_while(|((old, _), new)| old == *new).count();
        if shared < self.line.len() {
            self.tree.steps.push(Step::Undo((self.line.len() - shared) as u32));
            self.line.drain(shared..).rev().for_each(|(mv, undo)| self.game.undo(mv, undo));
        }
        for &mv in &line[shared..] {
            self.moves.clear();
            self.game.moves(&mut self.moves);
            let code = self.game.move_code(mv);
            let earlier = self.moves.iter().take_while(|&&other| other != mv);
            let same_code = earlier.filter(|&&other| self.game.move_code(other) == code).count();
            self.tree.steps.push(Step::Play(u32::from(code) | (same_code as u32) << 16));
            self.line.push((mv, self.game.apply(mv)));
        }
        self.tree.steps.push(Step::Score(Score::new(score.raw()).raw() as i16));
    }

    /// The tree.
    pub fn finish(self) -> MoveTree {
        self.tree
    }
}

/// A game with its type erased, which can replay a [`MoveTree`].
pub trait Rules: Send + Sync {
    fn replay(&self, tree: &MoveTree, visit: &mut dyn FnMut(Example<'_>))
    -> Result<(), InputError>;
}

impl Debug for dyn Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rules")
    }
}

impl<G: Features + Notation> Rules for G {
    fn replay(
        &self,
        tree: &MoveTree,
        visit: &mut dyn FnMut(Example<'_>),
    ) -> Result<(), InputError> {
        let illegal = || InputError::new("a game's moves are not legal under these rules");
        let mut game = match &tree.start {
            Some(text) => self.read_position(text, &mut Vec::new())?,
            None => self.clone(),
        };
        let (mut line, mut moves, mut inputs) = (Vec::new(), Moves::new(), Vec::new());
        for &step in &tree.steps {
            match step {
                Step::Play(code) => {
                    moves.clear();
                    game.moves(&mut moves);
                    let mut same_code =
                        moves.iter().filter(|&&mv| game.move_code(mv) == code as u16);
                    let &mv = same_code.nth((code >> 16) as usize).ok_or_else(illegal)?;
                    line.push((mv, game.apply(mv)));
                }
                Step::Undo(plies) => {
                    let kept = line.len().checked_sub(plies as usize).ok_or_else(illegal)?;
                    line.drain(kept..).rev().for_each(|(mv, undo)| game.undo(mv, undo));
                }
                Step::Score(score) => {
                    inputs.clear();
                    list_inputs(&game, &mut inputs);
                    let (mover, phase, score) = (game.turn(), game.phase(), Some(score));
                    visit(Example { inputs: &inputs, mover, phase, score, result: None });
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use anyply_tictactoe::TicTacToe;

    use super::*;

    #[test]
    fn a_tree_gives_back_the_position_at_the_end_of_each_line() {
        let new = TicTacToe::default();
        let start = new.read_position("x../.o./...", &mut Vec::new()).unwrap();
        let (mut writer, mut expected) = (MoveTreeWriter::new(start.clone()), Vec::new());
        for (score, names) in (1..).zip(["", "a1 b1", "a1 c1 c2", "c3", "c3 a1"]) {
            let (line, mut end, mut inputs) =
                (start.read_moves(names).unwrap(), start.clone(), Vec::new());
            writer.add(&line, Score::new(score.into()));
            for &mv in &line {
                end.apply(mv);
            }
            list_inputs(&end, &mut inputs);
            expected.push((inputs, end.turn(), Some(score)));
        }
        let (tree, mut found) = (writer.finish(), Vec::new());
        new.replay(&tree, &mut |one| found.push((one.inputs.to_vec(), one.mover, one.score)))
            .unwrap();
        assert_eq!(found, expected);
        let too_far = MoveTree { start: None, steps: vec![Step::Undo(1)] };
        assert!(new.replay(&too_far, &mut |_| {}).is_err());
    }
}
