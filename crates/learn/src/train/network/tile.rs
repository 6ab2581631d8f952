//! Arithmetic on a tile of hidden units, written so that the compiler vectorises it.

#[inline(always)]
pub fn activation(sum: f32) -> f32 {
    sum.clamp(0.0, 1.0).powi(2)
}

#[inline(always)]
pub fn activation_derivative(sum: f32) -> f32 {
    if sum > 0.0 && sum < 1.0 { 2.0 * sum } else { 0.0 }
}

/// Adds by eight lanes first: the compiler may not reorder a sum of floats to do that itself.
#[inline(always)]
pub fn total<const N: usize>(terms: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for [a, b, c, d] in terms.as_chunks().0.as_chunks().0 {
        add(&mut sums, &each(&each(a, b, |a, b| a + b), &each(c, d, |c, d| c + d), |x, y| x + y));
    }
    sums.iter().sum()
}

#[inline(always)]
pub fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    *sums = each(sums, terms, |sum, term| sum + term);
}

#[inline(always)]
pub fn each<T: Copy, U: Copy + Default, const N: usize>(
    a: &[T; N],
    b: &[T; N],
    combine: impl Fn(T, T) -> U,
) -> [U; N] {
    let mut combined = [U::default(); N];
    for lane in 0..N {
        combined[lane] = combine(a[lane], b[lane]);
    }
    combined
}
