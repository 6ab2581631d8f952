//! One game as training data. Each position is stored as its feature changes from the one before,
//! which takes about a dozen bytes.

use anyply_game_core::{Features, InputError, Outcome, Score, Side};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct TrainingGame {
    /// 1 if the first side won, -1 if it lost, and 0 for a draw.
    result: Option<i8>,
    positions: Vec<Position>,
    /// For each position in turn, the inputs removed and then those added.
    changes: Vec<u16>,
    /// The inputs of the last position added.
    #[serde(skip)]
    inputs: Vec<u16>,
}

#[derive(Serialize, Deserialize)]
struct Position {
    second_to_move: bool,
    phase: u8,
    /// For the side to move.
    score: Option<i16>,
    removed: u32,
    added: u32,
}

/// A position to learn from.
pub struct Example<'a> {
    /// Twice each feature's number, plus 1 if it is the second side's.
    pub inputs: &'a [u16],
    pub mover: Side,
    pub phase: u8,
    pub score: Option<i16>,
    /// From -1 to 1, for the mover.
    pub result: Option<i8>,
}

impl TrainingGame {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn set_outcome(&mut self, outcome: Option<Outcome>) {
        self.result = outcome.map(|outcome| outcome.winner().map_or(0, |side| side.sign() as i8));
    }

    pub fn add(&mut self, game: &impl Features, score: Option<Score>) {
        let mut inputs = Vec::with_capacity(self.inputs.len() + 1);
        list_inputs(game, &mut inputs);
        let mut removed = std::mem::take(&mut self.inputs);
        let added: Vec<u16> =
            inputs.iter().copied().filter(|&input| !remove(&mut removed, input)).collect();
        self.positions.push(Position {
            second_to_move: game.turn() == Side::Second,
            phase: game.phase(),
            score: score.map(|score| Score::new(score.raw()).raw() as i16),
            removed: removed.len() as u32,
            added: added.len() as u32,
        });
        self.changes.extend(removed.into_iter().chain(added));
        self.inputs = inputs;
    }

    /// Calls `visit` with each position, for a game that has `features` features.
    pub fn replay(
        &self,
        features: usize,
        mut visit: impl FnMut(Example<'_>),
    ) -> Result<(), InputError> {
        let malformed = || InputError::new("a game's features do not add up");
        let (mut inputs, mut changes) = (Vec::new(), &self.changes[..]);
        for position in &self.positions {
            let removed = changes.split_off(..position.removed as usize).ok_or_else(malformed)?;
            let added = changes.split_off(..position.added as usize).ok_or_else(malformed)?;
            if !removed.iter().all(|&input| remove(&mut inputs, input))
                || added.iter().any(|&input| usize::from(input / 2) >= features)
            {
                return Err(malformed());
            }
            inputs.extend_from_slice(added);
            let mover = Side::BOTH[usize::from(position.second_to_move)];
            let result = self.result.map(|result| result.signum() * mover.sign() as i8);
            visit(Example {
                inputs: &inputs,
                mover,
                phase: position.phase,
                score: position.score,
                result,
            });
        }
        Ok(())
    }
}

/// Adds the [`Example::inputs`] of `game` to `inputs`.
#[inline]
pub fn list_inputs(game: &impl Features, inputs: &mut Vec<u16>) {
    game.features(|side, feature| inputs.push((2 * feature + side.index()) as u16));
}

/// Takes one `input` out of `inputs`, and returns whether there was one.
fn remove(inputs: &mut Vec<u16>, input: u16) -> bool {
    inputs.iter().position(|&other| other == input).map(|index| inputs.swap_remove(index)).is_some()
}
