//! Finds the symmetries of the game, among the reflections and rotations of its picture and the
//! automorphisms of its links.

use std::collections::HashSet;

use anyply_game_core::{Rng, Symmetries, View};

use super::{Board, MAX_TURNS, Reader};

/// A cube has this many.
pub(super) const MOST: usize = 48;
/// A candidate counts as a symmetry if this many random games can be played in the mirror.
const TEST_GAMES: u64 = 40;
/// No more games are started once the pictures drawn have this many cells in all.
const MOST_CELLS: usize = 1_000_000;

/// The image of each cell under each symmetry, the identity first.
pub(super) fn find<G: View>(board: &Board, start: &G, is_late: &dyn Fn() -> bool) -> Vec<Vec<u16>> {
    let (columns, rows) = (board.columns, board.rows);
    let all = Symmetries::of_grid(columns, rows);
    let plan = start.picture().to_plan();
    let is_gap = |cell| plan.size() == (columns, rows) && plan.get(cell).is_none();
    let candidate = |number: usize| -> Vec<u16> {
        let cells = (0..board.cells()).map(|cell| (cell % columns, cell / columns));
        // Cells that are no places stay, as in an automorphism, so that none is found twice.
        let images = cells.map(|cell| match all.image(number, cell) {
            image if is_gap(cell) && is_gap(image) => cell,
            image => image,
        });
        images.map(|(column, row)| (row * columns + column) as u16).collect()
    };
    let mut found = vec![candidate(0)];
    for images in all.numbers().skip(1).map(candidate).chain(board.links.automorphisms(MOST)) {
        let keeps_states = |cell| board.states(cell) == board.states(images[cell].into());
        // One symmetry after another is a symmetry too, and needs no test.
        let is_product = |[first, second]: [&Vec<u16>; 2]| {
            first.iter().map(|&cell| &second[usize::from(cell)]).eq(&images)
        };
        let is_implied = found.iter().any(|a| found.iter().any(|b| is_product([a, b])));
        if found.len() < MOST
            && !found.contains(&images)
            && images.iter().collect::<HashSet<_>>().len() == images.len()
            && (0..board.cells()).all(keeps_states)
            && (is_implied || is_symmetry(board, start, &images, is_late))
        {
            found.push(images);
        }
    }
    found
}

fn is_symmetry<G: View>(
    board: &Board,
    start: &G,
    images: &[u16],
    is_late: &dyn Fn() -> bool,
) -> bool {
    let mut pictures = 0;
    (0..TEST_GAMES).all(|seed| {
        pictures * board.cells() > MOST_CELLS
            || !is_late() && can_be_mirrored(board, start, images, Rng::new(seed), &mut pictures)
    })
}

/// Whether a random game has a twin, whose every position is its mirror image with the same side to
/// move, number of moves and outcome.
fn can_be_mirrored<G: View>(
    board: &Board,
    start: &G,
    images: &[u16],
    mut rng: Rng,
    pictures: &mut usize,
) -> bool {
    let mut reader = Reader::default();
    let mut states = |game: &G| reader.read(board, &game.picture()).to_vec();
    let facts = |game: &G| (game.turn(), game.legal_moves().len(), game.outcome());
    let cells = |game: &G, mv| -> Vec<usize> {
        game.cells(mv).into_iter().filter_map(|cell| board.index(cell)).collect()
    };
    let (mut game, mut twin) = (start.clone(), start.clone());
    for _ in 0..MAX_TURNS {
        let Some(mv) = rng.pick_move(&game, &game.legal_moves()) else { break };
        let wanted = cells(&game, mv);
        game.apply(mv);
        let mut replies = twin.legal_moves();
        replies.retain(|&reply| {
            let touched = cells(&twin, reply);
            wanted.iter().all(|&cell| touched.contains(&images[cell].into()))
        });
        let after = |reply| {
            let mut next = twin.clone();
            next.apply(reply);
            next
        };
        let own = states(&game);
        *pictures += 1;
        let is_twin = |next: &G| {
            let mirrored = states(next);
            let is_same = |(&state, &image): (&u8, &u16)| state == mirrored[usize::from(image)];
            *pictures += 1;
            own.iter().zip(images).all(is_same) && facts(&game) == facts(next)
        };
        let Some(next) = replies.into_iter().map(after).find(is_twin) else {
            return false;
        };
        twin = next;
    }
    true
}
