//! Masks of any length, as slices of words. Point `i` is bit `i % 64` of word `i / 64`.

pub fn needed(points: usize) -> usize {
    points.div_ceil(64)
}

#[inline(always)]
pub fn get(mask: &[u64], point: usize) -> bool {
    mask[point / 64] >> (point % 64) & 1 == 1
}

#[inline(always)]
pub fn flip(mask: &mut [u64], point: usize) {
    mask[point / 64] ^= 1 << (point % 64);
}

pub fn from_fn(points: usize, mut is_set: impl FnMut(usize) -> bool) -> Vec<u64> {
    let mut mask = vec![0; needed(points)];
    for point in 0..points {
        mask[point / 64] |= u64::from(is_set(point)) << (point % 64);
    }
    mask
}

pub fn full(points: usize) -> Vec<u64> {
    from_fn(points, |_| true)
}

/// The points that are set, in order.
pub fn ones(mask: &[u64]) -> impl Iterator<Item = usize> + '_ {
    mask.iter().enumerate().flat_map(|(index, &word)| {
        let nonzero = |rest: u64| (rest != 0).then_some(rest);
        std::iter::successors(nonzero(word), move |rest| nonzero(rest & (rest - 1)))
            .map(move |rest| index * 64 + rest.trailing_zeros() as usize)
    })
}

pub fn distance(a: &[u64], b: &[u64]) -> usize {
    a.iter()
        .zip(b)
        .map(|(a, b)| (a ^ b).count_ones() as usize)
        .sum()
}

#[inline(always)]
pub fn hash(mask: &[u64]) -> u64 {
    use std::hash::{BuildHasher, Hasher};
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    mask.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}
