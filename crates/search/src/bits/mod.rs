//! Masks of points and the scans over them. Only this module knows about vector instructions.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod columns;
mod intervals;
mod kernel;
mod mask;
mod portable;
mod products;
mod simd;
#[cfg(test)]
mod tests;

pub use columns::{Columns, SPARE};
pub use intervals::Intervals;
pub use kernel::{Job, Kernel};
pub use lbexplore_check::words;
pub use mask::{Mask, Scale};
pub use products::{PICKED, Picked, STRIP, Strip};
pub use simd::{Block, Pattern, Query, Simd, Weight};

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

#[inline(always)]
pub fn hash(mask: &[u64]) -> u64 {
    use std::hash::{BuildHasher, Hasher};
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    mask.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}
