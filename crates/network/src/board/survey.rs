//! Works out a [`Board`] from random games.

use std::collections::{BTreeSet, HashMap};

use anyply_game_core::{Cell, InputError, Outcome, Picture, Rng, Surface, Token, View};

use super::tracker::{Footprint, effect_key};
use super::{Board, MAX_TURNS, TokenKind, symmetry};

/// The survey looks at about this many positions. Training data depends on what it finds, so this
/// and the seeds may not change.
const POSITIONS: usize = 20_000;
/// Once the pictures drawn have this many cells, it trusts the game's `token_changes`, if it has any.
const MOST_CELLS_DRAWN: usize = 1_300_000;
/// A random game is cut off after this many plies.
const MAX_PLIES: usize = 4_000;

/// Calls `visit` with each position of the survey, and the move played there.
fn walk<G: View>(start: &G, mut visit: impl FnMut(&G, Option<G::Move>)) {
    let (mut rng, mut positions) = (Rng::new(0), 0);
    while positions < POSITIONS {
        let (mut game, mut turns) = (start.clone(), 0);
        for ply in 0.. {
            let goes_on = game.outcome().is_none() && turns < MAX_TURNS && ply < MAX_PLIES;
            let mv = rng.pick_move(&game, &game.legal_moves()).filter(|_| goes_on);
            visit(&game, mv);
            positions += 1;
            let Some(mv) = mv else { break };
            let mover = game.turn();
            game.apply(mv);
            turns += usize::from(game.turn() != mover);
        }
    }
}

/// How each position of the survey differs from the one before. Drawing a large picture is slow, so
/// no position is drawn twice.
#[derive(Default)]
struct Changes {
    /// Each token that was seen, or the lack of one, with its number.
    numbers: HashMap<Option<Token>, usize>,
    /// For each position, the cells that changed, with the numbers of their new tokens.
    positions: Vec<Vec<(Cell, usize)>>,
    /// The tokens of the latest position, row by row, in room for the largest picture so far.
    rows: Vec<Vec<Option<Token>>>,
}

impl Changes {
    fn size(&self) -> (usize, usize) {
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
    fn tokens(&self) -> Vec<Option<&Token>> {
        let mut tokens = vec![None; self.numbers.len()];
        self.numbers.iter().for_each(|(token, &number)| tokens[number] = token.as_ref());
        tokens
    }
}

#[derive(Default)]
struct Mean {
    sum: f32,
    count: f32,
}

impl Mean {
    fn add(&mut self, value: f32) {
        (self.sum, self.count) = (self.sum + value, self.count + 1.0);
    }

    fn get(&self) -> f32 {
        self.sum / self.count.max(1.0)
    }
}

impl Board {
    /// The board of the game that begins at `start`.
    pub fn survey<G: View>(start: &G) -> Result<Board, InputError> {
        refuse_size(start.picture().size())?;
        let (mut changes, mut width, mut margin) = <(Changes, Mean, Mean)>::default();
        let (mut cells_drawn, mut reported) = (0, None::<Vec<(Cell, Option<Token>)>>);
        walk(start, |game, mv| {
            changes.positions.push(Vec::new());
            if let Some(reported) = reported.take() {
                reported.iter().for_each(|(cell, token)| changes.set(*cell, token.as_ref()));
            } else {
                changes.draw(&game.picture());
                cells_drawn += changes.size().0 * changes.size().1;
            }
            reported = mv.filter(|_| cells_drawn > MOST_CELLS_DRAWN).and_then(|mv| {
                let mut list = Vec::new();
                game.token_changes(mv, |cell, token| list.push((cell, token.cloned())))
                    .then_some(list)
            });
            match game.outcome() {
                Some(Outcome::Margin(lead)) => margin.add(lead.unsigned_abs() as f32),
                _ if mv.is_some() && !game.is_chance() => {
                    width.add(game.legal_moves().len() as f32)
                }
                _ => {}
            }
        });
        let ((columns, rows), tokens) = (refuse_size(changes.size())?, changes.tokens());
        let mut seen = vec![BTreeSet::new(); columns * rows];
        for &((column, row), number) in changes.positions.iter().flatten() {
            seen[row * columns + column].extend(tokens[number].map(TokenKind::of));
        }
        let (alphabets, classes) = merge_alphabets(seen);
        let mut board = Board {
            columns,
            rows,
            is_hexagonal: start.picture().surface == Surface::Hexagons,
            alphabets,
            classes,
            symmetries: Vec::new(),
            has_fixed_cells: false,
            has_fixed_effects: false,
            width: width.get(),
            margin: margin.get(),
        };
        board.symmetries = symmetry::find(&board, start);
        (board.has_fixed_cells, board.has_fixed_effects) = board.survey_moves(start, &changes);
        Ok(board)
    }

    /// Whether no move was seen with other cells, and none with another effect.
    fn survey_moves<G: View>(&self, start: &G, changes: &Changes) -> (bool, bool) {
        let (mut footprints, mut effects) = (HashMap::new(), HashMap::new());
        let (mut has_fixed_cells, mut has_fixed_effects) = (true, true);
        let mut last: Option<(u64, Vec<u8>)> = None;
        let (tokens, mut positions) = (changes.tokens(), changes.positions.iter());
        let mut states = vec![0; self.cells()];
        walk(start, |game, mv| {
            for &((column, row), number) in positions.next().into_iter().flatten() {
                let cell = row * self.columns + column;
                states[cell] = self.state(cell, tokens[number]);
            }
            if let Some((key, before)) = last.take() {
                let changed = (0..states.len()).filter(|&cell| states[cell] != before[cell]);
                let effect: Vec<_> = changed.map(|cell| (cell, states[cell])).collect();
                has_fixed_effects &= *effects.entry(key).or_insert(effect.clone()) == effect;
            }
            if let Some(mv) = mv {
                let footprint = Footprint::of(self, game, mv);
                has_fixed_cells &= *footprints.entry(mv).or_insert(footprint) == footprint;
                last = Some((effect_key(game, mv, footprint, &states), states.clone()));
            }
        });
        (has_fixed_cells, has_fixed_effects)
    }
}

fn refuse_size((columns, rows): (usize, usize)) -> Result<(usize, usize), InputError> {
    let most = Board::MAX_CELLS;
    let cause =
        || format!("learning takes a picture of up to {most} cells, not {columns} by {rows}");
    (columns * rows <= most).then_some((columns, rows)).ok_or_else(|| InputError::new(cause()))
}

/// Joins the alphabets that share a token, since random games may miss a rare token in some cell.
/// Returns them, and the index of each cell's.
fn merge_alphabets(seen: Vec<BTreeSet<TokenKind>>) -> (Vec<Vec<TokenKind>>, Vec<u16>) {
    let mut merged = vec![BTreeSet::new()];
    for tokens in seen.iter().filter(|tokens| !tokens.is_empty()) {
        let overlapping = merged.extract_if(.., |other| !other.is_disjoint(tokens));
        let union = overlapping.flatten().chain(tokens.iter().cloned()).collect();
        merged.push(union);
    }
    let class = |tokens: &BTreeSet<_>| {
        merged.iter().position(|alphabet| tokens.is_subset(alphabet)).unwrap_or(0) as u16
    };
    let classes = seen.iter().map(class).collect();
    // A state is one byte, so a larger alphabet keeps only every so many tokens.
    let thin = |alphabet: BTreeSet<TokenKind>| {
        let step = alphabet.len().div_ceil(u8::MAX.into()).max(1);
        alphabet.into_iter().step_by(step).collect()
    };
    (merged.into_iter().map(thin).collect(), classes)
}
