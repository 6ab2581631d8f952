//! Lets a cell that shows a number learn from the numbers near it: 41 points are much like 42.

use anyply_network::patterns::Encoder;

/// A cell with fewer states has time to learn each by itself.
const FEWEST_STATES: usize = 10;
/// How far the smoothing reaches, as a fraction of the cell's numbers.
const REACH: f32 = 0.15;
/// A smaller share of the gradient is not worth the time.
const LEAST_SHARE: f32 = 0.01;

/// For each row, the rows that its gradient also goes to, each with its share.
pub(super) fn neighbours(encoder: &Encoder) -> Vec<Vec<(u32, f32)>> {
    let mut neighbours = Vec::new();
    for table in &encoder.tables {
        let &[cell] = encoder.cells(table) else { continue };
        let numbers: Vec<_> = encoder.board.numbers(cell.into()).collect();
        if numbers.iter().flatten().count() < FEWEST_STATES {
            continue;
        }
        let rows = || (table.first_row..).zip(&numbers).filter_map(|(row, it)| Some((row, (*it)?)));
        neighbours
            .resize(neighbours.len().max(table.first_row as usize + numbers.len()), Vec::new());
        for (row, (owner, _)) in rows() {
            let alike = || rows().filter(|(_, (other, _))| *other == owner).map(|(row, _)| row);
            let reach = REACH * alike().count() as f32;
            let share = |other: u32| {
                let distance = other.abs_diff(row) as f32 / reach;
                (1.0 + distance) * (-distance).exp()
            };
            let others = alike().filter(|&other| other != row).map(|other| (other, share(other)));
            neighbours[row as usize] = others.filter(|&(_, share)| share > LEAST_SHARE).collect();
        }
    }
    neighbours
}
