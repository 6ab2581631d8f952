//! Works out a [`Board`] from random games.

use std::collections::{BTreeSet, HashMap};

use anyply_game_core::{Cell, InputError, Outcome, Rng, Surface, View};

use super::tracker::{Footprint, effect_key};
use super::{Board, TokenKind, symmetry};

/// The survey looks at about this many positions. Training data depends on what it finds, so this
/// and the seeds may not change.
const POSITIONS: usize = 20_000;
/// A random game is cut off after this many changes of turn, or plies.
pub(super) const MAX_TURNS: usize = 400;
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
        let mut tokens = HashMap::<Cell, BTreeSet<TokenKind>>::new();
        let (mut size, mut width, mut margin) = ((1, 1), Mean::default(), Mean::default());
        walk(start, |game, mv| {
            let picture = game.picture();
            size = (size.0.max(picture.size().0), size.1.max(picture.size().1));
            for (row, cells) in picture.rows.iter().enumerate() {
                for (column, token) in cells.iter().enumerate() {
                    if let Some(token) = token {
                        tokens.entry((column, row)).or_default().insert(TokenKind::of(token));
                    }
                }
            }
            match game.outcome() {
                Some(Outcome::Margin(lead)) => margin.add(lead.unsigned_abs() as f32),
                _ if mv.is_some() && !game.is_chance() => {
                    width.add(game.legal_moves().len() as f32)
                }
                _ => {}
            }
        });
        let (columns, rows) = refuse_size(size)?;
        let seen = |cell| tokens.remove(&(cell % columns, cell / columns)).unwrap_or_default();
        let (alphabets, classes) = merge_alphabets((0..columns * rows).map(seen).collect());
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
        (board.has_fixed_cells, board.has_fixed_effects) = board.survey_moves(start);
        Ok(board)
    }

    /// Whether no move was seen with other cells, and none with another effect.
    fn survey_moves<G: View>(&self, start: &G) -> (bool, bool) {
        let (mut footprints, mut effects) = (HashMap::new(), HashMap::new());
        let (mut has_fixed_cells, mut has_fixed_effects) = (true, true);
        let mut last: Option<(u64, Vec<u8>)> = None;
        walk(start, |game, mv| {
            let states: Vec<u8> = self.read(&game.picture()).collect();
            if let Some((key, before)) = last.take() {
                let changed = (0..states.len()).filter(|&cell| states[cell] != before[cell]);
                let effect: Vec<_> = changed.map(|cell| (cell, states[cell])).collect();
                has_fixed_effects &= *effects.entry(key).or_insert(effect.clone()) == effect;
            }
            if let Some(mv) = mv {
                let footprint = Footprint::of(self, game, mv);
                has_fixed_cells &= *footprints.entry(mv).or_insert(footprint) == footprint;
                last = Some((effect_key(game, mv, footprint, &states), states));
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
