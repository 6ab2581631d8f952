//! Finds the reflections of the picture that are symmetries of the game.

use anyply_game_core::{Cell, FeatureSet, Rng, View};

use super::encoder::{MAX_SAMPLE_PLIES, PictureEncoder};

/// A reflection counts as a symmetry if this many random games can be played in the mirror.
const TEST_GAMES: u64 = 40;

type Reflection<'a> = &'a dyn Fn(Cell) -> Cell;

/// `set` with a mirror for each symmetry of the game that begins at `start`.
pub fn with_symmetries<G: View>(
    mut set: FeatureSet,
    encoder: &PictureEncoder,
    start: &G,
) -> FeatureSet {
    let (columns, rows) = encoder.size();
    let flip = |index: usize, count: usize| count.wrapping_sub(index).wrapping_sub(1);
    let reflections: [Reflection; 5] = [
        &|(column, row)| (flip(column, columns), row),
        &|(column, row)| (column, flip(row, rows)),
        &|(column, row)| (flip(column, columns), flip(row, rows)),
        &|(column, row)| (row, column),
        &|(column, row)| (flip(row, rows), flip(column, columns)),
    ];
    let candidates = if columns == rows { &reflections[..] } else { &reflections[..3] };
    for &image in candidates {
        if (0..TEST_GAMES).all(|seed| can_be_mirrored(encoder, start, image, Rng::new(seed))) {
            set = set.mirror(|feature| encoder.moved(feature, image));
        }
    }
    set
}

/// Whether a random game has a twin, whose every position is its mirror image with the same side to
/// move, number of moves and outcome.
fn can_be_mirrored<G: View>(
    encoder: &PictureEncoder,
    start: &G,
    image: Reflection,
    mut rng: Rng,
) -> bool {
    let describe = |game: &G, image: Reflection| {
        let mut features = Vec::new();
        encoder.features(&game.picture(), |_, own| features.push(encoder.moved(own, image)));
        features.sort_unstable();
        (features, game.turn(), game.legal_moves().len(), game.outcome())
    };
    let (mut game, mut twin) = (start.clone(), start.clone());
    if describe(&game, image) != describe(&twin, &|cell| cell) {
        return false;
    }
    for _ in 0..MAX_SAMPLE_PLIES {
        let Some(mv) = rng.pick_move(&game, &game.legal_moves()) else { break };
        let cells = game.cells(mv);
        game.apply(mv);
        let (wanted, mut found) = (describe(&game, image), None);
        for reply in twin.legal_moves() {
            let touched = twin.cells(reply);
            if cells.iter().all(|&cell| touched.contains(&image(cell))) {
                let mut next = twin.clone();
                next.apply(reply);
                if describe(&next, &|cell| cell) == wanted {
                    found = Some(next);
                    break;
                }
            }
        }
        let Some(next) = found else { return false };
        twin = next;
    }
    true
}
