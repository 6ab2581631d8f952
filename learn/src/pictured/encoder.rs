//! One feature for each kind of token in each cell.

use std::collections::BTreeSet;

use anyply_game_core::{Cell, FeatureSet, Picture, Rng, Side, Token, View, stable_key};

/// The kinds of token are those that this many random games show. Weights files depend on what
/// these games find, so neither they nor the numbering below may change.
const SAMPLE_GAMES: u64 = 100;
pub(super) const MAX_SAMPLE_PLIES: usize = 400;
/// The two sides, and nobody.
const OWNERS: usize = 3;
/// Heaps of up to this many are told apart exactly, and larger ones in eight steps to a doubling.
const EXACT_HEAP: u32 = 16;
const HEAP_SIZES: usize = 56;

/// Turns a game's pictures into features.
///
/// Nothing says that the sides see the board alike, so they share no feature.
#[derive(Clone, Debug, Default)]
pub struct PictureEncoder {
    /// The most columns and rows that a picture had.
    size: (usize, usize),
    /// The owner and the text of each token that was seen, in order.
    tokens: Vec<(usize, String)>,
    has_heaps: bool,
}

impl PictureEncoder {
    /// The encoder for the game that begins at `start`.
    pub fn new<G: View>(start: &G) -> Self {
        let (mut encoder, mut tokens) = (PictureEncoder::default(), BTreeSet::new());
        for seed in 0..SAMPLE_GAMES {
            let (mut game, mut rng) = (start.clone(), Rng::new(seed));
            for _ in 0..MAX_SAMPLE_PLIES {
                encoder.observe(game.picture(), &mut tokens);
                let Some(mv) = rng.pick_move(&game, &game.legal_moves()) else { break };
                game.apply(mv);
            }
        }
        PictureEncoder { tokens: tokens.into_iter().collect(), ..encoder }
    }

    fn observe(&mut self, picture: Picture, tokens: &mut BTreeSet<(usize, String)>) {
        let (columns, rows) = picture.size();
        self.size = (self.size.0.max(columns), self.size.1.max(rows));
        for token in picture.rows.into_iter().flatten().flatten() {
            match token.count {
                Some(_) => self.has_heaps = true,
                None => drop(tokens.insert((owner(&token), token.text))),
            }
        }
    }

    /// The set of features, for the game of this name.
    pub fn feature_set(&self, game: &str) -> FeatureSet {
        let (columns, rows) = self.size;
        let tokens = self.tokens.iter().map(|(owner, text)| format!("{owner} {text}\n"));
        let name =
            format!("picture {columns}x{rows} {:016x}", stable_key(String::from_iter(tokens)));
        FeatureSet::new(game, name, columns * rows * self.kinds()).most_at_once(columns * rows)
    }

    /// Calls `add` for each token of `picture`.
    pub fn features(&self, picture: &Picture, mut add: impl FnMut(Side, usize)) {
        let ((columns, rows), kinds) = (self.size, self.kinds());
        for (row, tokens) in picture.rows.iter().enumerate().take(rows) {
            for (column, token) in tokens.iter().enumerate().take(columns) {
                if let Some(token) = token {
                    let feature = (row * columns + column) * kinds + self.kind(token);
                    add(token.side.unwrap_or(Side::First), feature);
                }
            }
        }
    }

    pub(super) fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The same token in the cell that `image` gives.
    pub(super) fn moved(&self, feature: usize, image: impl Fn(Cell) -> Cell) -> usize {
        let (columns, kinds) = (self.size.0, self.kinds());
        let (column, row) = image((feature / kinds % columns, feature / kinds / columns));
        (row * columns + column) * kinds + feature % kinds
    }

    /// The tokens that were seen, any other token of each owner, and each owner's heaps.
    fn kinds(&self) -> usize {
        self.tokens.len() + OWNERS + if self.has_heaps { OWNERS * HEAP_SIZES } else { 0 }
    }

    fn kind(&self, token: &Token) -> usize {
        let (owner, known) = (owner(token), self.tokens.len());
        if let Some(count) = token.count.filter(|_| self.has_heaps) {
            return known + OWNERS + owner * HEAP_SIZES + heap_size(count);
        }
        let is_same = |(side, text): &(usize, String)| *side == owner && *text == token.text;
        self.tokens.iter().position(is_same).unwrap_or(known + owner)
    }
}

fn owner(token: &Token) -> usize {
    token.side.map_or(OWNERS - 1, Side::index)
}

fn heap_size(count: u32) -> usize {
    let halvings = (count / EXACT_HEAP).checked_ilog2().map_or(0, |log| log + 1);
    ((halvings * EXACT_HEAP / 2 + (count >> halvings)) as usize).min(HEAP_SIZES - 1)
}

#[test]
fn heap_sizes_leave_no_gaps() {
    let counts = [0, 15, 16, 17, 18, 31, 32, 36, 511, u32::MAX];
    assert_eq!(counts.map(heap_size), [0, 15, 16, 16, 17, 23, 24, 25, 55, 55]);
}
