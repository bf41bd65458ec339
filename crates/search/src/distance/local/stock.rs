//! A stock of promising units as masks, so that a move can price them all.

use crate::bits::{Job, Kernel, Simd, words};
use crate::control::Stream;
use crate::distance::coordinates::heights;
use itertools::Itertools;

pub struct Stock {
    forms: Vec<Vec<f32>>,
    /// One after the other, the points where each unit is +1.
    masks: Vec<u64>,
}

/// The points where `holds`, a whole word at a time.
fn mask_of<T>(values: &[T], holds: impl Fn(&T) -> bool) -> impl Iterator<Item = u64> {
    values.chunks(64).map(move |chunk| {
        let mut bytes = [0u8; 64];
        bytes
            .iter_mut()
            .zip(chunk)
            .for_each(|(byte, value)| *byte = u8::from(holds(value)));
        // The product gathers the low bit of each byte in the top one.
        let packed =
            |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        bytes
            .as_chunks()
            .0
            .iter()
            .rfold(0, |word, eight| word << 8 | packed(eight))
    })
}

impl Stock {
    pub fn new(forms: Vec<Vec<f32>>, columns: &[Vec<f32>]) -> Self {
        let mut masks = Vec::new();
        for form in &forms {
            masks.extend(mask_of(&heights(columns, form), |&height| height >= 0.0));
        }
        Self { forms, masks }
    }

    pub fn len(&self) -> usize {
        self.forms.len()
    }

    /// Each unit's cost at these `stakes`, less that of a unit that is −1 everywhere.
    fn costs(&self, stakes: &[i32], kernel: Kernel) -> Vec<i32> {
        let wanted = mask_of(stakes, |&stake| stake < 0).collect_vec();
        let all_bits = stakes.iter().fold(0, |bits, stake| bits | stake.abs());
        let best: i32 = stakes.iter().map(|&stake| stake.min(0)).sum();
        let mut costs = vec![best; self.len()];
        for bit in words::ones(&[all_bits as u64]) {
            kernel.run(Misses {
                masks: &self.masks,
                wanted: &wanted,
                counted: &mask_of(stakes, |stake| stake.abs() >> bit & 1 == 1).collect_vec(),
                price: 1 << bit,
                costs: &mut costs,
            });
        }
        costs
    }

    /// A unit or its negation, drawn by its Boltzmann odds at `temperature`. The stock must not
    /// be empty.
    pub fn draw(
        &self,
        stakes: &[i32],
        temperature: f64,
        kernel: Kernel,
        stream: &mut Stream,
    ) -> Vec<f32> {
        let (costs, total) = (self.costs(stakes, kernel), stakes.iter().sum::<i32>());
        let better_way = |&cost: &i32| cost.min(total - cost);
        let least = costs.iter().map(better_way).min().expect("there are units");
        let ceiling = least.saturating_add((8.0 * temperature) as i32);
        // Gumbel's trick: the least cost after noise is a draw by those odds.
        let mut drawn = (f64::INFINITY, 0);
        for index in costs.iter().positions(|cost| better_way(cost) <= ceiling) {
            let noise = libm::log(-libm::log(1.0 - stream.fraction()));
            let noisy = f64::from(better_way(&costs[index])) + temperature * noise;
            if noisy < drawn.0 {
                drawn = (noisy, index);
            }
        }
        let cost = costs[drawn.1];
        let sign = if cost == better_way(&cost) { 1.0 } else { -1.0 };
        let form = self.forms[drawn.1].iter().map(|factor| sign * factor);
        form.collect()
    }
}

/// Adds `price` to each unit's cost for each counted point where it is not as wanted.
struct Misses<'a> {
    masks: &'a [u64],
    wanted: &'a [u64],
    counted: &'a [u64],
    price: i32,
    costs: &'a mut [i32],
}

impl Job for Misses<'_> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        simd.enter(
            #[inline(always)]
            || {
                let masks = self.masks.chunks_exact(self.wanted.len());
                for (cost, mask) in self.costs.iter_mut().zip(masks) {
                    let mut misses = 0;
                    for ((unit, wanted), counted) in mask.iter().zip(self.wanted).zip(self.counted)
                    {
                        misses += u64::from(((unit ^ wanted) & counted).count_ones());
                    }
                    *cost += self.price * misses as i32;
                }
            },
        );
    }
}
