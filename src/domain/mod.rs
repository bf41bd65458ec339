//! Exact points and the Boolean functions on them.

mod generate;
#[allow(missing_docs)]
mod named;
mod projection;
mod target;

pub use generate::Shape;
pub use named::Named;
pub(crate) use projection::Projection;
pub use target::Target;

use crate::error::{Result, refuse};
use crate::exact::{Rational, common_denominator_within};
use crate::limits;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use hashbrown::HashMap;

/// A list of m points in R^d with exact coordinates. Points may repeat.
#[derive(Clone, Debug)]
pub struct Domain {
    /// Point after point, each coordinate times its column's denominator.
    numerators: Vec<IBig>,
    denominators: Vec<UBig>,
    /// Known by construction: no d + 1 points lie on one hyperplane.
    general_position: bool,
}

fn check_size(d: usize, m: usize) -> Result<()> {
    if !(1..=limits::DIMENSIONS).contains(&d) {
        refuse!(
            "a domain cannot have {d} dimensions; give from 1 to {}",
            limits::DIMENSIONS
        );
    }
    if !(1..=limits::POINTS).contains(&m) {
        refuse!(
            "a domain cannot have {m} points; give from 1 to {} (`lbexplore bounds` takes more)",
            limits::POINTS
        );
    }
    if d * m > limits::COORDINATES {
        refuse!(
            "{m} points in {d} dimensions are more than {} coordinates; give fewer of either",
            limits::COORDINATES
        );
    }
    Ok(())
}

impl Domain {
    /// The domain of these points, which must all have the same number of coordinates.
    pub fn new(points: &[Vec<Rational>]) -> Result<Self> {
        let d = points.first().map_or(1, Vec::len);
        check_size(d, points.len())?;
        if let Some(index) = points.iter().position(|point| point.len() != d) {
            refuse!(
                "point {} has {} coordinates and the first has {d}; give them all the same number",
                index + 1,
                points[index].len()
            );
        }
        let mut denominators = Vec::new();
        for axis in 0..d {
            let column = points.iter().map(|point| &point[axis]);
            let Some(common) = common_denominator_within(column, limits::DENOMINATOR_BITS) else {
                refuse!(
                    "coordinate {} needs a common denominator of over {} bits; write it as decimals",
                    axis + 1,
                    limits::DENOMINATOR_BITS
                );
            };
            denominators.push(common);
        }
        let numerators = points
            .iter()
            .flat_map(|point| {
                point
                    .iter()
                    .zip(&denominators)
                    .map(|(value, common)| value.scaled_by(common))
            })
            .collect();
        Ok(Self {
            numerators,
            denominators,
            general_position: false,
        })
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
        self.group_rows().0
    }

    pub(crate) fn point(&self, index: usize) -> Vec<Rational> {
        let parts = self.numerators(index).iter().zip(&self.denominators);
        parts
            .map(|(above, below)| Rational(RBig::from_parts(above.clone(), below.clone())))
            .collect()
    }

    /// A point in integers. Scaling the axes changes no set of functions, so geometry uses these.
    pub(crate) fn numerators(&self, index: usize) -> &[IBig] {
        &self.numerators[index * self.d()..][..self.d()]
    }

    pub(crate) fn denominators(&self) -> &[UBig] {
        &self.denominators
    }

    /// Turns a linear form in [`Self::numerators`] into the same form in the points' coordinates.
    pub(crate) fn form_in_coordinates(&self, form: &[IBig]) -> Vec<Rational> {
        form.iter()
            .zip(&self.denominators)
            .map(|(factor, scale)| Rational::integer(factor * scale))
            .collect()
    }

    pub(crate) fn in_general_position(&self) -> bool {
        self.general_position
    }

    /// The points at `indices`, which must not repeat.
    pub(crate) fn subset(&self, indices: &[usize]) -> Self {
        let numerators = indices
            .iter()
            .flat_map(|&index| self.numerators(index))
            .cloned()
            .collect();
        Self {
            numerators,
            denominators: self.denominators.clone(),
            general_position: self.general_position,
        }
    }

    /// The distinct points, and for each row its place among them.
    pub(crate) fn group_rows(&self) -> (Self, Vec<usize>) {
        let (mut seen, mut firsts) = (HashMap::new(), Vec::new());
        let place_of = |row| {
            *seen.entry(self.numerators(row)).or_insert_with(|| {
                firsts.push(row);
                firsts.len() - 1
            })
        };
        let places = (0..self.m()).map(place_of).collect();
        (self.subset(&firsts), places)
    }
}
