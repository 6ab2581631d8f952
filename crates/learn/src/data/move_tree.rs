//! Training data as a start position, moves and scores, from which any features can be worked out.

use std::sync::Arc;

use anyply_game_core::{
    Blind, Evaluator, Features, Game, InputError, Moves, Notation, Score, View,
};
use anyply_network::board::{Board, Tracker};
use serde::{Deserialize, Serialize};

use super::training_game::{Example, list_inputs};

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

type Visit<'a> = &'a mut dyn FnMut(Example<'_>);
type ReplayAll = dyn Fn(&[&MoveTree], Visit<'_>) -> Result<(), InputError> + Send + Sync;

/// Turns [`MoveTree`]s into features, for one game whose type it hides.
#[derive(Clone)]
pub struct Replay(pub(super) Arc<ReplayAll>);

impl Replay {
    /// Into the game's own features.
    pub fn of_features<G: Features + Notation>(start: &G) -> Self {
        let start = start.clone();
        Replay(Arc::new(move |trees, visit| {
            replay(&start, trees, Blind, visit, |_, game, inputs| {
                list_inputs(game, inputs);
                game.phase()
            })
        }))
    }

    /// Into the features of the game's `board`.
    pub fn of_picture<G: View + Notation>(start: &G, board: Arc<Board>) -> Self {
        let start = start.clone();
        Replay(Arc::new(move |trees, visit| {
            replay(&start, trees, Tracker::new(board.clone()), visit, |tracker, game, inputs| {
                tracker.catch_up(game);
                let states = tracker.states().iter().copied();
                board.features(states, |side, at| inputs.push((2 * at + side.index()) as u16));
                0
            })
        }))
    }
}

/// `tracker` is told of each move. `describe` lists a position's inputs, and returns its phase.
fn replay<G: Notation, T: Evaluator<G>>(
    start: &G,
    trees: &[&MoveTree],
    mut tracker: T,
    visit: Visit<'_>,
    describe: impl Fn(&mut T, &G, &mut Vec<u16>) -> u8,
) -> Result<(), InputError> {
    let illegal = || InputError::new("a game's moves are not legal under these rules");
    let (mut line, mut moves, mut inputs) = (Vec::new(), Moves::new(), Vec::new());
    for tree in trees {
        let mut game = match &tree.start {
            Some(text) => start.read_position(text, &mut Vec::new())?,
            None => start.clone(),
        };
        line.clear();
        tracker.reset(&game);
        for &step in &tree.steps {
            match step {
                Step::Play(code) => {
                    moves.clear();
                    game.moves(&mut moves);
                    let mut same_code =
                        moves.iter().filter(|&&mv| game.move_code(mv) == code as u16);
                    let &mv = same_code.nth((code >> 16) as usize).ok_or_else(illegal)?;
                    tracker.push(&game, Some(mv));
                    line.push((mv, game.apply(mv)));
                }
                Step::Undo(plies) => {
                    let kept = line.len().checked_sub(plies as usize).ok_or_else(illegal)?;
                    for (mv, undo) in line.drain(kept..).rev() {
                        game.undo(mv, undo);
                        tracker.pop();
                    }
                }
                Step::Score(score) => {
                    inputs.clear();
                    let phase = describe(&mut tracker, &game, &mut inputs);
                    let (mover, score) = (game.turn(), Some(score));
                    visit(Example { inputs: &inputs, mover, phase, score, result: None });
                }
            }
        }
    }
    Ok(())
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
        let Replay(replay) = Replay::of_features(&new);
        replay(&[&tree], &mut |one| found.push((one.inputs.to_vec(), one.mover, one.score)))
            .unwrap();
        assert_eq!(found, expected);
        let too_far = MoveTree { start: None, steps: vec![Step::Undo(1)] };
        assert!(replay(&[&too_far], &mut |_| {}).is_err());
    }
}
