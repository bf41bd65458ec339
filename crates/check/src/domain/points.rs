//! A list of exact points.

use super::numerators::Numerators;
use crate::error::{Result, refuse};
use crate::exact::{Rational, dot};
use crate::limits;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use hashbrown::{DefaultHashBuilder, HashTable};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

/// A list of m points in R^d with exact coordinates. Points may repeat. A clone shares them.
#[derive(Clone, Debug)]
pub struct Domain {
    /// Point after point, each coordinate times its column's denominator.
    numerators: Arc<Numerators>,
    denominators: Vec<UBig>,
    /// Known by construction: the points are distinct, and no d + 1 lie on one hyperplane.
    general_position: bool,
}

pub(super) fn check_size(d: usize, m: usize) -> Result<()> {
    check_size_up_to(d, m, limits::COORDINATES)
}

pub(super) fn check_size_up_to(d: usize, m: usize, coordinates: usize) -> Result<()> {
    if !(1..=limits::DIMENSIONS).contains(&d) {
        refuse!(
            "a domain cannot have {d} dimensions; give from 1 to {}",
            limits::DIMENSIONS
        );
    }
    if !(1..=limits::POINTS).contains(&m) {
        refuse!(
            "a domain cannot have {m} points; give from 1 to {} (`bounds` takes more)",
            limits::POINTS
        );
    }
    if d * m > coordinates {
        refuse!(
            "{m} points in {d} dimensions are more than {coordinates} coordinates; give fewer of either"
        );
    }
    Ok(())
}

impl Domain {
    pub(super) fn from_parts(
        numerators: Numerators,
        denominators: Vec<UBig>,
        general_position: bool,
    ) -> Self {
        Self {
            numerators: Arc::new(numerators),
            denominators,
            general_position,
        }
    }

    /// The number of coordinates of a point.
    pub fn d(&self) -> usize {
        self.denominators.len()
    }

    /// The number of points, repeats included.
    pub fn m(&self) -> usize {
        self.numerators.len() / self.d()
    }

    /// The coordinates of the points, in order.
    pub fn points(&self) -> impl Iterator<Item = Vec<Rational>> + '_ {
        (0..self.m()).map(|index| self.point(index))
    }

    /// The domain without repeats, each point where it first stands.
    pub fn distinct(&self) -> Self {
        if self.general_position {
            return self.clone();
        }
        self.group_rows().0
    }

    /// The memory that the points take.
    pub fn bytes(&self) -> usize {
        self.numerators.bytes()
    }

    #[doc(hidden)]
    pub fn point(&self, index: usize) -> Vec<Rational> {
        let axes = 0..self.d();
        axes.map(|axis| self.coordinate(index, axis)).collect()
    }

    pub(crate) fn coordinate(&self, point: usize, axis: usize) -> Rational {
        let below = self.denominators[axis].clone();
        Rational(RBig::from_parts(self.numerator(point, axis), below))
    }

    fn span(&self, point: usize) -> Range<usize> {
        point * self.d()..(point + 1) * self.d()
    }

    /// A point in integers. Scaling the axes changes no set of functions, so geometry uses these.
    #[doc(hidden)]
    pub fn numerators(&self, point: usize) -> Cow<'_, [IBig]> {
        self.numerators.slice(self.span(point))
    }

    #[doc(hidden)]
    pub fn numerator(&self, point: usize, axis: usize) -> IBig {
        self.numerators.get(point * self.d() + axis)
    }

    /// All the numerators, point after point, if each fits a word.
    #[doc(hidden)]
    pub fn small_numerators(&self) -> Option<&[i64]> {
        match &*self.numerators {
            Numerators::Small(values) => Some(values),
            Numerators::Large(_) => None,
        }
    }

    /// The values of a linear form at the points' numerators. A short form ends in zeros.
    #[doc(hidden)]
    pub fn images<'a>(&'a self, form: &'a [IBig]) -> impl Iterator<Item = IBig> + 'a {
        let terms = form
            .iter()
            .take(self.d())
            .enumerate()
            .filter(|(_, factor)| !factor.is_zero());
        let in_words = terms.map(|(axis, factor)| Some((axis, i64::try_from(factor).ok()?)));
        let small = self
            .small_numerators()
            .zip(in_words.collect::<Option<Vec<_>>>());
        (0..self.m()).map(move |point| {
            let image = small.as_ref().and_then(|(values, terms)| {
                let values = &values[self.span(point)];
                terms.iter().try_fold(0i128, |sum, &(axis, factor)| {
                    sum.checked_add(i128::from(factor) * i128::from(values[axis]))
                })
            });
            image.map_or_else(|| dot(form, &self.numerators(point)), IBig::from)
        })
    }

    /// The order of two points by their first coordinates, then by their second, and so on.
    pub(super) fn compare(&self, first: usize, second: usize) -> Ordering {
        self.numerators.compare(self.span(first), self.span(second))
    }

    #[doc(hidden)]
    pub fn denominators(&self) -> &[UBig] {
        &self.denominators
    }

    /// Turns a linear form in [`Self::numerators`] into the same form in the points' coordinates.
    #[doc(hidden)]
    pub fn form_in_coordinates(&self, form: &[IBig]) -> Vec<Rational> {
        form.iter()
            .zip(&self.denominators)
            .map(|(factor, scale)| Rational::integer(factor * scale))
            .collect()
    }

    #[doc(hidden)]
    pub fn in_general_position(&self) -> bool {
        self.general_position
    }

    /// The points at `indices`, which must not repeat.
    #[doc(hidden)]
    pub fn subset(&self, indices: &[usize]) -> Self {
        let spans = indices.iter().map(|&index| self.span(index));
        let numerators = self.numerators.select(spans);
        Self::from_parts(numerators, self.denominators.clone(), self.general_position)
    }

    /// The distinct points, and for each row its place among them.
    #[doc(hidden)]
    pub fn group_rows(&self) -> (Self, Vec<usize>) {
        if self.general_position {
            return (self.clone(), (0..self.m()).collect());
        }
        let hasher = DefaultHashBuilder::default();
        let hash = |row: usize| self.numerators.hash(self.span(row), &hasher);
        let mut first_rows = HashTable::<u32>::with_capacity(self.m());
        let (mut places, mut firsts) = (Vec::with_capacity(self.m()), Vec::new());
        for row in 0..self.m() {
            let is_same = |&other: &u32| self.compare(row, other as usize).is_eq();
            let entry = first_rows.entry(hash(row), is_same, |&other| hash(other as usize));
            let first = *entry.or_insert(row as u32).get() as usize;
            if first == row {
                places.push(firsts.len());
                firsts.push(row);
            } else {
                places.push(places[first]);
            }
        }
        if firsts.len() == self.m() {
            (self.clone(), places)
        } else {
            (self.subset(&firsts), places)
        }
    }
}

/// The same points in the same order.
impl PartialEq for Domain {
    fn eq(&self, other: &Self) -> bool {
        if self.denominators == other.denominators {
            self.numerators == other.numerators
        } else {
            // A subset keeps denominators that it may not need.
            self.points().eq(other.points())
        }
    }
}

impl Eq for Domain {}
