//! A linear map to the line that keeps distinct points apart.

use super::Domain;
use crate::exact::{Rational, dot};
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
        let mut form: Vec<IBig> = Vec::new();
        loop {
            let column = (0..domain.m()).map(|index| &domain.numerators(index)[form.len()]);
            let (least, most) = column.minmax().into_option().expect("a domain has points");
            let radix = most - least + IBig::ONE;
            form.iter_mut().for_each(|factor| *factor *= &radix);
            form.push(IBig::ONE);
            let images = (0..domain.m()).map(|index| (dot(&form, domain.numerators(index)), index));
            let (values, order): (Vec<_>, Vec<_>) = images.sorted_unstable().unzip();
            if form.len() == domain.d() || values.is_sorted_by(|a, b| a < b) {
                form.resize(domain.d(), IBig::ZERO);
                return Self {
                    direction: domain.form_in_coordinates(&form),
                    values,
                    order,
                };
            }
        }
    }
}
