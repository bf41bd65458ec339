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
    let word = |index: usize| u64::MAX >> (64 * (index + 1)).saturating_sub(points);
    (0..needed(points)).map(word).collect()
}

/// The points that are set, in order.
pub fn ones(mask: &[u64]) -> impl Iterator<Item = usize> + '_ {
    mask.iter().enumerate().flat_map(|(index, &word)| {
        let nonzero = |rest: u64| (rest != 0).then_some(rest);
        std::iter::successors(nonzero(word), move |rest| nonzero(rest & (rest - 1)))
            .map(move |rest| index * 64 + rest.trailing_zeros() as usize)
    })
}

#[inline(always)]
pub fn count(mask: &[u64]) -> usize {
    mask.iter().map(|word| word.count_ones() as usize).sum()
}

pub fn distance(a: &[u64], b: &[u64]) -> usize {
    a.iter()
        .zip(b)
        .map(|(a, b)| (a ^ b).count_ones() as usize)
        .sum()
}

/// Calls `visit` on the points that are set, in order. Inner loops run faster so than on [`ones`].
#[inline(always)]
pub fn for_each_one(mask: &[u64], mut visit: impl FnMut(usize)) {
    for (index, mut rest) in mask.iter().copied().enumerate() {
        while rest != 0 {
            visit(index * 64 + rest.trailing_zeros() as usize);
            rest &= rest - 1;
        }
    }
}

/// Swaps bit j of word i with bit i of word j, by swapping ever smaller corners.
pub fn transpose(square: &mut [u64; 64]) {
    let mut low_halves = u64::MAX >> 32;
    for side in [32, 16, 8, 4, 2, 1] {
        for band in square.chunks_exact_mut(2 * side) {
            let (upper, lower) = band.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> side ^ *lower) & low_halves;
                *upper ^= swapped << side;
                *lower ^= swapped;
            }
        }
        low_halves ^= low_halves << (side / 2);
    }
}

/// The point that has `rank` set points before it, and is set.
#[inline(always)]
pub fn nth_one(mask: &[u64], mut rank: usize) -> usize {
    let mut index = 0;
    while let Some(later) = rank.checked_sub(mask[index].count_ones() as usize) {
        (index, rank) = (index + 1, later);
    }
    let rest = (0..rank).fold(mask[index], |rest, _| rest & (rest - 1));
    64 * index + rest.trailing_zeros() as usize
}
