//! Forster's transform: a linear map that spreads the lifted points (1, x), each scaled to length 1,
//! equally in all directions (Forster, "A linear lower bound on the unbounded error probabilistic
//! communication complexity"). Far rows, scales and shears hardly change the result.
//!
//! Each round scales the rows to length 1, and whitens them by Cholesky's factorisation. The rounds
//! only choose the map. Whatever they choose is a triangular matrix of doubles with a positive
//! diagonal, so it is exact and invertible, and changes no set of functions. Sums are taken in a
//! fixed order, so every CPU and thread count gives the same digits.

mod products;

pub use products::{BLOCK, inner_product};

use crate::bits::Kernel;
use crate::control::Context;
use crate::distance::tuning::conditioning::*;
use crate::domain::Domain;
use crate::exact::dot;
use dashu_base::{Abs, BitTest};
use dashu_int::IBig;
use dashu_ratio::RBig;
use itertools::{Itertools, izip};
use products::{Gram, Lanes, Product};
use rayon::prelude::*;
use std::sync::OnceLock;

/// Up to this rank, a mapped entry is within 2^−26 of the exact one: by a bound on the error of doubles,
/// or else from big integers. No proof uses a higher rank.
pub const MOST_ACCURATE_RANK: usize = 16;

/// The map `matrix` · (1, (numerator − origin) / 2^shift).
pub struct Conditioning {
    axes: Vec<Axis>,
    /// Row j has j + 1 entries.
    matrix: Vec<Vec<f64>>,
    /// The rows of `matrix` that are used. The others give about 0 on every point.
    kept: Vec<usize>,
    /// Whether `kept` is known to be a basis, and so must not shrink.
    has_exact_basis: bool,
    integers: OnceLock<Vec<Vec<IBig>>>,
}

struct Axis {
    origin: IBig,
    shift: usize,
    has_few_values: bool,
}

/// `value` / 2^`shift`, with a relative error of about 2^−53.
fn halved(value: &IBig, shift: usize) -> f64 {
    let excess = value.bit_len().saturating_sub(100);
    let leading = (value >> excess).to_f64().value();
    libm::ldexp(leading, excess as i32 - shift as i32)
}

impl Axis {
    /// The axis about its median, and the typical size of a coordinate there.
    fn new(domain: &Domain, axis: usize) -> (Self, f64) {
        let median = |mut values: Vec<IBig>| {
            let middle = values.len().checked_sub(1)? / 2;
            Some(values.select_nth_unstable(middle).1.clone())
        };
        // A prime stride does not keep step with a grid.
        let m = domain.m() as u64;
        let points = (0..m).map(|index| (index * 2_654_435_761 % m) as usize);
        let values = points.take(SAMPLE).map(|p| domain.numerator(p, axis));
        let values = values.collect_vec();
        let origin = median(values.clone()).expect("a domain has points");
        let sizes = values.iter().map(|value| (value - &origin).abs());
        let typical = median(sizes.filter(|size| !size.is_zero()).collect()).unwrap_or(IBig::ONE);
        let shift = typical.bit_len();
        let has_few_values = values.iter().sorted().dedup().count() <= FEW_VALUES;
        (
            Self {
                origin,
                shift,
                has_few_values,
            },
            halved(&typical, shift),
        )
    }
}

impl Conditioning {
    /// `basis` has the axes that span the domain, if they are known. A stop only ends the rounds.
    pub fn new(domain: &Domain, basis: Option<&[usize]>, context: &Context) -> Self {
        let each_axis = (0..domain.d()).map(|axis| Axis::new(domain, axis));
        let (axes, sizes): (Vec<Axis>, Vec<f64>) = each_axis.unzip();
        let diagonal = |(place, size): (usize, &f64)| [vec![0.0; place], vec![1.0 / size]].concat();
        let spanning = basis.map_or_else(|| (0..domain.d()).collect(), <[usize]>::to_vec);
        let columns = spanning.into_iter().map(|axis| axis + 1);
        let mut map = Self {
            axes,
            matrix: [1.0]
                .iter()
                .chain(&sizes)
                .enumerate()
                .map(diagonal)
                .collect(),
            kept: columns.chain([0]).sorted().collect(),
            has_exact_basis: basis.is_some(),
            integers: OnceLock::new(),
        };
        let affordable = MOST_PRODUCTS / (domain.m() * map.matrix.len().pow(2));
        for round in 1..=affordable.clamp(1, MOST_ROUNDS) {
            let moments = map.second_moments(domain, context);
            if context.stopped() {
                break;
            }
            let shares = map.whiten(moments);
            let is_even = shares
                .iter()
                .all(|share| (1.0 / EVEN..EVEN).contains(share));
            if is_even || round >= USUAL_ROUNDS && shares.iter().all(|&share| share > STARVED) {
                break;
            }
        }
        map
    }

    /// The number of entries of a mapped point.
    pub fn rank(&self) -> usize {
        self.kept.len()
    }

    /// Whether most axes take only a few values, as on a cube.
    pub fn is_lattice(&self) -> bool {
        2 * self.axes.iter().filter(|axis| axis.has_few_values).count() > self.axes.len()
    }

    pub fn is_accurate(&self) -> bool {
        self.has_exact_basis && self.rank() <= MOST_ACCURATE_RANK
    }

    /// The mapped points of the block that starts at `first`, by columns.
    pub fn columns(&self, domain: &Domain, first: usize, context: &Context) -> Vec<Lanes> {
        let images = self.images(domain, first, context);
        self.kept.iter().map(|&row| images[row]).collect()
    }

    /// A block under all the rows of the matrix. Lanes past the last point are 0.
    fn images(&self, domain: &Domain, first: usize, context: &Context) -> Vec<Lanes> {
        let lifted = self.lifted(domain, first);
        let mut images = Kernel::of(context).run(Product(&self.matrix, &lifted));
        let mut squares = [0.0; BLOCK];
        for &row in &self.kept {
            izip!(&mut squares, images[row]).for_each(|(square, x)| *square += x * x);
        }
        let mut scales = squares.map(|square| 1.0 / square.sqrt().max(1e-150));
        if self.is_accurate() {
            let most_error = self.most_relative_error();
            for lane in 0..BLOCK.min(domain.m() - first) {
                let sizes = lifted.iter().map(|column| column[lane].abs());
                let error = most_error * sizes.fold(0.0, f64::max) * scales[lane];
                if error > 1.0 / f64::from(1 << 26) || !squares[lane].is_normal() {
                    let exact = self.exact_image(domain, first + lane);
                    images.iter_mut().for_each(|image| image[lane] = 0.0);
                    izip!(&self.kept, &exact).for_each(|(&row, &x)| images[row][lane] = x);
                    scales[lane] = 1.0 / exact.iter().map(|x| x * x).sum::<f64>().sqrt();
                }
            }
        }
        for image in &mut images {
            izip!(image, scales).for_each(|(x, scale)| *x *= scale);
        }
        images
    }

    /// The error of a mapped entry, over the largest lifted one. A sum of k products of rounded
    /// numbers errs by at most about (k + 1)·2^−53 times the sum of their sizes. This is twice that,
    /// which covers the terms of higher order, underflow and the scaling to length 1.
    fn most_relative_error(&self) -> f64 {
        let size = |&row: &usize| self.matrix[row].iter().map(|x| x.abs()).sum::<f64>();
        let largest = self.kept.iter().map(size).fold(0.0, f64::max);
        (self.rank() + 2) as f64 * f64::EPSILON * largest
    }

    /// A positive multiple of a mapped point, from big integers.
    fn exact_image(&self, domain: &Domain, point: usize) -> Vec<f64> {
        let numerators = domain.numerators(point);
        let entry = |row: &Vec<IBig>| &row[0] + dot(&row[1..], &numerators);
        let image = self.integers().iter().map(entry).collect_vec();
        let bits = image.iter().map(IBig::bit_len).max().unwrap_or(0);
        image.iter().map(|entry| halved(entry, bits)).collect()
    }

    /// A positive multiple of each (1, (numerator − origin) / 2^shift) of a block, by columns.
    fn lifted(&self, domain: &Domain, first: usize) -> Vec<Lanes> {
        let mut columns = vec![[0.0; BLOCK]; self.matrix.len()];
        let in_words = |axis: &Axis| {
            let origin = i64::try_from(&axis.origin).ok()?;
            Some((origin, libm::ldexp(1.0, -(axis.shift as i32))))
        };
        let small_axes: Option<Vec<(i64, f64)>> = self.axes.iter().map(in_words).collect();
        let small = domain.small_numerators().zip(small_axes);
        for (lane, point) in (first..domain.m()).take(BLOCK).enumerate() {
            if let Some((numerators, axes)) = &small {
                columns[0][lane] = 1.0;
                let numerators = &numerators[point * axes.len()..];
                for (column, &x, &(origin, scale)) in izip!(&mut columns[1..], numerators, axes) {
                    let size = x.abs_diff(origin) as f64 * scale;
                    column[lane] = size.copysign(f64::from(x.cmp(&origin) as i8));
                }
                continue;
            }
            let numerators = domain.numerators(point);
            let centred = |(x, axis): (&IBig, &Axis)| (x - &axis.origin, axis.shift);
            let offsets = numerators.iter().zip(&self.axes).map(centred);
            let entries = [(IBig::ONE, 0)].into_iter().chain(offsets).collect_vec();
            // A far row could overflow a double.
            let bits = |(x, shift): &(IBig, usize)| x.bit_len().saturating_sub(*shift);
            let top = entries.iter().map(bits).max().unwrap_or(0);
            for (column, (x, shift)) in columns.iter_mut().zip(&entries) {
                column[lane] = halved(x, shift + top);
            }
        }
        columns
    }

    /// The lower triangle of the mean of z·zᵀ over the mapped points, times the rank. Evenly spread
    /// points give the identity.
    fn second_moments(&self, domain: &Domain, context: &Context) -> Vec<Vec<f64>> {
        /// Subtasks, whose sums are added in order.
        const PARTS: usize = 8;
        let firsts = (0..domain.m()).step_by(BLOCK).collect_vec();
        let zeros = || {
            self.matrix
                .iter()
                .map(|row| vec![0.0; row.len()])
                .collect_vec()
        };
        let part = |firsts: &[usize]| {
            let mut sums = zeros();
            for &first in firsts.iter().take_while(|_| !context.stopped()) {
                let images = self.images(domain, first, context);
                Kernel::of(context).run(Gram(&images, &mut sums));
            }
            sums
        };
        let parts = firsts.par_chunks(firsts.len().div_ceil(PARTS)).map(part);
        let (mut moments, scale) = (zeros(), self.rank() as f64 / domain.m() as f64);
        for sums in parts.collect::<Vec<_>>() {
            let entries = moments.iter_mut().flatten().zip(sums.iter().flatten());
            entries.for_each(|(moment, sum)| *moment += sum * scale);
        }
        moments
    }

    /// Makes `moments` the identity. Returns the share that each kept row had, beyond the earlier ones.
    fn whiten(&mut self, mut moments: Vec<Vec<f64>>) -> Vec<f64> {
        let (mut kept, mut shares) = (Vec::<usize>::new(), Vec::new());
        for row in 0..self.matrix.len() {
            // `moments` becomes Cholesky's factor, row by row.
            let (factors, later) = moments.split_at_mut(row);
            let (factor, own) = (&mut later[0], &mut vec![0.0; row + 1]);
            let (earlier, later) = self.matrix.split_at_mut(row);
            for &other in &kept {
                let known = inner_product(&own[..other], &factors[other][..other]);
                own[other] = (factor[other] - known) / factors[other][other];
                izip!(&mut later[0], &earlier[other]).for_each(|(x, y)| *x -= own[other] * y);
            }
            let (share, least) = (
                factor[row] - inner_product(own, own),
                DEPENDENT * factor[row],
            );
            if self.kept.contains(&row) && (share > least || self.has_exact_basis) {
                let share = share.max(least).max(DEPENDENT * DEPENDENT);
                own[row] = share.sqrt();
                assert!(own[row].is_normal(), "the map must stay invertible");
                later[0].iter_mut().for_each(|x| *x /= own[row]);
                kept.push(row);
                shares.push(share);
            }
            std::mem::swap(factor, own);
        }
        (self.kept, self.integers) = (kept, OnceLock::new());
        shares
    }

    /// A positive multiple of the map, as rows of integers over (1, numerators).
    pub fn integers(&self) -> &[Vec<IBig>] {
        self.integers.get_or_init(|| {
            let rows = self.kept.iter().map(|&row| &self.matrix[row]);
            let exponents = rows.clone().flatten().map(|&x| libm::frexp(x).1);
            let places = f64::MANTISSA_DIGITS as i32 - exponents.min().unwrap_or(0);
            rows.map(|row| self.over_numerators(row, places)).collect()
        })
    }

    /// A form in the lifted coordinates, rounded to binary `places`, as one in (1, numerators).
    fn over_numerators(&self, form: &[f64], places: i32) -> Vec<IBig> {
        let top = self.axes.iter().map(|axis| axis.shift).max().unwrap_or(0);
        let whole = |place: usize, shift: usize| {
            let (fraction, exponent) = libm::frexp(form.get(place).copied().unwrap_or(0.0));
            let bits = (exponent + places).min(f64::MANTISSA_DIGITS as i32);
            let leading = IBig::from(libm::ldexp(fraction, bits).round() as i64);
            leading << ((exponent + places - bits) as usize + top - shift)
        };
        let each_axis = self.axes.iter().zip(1..);
        let slopes = each_axis.map(|(axis, place)| whole(place, axis.shift));
        let slopes = slopes.collect_vec();
        let at_origin: IBig = izip!(&slopes, &self.axes)
            .map(|(v, axis)| v * &axis.origin)
            .sum();
        [whole(0, 0) - at_origin]
            .into_iter()
            .chain(slopes)
            .collect()
    }

    /// A form in the mapped points, as about the same one in (1, numerators).
    pub fn pulled_back(&self, form: &[f32]) -> Vec<IBig> {
        /// The binary places that are kept of a height.
        const PLACES: i32 = 26;
        let mut lifted = vec![0.0; self.matrix.len()];
        for (&row, &factor) in self.kept.iter().zip(form) {
            izip!(&mut lifted, &self.matrix[row]).for_each(|(x, y)| *x += f64::from(factor) * y);
        }
        let largest = form.iter().fold(0.0, |most, x| x.abs().max(most));
        self.over_numerators(&lifted, PLACES - libm::frexpf(largest).1)
    }

    /// The reverse of [`Self::pulled_back`], up to a positive multiple.
    pub fn pushed_forward(&self, bias: &RBig, slopes: &[RBig]) -> Vec<f64> {
        let at_origin =
            izip!(slopes, &self.axes).fold(bias.clone(), |sum, (v, axis)| sum + v * &axis.origin);
        let scaled = izip!(slopes, &self.axes).map(|(v, axis)| v * (IBig::ONE << axis.shift));
        let mut form = scaled_down(&[at_origin].into_iter().chain(scaled).collect_vec());
        for (place, row) in self.matrix.iter().enumerate().rev() {
            let factor = form[place] / row[place];
            izip!(&mut form, row).for_each(|(x, y)| *x -= factor * y);
            form[place] = factor;
        }
        let largest = self.kept.iter().map(|&row| form[row].abs());
        let largest = largest.fold(f64::MIN_POSITIVE, f64::max);
        self.kept.iter().map(|&row| form[row] / largest).collect()
    }
}

/// `numbers` over the largest of their sizes.
pub fn scaled_down(numbers: &[RBig]) -> Vec<f64> {
    let sizes = numbers.iter().map(|number| number.clone().abs());
    let largest = sizes.max().filter(|size| !size.is_zero());
    let largest = largest.unwrap_or(RBig::ONE);
    let share = |number: &RBig| (number / &largest).to_f64().value();
    numbers.iter().map(share).collect()
}
