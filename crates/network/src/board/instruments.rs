//! Works out the gauges that no picture shows.

use std::sync::Arc;

use anyply_game_core::text::quote;
use anyply_game_core::{AnyEvaluator, Evaluator, Game, InputError};

use super::paths::Pathfinder;
use super::{Board, Change, Inputs};

#[derive(Clone)]
pub(crate) struct Instruments<G: Game> {
    board: Arc<Board>,
    pub paths: Option<Box<Pathfinder>>,
    /// These follow the search, since they may be incremental.
    pub inputs: Vec<AnyEvaluator<G>>,
}

impl<G: Game> Instruments<G> {
    /// Takes those of the game's inputs that `board` reads.
    pub fn new(board: Arc<Board>, offered: &Inputs<G>) -> Result<Self, InputError> {
        let find = |name: &String| {
            let cause = || {
                format!(
                    "these weights were trained with the input {}, which the game lacks",
                    quote(name)
                )
            };
            let found = offered.iter().find(|(other, _)| other == name);
            found.map(|(_, input)| input.clone()).ok_or_else(|| InputError::new(cause()))
        };
        let inputs = board.inputs().iter().map(find).collect::<Result<_, _>>()?;
        let paths =
            board.extras.paths.as_ref().map(|paths| Box::new(Pathfinder::new(&board, paths)));
        Ok(Instruments { board, paths, inputs })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.paths.is_none() && self.inputs.is_empty()
    }

    /// Adds each gauge to `changes`, as a change from state 0. `states` are those that `game` shows.
    #[inline]
    pub fn read(&mut self, game: &G, states: &[u8], changes: &mut Vec<Change>) {
        let lengths = self.paths.iter_mut().flat_map(|paths| paths.measure(states));
        let scores = self.inputs.iter_mut().map(|it| it.evaluate(game).raw() * game.turn().sign());
        let scales = &self.board.extras.scales[self.board.extras.shown.len()..];
        let mut slots = (self.board.shown_slots() as u16..).zip(scales);
        lengths.chain(scores).for_each(|number| {
            changes.extend(slots.next().map(|(cell, scale)| Change {
                cell,
                old: 0,
                new: scale.state(number),
            }));
        });
    }
}
