//! The numbers that a network reads besides the tokens. Each is a gauge: a slot after the board's
//! cells, whose state is the number in steps.

use anyply_game_core::{AnyEvaluator, Picture, Side};
use serde::{Deserialize, Serialize};

/// Numbers that a game's author gives, each with its name. Like any score, one is for the side to move.
pub type Inputs<G> = Vec<(String, AnyEvaluator<G>)>;

/// No more of a picture's numbers are read.
pub(super) const MOST_SHOWN: usize = 32;
/// This share of the samples at each end is left out of a gauge's range, as an evaluator may give a
/// won position a huge score.
const OUTLIERS: f32 = 0.005;

/// Where a picture shows a number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Shown {
    /// The counter with this name and side, after so many others that have them.
    Counter(String, Option<u8>, u8),
    /// The number in the caption, after so many others.
    Caption(u8),
}

impl Shown {
    /// All that `picture` shows.
    pub fn list(picture: &Picture) -> Vec<Shown> {
        let mut list = Vec::new();
        for counter in picture.counters.iter().take(MOST_SHOWN) {
            let shown =
                |earlier| Shown::Counter(counter.name.to_string(), seat(counter.side), earlier);
            list.extend((0..u8::MAX).map(shown).find(|shown| !list.contains(shown)));
        }
        list.extend(
            (0..picture.caption_numbers().take(MOST_SHOWN).count() as u8).map(Shown::Caption),
        );
        list
    }

    #[inline]
    pub fn read(&self, picture: &Picture) -> Option<i32> {
        match self {
            Shown::Counter(name, side, earlier) => {
                let counters = picture.counters.iter();
                let mut alike = counters.filter(|it| seat(it.side) == *side && it.name == **name);
                alike.nth((*earlier).into()).filter(|it| !it.is_blank()).map(|it| it.value)
            }
            Shown::Caption(earlier) => picture.caption_numbers().nth((*earlier).into()),
        }
    }
}

fn seat(side: Option<Side>) -> Option<u8> {
    side.map(|side| side.index() as u8)
}

/// Whether the number at `place` counts moves until some event restarts it, like the halfmove clock
/// of chess. `games` have the numbers of each position's caption.
pub(super) fn is_move_clock(games: &[Vec<Vec<i32>>], place: u8) -> bool {
    /// A number that stays below this is rather the phase of a turn.
    const SHORTEST: i32 = 8;
    let number = |numbers: &Vec<i32>| numbers.get(usize::from(place)).copied().unwrap_or(0);
    let pairs = games.iter().flat_map(|game| game.windows(2));
    let mut steps = pairs.map(|pair| (number(&pair[0]), number(&pair[1])));
    steps.clone().any(|(_, new)| new >= SHORTEST)
        && steps.clone().any(|(old, new)| new < old)
        && steps.all(|(old, new)| new == 0 || new == old || new == old.saturating_add(1))
}

/// Turns a number into a state. State 0 is for a number that is not there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Scale {
    lowest: i32,
    step: u32,
    /// The highest state.
    pub top: u8,
}

impl Scale {
    /// A scale for twice the range of these `samples`, as good play goes further than random play.
    /// `None` if they are all the same.
    pub fn of(mut samples: Vec<i32>) -> Option<Scale> {
        samples.sort_unstable();
        let ends = |share: f32| {
            let skipped = (samples.len() as f32 * share) as usize;
            let ends = (*samples.get(skipped)?, samples[samples.len() - 1 - skipped]);
            (ends.0 < ends.1).then_some((i64::from(ends.0), i64::from(ends.1)))
        };
        let (low, high) = ends(OUTLIERS).or_else(|| ends(0.0))?;
        let unit = samples.windows(2).map(|pair| pair[1].abs_diff(pair[0])).fold(0, gcd);
        let margin = ((high - low) / i64::from(unit) / 2 + 2) * i64::from(unit);
        let units = (high - low + 2 * margin) as u64 / u64::from(unit);
        let units_per_step = units.div_ceil(u64::from(u8::MAX) - 1);
        Some(Scale {
            lowest: (low - margin).max(i32::MIN.into()) as i32,
            step: (units_per_step * u64::from(unit)).min(u32::MAX.into()) as u32,
            top: (units / units_per_step + 1) as u8,
        })
    }

    /// The lowest number with this `state`, which is not 0.
    pub fn number(self, state: u8) -> i32 {
        self.lowest.saturating_add_unsigned(self.step.saturating_mul(u32::from(state) - 1))
    }

    #[inline]
    pub fn state(self, number: i32) -> u8 {
        let steps = number.max(self.lowest).abs_diff(self.lowest) / self.step.max(1);
        steps.saturating_add(1).min(self.top.into()) as u8
    }
}

/// The weighted sums of some gauges' samples, as an orthonormal basis.
#[derive(Default)]
pub(super) struct Span(Vec<Vec<f64>>);

impl Span {
    /// Adds `samples`, unless they are all but a weighted sum already. Says whether it did.
    pub fn add(&mut self, samples: &[i32]) -> bool {
        /// The least share of their variance that must be new.
        const NEW: f64 = 1e-4;
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let mean = samples.iter().copied().map(f64::from).sum::<f64>() / samples.len() as f64;
        let mut rest = Vec::from_iter(samples.iter().map(|&it| f64::from(it) - mean));
        let all = dot(&rest, &rest);
        for unit in &self.0 {
            let part = dot(unit, &rest);
            rest.iter_mut().zip(unit).for_each(|(rest, unit)| *rest -= part * unit);
        }
        let new = dot(&rest, &rest);
        self.0.extend((new > NEW * all).then(|| rest.iter().map(|it| it / new.sqrt()).collect()));
        new > NEW * all
    }
}

pub(super) fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[test]
fn only_a_long_count_that_restarts_is_a_move_clock() {
    let is_clock = |games: &[&[i32]]| {
        let captions = |game: &&[i32]| game.iter().map(|&it| vec![7, it]).collect();
        is_move_clock(&Vec::from_iter(games.iter().map(captions)), 1)
    };
    assert!(is_clock(&[&[0, 1, 0, 0, 1], &[6, 7, 7, 8]]));
    let (points, phase, stake) = ([6, 7, 7, 8], [0, 1, 2, 0, 1, 2], [0, 4, 9, 0]);
    assert!(!is_clock(&[&points, &[0, 1]]) && !is_clock(&[&phase]) && !is_clock(&[&stake]));
}

#[test]
fn a_span_takes_only_what_is_no_weighted_sum_of_the_rest() {
    let mut span = Span::default();
    let samples = [[1, 2, 3, 4], [0, 1, 0, 1], [12, 11, 16, 15], [7; 4], [1, 4, 9, 16]];
    assert_eq!(samples.map(|it| span.add(&it)), [true, true, false, false, true]);
}

#[test]
fn a_scale_tells_its_samples_apart_and_takes_any_number() {
    let scale = Scale::of(vec![-300, 0, 100, 500]).unwrap();
    let states = [i32::MIN, -400, -300, 0, 100, 500, 600, i32::MAX].map(|it| scale.state(it));
    assert!(states.is_sorted_by(|a, b| a < b) && states[0] == 1 && states[7] == scale.top);
    assert_eq!(Scale::of(vec![7, 7]), None);
    let widest = Scale::of(vec![i32::MIN, 1, i32::MAX]).unwrap();
    assert!(widest.state(i32::MIN) < widest.state(1) && widest.state(1) < widest.state(i32::MAX));
}
