//! Ways to swap the sides in a position. If the game is the same for both, what one side learns
//! holds for the other. No game can reach the swapped position to prove that, so these are guesses.

use anyply_game_core::{Picture, Symmetries};

use super::gauges::{Scale, Shown};
use super::{Board, Footprint, NOBODY, Reader, TokenKind};

/// For each slot, the slot that it goes to, and what each of its states is there.
#[derive(Clone, PartialEq)]
pub struct SideSwap(Vec<(usize, Vec<u8>)>);

impl SideSwap {
    /// Sets `swapped` to `states` with the sides swapped.
    #[inline]
    pub fn apply(&self, states: &[u8], swapped: &mut [u8]) {
        for ((image, images), &state) in self.0.iter().zip(states) {
            swapped[*image] = images[usize::from(state)];
        }
    }

    /// The cells that a move has with the sides swapped.
    #[inline]
    pub fn footprint(&self, Footprint(cells): Footprint) -> Footprint {
        Footprint(cells.map(|cell| self.0.get(usize::from(cell)).map_or(cell, |it| it.0 as u16)))
    }
}

impl Board {
    /// The swaps that leave the cells of the `start` as they are. Where sides only take turns to fill
    /// an empty board, it matters who began, so there are none unless it has paths.
    pub fn side_swaps(&self, start: &Picture) -> Vec<SideSwap> {
        let start = Reader::default().read(self, start)[..self.cells()].to_vec();
        let (cells, all) = (self.cells(), Symmetries::of_grid(self.columns, self.rows));
        let mut swaps = Vec::new();
        if start.iter().all(|&state| state == 0) && !self.has_paths() {
            return swaps;
        }
        for number in all.numbers() {
            let image = |cell: usize| {
                self.index(all.image(number, (cell % self.columns, cell / self.columns)))
            };
            let of_cell = |cell| {
                Some((image(cell)?, swap_tokens(self.alphabet(cell), self.alphabet(image(cell)?))?))
            };
            let Some(mut slots) = (0..cells).map(of_cell).collect::<Option<Vec<_>>>() else {
                continue;
            };
            if slots
                .iter()
                .zip(&start)
                .any(|((image, images), &state)| images[usize::from(state)] != start[*image])
            {
                continue;
            }
            let markers = slots.iter().map(|(image, _)| (cells + image, vec![0, 1]));
            slots.extend(Vec::from_iter(markers.take(self.first_gauge() - cells)));
            let gauges = self.gauge_pairings().into_iter().map(|pairs| self.swap_gauges(&pairs));
            for swap in gauges.map(|gauges| SideSwap([slots.clone(), gauges].concat())) {
                swaps.extend((!swaps.contains(&swap)).then_some(swap));
            }
        }
        swaps
    }

    /// Ways to give each gauge a partner, and a sign. Of numbers that say nothing of whose they are,
    /// the first side's may each come before the second's, or all of them, or none may be a side's.
    fn gauge_pairings(&self) -> Vec<Vec<(usize, i32)>> {
        let (shown, inputs) = (&self.extras.shown, &self.extras.inputs);
        let first_input = self.extras.scales.len() - inputs.len();
        let mut pairs = Vec::from_iter((0..self.extras.scales.len()).map(|gauge| (gauge, 1)));
        let mut unowned = Vec::new();
        for (gauge, number) in shown.iter().enumerate() {
            match number {
                Shown::Counter(name, Some(side), earlier) => {
                    let partner = Shown::Counter(name.clone(), Some(side ^ 1), *earlier);
                    pairs[gauge].0 = shown.iter().position(|it| *it == partner).unwrap_or(gauge);
                }
                _ => unowned.push(gauge),
            }
        }
        (shown.len()..first_input)
            .for_each(|gauge| pairs[gauge].0 = shown.len() + ((gauge - shown.len()) ^ 1));
        for (gauge, name) in (first_input..).zip(inputs) {
            // An input that each side has is named with the side's number. Any other is a lead.
            let stem = |name: &'_ String| Some(name.rsplit_once(' ')?.0.to_owned());
            let partner = inputs
                .iter()
                .position(|it| it != name && stem(it).is_some() && stem(it) == stem(name));
            pairs[gauge] = partner.map_or((gauge, -1), |partner| (first_input + partner, 1));
        }
        let paired = |gap: usize| {
            let mut pairs = pairs.clone();
            for group in unowned.chunks_exact(2 * gap.max(1)).filter(|_| gap > 0) {
                (0..gap).for_each(|place| pairs.swap(group[place], group[place + gap]));
            }
            pairs
        };
        [0, 1, unowned.len() / 2].map(paired).into()
    }

    fn swap_gauges(&self, pairs: &[(usize, i32)]) -> Vec<(usize, Vec<u8>)> {
        let scales = &self.extras.scales;
        let swap = |(&(partner, sign), scale): (&(usize, i32), &Scale)| {
            let image = |state| scales[partner].state(scale.number(state).saturating_mul(sign));
            (
                self.first_gauge() + partner,
                [0].into_iter().chain((1..=scale.top).map(image)).collect(),
            )
        };
        pairs.iter().zip(scales).map(swap).collect()
    }
}

/// What each state of the alphabet `from` is in `to`. The sides' tokens pair up in order, or else by
/// the nearest number.
fn swap_tokens(from: &[TokenKind], to: &[TokenKind]) -> Option<Vec<u8>> {
    let image = |kind: &TokenKind| {
        let partner = if kind.owner == NOBODY { NOBODY } else { kind.owner ^ 1 };
        let own = Vec::from_iter(from.iter().filter(|it| it.owner == kind.owner));
        let theirs = Vec::from_iter((1..=u8::MAX).zip(to).filter(|(_, it)| it.owner == partner));
        let (state, _) = match kind.number {
            Some(number) => theirs
                .iter()
                .min_by_key(|(_, it)| it.number.map_or(u64::MAX, |it| it.abs_diff(number)))?,
            None => theirs.get(
                own.iter().position(|&it| it == kind).filter(|_| own.len() == theirs.len())?,
            )?,
        };
        Some(*state)
    };
    [Some(0)].into_iter().chain(from.iter().map(image)).collect()
}
