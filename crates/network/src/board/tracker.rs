//! Keeps the states of the cells in step with a search, and draws as few pictures as it can.
//!
//! A move's changes come from [`View::token_changes`] if the game has that. Otherwise, if the survey
//! found that a move always does the same, they are remembered from the first time. Otherwise each
//! position that is evaluated is drawn.

use std::sync::Arc;

use anyply_game_core::{Evaluator, Game, Score, View, key_of};

use super::Board;

/// How many moves' cells, and how many effects, are remembered.
const MEMORY: usize = 1 << 13;
/// An effect with more changes than this is not remembered.
const MOST_CHANGES: usize = 5;

/// A cell that has changed its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// Its number.
    pub cell: u16,
    /// Its state before.
    pub old: u8,
    /// Its state after.
    pub new: u8,
}

/// The last cell of a move, its first if it has two, and the last but one if it has three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint(pub [u16; 3]);

impl Footprint {
    /// No cell.
    pub const NONE: u16 = u16::MAX;

    /// That of `mv` in `game`.
    pub fn of<G: View>(board: &Board, game: &G, mv: G::Move) -> Self {
        let cells = game.cells(mv);
        let (first, rest) = cells.split_at(usize::from(cells.len() > 1));
        let index = |cell: Option<&_>| {
            cell.and_then(|&cell| board.index(cell)).map_or(Self::NONE, |index| index as u16)
        };
        Footprint([rest.last(), first.first(), rest.iter().nth_back(1)].map(index))
    }
}

/// A key of all that a fixed effect depends on.
#[inline]
pub(super) fn effect_key<G: Game>(game: &G, mv: G::Move, cells: Footprint, states: &[u8]) -> u64 {
    let [to, from, via] = cells.0.map(|cell| states.get(usize::from(cell)).map_or(0, |&it| it));
    let [low, high] = cells.0[0].to_le_bytes();
    key_of(&(mv, u64::from_le_bytes([to, from, via, low, high, game.turn() as u8, 0, 0])))
}

#[derive(Clone, Copy, Default)]
struct Effect {
    key: u64,
    count: u8,
    /// Cells and their new states.
    changes: [(u16, u8); MOST_CHANGES],
}

#[derive(Clone, Copy)]
struct Ply {
    /// Where its changes start in the log.
    first_change: usize,
    /// Whether the states were right once they were made. If not, a picture must be drawn.
    is_known: bool,
    /// A number that no other set of states has had.
    stamp: u64,
}

/// The states of the cells, as a search makes and takes back moves.
#[derive(Clone)]
pub struct Tracker<G: Game> {
    board: Arc<Board>,
    states: Vec<u8>,
    log: Vec<Change>,
    /// The current ply, and those before it.
    ply: Ply,
    earlier: Vec<Ply>,
    stamps: u64,
    /// These are made when they are first needed, so that a clone is cheap until then.
    footprints: Vec<Option<(G::Move, Footprint)>>,
    effects: Vec<Effect>,
}

impl<G: View> Tracker<G> {
    /// Call [`reset`](Evaluator::reset) before anything else.
    pub fn new(board: Arc<Board>) -> Self {
        Tracker {
            states: vec![0; board.cells()],
            board,
            log: Vec::new(),
            ply: Ply { first_change: 0, is_known: false, stamp: 0 },
            earlier: Vec::new(),
            stamps: 0,
            footprints: Vec::new(),
            effects: Vec::new(),
        }
    }

    /// Makes the states those of `game`, the current position.
    #[inline]
    pub fn catch_up(&mut self, game: &G) {
        if !self.ply.is_known {
            self.draw(game);
        }
    }

    /// The state of each cell.
    #[inline]
    pub fn states(&self) -> &[u8] {
        &self.states
    }

    /// How the states differ from those of the ply before.
    #[inline]
    pub fn changes(&self) -> &[Change] {
        &self.log[self.ply.first_change..]
    }

    /// Numbers that stand for the states of the ply before, and for the current ones.
    #[inline]
    pub fn stamps(&self) -> (Option<u64>, u64) {
        (self.earlier.last().map(|parent| parent.stamp), self.ply.stamp)
    }

    /// Calls `visit` with the states of the ply before.
    #[inline]
    pub fn visit_parent(&mut self, visit: impl FnOnce(&[u8])) {
        let changes = &self.log[self.ply.first_change..];
        changes.iter().rev().for_each(|change| self.states[usize::from(change.cell)] = change.old);
        visit(&self.states);
        changes.iter().for_each(|change| self.states[usize::from(change.cell)] = change.new);
    }

    /// The cells of `mv`.
    #[inline]
    pub fn footprint(&mut self, game: &G, mv: G::Move) -> Footprint {
        if !self.board.has_fixed_cells {
            return Footprint::of(&self.board, game, mv);
        }
        self.footprints.resize(MEMORY, None);
        match &mut self.footprints[usize::from(game.move_code(mv)) % MEMORY] {
            Some((known, footprint)) if *known == mv => *footprint,
            slot => slot.insert((mv, Footprint::of(&self.board, game, mv))).1,
        }
    }

    /// Makes the changes of `mv`, if they can be told without a picture of each position.
    #[inline]
    fn follow(&mut self, before: &G, mv: G::Move) -> bool {
        let (board, states, log) = (&*self.board, &mut self.states, &mut self.log);
        if before.token_changes(mv, |cell, token| {
            if let Some(cell) = board.index(cell) {
                set(states, log, cell as u16, board.state(cell, token));
            }
        }) {
            return true;
        }
        if !self.board.has_fixed_effects {
            return false;
        }
        let key = effect_key(before, mv, self.footprint(before, mv), &self.states);
        match self.effects.get(key as usize % MEMORY) {
            Some(effect) if effect.key == key => {
                for &(cell, state) in &effect.changes[..effect.count.into()] {
                    set(&mut self.states, &mut self.log, cell, state);
                }
            }
            _ => self.learn_effect(before, mv, key),
        }
        true
    }

    #[cold]
    fn learn_effect(&mut self, before: &G, mv: G::Move, key: u64) {
        let mut after = before.clone();
        after.apply(mv);
        self.draw(&after);
        if self.changes().len() <= MOST_CHANGES {
            let mut effect = Effect { key, count: self.changes().len() as u8, ..Effect::default() };
            for (slot, change) in effect.changes.iter_mut().zip(self.changes()) {
                *slot = (change.cell, change.new);
            }
            self.effects.resize(MEMORY, Effect::default());
            self.effects[key as usize % MEMORY] = effect;
        }
    }

    fn draw(&mut self, game: &G) {
        for (cell, state) in self.board.read(&game.picture()).enumerate() {
            set(&mut self.states, &mut self.log, cell as u16, state);
        }
        self.stamps += 1;
        (self.ply.is_known, self.ply.stamp) = (true, self.stamps);
    }
}

impl<G: View> Evaluator<G> for Tracker<G> {
    /// For the conformance kit: a hash of the states.
    fn evaluate(&mut self, game: &G) -> Score {
        self.catch_up(game);
        Score::new((key_of(&self.states) % Score::MAX_VALUE as u64) as i32)
    }

    fn reset(&mut self, root: &G) {
        self.earlier.clear();
        self.ply = Ply { first_change: 0, is_known: false, ..self.ply };
        self.catch_up(root);
        self.log.clear();
    }

    #[inline]
    fn push(&mut self, before: &G, mv: Option<G::Move>) {
        self.earlier.push(self.ply);
        self.stamps += 1;
        self.ply = Ply { first_change: self.log.len(), stamp: self.stamps, ..self.ply };
        if let Some(mv) = mv.filter(|_| self.ply.is_known) {
            self.ply.is_known = self.follow(before, mv);
        }
    }

    #[inline]
    fn pop(&mut self) {
        for change in self.log.drain(self.ply.first_change..).rev() {
            self.states[usize::from(change.cell)] = change.old;
        }
        self.ply = self.earlier.pop().unwrap_or(self.ply);
    }
}

#[inline]
fn set(states: &mut [u8], log: &mut Vec<Change>, cell: u16, new: u8) {
    let old = std::mem::replace(&mut states[usize::from(cell)], new);
    if old != new {
        log.push(Change { cell, old, new });
    }
}
