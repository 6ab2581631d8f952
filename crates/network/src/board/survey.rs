//! Works out a [`Board`] from random games.

use std::collections::{BTreeSet, HashMap};

use anyply_game_core::{InputError, Surface, View};

use super::tracker::{Footprint, effect_key};
use super::walk::Walk;
use super::{Board, Inputs, Links, TokenKind, symmetry};

impl Board {
    /// The cells of the game that begins at `start`.
    pub fn survey<G: View>(start: &G) -> Result<Board, InputError> {
        Ok(Self::survey_cells(start, &|| false)?.0)
    }

    /// Only what may stand in each cell, for rules that are slow. It plays the games of
    /// [`survey`](Board::survey), but stops once they have long shown nothing new.
    pub fn survey_tokens<G: View>(start: &G) -> Result<Board, InputError> {
        refuse_size(start.picture().size())?;
        Self::of_walk(start, &Walk::until_settled(start))
    }

    /// Its cells, markers and gauges. Once the survey `is_late`, it makes do with what it has seen.
    pub fn survey_all<G: View>(
        start: &G,
        inputs: Inputs<G>,
        is_late: &dyn Fn() -> bool,
    ) -> Result<Board, InputError> {
        let (mut board, walk) = Self::survey_cells(start, is_late)?;
        board.add_extras(&walk, inputs);
        Ok(board)
    }

    fn survey_cells<G: View>(
        start: &G,
        is_late: &dyn Fn() -> bool,
    ) -> Result<(Board, Walk<G>), InputError> {
        refuse_size(start.picture().size())?;
        let walk = Walk::new(start, is_late);
        let mut board = Self::of_walk(start, &walk)?;
        board.symmetries = symmetry::find(&board, start, is_late);
        (board.has_fixed_cells, board.has_fixed_effects) = board.survey_moves(&walk, usize::MAX);
        Ok((board, walk))
    }

    /// With no symmetry but the identity, and nothing known of its moves.
    fn of_walk<G: View>(start: &G, walk: &Walk<G>) -> Result<Board, InputError> {
        let ((columns, rows), tokens) = (refuse_size(walk.changes.size())?, walk.changes.tokens());
        let mut seen = vec![BTreeSet::new(); columns * rows];
        for &((column, row), number) in walk.changes.positions.iter().flatten() {
            seen[row * columns + column].insert(number);
        }
        let kinds = |seen: BTreeSet<usize>| {
            seen.into_iter().flat_map(|it| tokens[it]).map(TokenKind::of).collect()
        };
        let (alphabets, classes) = merge_alphabets(seen.into_iter().map(kinds).collect());
        let picture = start.picture();
        Ok(Board {
            columns,
            rows,
            is_hexagonal: picture.surface == Surface::Hexagons,
            alphabets,
            classes,
            symmetries: vec![(0..(columns * rows) as u16).collect()],
            has_fixed_cells: false,
            has_fixed_effects: false,
            width: walk.width.get(),
            margin: walk.margin.get(),
            extras: Default::default(),
            links: Links::of(&picture.to_plan(), columns, columns * rows),
        })
    }

    /// Whether no move in so many `positions` was seen with other cells, and none with another effect.
    pub(super) fn survey_moves<G: View>(&self, walk: &Walk<G>, positions: usize) -> (bool, bool) {
        let (mut footprints, mut effects) = (HashMap::new(), HashMap::new());
        let (mut has_fixed_cells, mut has_fixed_effects) = (true, true);
        let mut last: Option<(u64, Vec<u8>)> = None;
        walk.replay(self, positions, &mut |game, mv, cells| {
            let mut states = cells.to_vec();
            if self.shown_slots() > cells.len() {
                states.resize(self.shown_slots(), 0);
                self.read_extras(&game.picture(), &mut states[cells.len()..]);
            }
            if let Some((key, before)) = last.take().filter(|_| has_fixed_effects) {
                let changed = (0..states.len()).filter(|&slot| states[slot] != before[slot]);
                let effect =
                    changed.map(|slot| (slot, self.effect(slot, before[slot], states[slot])));
                let effect = Vec::from_iter(effect);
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
