//! The traits of a game of two sides, answered by Python or by compiled functions. One type serves
//! both, since every search is compiled anew for each.

use std::sync::Arc;

use anyply_game_core::{
    Cell, FeatureSet, Features, Game, Moves, Notation, Outcome, Picture, Score, Side, View, key_of,
};
use anyply_search::lock;

use super::compiled::Array;
use super::{Line, Move, Rules};
use Position::{Compiled, Interpreted};

/// 2^16 divided by the golden ratio.
const SPREAD: u16 = 0x9e37;

#[derive(Clone)]
pub struct PythonGame<const HAS_DICE: bool> {
    rules: Arc<Rules>,
    position: Position,
}

#[derive(Clone)]
enum Position {
    Interpreted(Line),
    Compiled(Array),
}

impl<const HAS_DICE: bool> PythonGame<HAS_DICE> {
    pub fn start(rules: &Arc<Rules>) -> Self {
        let position = match rules.hooks.compiled {
            Some(_) => Compiled(Array::start(rules)),
            None => Interpreted(Line::at(rules.root.clone())),
        };
        PythonGame { rules: rules.clone(), position }
    }

    pub fn evaluate(&self) -> Score {
        match &self.position {
            Interpreted(line) => line.evaluate(&self.rules),
            Compiled(array) => array.evaluate(&self.rules),
        }
    }
}

impl<const HAS_DICE: bool> Game for PythonGame<HAS_DICE> {
    type Move = Move;
    type Undo = ();

    const HAS_CHANCE: bool = HAS_DICE;

    #[inline]
    fn turn(&self) -> Side {
        match &self.position {
            Interpreted(line) => line.turn(&self.rules),
            Compiled(array) => array.status.turn,
        }
    }

    fn moves(&self, out: &mut Moves<Move>) {
        match &self.position {
            Interpreted(line) => out.extend(line.choices(&self.rules).moves.iter().copied()),
            Compiled(array) => array.moves(&self.rules, out),
        }
    }

    #[inline]
    fn apply(&mut self, mv: Move) {
        match &mut self.position {
            Interpreted(line) => line.apply(&self.rules, mv),
            Compiled(array) => array.apply(&self.rules, mv),
        }
    }

    #[inline]
    fn undo(&mut self, _: Move, (): ()) {
        match &mut self.position {
            Interpreted(line) => line.undo(),
            Compiled(array) => array.undo(&self.rules),
        }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        match &self.position {
            Interpreted(line) => line.outcome(&self.rules),
            Compiled(array) => array.status.outcome,
        }
    }

    #[inline]
    fn quick_outcome(&self) -> Option<Outcome> {
        match &self.position {
            Interpreted(line) => line.outcome_before_moves(&self.rules),
            Compiled(array) => array.status.outcome,
        }
    }

    fn key(&self) -> u64 {
        match &self.position {
            Interpreted(line) => line.key(&self.rules),
            Compiled(array) => array.key(),
        }
    }

    #[inline]
    fn is_chance(&self) -> bool {
        HAS_DICE
            && match &self.position {
                Interpreted(line) => line.choices(&self.rules).is_chance(),
                Compiled(array) => array.status.is_chance,
            }
    }

    fn weight(&self, roll: Move) -> u32 {
        match &self.position {
            Interpreted(line) => line.choices(&self.rules).weight(roll),
            Compiled(array) => array.weight(&self.rules, roll),
        }
    }

    #[inline]
    fn move_code(&self, mv: Move) -> u16 {
        match self.position {
            Interpreted(_) => key_of(&mv) as u16,
            // Small numbers stay side by side in the tables of a search.
            Compiled(_) => mv.index as u16 ^ ((mv.index >> u16::BITS) as u16).wrapping_mul(SPREAD),
        }
    }

    #[inline]
    fn priority(&self, mv: Move) -> i16 {
        match &self.position {
            Compiled(array) if array.has_priority => array.priority(&self.rules, mv),
            _ => 0,
        }
    }
}

impl<const HAS_DICE: bool> Notation for PythonGame<HAS_DICE> {
    fn write_move(&self, mv: Move) -> String {
        match &self.position {
            Interpreted(_) => lock(&self.rules.driver).moves.name(mv).to_owned(),
            Compiled(_) => self.rules.name_of_number(mv.number()),
        }
    }
}

impl<const HAS_DICE: bool> View for PythonGame<HAS_DICE> {
    fn picture(&self) -> Picture {
        match &self.position {
            Interpreted(Line { node, .. }) => {
                self.rules.picture(node, None, self.rules.hands(node, None))
            }
            Compiled(array) => array.picture(&self.rules),
        }
    }

    fn cells(&self, mv: Move) -> Vec<Cell> {
        match &self.position {
            Interpreted(line) => self.rules.cells(&line.node, mv),
            Compiled(array) => array.cells(&self.rules, mv),
        }
    }
}

impl<const HAS_DICE: bool> Features for PythonGame<HAS_DICE> {
    fn feature_set(&self) -> FeatureSet {
        FeatureSet::new(&self.rules.hooks.name, "python", self.rules.hooks.feature_count)
    }

    fn features(&self, mut add: impl FnMut(Side, usize)) {
        if let Interpreted(line) = &self.position {
            line.features(&self.rules).into_iter().for_each(|(side, number)| add(side, number));
        }
    }
}
