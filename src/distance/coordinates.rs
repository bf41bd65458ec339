//! Rounded coordinates for the heuristics. Nothing that is claimed depends on their accuracy.
//!
//! Only sums, products and quotients are taken of them, which round alike on every CPU.

use crate::domain::Domain;
use crate::exact::{Rational, common_divisor, dot};
use crate::network::SignumUnit;
use dashu_base::BitTest;
use dashu_int::IBig;
use itertools::Itertools;

/// Each axis moved to start at 0 and divided by a power of two, so that it ends in [½, 1).
pub struct Coordinates {
    pub columns: Vec<Vec<f32>>,
    origins: Vec<IBig>,
    shifts: Vec<usize>,
}

/// The binary places that are kept of a coordinate or a coefficient.
const PLACES: usize = 30;

impl Coordinates {
    pub fn new(domain: &Domain) -> Self {
        let axis = |axis: usize| {
            let values = (0..domain.m()).map(|point| domain.numerator(point, axis));
            let (least, most) = values
                .clone()
                .minmax()
                .into_option()
                .expect("a domain has points");
            let shift = (most - &least).bit_len();
            let rounded = |value: IBig| {
                (((value - &least) << PLACES) >> shift).to_f32().value() / (1 << PLACES) as f32
            };
            (values.map(rounded).collect_vec(), least, shift)
        };
        let (columns, origins, shifts) = (0..domain.d()).map(axis).multiunzip();
        Self {
            columns,
            origins,
            shifts,
        }
    }

    pub fn squared_distance(&self, a: usize, b: usize) -> f32 {
        self.columns
            .iter()
            .map(|column| (column[a] - column[b]) * (column[a] - column[b]))
            .sum()
    }

    /// Halves `points` across their widest axis until no cell has more than `most`.
    pub fn cells(&self, mut points: Vec<usize>, most: usize) -> Vec<Vec<usize>> {
        if points.len() <= most {
            return vec![points];
        }
        let width = |column: &&Vec<f32>| {
            let (least, most) = points.iter().fold((1f32, 0f32), |(least, most), &point| {
                (least.min(column[point]), most.max(column[point]))
            });
            (most - least).to_bits()
        };
        let widest = self
            .columns
            .iter()
            .max_by_key(width)
            .expect("a domain has an axis");
        points.sort_unstable_by_key(|&point| (widest[point].to_bits(), point));
        let upper = points.split_off(points.len() / 2);
        [points, upper]
            .into_iter()
            .flat_map(|half| self.cells(half, most))
            .collect()
    }

    /// An exact unit close to sgn(`form` · (x, 1)).
    pub fn unit(&self, domain: &Domain, form: &[f32], weight: u32) -> SignumUnit {
        let largest = form.iter().fold(f32::MIN_POSITIVE, |largest, factor| {
            largest.max(factor.abs())
        });
        let top = self.shifts.iter().copied().max().unwrap_or(0);
        let whole = |(factor, shift): (&f32, &usize)| {
            IBig::from((factor / largest * (1 << PLACES) as f32) as i64) << (top - shift)
        };
        let mut integers = form
            .iter()
            .zip(self.shifts.iter().chain([&0]))
            .map(whole)
            .collect_vec();
        let divisor = common_divisor(&integers);
        integers.iter_mut().for_each(|value| *value /= &divisor);
        let (slopes, constant) = integers.split_at(domain.d());
        let bias = Rational::integer(&constant[0] - dot(slopes, &self.origins));
        SignumUnit::new(
            i64::from(weight).into(),
            domain.form_in_coordinates(slopes),
            bias,
        )
    }
}
