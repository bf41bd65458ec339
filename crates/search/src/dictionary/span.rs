//! The affine span of a domain's points.
//!
//! Vectors that are independent modulo a prime are independent. So elimination in machine words
//! settles a full or a hopeless rank, and only the others need big integers.

use super::frame::{Basis, Frame};
use super::integer::Integer;
use crate::control::Context;
use crate::domain::Domain;
use dashu_base::BitTest;
use dashu_int::IBig;
use itertools::Itertools;
use std::cmp::Ordering;

/// Exact elimination takes seconds at this rank, and grows with its fifth power.
const MOST_RANK: usize = 130;

/// The least and the greatest numerator along an axis.
pub fn range(domain: &Domain, axis: usize) -> (IBig, IBig) {
    let values = (0..domain.m()).map(|point| domain.numerator(point, axis));
    values.minmax().into_option().expect("a domain has points")
}

/// Whether the gaps between neighbours span many orders of magnitude, along most of `axes`. Among evenly
/// spread numbers, the widest and the narrowest tenth are only about five binary places apart.
pub fn is_clustered(domain: &Domain, axes: &[usize]) -> bool {
    const SAMPLE: usize = 256;
    const PLACES: usize = 16;
    let spans_orders = |&&axis: &&usize| {
        let values = (0..domain.m().min(SAMPLE)).map(|point| domain.numerator(point, axis));
        let neighbours = values.sorted().dedup().tuple_windows();
        let gaps = neighbours
            .map(|(a, b)| (b - a).bit_len())
            .sorted()
            .collect_vec();
        let tenth = gaps.len() / 10;
        tenth > 0 && gaps[gaps.len() - tenth] > gaps[tenth] + PLACES
    };
    2 * axes.iter().filter(spans_orders).count() > axes.len()
}

/// An entry of the point lifted to (1, x), with the first point at the origin.
fn entry(domain: &Domain, point: usize, column: usize) -> IBig {
    match column.checked_sub(1) {
        None => IBig::ONE,
        Some(axis) => domain.numerator(point, axis) - domain.numerator(0, axis),
    }
}

/// The lifted points on `columns`.
pub fn lifted<T: Integer>(domain: &Domain, columns: &[usize], convert: fn(IBig) -> T) -> Frame<T> {
    let places = (0..domain.m()).cartesian_product(columns);
    let entries = places.map(|(point, &column)| convert(entry(domain, point, column)));
    Frame::new(columns.len(), entries.collect())
}

/// A basis of the lifted points, whose first column is that of the ones. `None` if their rank is
/// beyond exact arithmetic, and after a stop.
pub fn basis(domain: &Domain, context: &Context) -> Option<Basis> {
    let basis = basis_in(domain, Residue::of, context)?;
    if basis.rows.len() == domain.m().min(domain.d() + 1) {
        return Some(basis);
    }
    basis_in(domain, |entry| entry, context)
}

fn basis_in<T: Integer>(
    domain: &Domain,
    convert: fn(IBig) -> T,
    context: &Context,
) -> Option<Basis> {
    let (m, width) = (domain.m() as u64, domain.d() + 1);
    // A prime stride meets independent points early, also on a grid.
    let order = (0..m).map(|index| (index * 2_654_435_761 % m) as usize);
    let vector = |point| {
        (0..width)
            .map(|column| convert(entry(domain, point, column)))
            .collect()
    };
    let mut is_stopped = false;
    let unstopped = order.take_while(|_| {
        is_stopped = context.stopped();
        !is_stopped
    });
    let basis = Basis::of(
        unstopped.map(|point| (point, vector(point))),
        width,
        MOST_RANK,
    );
    basis.filter(|_| !is_stopped)
}

/// An integer modulo a prime. Elimination needs no division there, and of a sign only whether it is 0.
#[derive(Clone, Copy)]
struct Residue(u64);

impl Residue {
    const PRIME: u64 = (1 << 31) - 1;

    fn of(number: IBig) -> Self {
        let prime = Self::PRIME as i64;
        Self((number % prime).rem_euclid(prime) as u64)
    }
}

impl Integer for Residue {
    fn one() -> Self {
        Self(1)
    }
    fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Self {
        Self((a.0 * b.0 + (Self::PRIME - c.0) * d.0) % Self::PRIME)
    }
    fn divided_by(self, _: &Self) -> Self {
        self
    }
    fn sign(&self) -> Ordering {
        self.0.cmp(&0)
    }
    fn rounded(&self) -> f64 {
        self.0 as f64
    }
}
