//! The bitboard layout: column after column, each from the bottom, with a spare bit on top that
//! keeps lines from running on into the next column.

/// The size of a board, and the masks that follow from it.
#[derive(Clone, Debug)]
pub struct Shape {
    pub columns: u8,
    pub rows: u8,
    pub cells: u64,
    pub bottom: u64,
    /// The first, third and so on from the bottom: the rows that tend to fall to the first side.
    pub odd_rows: u64,
    /// Ever wider bands of columns around the middle.
    pub middles: [u64; 3],
    /// The top row, and every second one below it.
    pub upper_rows: u64,
    first_column: u64,
    /// How far apart the bits of a line are: up, across, and along the two diagonals.
    steps: [u64; 4],
    /// 2^16 divided by the bits of a column, rounded up: multiplying is faster than dividing.
    reciprocal: u32,
}

impl Shape {
    pub fn new(columns: u8, rows: u8) -> Self {
        let height = u64::from(rows) + 1;
        let bottom: u64 = (0..u64::from(columns)).map(|column| 1 << (column * height)).sum();
        let first_column: u64 = (1 << rows) - 1;
        let band = |reach: u8| {
            let near = (0..columns).filter(|column| (2 * column + 1).abs_diff(columns) <= reach);
            near.map(|column| first_column << (u64::from(column) * height)).sum()
        };
        Shape {
            middles: [1, 3, 5].map(band),
            columns,
            rows,
            cells: bottom * first_column,
            bottom,
            odd_rows: bottom * (first_column & 0x5555_5555_5555_5555),
            upper_rows: bottom * (0xaaaa_aaaa_aaaa_aaaa >> (64 - rows)),
            first_column,
            // Only a lone column is so tall that a step would leave the word.
            steps: [1, height, height - 1, height + 1].map(|step| step.min(63)),
            reciprocal: (1u32 << 16).div_ceil(height as u32),
        }
    }

    #[inline(always)]
    fn height(&self) -> u8 {
        self.rows + 1
    }

    #[inline(always)]
    pub fn column(&self, column: u8) -> u64 {
        self.first_column << (column * self.height())
    }

    #[inline(always)]
    pub fn column_of(&self, place: u8) -> u8 {
        ((u32::from(place) * self.reciprocal) >> 16) as u8
    }

    /// The cell in `column` and `row`, counted from the bottom left.
    pub fn cell(&self, column: usize, row: usize) -> u64 {
        1 << (column * usize::from(self.height()) + row)
    }

    /// The bits that make four in a line with three of `stones`. Some may be off the board.
    #[inline(always)]
    pub fn fours(&self, stones: u64) -> u64 {
        let mut fours = 0;
        for step in self.steps {
            let (before, after) = (stones << step, stones >> step);
            let two_before = before & (before << step);
            let two_after = after & (after >> step);
            fours |= two_before & ((two_before << step) | after);
            fours |= two_after & ((two_after >> step) | before);
        }
        fours
    }

    /// Whether `cells` hold four in a line.
    #[inline(always)]
    pub fn has_four(&self, cells: u64) -> bool {
        let mut starts = 0;
        for step in self.steps {
            let pairs = cells & cells >> step;
            starts |= pairs & pairs >> step >> step;
        }
        starts != 0
    }

    /// In each column, the bits up to and including the lowest of `marks`, or all if it has none.
    #[inline(always)]
    pub fn up_to(&self, marks: u64) -> u64 {
        let marks = marks | (self.cells + self.bottom);
        marks ^ (marks - self.bottom)
    }

    /// `bits`, the spare ones included, with left and right swapped.
    #[inline(always)]
    pub fn mirror(&self, mut bits: u64) -> u64 {
        let mut mirrored = 0u64;
        for _ in 0..self.columns {
            mirrored =
                mirrored.wrapping_shl(self.height().into()) | (bits & (self.first_column << 1 | 1));
            bits = bits.wrapping_shr(self.height().into());
        }
        mirrored
    }
}
