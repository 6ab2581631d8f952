//! What the last move did, and what a move that is being picked has done so far.

use std::collections::HashSet;

use anyply_game_core::{Cell, Effect, MoveStep, Notation, Picture, Surface};
use anyply_picture::Drawing;
use anyply_session::{MoveId, Observation, State, Viewer};
use serde::Serialize;

use super::steps::{apply, card_slides, reached, steps};

/// Each takes a move and a picture to work out. A move past these shows only the cells picked.
const MAX_PREVIEWS: usize = 400;

/// Draws a picture as the board is shown.
pub type Draw<'a> = &'a mut dyn FnMut(Picture) -> Drawing;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepView {
    slides: Vec<(Cell, Cell)>,
    throws: Vec<(Cell, Cell)>,
    /// The cells that lose their tokens, once all has arrived.
    cleared: Vec<Cell>,
    /// The tokens that some of those get, as a part of the drawing.
    svg: String,
}

/// The first cells of some moves, and what has happened once they are picked.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    cells: Vec<Cell>,
    steps: Vec<StepView>,
    /// Whether the piece goes on from the last of them.
    hops: bool,
}

/// The game before one of its plies, and what that ply did if the viewer saw it.
fn replayed(state: &State, seen: &Observation, viewer: Viewer, ply: usize) -> (State, Effect) {
    let before = state.rewound(ply);
    let mv = before.read_move(&state.history()[ply].name).ok();
    let effect = mv.filter(|_| seen.history[ply].is_seen()).map(|mv| before.effect_for(mv, viewer));
    (before, effect.unwrap_or_default())
}

/// What a viewer is told and shown of the latest moves.
#[derive(Default)]
pub struct Latest {
    pub happened: Option<String>,
    pub earlier: Option<String>,
    pub steps: Vec<StepView>,
    /// What stands for the position's picture.
    pub picture: Option<Picture>,
}

pub fn latest(state: &State, seen: &Observation, viewer: Viewer, draw: Draw) -> Latest {
    let [.., last] = &seen.history[..] else { return Latest::default() };
    let sentence = |ply: usize, words: String| {
        format!("{} {words}", state.seat_name(seen.history[ply].by.seat()))
    };
    let ply = seen.history.len() - 1;
    let (before, effect) = replayed(state, seen, viewer, ply);
    // An engine answers sooner than a person can read how their own turn ended.
    let earlier = seen.history.iter().rposition(|mv| mv.by.seat() != last.by.seat());
    let before = before.picture_for(viewer);
    let after = effect.picture.as_ref().unwrap_or(&seen.picture);
    Latest {
        happened: effect.words.map(|words| sentence(ply, words)),
        earlier: earlier
            .and_then(|ply| Some(sentence(ply, replayed(state, seen, viewer, ply).1.words?))),
        steps: match after.surface {
            Surface::Cards => {
                vec![StepView { slides: card_slides(&before, after), ..StepView::default() }]
            }
            _ => drawn(&before, &steps(&before, after, &last.cells, effect.steps), draw),
        },
        picture: effect.picture,
    }
}

/// A game with secrets has none, since a move's steps may show what it uncovers. Nor has a card table,
/// which is laid out anew for each position.
pub fn previews(state: &State, seen: &Observation, draw: Draw) -> Vec<Preview> {
    let (before, mut previews, mut known) = (&seen.picture, Vec::new(), HashSet::new());
    let has_none = state.has_secrets() || before.surface == Surface::Cards;
    let moves = if has_none { &[] } else { &seen.legal_moves[..] };
    for (index, mv) in moves.iter().enumerate() {
        // To pick a piece up changes nothing, and a wall is placed all at once.
        let is_idle = |first| before.token(first).is_some() || before.surface == Surface::Grooves;
        let shortest = 1 + usize::from(mv.cells.first().copied().is_some_and(is_idle));
        for cells in (shortest..mv.cells.len()).map(|length| &mv.cells[..length]) {
            if known.len() == MAX_PREVIEWS || !known.insert(cells) {
                continue;
            }
            let own = state.effect_for(MoveId(index), Viewer::Referee).steps;
            let mut after = state.clone();
            after.play_move(MoveId(index));
            let steps = steps(before, &after.picture_for(Viewer::Referee), &mv.cells, own);
            let (done, rest) = steps.split_at(reached(&steps, cells));
            let hop = (cells[cells.len() - 1], mv.cells[cells.len()]);
            let hops = rest.first().is_some_and(|step| step.slides.contains(&hop));
            previews.push(Preview {
                cells: cells.to_vec(),
                steps: drawn(before, done, draw),
                hops,
            });
        }
    }
    previews
}

fn drawn(before: &Picture, steps: &[MoveStep], draw: Draw) -> Vec<StepView> {
    let mut board = before.clone();
    let view = |step: &MoveStep| {
        apply(&mut board, step);
        let cleared = Vec::from_iter(step.changes.iter().map(|change| change.0));
        let is_filled = step.changes.iter().any(|change| change.1.is_some());
        let svg = if is_filled { draw(board.clone()).tokens_in(&cleared) } else { String::new() };
        StepView { slides: step.slides.clone(), throws: step.throws.clone(), cleared, svg }
    };
    steps.iter().map(view).collect()
}
