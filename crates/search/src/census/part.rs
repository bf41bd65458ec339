//! A part of a set of functions: those with given values on the first few points.

use std::ops::ControlFlow;

/// Takes members, end to end and with repeats.
pub type Sink<'a> = dyn FnMut(&[u64]) -> ControlFlow<()> + 'a;

#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// How many points are fixed.
    pub depth: usize,
    pub values: u64,
}

impl Part {
    pub const WHOLE: Self = Self {
        depth: 0,
        values: 0,
    };

    /// Part `index` of 2^`depth`. Point 0 is the highest digit, so that parts come in the order
    /// in which their members sort, however finely they are split.
    pub fn new(depth: usize, index: usize) -> Self {
        Self {
            depth,
            values: (index as u64).reverse_bits() >> (64 - depth),
        }
    }

    pub fn fixed(self) -> u64 {
        (1 << self.depth) - 1
    }

    pub fn halves(self) -> [Self; 2] {
        [0, 1].map(|value| Self {
            depth: self.depth + 1,
            values: self.values | value << self.depth,
        })
    }

    pub fn allows(self, point: usize, value: bool) -> bool {
        point >= self.depth || (self.values >> point & 1 == 1) == value
    }
}
