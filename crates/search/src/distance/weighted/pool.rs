//! The heavy units that the weights are tuned against.

use crate::bits::words;
use crate::distance::coordinates::heights;
use crate::distance::pairs::Pair;

/// A fixed number of slots, each empty or holding a unit.
pub struct Pool {
    forms: Vec<Option<Vec<f32>>>,
    /// For each point, a mask of the slots whose unit is +1 there.
    above: Vec<u64>,
    either_way: bool,
}

impl Pool {
    pub fn new(points: usize, slots: usize, either_way: bool) -> Self {
        Self {
            forms: vec![None; slots],
            above: vec![0; points * words::needed(slots)],
            either_way,
        }
    }

    pub fn slots(&self) -> usize {
        self.forms.len()
    }

    pub fn forms(&self) -> impl Iterator<Item = &Vec<f32>> {
        self.forms.iter().flatten()
    }

    fn width(&self) -> usize {
        words::needed(self.slots())
    }

    /// Puts units into the empty slots, as far as there are any.
    pub fn admit(&mut self, forms: Vec<Vec<f32>>, columns: &[Vec<f32>]) {
        let width = self.width();
        let empty = self
            .forms
            .iter_mut()
            .enumerate()
            .filter(|(_, form)| form.is_none());
        for ((slot, place), form) in empty.zip(forms) {
            let masks = self.above.chunks_exact_mut(width);
            for (mask, height) in masks.zip(heights(columns, &form)) {
                mask[slot / 64] |= u64::from(height >= 0.0) << (slot % 64);
            }
            *place = Some(form);
        }
    }

    /// Empties the slots that are not in the mask `kept`.
    pub fn retain(&mut self, kept: &[u64]) {
        for mask in self.above.chunks_exact_mut(kept.len()) {
            mask.iter_mut()
                .zip(kept)
                .for_each(|(word, kept)| *word &= kept);
        }
        for (slot, form) in self.forms.iter_mut().enumerate() {
            form.take_if(|_| !words::get(kept, slot));
        }
    }

    /// Calls `visit` on each slot whose unit covers `pair`.
    #[inline(always)]
    pub fn covering_slots(&self, [p, q]: Pair, mut visit: impl FnMut(usize)) {
        let width = self.width();
        let mask = |point: u32| &self.above[point as usize * width..][..width];
        let backward = u64::from(self.either_way).wrapping_neg();
        for (index, (p, q)) in mask(p).iter().zip(mask(q)).enumerate() {
            let mut word = (p ^ q) & (p | backward);
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}
