//! The random games of a survey, kept so that no position is drawn twice.

use std::collections::{HashMap, HashSet};

use anyply_game_core::{Cell, Outcome, Picture, Rng, Token, View};

use super::{Board, MAX_TURNS};

/// A walk has about this many positions. Training data depends on what it finds, so this and the
/// seed may not change.
const POSITIONS: usize = 20_000;
/// A walk has settled after this many positions that show no cell with a token new to it.
const QUIET_POSITIONS: usize = 2_500;
/// Once the pictures drawn have this many cells, it trusts the game's `token_changes`, if it has any.
const MOST_CELLS_DRAWN: usize = 1_300_000;
/// A random game is cut off after this many plies.
const MAX_PLIES: usize = 4_000;

/// Takes a position, the move played there, and the states of its cells.
pub(super) type Visit<'a, G, M> = &'a mut dyn FnMut(&G, Option<M>, &[u8]);

pub(super) struct Walk<G: View> {
    start: G,
    /// The move of each position. `None` ends a game.
    moves: Vec<Option<G::Move>>,
    pub changes: Changes,
    /// The number of moves to choose from, where wide positions count for more, and the size of a final margin.
    pub width: Mean,
    pub margin: Mean,
    /// Whether a picture had markers, counters or a caption.
    pub shows_more: bool,
}

impl<G: View> Walk<G> {
    /// It is shorter if it `is_late`.
    pub fn new(start: &G, is_late: &dyn Fn() -> bool) -> Self {
        Self::until(start, is_late, &mut |_| is_late())
    }

    /// The first games of the same walk, until it has settled.
    pub fn until_settled(start: &G) -> Self {
        let (mut seen, mut read, mut last_news) = (HashSet::new(), 0, 0);
        Self::until(start, &|| false, &mut |changes| {
            let known = seen.len();
            seen.extend(changes.positions[read..].iter().flatten().copied());
            read = changes.positions.len();
            if seen.len() > known {
                last_news = read;
            }
            read - last_news >= QUIET_POSITIONS
        })
    }

    /// `is_enough` is asked after each game.
    fn until(
        start: &G,
        is_late: &dyn Fn() -> bool,
        is_enough: &mut dyn FnMut(&Changes) -> bool,
    ) -> Self {
        let (changes, width, margin) = Default::default();
        let (start, moves) = (start.clone(), Vec::new());
        let mut walk = Walk { start, moves, changes, width, margin, shows_more: false };
        let (mut rng, mut cells_drawn) = (Rng::new(0), 0);
        while walk.moves.is_empty() || walk.moves.len() < POSITIONS && !is_enough(&walk.changes) {
            walk.add_game(&mut rng, &mut cells_drawn, is_late);
        }
        walk
    }

    fn add_game(&mut self, rng: &mut Rng, cells_drawn: &mut usize, is_late: &dyn Fn() -> bool) {
        let (mut game, mut turns, mut is_reported) = (self.start.clone(), 0, false);
        for ply in 0.. {
            if !is_reported {
                let picture = game.picture();
                self.shows_more |= picture.caption.is_some()
                    || !picture.counters.is_empty()
                    || !picture.markers.is_empty();
                self.changes.positions.push(Vec::new());
                self.changes.draw(&picture);
                *cells_drawn += self.changes.size().0 * self.changes.size().1;
            }
            let (outcome, legal) = (game.outcome(), game.legal_moves());
            let goes_on = outcome.is_none() && turns < MAX_TURNS && ply < MAX_PLIES && !is_late();
            let mv = rng.pick_move(&game, &legal).filter(|_| goes_on);
            self.moves.push(mv);
            if let Some(Outcome::Margin(lead)) = outcome {
                self.margin.add(lead.unsigned_abs() as f32, 1.0);
            }
            let Some(mv) = mv else { break };
            if !game.is_chance() {
                self.width.add(legal.len() as f32, legal.len() as f32);
            }
            let mut reported = Vec::new();
            is_reported = *cells_drawn > MOST_CELLS_DRAWN
                && game.token_changes(mv, |cell, token| reported.push((cell, token.cloned())));
            if is_reported {
                self.changes.positions.push(Vec::new());
                reported.iter().for_each(|(cell, token)| self.changes.set(*cell, token.as_ref()));
            }
            let mover = game.turn();
            game.apply(mv);
            turns += usize::from(game.turn() != mover);
        }
    }

    /// Visits up to so many `positions` again.
    pub fn replay(&self, board: &Board, positions: usize, visit: Visit<G, G::Move>) {
        let (mut game, mut states) = (self.start.clone(), vec![0; board.cells()]);
        let tokens = self.changes.tokens();
        for (&mv, changes) in self.moves.iter().zip(&self.changes.positions).take(positions) {
            for &((column, row), number) in changes {
                let cell = row * board.columns + column;
                states[cell] = board.state(cell, tokens[number]);
            }
            visit(&game, mv, &states);
            match mv {
                Some(mv) => _ = game.apply(mv),
                None => game = self.start.clone(),
            }
        }
    }
}

/// How each position differs from the one before.
#[derive(Default)]
pub(super) struct Changes {
    /// Each token that was seen, or the lack of one, with its number.
    numbers: HashMap<Option<Token>, usize>,
    /// For each position, the cells that changed, with the numbers of their new tokens.
    pub positions: Vec<Vec<(Cell, usize)>>,
    /// The tokens of the latest position, row by row, in room for the largest picture so far.
    rows: Vec<Vec<Option<Token>>>,
}

impl Changes {
    pub fn size(&self) -> (usize, usize) {
        (self.rows.first().map_or(1, Vec::len), self.rows.len().max(1))
    }

    fn set(&mut self, (column, row): Cell, token: Option<&Token>) {
        let held = self.rows.get_mut(row).and_then(|cells| cells.get_mut(column));
        let Some(held) = held.filter(|held| held.as_ref() != token) else { return };
        *held = token.cloned();
        let next = self.numbers.len();
        let number = *self.numbers.entry(held.clone()).or_insert(next);
        self.positions.last_mut().into_iter().for_each(|it| it.push(((column, row), number)));
    }

    fn draw(&mut self, picture: &Picture) {
        let (old, new) = (self.size(), picture.size());
        let (columns, rows) = (old.0.max(new.0), old.1.max(new.1));
        self.rows.resize(rows, Vec::new());
        for row in 0..rows {
            self.rows[row].resize(columns, None);
            (0..columns).for_each(|column| self.set((column, row), picture.token((column, row))));
        }
    }

    /// The tokens, by their numbers.
    pub fn tokens(&self) -> Vec<Option<&Token>> {
        let mut tokens = vec![None; self.numbers.len()];
        self.numbers.iter().for_each(|(token, &number)| tokens[number] = token.as_ref());
        tokens
    }
}

#[derive(Default)]
pub(super) struct Mean {
    sum: f32,
    count: f32,
}

impl Mean {
    fn add(&mut self, value: f32, weight: f32) {
        (self.sum, self.count) = (self.sum + weight * value, self.count + weight);
    }

    pub fn get(&self) -> f32 {
        self.sum / self.count.max(1.0)
    }
}
