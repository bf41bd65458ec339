//! The scans for any CPU. Every item is stored and only a hit advances, which avoids a branch.

use super::{Columns, Pattern, Query, Simd};

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Simd for Portable {
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn filter<const W: usize>(
        self,
        from: &Columns<W>,
        len: usize,
        query: Query<'_, W>,
        into: &mut Columns<W>,
    ) {
        into.prepare(from, len);
        let mut kept = 0;
        for index in 0..len {
            let mask = from.get(index);
            into.set(kept, mask);
            kept += usize::from(query.scale.weigh(mask & query.care) < query.limit);
        }
        into.len = kept;
    }

    #[inline(always)]
    fn matching(self, units: &[u64], walls: &[u64], pattern: Pattern, found: &mut [u32]) -> usize {
        matching_from(0, units, walls, pattern, found)
    }
}

/// [`Simd::matching`] on the units from `start` on.
#[inline(always)]
pub fn matching_from(
    start: usize,
    units: &[u64],
    walls: &[u64],
    pattern: Pattern,
    found: &mut [u32],
) -> usize {
    let mut count = 0;
    for index in start..units.len() {
        found[count] = index as u32;
        count += usize::from(pattern.admits(units[index], walls[index]));
    }
    count
}
