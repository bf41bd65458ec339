//! Rounded coordinates for the heuristics. Nothing that is claimed depends on their accuracy.
//!
//! Only sums, products and quotients are taken of them, which round alike on every CPU.

use crate::control::Context;
use crate::dictionary;
use crate::domain::Domain;
use crate::exact::{Rational, common_divisor, dot};
use crate::network::SignumUnit;
use dashu_base::{Abs, BitTest};
use dashu_int::IBig;
use dashu_ratio::RBig;
use itertools::{Itertools, izip};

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
            let (least, most) = dictionary::range(domain, axis);
            let shift = (most - &least).bit_len();
            let rounded = |point| {
                let places = ((domain.numerator(point, axis) - &least) << PLACES) >> shift;
                u32::try_from(places).expect("it is below 2^30") as f32 / (1 << PLACES) as f32
            };
            ((0..domain.m()).map(rounded).collect_vec(), least, shift)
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

    /// Halves `points` across their widest axis until no cell has more than `most`. A stop leaves
    /// cells out.
    pub fn cells(&self, mut points: Vec<usize>, most: usize, context: &Context) -> Vec<Vec<usize>> {
        if context.stopped() {
            return Vec::new();
        }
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
        let keyed = points
            .into_iter()
            .map(|point| (widest[point].to_bits(), point as u32));
        points = keyed
            .sorted_unstable()
            .map(|(_, point)| point as usize)
            .collect();
        let upper = points.split_off(points.len() / 2);
        points.shrink_to_fit();
        [points, upper]
            .into_iter()
            .flat_map(|half| self.cells(half, most, context))
            .collect()
    }

    /// The form that adds up the coordinates, each in its own smallest steps.
    pub fn diagonal(&self) -> Vec<f32> {
        let steps = self
            .shifts
            .iter()
            .map(|&shift| RBig::from(IBig::ONE << shift));
        scaled_down(&steps.chain([RBig::ZERO]).collect_vec())
    }

    /// The form that is closest to an exact unit.
    pub fn form(&self, domain: &Domain, unit: &SignumUnit) -> Vec<f32> {
        let mut bias = unit.b.0.clone();
        let mut exact = Vec::new();
        for (v, scale, origin, &shift) in
            izip!(&unit.v, domain.denominators(), &self.origins, &self.shifts)
        {
            let per_numerator = &v.0 / scale;
            bias += &per_numerator * origin;
            exact.push(per_numerator * (IBig::ONE << shift));
        }
        exact.push(bias);
        scaled_down(&exact)
    }

    /// An exact unit close to sgn(`form` · (x, 1)).
    pub fn unit(&self, domain: &Domain, form: &[f32], weight: u32) -> SignumUnit {
        let largest = form.iter().fold(f32::MIN_POSITIVE, |largest, factor| {
            largest.max(factor.abs())
        });
        // Dividing by a power of two keeps round factors round.
        let largest = libm::ldexpf(1.0, libm::frexpf(largest).1);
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

/// `numbers` over the largest of their sizes.
pub fn scaled_down(numbers: &[RBig]) -> Vec<f32> {
    let sizes = numbers.iter().map(|number| number.clone().abs());
    let largest = sizes
        .max()
        .filter(|size| !size.is_zero())
        .unwrap_or(RBig::ONE);
    let share = |number: &RBig| (number / &largest).to_f32().value();
    numbers.iter().map(share).collect()
}

/// `form` · (x, 1) at each point of `columns`.
pub fn heights(columns: &[Vec<f32>], form: &[f32]) -> Vec<f32> {
    let mut heights = vec![form[columns.len()]; columns[0].len()];
    for (column, factor) in columns.iter().zip(form) {
        for (height, x) in heights.iter_mut().zip(column) {
            *height += factor * x;
        }
    }
    heights
}
