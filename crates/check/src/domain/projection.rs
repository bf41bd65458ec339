//! A linear map to the line that keeps distinct points apart.

use super::points::Domain;
use crate::exact::Rational;
use dashu_int::IBig;
use itertools::Itertools;

pub struct Projection {
    /// The map, in the points' coordinates.
    pub direction: Vec<Rational>,
    /// The images, which are integers, in ascending order.
    pub values: Vec<IBig>,
    /// The point that each value belongs to.
    pub order: Vec<usize>,
}

impl Projection {
    /// Reads the coordinates as the digits of a mixed-radix number, and stops at the first digit
    /// that tells all the points apart. The points must be distinct.
    pub fn new(domain: &Domain) -> Self {
        let order = ascending_order(domain);
        let first_difference = |(&a, &b): (&usize, &usize)| {
            (0..domain.d()).find(|&axis| domain.numerator(a, axis) != domain.numerator(b, axis))
        };
        let last_axis = order
            .iter()
            .tuple_windows()
            .filter_map(first_difference)
            .max();
        let mut form = vec![IBig::ONE; last_axis.unwrap_or(0) + 1];
        for axis in (1..form.len()).rev() {
            let column = (0..domain.m()).map(|point| domain.numerator(point, axis));
            let (least, most) = column.minmax().into_option().expect("a domain has points");
            form[axis - 1] = &form[axis] * (most - least + IBig::ONE);
        }
        let mut images = domain.images(&form).collect_vec();
        let values = order
            .iter()
            .map(|&point| std::mem::take(&mut images[point]));
        let values = values.collect();
        form.resize(domain.d(), IBig::ZERO);
        Self {
            direction: domain.form_in_coordinates(&form),
            values,
            order,
        }
    }
}

/// The first coordinate travels with each index, so that most comparisons touch no point.
fn ascending_order(domain: &Domain) -> Vec<usize> {
    let key = |point| domain.numerator(point, 0).to_f64().value();
    let mut keyed = (0..domain.m())
        .map(|point| (key(point), point))
        .collect_vec();
    keyed.sort_unstable_by(|(a, first), (b, second)| {
        a.total_cmp(b).then_with(|| domain.compare(*first, *second))
    });
    keyed.iter().map(|&(_, point)| point).collect()
}
