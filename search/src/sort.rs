//! Sorting that is compiled once. The library's sorts are thousands of lines for each type and key,
//! and every game would bring several.

/// Sorts by falling `rank`, and keeps equals in their order.
pub(crate) fn by_rank<T>(items: &mut [T], rank: impl Fn(&T) -> i64) {
    let mut order = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        order.push((-rank(item), index));
    }
    permute(&mut order, &mut |a, b| items.swap(a, b));
}

/// Sorts `order`, and calls `swap` so as to bring the items that it indexes into that order.
pub(crate) fn permute(order: &mut [(i64, usize)], swap: &mut dyn FnMut(usize, usize)) {
    order.sort_unstable();
    for place in 0..order.len() {
        // An item before `place` has been swapped away, to where its entry now points.
        let mut source = order[place].1;
        while source < place {
            source = order[source].1;
        }
        order[place].1 = source;
        swap(place, source);
    }
}

#[test]
fn equals_keep_their_order() {
    let mut words = ["bb", "a", "dddd", "cc", "e", "fff"];
    by_rank(&mut words, |word| word.len() as i64);
    assert_eq!(words, ["dddd", "fff", "bb", "cc", "a", "e"]);
}
