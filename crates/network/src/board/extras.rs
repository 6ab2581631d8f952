//! The slots after a board's cells: one for each cell's marker, if the game has markers, and then
//! the gauges of the picture, of the paths and of the author's inputs.

use anyply_game_core::{Evaluator, Picture, View};
use serde::{Deserialize, Serialize};

use super::Board;
use super::gauges::{Inputs, MOST_SHOWN, Scale, Shown, Span, is_move_clock};
use super::paths::{Pathfinder, Paths};
use super::walk::Walk;

/// The gauges' ranges are taken from this many positions of the survey.
const SAMPLES: usize = 6_000;
/// No more inputs are read.
pub const MOST_INPUTS: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Extras {
    pub(super) has_markers: bool,
    pub(super) shown: Vec<Shown>,
    pub(super) paths: Option<Paths>,
    pub(super) inputs: Vec<String>,
    /// One for each gauge.
    pub(super) scales: Vec<Scale>,
}

impl Extras {
    pub(super) fn is_consistent(&self, board: &Board) -> bool {
        let lengths = self.paths.as_ref().map_or(0, Paths::gauges);
        self.scales.len() == self.shown.len() + lengths + self.inputs.len()
            && self.shown.len() <= MOST_SHOWN
            && self.inputs.len() <= MOST_INPUTS
            && self.paths.as_ref().is_none_or(|paths| paths.fits(board))
    }
}

impl Board {
    /// The number of cells, markers and gauges.
    pub fn slots(&self) -> usize {
        self.first_gauge() + self.extras.scales.len()
    }

    /// The slots from here on are gauges.
    #[inline]
    pub fn first_gauge(&self) -> usize {
        self.cells() << usize::from(self.extras.has_markers)
    }

    /// The number of slots that are read from the picture. The rest are worked out.
    #[inline]
    pub fn shown_slots(&self) -> usize {
        self.first_gauge() + self.extras.shown.len()
    }

    /// The names of the author's inputs that it reads.
    pub fn inputs(&self) -> &[String] {
        &self.extras.inputs
    }

    /// Whether it measures paths across the board.
    pub fn has_paths(&self) -> bool {
        self.extras.paths.is_some()
    }

    pub(crate) fn has_bridges(&self) -> bool {
        self.extras.paths.as_ref().is_some_and(Paths::has_bridges)
    }

    /// The state of each slot that `picture` shows after its cells.
    #[inline]
    pub(super) fn read_extras(&self, picture: &Picture, states: &mut [u8]) {
        let (markers, gauges) = states.split_at_mut(self.first_gauge() - self.cells());
        if self.extras.has_markers {
            markers.fill(0);
            picture.markers.iter().filter_map(|&it| self.index(it)).for_each(|it| markers[it] = 1);
        }
        for ((shown, scale), state) in self.extras.shown.iter().zip(&self.extras.scales).zip(gauges)
        {
            *state = shown.read(picture).map_or(0, |number| scale.state(number));
        }
    }

    /// Adds the slots for all that varies in `walk`.
    pub(super) fn add_extras<G: View>(&mut self, walk: &Walk<G>, mut inputs: Inputs<G>) {
        inputs.truncate(MOST_INPUTS);
        let paths = Paths::find(self, &|visit| {
            walk.replay(self, usize::MAX, &mut |game, _, states| visit(states, game.outcome()));
        });
        let mut finder = paths.as_ref().map(|paths| Pathfinder::new(self, paths));
        let mut lengths = vec![Vec::new(); paths.as_ref().map_or(0, Paths::gauges)];
        let mut scores = vec![Vec::new(); inputs.len()];
        let (mut shown, mut has_markers) = (Vec::<(Shown, Vec<i32>)>::new(), false);
        let (mut games, mut captions) = (Vec::new(), Vec::new());
        walk.replay(self, SAMPLES, &mut |game, mv, states| {
            // An evaluator is never asked about a finished game.
            let Some(mv) = mv else { return games.push(std::mem::take(&mut captions)) };
            if walk.shows_more {
                let picture = game.picture();
                has_markers |= !picture.markers.is_empty();
                captions.push(picture.caption_numbers().collect());
                // A caption is not worth a picture of each position to a game that reports its changes.
                let reads_caption = !game.token_changes(mv, |_, _| {});
                add_numbers(&picture, reads_caption, &mut shown);
            }
            let measured = finder.iter_mut().flat_map(|finder| finder.measure(states));
            lengths.iter_mut().zip(measured).for_each(|(lengths, length)| lengths.push(length));
            for ((_, input), scores) in inputs.iter_mut().zip(&mut scores) {
                input.reset(game);
                scores.push(input.evaluate(game).raw() * game.turn().sign());
            }
        });
        // A clock says little, and no move has a fixed effect on it, so each position would be drawn.
        shown.retain(|(it, _)| !matches!(*it, Shown::Caption(at) if is_move_clock(&games, at)));
        let mut known = Span::default();
        let whole = shown.iter().map(|(_, samples)| samples).chain(&lengths);
        whole
            .filter(|it| scores.first().map(Vec::len) == Some(it.len()))
            .for_each(|it| _ = known.add(it));
        // An input that tells nothing new would only cost time.
        let inputs = inputs.into_iter().zip(scores).filter(|(_, samples)| known.add(samples));
        let mut scales = Vec::new();
        let mut is_kept =
            |samples| Scale::of(samples).inspect(|&scale| scales.push(scale)).is_some();
        let shown =
            shown.into_iter().filter_map(|(shown, it)| is_kept(it).then_some(shown)).collect();
        for mut samples in lengths {
            samples.extend([0, 1]);
            is_kept(samples);
        }
        let inputs = inputs.filter_map(|((name, _), it)| is_kept(it).then_some(name)).collect();
        self.extras = Extras { has_markers, shown, paths, inputs, scales };

        let (cells, first_gauge, slots) = (self.cells(), self.first_gauge(), self.slots());
        for images in &mut self.symmetries {
            let markers = Vec::from_iter(images.iter().map(|image| image + cells as u16));
            images.extend(&markers[..first_gauge - cells]);
            images.extend(first_gauge as u16..slots as u16);
        }
        if self.has_fixed_effects && self.shown_slots() > cells {
            self.has_fixed_effects = self.survey_moves(walk, SAMPLES).1;
        }
    }
}

fn add_numbers(picture: &Picture, reads_caption: bool, all: &mut Vec<(Shown, Vec<i32>)>) {
    for shown in Shown::list(picture) {
        let number =
            shown.read(picture).filter(|_| reads_caption || !matches!(shown, Shown::Caption(_)));
        match (all.iter().position(|(other, _)| *other == shown), number) {
            (Some(place), Some(number)) => all[place].1.push(number),
            (None, Some(number)) if all.len() < MOST_SHOWN => all.push((shown, vec![number])),
            _ => {}
        }
    }
}
