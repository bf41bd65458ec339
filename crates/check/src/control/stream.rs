//! Seeded random streams. Everything is drawn from raw words of PCG, whose values are fixed, so
//! the points and targets of a seed never change.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// What a stream is for. The numbers are part of every seed's meaning.
#[derive(Clone, Copy)]
pub enum Purpose {
    Points = 1,
    Target = 2,
    Annealing = 3,
    Blocks = 4,
    Census = 5,
    Estimate = 6,
    Approximation = 7,
    Training = 8,
    Shuffle = 9,
    Audit = 10,
    Bootstrap = 20,
}

#[derive(Clone)]
pub struct Stream(Pcg64Mcg);

/// The output function of Steele, Lea and Flood's SplitMix64.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

impl Stream {
    pub fn new(seed: u64, purpose: Purpose, index: u64) -> Self {
        let high = scramble(scramble(seed) ^ purpose as u64);
        let low = scramble(high ^ scramble(index));
        Self(Pcg64Mcg::new(
            u128::from(high ^ scramble(low)) << 64 | u128::from(low),
        ))
    }

    /// A stream that depends on a mask, so that a target is searched alike wherever it came from.
    pub fn keyed(mask: &[u64], purpose: Purpose, index: u64) -> Self {
        Self::new(
            mask.iter().fold(0, |key, word| scramble(key ^ word)),
            purpose,
            index,
        )
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform on `0..bound`, up to a bias of `bound / 2^64`.
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// Uniform on [0, 1).
    pub fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Standard normal, by Box and Muller. `libm` gives the same digits on every system.
    pub fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(1.0 - self.fraction())).sqrt()
            * libm::cos(std::f64::consts::TAU * self.fraction())
    }

    /// The number of successes before a failure, each with odds `success / 2^16`.
    #[inline(always)]
    pub fn geometric(&mut self, success: u16) -> u32 {
        let mut count = 0;
        while (self.word() >> 48) < u64::from(success) {
            count += 1;
        }
        count
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
