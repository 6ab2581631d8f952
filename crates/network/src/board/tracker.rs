//! Keeps the states of the cells in step with a search, and draws as few pictures as it can.
//!
//! A move's changes come from [`View::token_changes`] if the game has that. Otherwise, if the survey
//! found that a move always does the same, they are remembered from the first time. Otherwise each
//! position that is evaluated is drawn.

use std::sync::Arc;

use anyply_game_core::{Evaluator, Game, Score, View, key_of};

use super::{Board, Reader};

/// How many moves' cells, and how many effects, are remembered.
const MEMORY: usize = 1 << 13;
/// An effect with more changes than this is not remembered.
const MOST_CHANGES: usize = 6;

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
    let [[a, b], [c, d], _] = cells.0.map(u16::to_le_bytes);
    key_of(&(mv, u64::from_le_bytes([to, from, via, a, b, c, d, game.turn() as u8])))
}

#[derive(Clone, Copy, Default)]
struct Effect {
    key: u64,
    count: u8,
    /// Slots, each with the [effect](Board::effect) on it.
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
    reader: Reader,
    cells_drawn: u64,
}

impl<G: View> Tracker<G> {
    /// Call [`reset`](Evaluator::reset) before anything else.
    pub fn new(board: Arc<Board>) -> Self {
        Tracker {
            states: vec![0; board.shown_slots()],
            board,
            log: Vec::new(),
            ply: Ply { first_change: 0, is_known: false, stamp: 0 },
            earlier: Vec::new(),
            stamps: 0,
            footprints: Vec::new(),
            effects: Vec::new(),
            reader: Reader::default(),
            cells_drawn: 0,
        }
    }

    /// Makes the states those of `game`, the current position.
    #[inline]
    pub fn catch_up(&mut self, game: &G) {
        if !self.ply.is_known {
            self.draw(game);
        }
    }

    /// The cells of all the pictures that it has drawn, as a measure of its work.
    pub fn cells_drawn(&self) -> u64 {
        self.cells_drawn
    }

    /// The state of each slot that the picture shows.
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
        let report = |cell, token: Option<&_>| {
            if let Some(cell) = board.index(cell) {
                set(states, log, cell as u16, self.reader.state(board, cell, token));
            }
        };
        if board.shown_slots() == board.cells() && before.token_changes(mv, report) {
            return true;
        }
        if !self.board.has_fixed_effects {
            return false;
        }
        let key = effect_key(before, mv, self.footprint(before, mv), &self.states);
        match self.effects.get(key as usize % MEMORY) {
            Some(effect) if effect.key == key => {
                for &(slot, mut state) in &effect.changes[..effect.count.into()] {
                    if usize::from(slot) >= self.board.first_gauge() {
                        let old = self.states[usize::from(slot)];
                        state = state.wrapping_add(old);
                        if !self.is_exact(Change { cell: slot, old, new: state }) {
                            return false;
                        }
                    }
                    set(&mut self.states, &mut self.log, slot, state);
                }
            }
            _ => self.learn_effect(before, mv, key),
        }
        true
    }

    /// False if a gauge is at an end of its scale, where it stands for any number beyond.
    #[inline]
    fn is_exact(&self, Change { cell, old, new }: Change) -> bool {
        let inside = 2..self.board.states(cell.into()) - 1;
        usize::from(cell) < self.board.first_gauge()
            || inside.contains(&old.into()) && inside.contains(&new.into())
    }

    #[cold]
    fn learn_effect(&mut self, before: &G, mv: G::Move, key: u64) {
        let mut after = before.clone();
        after.apply(mv);
        self.draw(&after);
        let mut gauges = (0..).zip(&self.states).skip(self.board.first_gauge());
        let is_exact = gauges.all(|(cell, &it)| self.is_exact(Change { cell, old: it, new: it }))
            && self.changes().iter().all(|&change| self.is_exact(change));
        if is_exact && self.changes().len() <= MOST_CHANGES {
            let mut effect = Effect { key, count: self.changes().len() as u8, ..Effect::default() };
            for (slot, change) in effect.changes.iter_mut().zip(self.changes()) {
                *slot =
                    (change.cell, self.board.effect(change.cell.into(), change.old, change.new));
            }
            self.effects.resize(MEMORY, Effect::default());
            self.effects[key as usize % MEMORY] = effect;
        }
    }

    fn draw(&mut self, game: &G) {
        let read = self.reader.read(&self.board, &game.picture());
        for_each_difference(&mut self.states, read, |change| self.log.push(change));
        self.cells_drawn += self.board.cells() as u64;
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

/// Makes `states` the same as `target`, and visits each change. Few differ, so it compares eight at a time.
#[inline]
pub(crate) fn for_each_difference(states: &mut [u8], target: &[u8], mut visit: impl FnMut(Change)) {
    let mut change = |slot: usize| {
        visit(Change { cell: slot as u16, old: states[slot], new: target[slot] });
    };
    let ((old, old_rest), (new, _)) = (states.as_chunks(), target.as_chunks());
    for (first, (&old, &new)) in (0..).step_by(8).zip(old.iter().zip(new)) {
        let mut bits = u64::from_le_bytes(old) ^ u64::from_le_bytes(new);
        while bits != 0 {
            let byte = bits.trailing_zeros() / 8;
            change(first + byte as usize);
            bits &= !(0xff << (8 * byte));
        }
    }
    let rest = states.len() - old_rest.len()..states.len();
    rest.filter(|&slot| states[slot] != target[slot]).for_each(change);
    states.copy_from_slice(&target[..states.len()]);
}
