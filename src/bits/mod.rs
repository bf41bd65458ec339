//! Masks of points and the scans over them. Only this module knows about vector instructions.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod columns;
mod mask;
mod portable;
#[cfg(test)]
mod tests;
pub mod words;

pub use columns::Columns;
pub use mask::{Mask, Scale};

/// What a unit must look like on one word of points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pattern {
    /// The values asked for.
    pub values: u64,
    /// Points where every unit must have its value.
    pub always: u64,
    /// Points where a unit must have its value if they are among its walls.
    pub at_walls: u64,
}

impl Pattern {
    #[inline(always)]
    pub fn admits(self, unit: u64, walls: u64) -> bool {
        (unit ^ self.values) & (self.always | walls & self.at_walls) == 0
    }
}

/// One implementation of the scans. A value of the type is proof that this CPU can run it.
pub trait Simd: Copy + Send + Sync + 'static {
    /// Runs `body` with the instructions enabled, so that scans inlined into it use them.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    /// Copies, in order, the masks among the first `len` of `from` that weigh less than `limit`
    /// on `care`. This is `from[..len].filter(|mask| scale.weigh(mask & care) < limit)`.
    fn filter<const W: usize>(
        self,
        from: &Columns<W>,
        len: usize,
        query: Query<'_, W>,
        into: &mut Columns<W>,
    );

    /// Writes the positions of the units that `pattern` admits to the start of `found`, and
    /// returns their number. `found` needs [`SPARE`] more places than there are units.
    fn matching(self, units: &[u64], walls: &[u64], pattern: Pattern, found: &mut [u32]) -> usize;

    /// For each of the 64 bits, the total weight of the `terms` whose word has that bit. The
    /// weights must add up to less than 2^16.
    fn loads<'a>(self, terms: impl Iterator<Item = (&'a u64, &'a Weight)>) -> Block;

    /// The mask of the `values` that are at least `threshold`.
    fn at_least(self, values: &Block, threshold: u16) -> u64;

    /// The bits of `word` at the places of `mask`, moved together at the low end.
    fn extract(self, word: u64, mask: u64) -> u64;
}

/// A number for each bit of a word.
pub type Block = [u16; 64];

/// A word's weight in [`Simd::loads`]. It stands in both halves, as a vector is filled from 32 bits
/// of memory with no arithmetic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weight(u32);

impl Weight {
    #[inline(always)]
    pub fn new(weight: u16) -> Self {
        Self(u32::from(weight) << 16 | u32::from(weight))
    }

    #[inline(always)]
    pub fn get(self) -> u16 {
        self.0 as u16
    }
}

/// The test that [`Simd::filter`] applies.
#[derive(Clone, Copy)]
pub struct Query<'a, const W: usize> {
    pub care: Mask<W>,
    pub scale: &'a Scale<W>,
    pub limit: u32,
}

/// Room past the end of an output, so that a scan may always store a whole vector.
pub const SPARE: usize = 16;

/// Asks for the cache line after the end of `words`, which is about to grow into it.
#[inline(always)]
pub fn prefetch_past(words: &[u64]) {
    let next_line = words.as_ptr_range().end.wrapping_add(8);
    // SAFETY: every x86-64 CPU has the instruction, and it faults on no address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(next_line.cast());
    }
    let _ = next_line;
}

/// Work that is compiled once for each [`Simd`].
pub trait Job {
    type Output;
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// A choice of scans. All of them give the same results.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Choice);

#[derive(Clone, Copy, Debug)]
enum Choice {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable,
}

impl Kernel {
    /// The kernels that this CPU can run, fastest first.
    pub fn available() -> Vec<Self> {
        let choices = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Choice::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Choice::Avx2),
            Some(Choice::Portable),
        ];
        choices.into_iter().flatten().map(Self).collect()
    }

    /// The kernel's name on the command line.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "avx2",
            Choice::Portable => "portable",
        }
    }

    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(simd) => job.run(simd),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(simd) => job.run(simd),
            Choice::Portable => job.run(portable::Portable),
        }
    }
}

impl Default for Kernel {
    fn default() -> Self {
        Self::available()[0]
    }
}
