//! How two lists of inputs differ. Positions that are alike need only those rows summed.

/// Compares lists of inputs, which may be in any order and hold one input several times.
#[derive(Clone, Default)]
pub struct InputComparer {
    /// For each input, how many more of it the new list has than the old. All 0 between calls.
    surplus: Vec<i32>,
}

impl InputComparer {
    /// Appends to `changes` the inputs that only `new` has, and then those that only `old` has.
    /// Returns the number of the former. All inputs are below `limit`.
    pub fn compare(
        &mut self,
        limit: usize,
        old: &[u16],
        new: &[u16],
        changes: &mut Vec<u16>,
    ) -> usize {
        self.surplus.resize(limit, 0);
        let surplus = &mut self.surplus[..];
        new.iter().for_each(|&input| surplus[usize::from(input)] += 1);
        old.iter().for_each(|&input| surplus[usize::from(input)] -= 1);
        let mut write = |inputs: &[u16], sign: i32| {
            // Every input is written, and kept or overwritten: a branch here cannot be predicted.
            let (start, mut kept) = (changes.len(), 0);
            changes.extend_from_slice(inputs);
            for &input in inputs {
                let is_change = surplus[usize::from(input)] * sign > 0;
                surplus[usize::from(input)] -= sign * i32::from(is_change);
                changes[start + kept] = input;
                kept += usize::from(is_change);
            }
            changes.truncate(start + kept);
            kept
        };
        let added = write(new, 1);
        write(old, -1);
        added
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_counts_as_often_as_it_is_listed() {
        let (mut comparer, mut changes) = (InputComparer::default(), vec![9]);
        assert_eq!(comparer.compare(8, &[1, 5, 5, 5, 2], &[2, 7, 5, 2], &mut changes), 2);
        assert_eq!(changes, [9, 2, 7, 1, 5, 5]);
        assert_eq!(comparer.compare(8, &[5, 2], &[2, 5], &mut changes), 0);
        assert_eq!(changes.len(), 6);
    }
}
