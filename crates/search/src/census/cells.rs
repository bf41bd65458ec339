//! Lists the class `any`: for each choice of n units, every union of the cells that they cut.
//!
//! A unit and its negation cut alike, so only the units that are −1 on the first point are chosen.
//! More units only refine the cells, so no smaller choice is needed.

use super::part::{Part, Sink};
use crate::bits::words;
use crate::dictionary::Dictionary;
use std::ops::ControlFlow;

/// Members are passed on when this many words of them wait.
const BUFFER: usize = 2048;
/// The unions of up to this many cells are made in one block.
const BLOCK_CELLS: usize = 8;

pub struct Cuts {
    points: usize,
    width: usize,
    /// One unit of each pair, end to end, without the constants.
    units: Vec<u64>,
}

impl Cuts {
    pub fn new(dictionary: &Dictionary, points: usize) -> Self {
        let width = dictionary.width();
        let unit = |index| (0..width).map(move |word| dictionary.unit_word(index, word));
        let is_cut = |&index: &usize| {
            dictionary.unit_word(index, 0) & 1 == 0 && unit(index).any(|word| word != 0)
        };
        let units = (0..dictionary.len())
            .filter(is_cut)
            .flat_map(unit)
            .collect();
        Self {
            points,
            width,
            units,
        }
    }

    fn len(&self) -> usize {
        self.units.len() / self.width
    }

    /// The number of ways to choose `n` units.
    pub fn choices(&self, n: usize) -> f64 {
        let factor = |taken| (self.len() - taken) as f64 / (taken + 1) as f64;
        (0..n.min(self.len())).map(factor).product()
    }

    /// Passes on the members of `part` that `n` units give.
    pub fn list(&self, n: usize, part: Part, sink: &mut Sink) -> ControlFlow<()> {
        let mut levels = vec![Vec::new(); n.min(self.len()) + 1];
        levels[0] = words::from_fn(self.points, |_| true);
        let mut unions = Unions {
            width: self.width,
            part,
            free: Vec::new(),
            base: Vec::new(),
            members: Vec::new(),
            sink,
        };
        self.refine(0, &mut levels, &mut unions)?;
        unions.flush()
    }

    /// `levels[0]` has the cells so far, end to end. Each later level takes a unit from `start` on.
    fn refine(
        &self,
        start: usize,
        levels: &mut [Vec<u64>],
        unions: &mut Unions,
    ) -> ControlFlow<()> {
        let (cells, finer) = levels.split_first_mut().expect("there are cells");
        if finer.is_empty() {
            return unions.of(cells);
        }
        let (width, Part { values, .. }) = (self.width, unions.part);
        let fixed = unions.part.fixed();
        // The last unit must part the two labels in each cell where the part prescribes both.
        let mixed: Vec<u64> = cells
            .iter()
            .step_by(width)
            .map(|cell| cell & fixed)
            .filter(|&cell| finer.len() == 1 && cell & values != 0 && cell & !values != 0)
            .collect();
        for index in start..=self.len() - finer.len() {
            let unit = &self.units[index * width..][..width];
            let parts = |&cell: &u64| [0, cell].contains(&((unit[0] ^ values) & cell));
            if mixed.iter().all(parts) {
                split(cells, unit, &mut finer[0]);
                self.refine(index + 1, finer, unions)?;
            }
        }
        unions.flush()
    }
}

/// Sets `halves` to the sides of `unit` in each of `cells` that are not empty.
fn split(cells: &[u64], unit: &[u64], halves: &mut Vec<u64>) {
    halves.clear();
    for (cell, side) in itertools::iproduct!(cells.chunks_exact(unit.len()), [0, u64::MAX]) {
        let half = cell
            .iter()
            .zip(unit)
            .map(|(cell, unit)| cell & (unit ^ side));
        if half.clone().any(|word| word != 0) {
            halves.extend(half);
        }
    }
}

/// Makes the unions of cells that lie in one part.
struct Unions<'a, 'b> {
    width: usize,
    part: Part,
    /// Where the cells start on which the part prescribes nothing.
    free: Vec<usize>,
    /// The union that the next block starts from.
    base: Vec<u64>,
    members: Vec<u64>,
    sink: &'a mut Sink<'b>,
}

impl Unions<'_, '_> {
    fn of(&mut self, cells: &[u64]) -> ControlFlow<()> {
        self.free.clear();
        self.base.clear();
        self.base.resize(self.width, 0);
        for start in (0..cells.len()).step_by(self.width) {
            if cells[start] & self.part.values != 0 {
                self.flip(&cells[start..]);
            } else if cells[start] & self.part.fixed() == 0 {
                self.free.push(start);
            }
        }
        self.with_any_of(self.free.len(), cells)
    }

    fn flip(&mut self, cell: &[u64]) {
        for (word, cell) in self.base.iter_mut().zip(cell) {
            *word ^= cell;
        }
    }

    /// Adds `base` with each subset of the first `count` free cells flipped.
    fn with_any_of(&mut self, count: usize, cells: &[u64]) -> ControlFlow<()> {
        if count > BLOCK_CELLS {
            self.with_any_of(count - 1, cells)?;
            self.flip(&cells[self.free[count - 1]..]);
            return self.with_any_of(count - 1, cells);
        }
        let block = self.members.len();
        self.members.extend(&self.base);
        for &start in &self.free[..count] {
            let copies = self.members.len();
            self.members.extend_from_within(block..);
            for (word, cell) in cells[start..][..self.width].iter().enumerate() {
                let column = self.members[copies + word..].iter_mut().step_by(self.width);
                column.for_each(|member| *member ^= cell);
            }
        }
        if self.members.len() < BUFFER {
            return ControlFlow::Continue(());
        }
        self.flush()
    }

    fn flush(&mut self) -> ControlFlow<()> {
        let flow = (self.sink)(&self.members);
        self.members.clear();
        flow
    }
}
