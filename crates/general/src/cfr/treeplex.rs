//! One seat's information states and sequences.
//!
//! A sequence is a list of the seat's own choices, and is named by the last of them. Sequence 0 is
//! the empty one. A *policy* gives each sequence the probability of its last move, and a *reach* the
//! product of the probabilities of all its moves.

use std::ops::Range;

use anyply_game_core::KeyMap;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Treeplex {
    /// The place in `states` of each `SeatView::key`.
    index: KeyMap<u32>,
    pub states: Vec<InformationState>,
    /// The states with more than one move, each after the one that leads to it.
    pub choices: Vec<Choice>,
    /// For each sequence, the one that it extends.
    parents: Vec<u32>,
    move_keys: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct InformationState {
    /// The first history that was found in it, as a place in the tree's trail.
    pub history: u32,
    /// The sequence of its first move. A forced move has none.
    pub first: Option<u32>,
    first_key: u32,
    moves: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Choice {
    parent: u32,
    first: u32,
    end: u32,
}

impl Choice {
    /// The sequence that leads here.
    #[inline]
    pub fn parent(self) -> usize {
        self.parent as usize
    }

    /// The sequence of each move.
    #[inline]
    pub fn sequences(self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}

impl Treeplex {
    pub fn new() -> Self {
        let (index, parents) = (KeyMap::default(), vec![0]);
        Treeplex { index, parents, states: Vec::new(), choices: Vec::new(), move_keys: Vec::new() }
    }

    pub fn sequences(&self) -> usize {
        self.parents.len()
    }

    pub fn find(&self, key: u64) -> Option<InformationState> {
        self.index.get(&key).map(|&place| self.states[place as usize])
    }

    /// The state of this key, which is added if it is new.
    pub fn enter(&mut self, key: u64, parent: u32, history: u32, keys: &[u64]) -> InformationState {
        let place = *self.index.entry(key).or_insert(self.states.len() as u32) as usize;
        if place == self.states.len() {
            let (first_key, moves) = (self.move_keys.len() as u32, keys.len() as u32);
            let first = (moves > 1).then_some(self.parents.len() as u32);
            self.states.push(InformationState { history, first, first_key, moves });
            self.move_keys.extend(keys);
            if let Some(first) = first {
                self.choices.push(Choice { parent, first, end: first + moves });
                self.parents.resize((first + moves) as usize, parent);
            }
        }
        self.states[place]
    }

    /// The `key_of` each of the state's moves, in the order of their sequences.
    pub fn move_keys(&self, state: InformationState) -> &[u64] {
        &self.move_keys[state.first_key as usize..][..state.moves as usize]
    }

    /// The policy that plays moves in proportion to `weights`, and evenly where they are all 0.
    pub fn normalised(&self, mut weights: Vec<f64>) -> Vec<f64> {
        weights[0] = 1.0;
        for choice in &self.choices {
            let mix = &mut weights[choice.sequences()];
            let (total, even) = (mix.iter().sum::<f64>(), 1.0 / mix.len() as f64);
            mix.iter_mut().for_each(|it| *it = if total > 0.0 { *it / total } else { even });
        }
        weights
    }

    /// `policy`, except that each choice is made at random with probability `tremble`.
    pub fn trembling(&self, policy: &[f64], tremble: f64) -> Vec<f64> {
        let mut policy = policy.to_vec();
        for choice in &self.choices {
            let mix = &mut policy[choice.sequences()];
            let least = tremble / mix.len() as f64;
            mix.iter_mut().for_each(|it| *it = *it * (1.0 - tremble) + least);
        }
        policy
    }

    pub fn fill_reach(&self, policy: &[f64], reach: &mut [f64]) {
        reach[0] = 1.0;
        for (sequence, (&parent, probability)) in self.parents.iter().zip(policy).enumerate() {
            reach[sequence] = reach[parent as usize] * probability;
        }
    }

    pub fn reach(&self, policy: &[f64]) -> Vec<f64> {
        let mut reach = vec![0.0; policy.len()];
        self.fill_reach(policy, &mut reach);
        reach
    }

    /// Turns what each sequence earns at once into its counterfactual value, by adding what `policy`
    /// earns after it.
    pub fn back_up(&self, policy: &[f64], mut values: Vec<f64>) -> Vec<f64> {
        for choice in self.choices.iter().rev() {
            values[choice.parent()] +=
                dot(&policy[choice.sequences()], &values[choice.sequences()]);
        }
        values
    }
}

#[inline]
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
