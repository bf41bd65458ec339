//! The conditioned points in rounded numbers, for the heuristics and the searches of boxes.
//!
//! A point is a row: its lifted form (1, x) under the map of `conditioning`, scaled to length 1. A
//! unit is the sign of a *form* times the row, with no separate bias. Only sums, products, quotients
//! and roots are taken of these numbers, which round alike on every CPU.

use super::conditioning::{BLOCK, Conditioning};
use super::integer_rows::Rows;
use crate::control::Context;
use crate::dictionary::Geometry;
use crate::domain::Domain;
use crate::exact::{Rational, common_divisor};
use crate::network::SignumUnit;
use dashu_int::IBig;
use itertools::{Itertools, izip};
use rayon::prelude::*;

pub struct Coordinates {
    /// As many as the rank of the lifted points. The first is the image of the constant 1, and is
    /// not negative.
    pub columns: Vec<Vec<f32>>,
    /// The same in 16 bits, for training.
    pub rows: Rows,
    map: Conditioning,
}

impl Coordinates {
    /// No entry is further than this from that of a positive multiple of the exact row, if the
    /// domain has a geometry of at most [`Self::MOST_ACCURATE_RANK`]. That holds after a stop too.
    /// Rounding to `f32` takes 2^−25 of it, and the map 2^−26.
    pub const ERROR: f64 = 1.0 / (1 << 24) as f64;
    pub const MOST_ACCURATE_RANK: usize = super::conditioning::MOST_ACCURATE_RANK;

    pub fn new(domain: &Domain, geometry: Option<&Geometry>, context: &Context) -> Self {
        /// Blocks that are mapped between two looks at the clock.
        const AT_ONCE: usize = 32;
        let map = Conditioning::new(domain, geometry.map(Geometry::axes), context);
        let mut columns = vec![vec![0.0; domain.m()]; map.rank()];
        let firsts = (0..domain.m()).step_by(BLOCK).collect_vec();
        let batches = firsts.chunks(AT_ONCE);
        for firsts in batches.take_while(|_| map.is_accurate() || !context.stopped()) {
            let block = |&first: &usize| map.columns(domain, first, context);
            let blocks: Vec<_> = firsts.par_iter().map(block).collect();
            for (&first, block) in firsts.iter().zip(&blocks) {
                for (column, lanes) in columns.iter_mut().zip(block) {
                    izip!(&mut column[first..], lanes).for_each(|(x, &lane)| *x = lane as f32);
                }
            }
        }
        Self {
            rows: Rows::new(&columns, map.is_lattice()),
            columns,
            map,
        }
    }

    /// The memory that m points in d dimensions take.
    pub fn bytes(m: usize, d: usize) -> usize {
        m * (4 * (d + 1) + Rows::bytes_of_one(d + 1))
    }

    /// The exact map: a row of integers over (1, numerators) for each column.
    pub fn integer_map(&self) -> &[Vec<IBig>] {
        self.map.integers()
    }

    /// A point's coordinate in the *chart*, where each row is scaled to start with 1. The chart is
    /// an affine image of the domain. Its axes count from 0, and are one fewer than the columns.
    pub fn in_chart(&self, point: usize, axis: usize) -> f32 {
        // The squares of a far row's coordinates must not overflow.
        self.columns[axis + 1][point] / self.columns[0][point].max(1e-15)
    }

    /// The columns of the chart at `points`.
    pub fn chart(&self, points: &[usize]) -> Vec<Vec<f32>> {
        let column = |axis| points.iter().map(|&p| self.in_chart(p, axis)).collect();
        (0..self.columns.len() - 1).map(column).collect()
    }

    /// Halves `points` across the chart's widest axis until no cell has more than `most`. A stop
    /// leaves cells out.
    pub fn cells(&self, mut points: Vec<usize>, most: usize, context: &Context) -> Vec<Vec<usize>> {
        if context.stopped() {
            return Vec::new();
        }
        if points.len() <= most {
            return vec![points];
        }
        let width = |&axis: &usize| {
            let values = points.iter().map(|&point| self.in_chart(point, axis));
            let (least, most) = values.fold((f32::MAX, f32::MIN), |(least, most), x| {
                (least.min(x), most.max(x))
            });
            (most - least).to_bits()
        };
        let widest = (0..self.columns.len() - 1).max_by_key(width);
        let widest = widest.expect("distinct points span an axis");
        let keyed = points.iter().map(|&p| (self.in_chart(p, widest), p as u32));
        points = keyed
            .sorted_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
            .map(|(_, point)| point as usize)
            .collect();
        let upper = points.split_off(points.len() / 2);
        points.shrink_to_fit();
        [points, upper]
            .into_iter()
            .flat_map(|half| self.cells(half, most, context))
            .collect()
    }

    /// The form that is closest to an exact unit.
    pub fn form(&self, domain: &Domain, unit: &SignumUnit) -> Vec<f32> {
        let per_numerator = izip!(&unit.v, domain.denominators()).map(|(v, scale)| &v.0 / scale);
        let form = self
            .map
            .pushed_forward(&unit.b.0, &per_numerator.collect_vec());
        form.into_iter().map(|factor| factor as f32).collect()
    }

    /// Integers over (1, numerators) that are close to a positive multiple of `form`.
    pub fn over_numerators(&self, form: &[f32]) -> Vec<IBig> {
        let integers = self.map.pulled_back(form);
        let divisor = common_divisor(&integers);
        integers.into_iter().map(|value| value / &divisor).collect()
    }

    /// An exact unit close to sgn(`form` · row).
    pub fn unit(&self, domain: &Domain, form: &[f32], weight: u32) -> SignumUnit {
        let mut slopes = self.over_numerators(form);
        let bias = Rational::integer(slopes.remove(0));
        let slopes = domain.form_in_coordinates(&slopes);
        SignumUnit::new(i64::from(weight).into(), slopes, bias)
    }
}

/// `form` · row at each point of `columns`.
pub fn heights(columns: &[Vec<f32>], form: &[f32]) -> Vec<f32> {
    let mut heights = vec![0.0; columns[0].len()];
    for (column, factor) in columns.iter().zip(form) {
        for (height, x) in heights.iter_mut().zip(column) {
            *height += factor * x;
        }
    }
    heights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::Kernel;
    use crate::control::{Purpose, Stream};
    use crate::distance::tests::uniform;
    use crate::exact::dot;
    use crate::testing::{crowded_points, domain_of, seeded};
    use dashu_ratio::RBig;
    use proptest::prelude::*;

    fn conditioned(domain: &Domain) -> Coordinates {
        Coordinates::new(domain, Geometry::new(domain).as_ref(), &Context::default())
    }

    /// Random points of a square, and copies that are sheared, far off, and joined by far rows.
    fn awkward_copies() -> Vec<Domain> {
        let stream = &mut Stream::new(0, Purpose::Points, 0);
        let point = |_| [0; 2].map(|_| stream.below(1000) as i64);
        let points = (0..300).map(point).collect_vec();
        let copy = |map: fn([i64; 2]) -> [i64; 2], more: &[[i64; 2]]| {
            let rows = points.iter().copied().map(map).chain(more.iter().copied());
            domain_of(&rows.map(Vec::from).collect_vec()).distinct()
        };
        let sheared = |[x, y]: [i64; 2]| [x << 40, (x << 40) + y];
        vec![
            copy(|point| point, &[]),
            copy(sheared, &[]),
            copy(|[x, y]| [x + (1 << 62), y << 50], &[]),
            copy(|point| point, &[[i64::MIN, i64::MAX], [i64::MAX, 7]]),
            copy(sheared, &[[1 << 62, -1 << 62]]),
        ]
    }

    fn assert_accurate(domain: &Domain) {
        let coordinates = conditioned(domain);
        assert_eq!(
            coordinates.columns.len(),
            Geometry::new(domain).unwrap().rank()
        );
        for point in 0..domain.m() {
            let entry = |row: &Vec<IBig>| &row[0] + dot(&row[1..], &domain.numerators(point));
            let exact = coordinates.integer_map().iter().map(entry).map(RBig::from);
            let exact = super::super::conditioning::scaled_down(&exact.collect_vec());
            let length = exact.iter().map(|x| x * x).sum::<f64>().sqrt();
            for (column, x) in coordinates.columns.iter().zip(exact) {
                assert!((f64::from(column[point]) - x / length).abs() <= Coordinates::ERROR);
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn crowded_points_keep_their_rank_and_their_accuracy(points in crowded_points(14)) {
            assert_accurate(&domain_of(&points).distinct());
        }
    }

    #[test]
    fn awkward_coordinates_are_mapped_accurately_and_spread_evenly() {
        for domain in awkward_copies() {
            assert_accurate(&domain);
            let columns = conditioned(&domain).columns;
            for (a, b) in (0..3).cartesian_product(0..3) {
                let sum: f32 = izip!(&columns[a], &columns[b]).map(|(x, y)| x * y).sum();
                let moment = 3.0 * sum / domain.m() as f32;
                assert!((moment - f32::from(a == b)).abs() < 0.5, "{moment}");
            }
        }
    }

    #[test]
    fn numbers_beyond_doubles_are_mapped_accurately() {
        let rows = [
            "1e400,1",
            "1e-400,2",
            "3,1e-300",
            "-1e399,1e400",
            "5,6",
            "7,2",
        ];
        let rows = rows.map(|row| row.split(',').map(|x| x.parse().unwrap()).collect_vec());
        assert_accurate(&Domain::new(&rows).unwrap());
    }

    #[test]
    fn forms_and_exact_units_take_the_same_sides() {
        let flat = (0..40).map(|t| vec![t, 3 * t + 1, t * t % 17, 5, t + t * t % 17]);
        let others = [
            domain_of(&flat.collect_vec()),
            uniform(140, 90),
            uniform(140, 200),
        ];
        let stream = &mut Stream::new(0, Purpose::Annealing, 0);
        for domain in awkward_copies().into_iter().chain(others) {
            let coordinates = conditioned(&domain);
            let columns = &coordinates.columns;
            assert!(columns.len() <= domain.m());
            let sides = |form: &[f32]| heights(columns, form).into_iter().map(|h| h >= 0.0);
            let form = columns.iter().map(|_| stream.normal() as f32).collect_vec();
            let unit = coordinates.unit(&domain, &form, 1);
            assert!(unit.sides(&domain).unwrap().iter().eq(sides(&form)));
            assert!(sides(&coordinates.form(&domain, &unit)).eq(sides(&form)));

            // This one has a factor on each dependent axis too.
            let v = (0..domain.d()).map(|axis| (axis as i64 % 5 - 3).into());
            let unit = SignumUnit::new(1.into(), v.collect(), 60.into());
            let rounded = sides(&coordinates.form(&domain, &unit));
            assert!(unit.sides(&domain).unwrap().iter().eq(rounded));
        }
    }

    #[test]
    fn every_kernel_gives_the_same_rows() {
        let domain = uniform(40, 300);
        let rows = |kernel| {
            let context = Context {
                vectors: Kernel::vectors(kernel),
                ..Context::default()
            };
            Coordinates::new(&domain, None, &context).columns
        };
        assert!(Kernel::available().into_iter().map(rows).all_equal());
    }
}
