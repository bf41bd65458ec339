//! Integer vectors, and their quotients by one of them.
//!
//! A quotient is one step of Bareiss's fraction-free elimination, so after k steps every entry is
//! a minor of order k + 1 of the original vectors.

use super::integer::Integer;
use super::pencil::Pencil;
use crate::control::Context;
use std::ops::ControlFlow;

#[derive(Clone)]
pub struct Frame<T> {
    pub width: usize,
    pub entries: Vec<T>,
    /// The pivot of the step that made this frame, which divides every entry of the next.
    divisor: T,
}

/// Writes `vectors` modulo `pivot` to `out`, without the column `column`.
fn eliminate<T: Integer>(vectors: &[T], pivot: &[T], column: usize, divisor: &T, out: &mut Vec<T>) {
    let width = pivot.len();
    out.resize(vectors.len() / width * (width - 1), T::one());
    for (place, other) in (0..width).filter(|&other| other != column).enumerate() {
        for (vector, reduced) in vectors
            .chunks_exact(width)
            .zip(out.chunks_exact_mut(width - 1))
        {
            reduced[place] = T::cross(
                &vector[other],
                &pivot[column],
                &vector[column],
                &pivot[other],
            )
            .divided_by(divisor);
        }
    }
}

fn first_nonzero<T: Integer>(vector: &[T]) -> Option<usize> {
    vector.iter().position(|entry| entry.sign().is_ne())
}

/// Rows and columns on which a frame is square and regular.
pub struct Basis {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

impl Basis {
    /// A basis among numbered `vectors`, or `None` if it has more than `most`.
    pub fn of<T: Integer>(
        vectors: impl Iterator<Item = (usize, Vec<T>)>,
        width: usize,
        most: usize,
    ) -> Option<Self> {
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        let mut free: Vec<usize> = (0..width).collect();
        let mut pivots: Vec<(Vec<T>, usize)> = Vec::new();
        let (one, mut next) = (T::one(), Vec::new());
        for (row, mut vector) in vectors {
            let mut divisor = &one;
            for (pivot, column) in &pivots {
                eliminate(&vector, pivot, *column, divisor, &mut next);
                std::mem::swap(&mut vector, &mut next);
                divisor = &pivot[*column];
            }
            if let Some(column) = first_nonzero(&vector) {
                rows.push(row);
                columns.push(free.remove(column));
                pivots.push((vector, column));
            }
            if pivots.len() > most {
                return None;
            }
            if free.is_empty() {
                break;
            }
        }
        Some(Self { rows, columns })
    }
}

impl<T: Integer> Frame<T> {
    pub fn new(width: usize, entries: Vec<T>) -> Self {
        Self {
            width,
            entries,
            divisor: T::one(),
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len() / self.width
    }

    pub fn vector(&self, index: usize) -> &[T] {
        &self.entries[index * self.width..][..self.width]
    }

    fn is_zero(&self, index: usize) -> bool {
        self.vector(index).iter().all(|entry| entry.sign().is_eq())
    }

    /// For lifted points with at most two values on each axis: the axes on which each differs from
    /// the first, as bits.
    pub fn corners(&self) -> Option<Vec<usize>> {
        let (mut corners, one) = (vec![0; self.len()], T::one());
        for column in 1..self.width {
            let entry = |point: usize| &self.vector(point)[column];
            let differ = |a, b| T::cross(entry(a), &one, entry(b), &one).sign().is_ne();
            let other = (0..self.len()).find(|&point| differ(0, point))?;
            for (point, corner) in corners.iter_mut().enumerate() {
                if differ(0, point) && differ(other, point) {
                    return None;
                }
                *corner |= usize::from(differ(0, point)) << (column - 1);
            }
        }
        Some(corners)
    }

    /// A basis of the span of `rows`, or `None` if it has more than `most` vectors.
    pub fn basis(&self, rows: impl IntoIterator<Item = usize>, most: usize) -> Option<Basis> {
        let vectors = rows.into_iter().map(|row| (row, self.vector(row).to_vec()));
        Basis::of(vectors, self.width, most)
    }

    pub fn select(&self, rows: impl IntoIterator<Item = usize>, columns: &[usize]) -> Self {
        let entries = rows.into_iter().flat_map(|row| {
            columns
                .iter()
                .map(move |&column| self.vector(row)[column].clone())
        });
        Self::new(columns.len(), entries.collect())
    }

    /// Puts the first `len` vectors modulo vector `by` into `out`. Returns false
    /// if that vector is zero or an earlier one is parallel to it: each flat is then
    /// reached once, through its first basis.
    pub fn quotient(&self, by: usize, len: usize, out: &mut Self) -> bool {
        let pivot = self.vector(by);
        let Some(column) = first_nonzero(pivot) else {
            return false;
        };
        out.width = self.width - 1;
        out.divisor = pivot[column].clone();
        eliminate(
            &self.entries[..len * self.width],
            pivot,
            column,
            &self.divisor,
            &mut out.entries,
        );
        (0..by).all(|earlier| !out.is_zero(earlier) || self.is_zero(earlier))
    }

    pub fn scratch(&self) -> Vec<Self> {
        vec![Self::new(1, Vec::new()); self.width]
    }

    /// Visits the pencils whose axis starts with vector `first`; with width 2, the only pencil.
    pub fn pencils(&self, first: usize, visit: &mut dyn FnMut(&Pencil) -> ControlFlow<()>) {
        let _ = self.pencils_through(
            first..first + 1,
            0,
            &mut self.scratch(),
            &mut Pencil::default(),
            visit,
        );
    }

    pub fn pencils_through(
        &self,
        choices: std::ops::Range<usize>,
        first_free: usize,
        scratch: &mut [Self],
        pencil: &mut Pencil,
        visit: &mut dyn FnMut(&Pencil) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.width == 2 {
            pencil.arrange(&self.entries, first_free);
            return visit(pencil);
        }
        let (quotient, deeper) = scratch
            .split_first_mut()
            .expect("there is a frame for each level");
        // A basis of a hyperplane needs `width - 2` more vectors after this one.
        for by in choices.take_while(|by| by + self.width - 2 < self.len()) {
            if self.quotient(by, self.len(), quotient) {
                quotient.pencils_through(by + 1..self.len(), by + 1, deeper, pencil, visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// How many chambers the hyperplane of vector `index` splits among those of the vectors
    /// before it. By deletion and restriction, that is the number of chambers in their quotient.
    pub fn chambers_split_by(&self, index: usize, context: &Context) -> u64 {
        self.split_by(index, &mut self.scratch(), &mut Pencil::default(), context)
    }

    fn split_by(
        &self,
        index: usize,
        scratch: &mut [Self],
        pencil: &mut Pencil,
        context: &Context,
    ) -> u64 {
        let (quotient, deeper) = scratch
            .split_first_mut()
            .expect("there is a frame for each level");
        if !self.quotient(index, index, quotient) || self.width > 3 && context.stopped() {
            return 0;
        }
        match quotient.width {
            _ if index == 0 => 1,
            1 => 2,
            2 => {
                pencil.arrange(&quotient.entries, 0);
                2 * pencil.hyperplanes().count() as u64
            }
            _ => {
                1 + (0..index)
                    .map(|earlier| quotient.split_by(earlier, deeper, pencil, context))
                    .sum::<u64>()
            }
        }
    }
}
