//! Sets the places of a [`Plan`] in lines of text.

use std::collections::BTreeMap;

use crate::{Cell, Plan, Spot};

/// Turns positions into lines or columns of text. Each gap is rounded up by itself, so that equal
/// gaps look equal, and even a small one shows.
struct Axis(Vec<(f32, usize)>);

impl Axis {
    fn new(positions: impl Iterator<Item = f32>, pitch: usize) -> Self {
        /// So much of a character is taken for an error of rounding.
        const SLACK: f32 = 0.1;
        let mut positions = Vec::from_iter(positions);
        positions.sort_by(f32::total_cmp);
        let mut steps: Vec<(f32, usize)> = Vec::new();
        for position in positions {
            let (last, at) = steps.last().copied().unwrap_or((position, 0));
            steps.push((position, at + ((position - last) * pitch as f32 - SLACK).ceil() as usize));
        }
        Axis(steps)
    }

    fn at(&self, position: f32) -> usize {
        let before = self.0.partition_point(|step| step.0 < position);
        self.0.get(before).or(self.0.last()).map_or(0, |step| step.1)
    }
}

/// A plan whose cells are all `width` characters wide.
pub(crate) struct Sheet<'a> {
    plan: &'a Plan,
    width: usize,
    /// How far each row lies to the right of the one above, in cells.
    slant: f32,
    across: Axis,
    down: Axis,
}

impl<'a> Sheet<'a> {
    pub fn new(plan: &'a Plan, width: usize, slant: f32) -> Self {
        let centres = plan.iter().map(|(_, place)| place.centre);
        let spots = Vec::from_iter(centres.chain(plan.labels.iter().map(|label| label.0)));
        // Lines need room between the places.
        let gap = usize::from(!plan.lines.is_empty());
        let across = Axis::new(spots.iter().map(|(x, y)| x + y * slant), width + gap);
        let down = Axis::new(spots.iter().map(|spot| spot.1), 1 + gap);
        Sheet { plan, width, slant, across, down }
    }

    /// The column of text where a cell at this spot starts, and its line.
    pub fn at(&self, (x, y): Spot) -> (usize, usize) {
        (self.across.at(x + y * self.slant), self.down.at(y))
    }

    /// The lines of text, each with its width, with `draw` for each place and `label` for each
    /// label that is on none.
    pub fn lines(
        &self,
        draw: impl Fn(Cell) -> String,
        label: impl Fn(&str) -> String,
    ) -> Vec<(String, usize)> {
        let mut parts = vec![Vec::new(); self.down.0.last().map_or(0, |step| step.1 + 1)];
        let mut add = |spot, text: String, width: usize| {
            let (column, line) = self.at(spot);
            parts[line].push((column, text, width));
        };
        self.plan.iter().for_each(|(cell, place)| add(place.centre, draw(cell), self.width));
        for (spot, text) in &self.plan.labels {
            if self.plan.iter().all(|(_, place)| place.centre != *spot) {
                let text = label(text);
                add(*spot, text.clone(), text.chars().count());
            }
        }
        let strokes = self.strokes();
        let line = |(line, mut parts): (usize, Vec<(usize, String, usize)>)| {
            let last_stroke = strokes.range((line, 0)..(line + 1, 0)).next_back();
            parts.extend(last_stroke.map(|(at, _)| (at.1 + 1, String::new(), 0)));
            parts.sort_by_key(|part| part.0);
            let (mut text, mut end) = (String::new(), 0);
            // A place that would cover another is pushed to the right.
            for (start, part, width) in parts {
                text.extend((end..start).map(|at| strokes.get(&(line, at)).unwrap_or(&' ')));
                text += &part;
                end = end.max(start) + width;
            }
            (text, end)
        };
        parts.into_iter().enumerate().map(line).collect()
    }

    /// The characters that draw the links, by line and column.
    fn strokes(&self) -> BTreeMap<(usize, usize), char> {
        let mut strokes = BTreeMap::new();
        for link in self.plan.links() {
            let mut ends = link.map(|cell| {
                let (column, line) = self.plan.get(cell).map_or((0, 0), |it| self.at(it.centre));
                // A cell's text ends just before its last column.
                (line, column + self.width.saturating_sub(2))
            });
            ends.sort_unstable();
            let [(top, from), (bottom, to)] = ends;
            if top == bottom {
                strokes.extend((from..to).map(|column| ((top, column), '-')));
            }
            let stroke = ['/', '|', '\\'][(to.cmp(&from) as isize + 1) as usize];
            for line in top + 1..bottom {
                let column = (from * (bottom - line) + to * (line - top)) / (bottom - top);
                let held = strokes.entry((line, column)).or_insert(stroke);
                *held = if *held == stroke { stroke } else { 'X' };
            }
        }
        strokes
    }
}
