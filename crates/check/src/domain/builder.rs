//! Makes a domain from one coordinate after another, without holding them as fractions.

use super::numerators::{Numerators, bytes_of};
use super::points::{Domain, check_size};
use crate::error::{Result, refuse};
use crate::exact::Rational;
use crate::limits;
use dashu_base::{BitTest, DivRem, Gcd};
use dashu_int::{IBig, UBig};

/// A column's least common denominator so far, and the earlier ones. The rows that stand over an
/// earlier one are scaled once, at the end.
#[derive(Clone)]
struct Denominators {
    current: UBig,
    /// Each with the first row that does not use it.
    earlier: Vec<(UBig, usize)>,
    /// How many more bits the longest numerator has than its denominator.
    magnitude: isize,
}

pub struct DomainBuilder {
    numerators: Numerators,
    columns: Vec<Denominators>,
}

impl DomainBuilder {
    /// For points of d coordinates. `m` is their number, or 1 if that is not known yet.
    pub fn new(d: usize, m: usize) -> Result<Self> {
        check_size(d, m)?;
        let column = Denominators {
            current: UBig::ONE,
            earlier: Vec::new(),
            magnitude: 0,
        };
        Ok(Self {
            numerators: Numerators::Small(Vec::with_capacity(d * m)),
            columns: vec![column; d],
        })
    }

    fn rows(&self) -> usize {
        self.numerators.len() / self.columns.len()
    }

    /// Adds the next coordinate, point after point.
    pub fn push(&mut self, value: &Rational) -> Result<()> {
        let (row, axis) = (self.rows(), self.numerators.len() % self.columns.len());
        let (column, denominator) = (&mut self.columns[axis], value.0.denominator());
        let (mut factor, remainder) = (&column.current).div_rem(denominator);
        if !remainder.is_zero() {
            factor = &column.current / remainder.gcd(denominator);
            let common = &factor * denominator;
            if common.bit_len() > limits::DENOMINATOR_BITS {
                refuse!(
                    "coordinate {} needs a common denominator of over {} bits; write it as decimals",
                    axis + 1,
                    limits::DENOMINATOR_BITS
                );
            }
            let earlier = std::mem::replace(&mut column.current, common);
            column.earlier.push((earlier, row));
        }
        let numerator = value.0.numerator() * factor;
        let magnitude = numerator.bit_len() as isize - column.current.bit_len() as isize;
        column.magnitude = column.magnitude.max(magnitude);
        self.numerators.push(numerator);
        Ok(())
    }

    /// Adds a whole point.
    pub fn push_point(&mut self, point: &[Rational]) -> Result<()> {
        let (d, number) = (self.columns.len(), self.rows() + 1);
        if point.len() != d {
            refuse!(
                "point {number} has {} coordinates and the first has {d}; give them all the same number",
                point.len()
            );
        }
        check_size(d, number)?;
        point.iter().try_for_each(|value| self.push(value))
    }

    /// The most that it holds on the way to m points like those so far.
    pub fn bytes(&self, m: usize) -> usize {
        let bits = self.columns.iter().map(|column| {
            let bits = column.current.bit_len();
            bits.saturating_add_signed(column.magnitude + 1)
        });
        let small = size_of::<i64>() * self.columns.len();
        if bits.clone().all(|bits| bits <= 64) {
            m * small
        } else {
            m * (small + bits.map(bytes_of).sum::<usize>())
        }
    }

    /// The domain of the points so far, of which there must be some.
    pub fn finish(mut self) -> Domain {
        let d = self.columns.len();
        for (axis, column) in self.columns.iter().enumerate() {
            let mut start = 0;
            for (denominator, end) in &column.earlier {
                let factor = IBig::from(&column.current / denominator);
                for row in start..*end {
                    self.numerators.multiply(row * d + axis, &factor);
                }
                start = *end;
            }
        }
        let denominators = self.columns.into_iter().map(|column| column.current);
        Domain::from_parts(self.numerators, denominators.collect(), false)
    }
}

impl Domain {
    /// The domain of these points, which must all have the same number of coordinates.
    pub fn new(points: &[Vec<Rational>]) -> Result<Self> {
        let mut builder = DomainBuilder::new(points.first().map_or(1, Vec::len), points.len())?;
        for point in points {
            builder.push_point(point)?;
        }
        Ok(builder.finish())
    }

    /// The domain whose points are the rows of a matrix with d columns, stored row after row. A
    /// float is the exact binary number that it holds, and rows may repeat.
    ///
    /// ```
    /// # mod lbexplore { pub use lbexplore_check::{domain::Domain, error::Error}; }
    /// use lbexplore::Domain;
    ///
    /// let domain = Domain::from_floats(&[0.5, 1.0, 0.1, 2.0], 2)?;
    /// let second = domain.points().nth(1).unwrap();
    /// assert_eq!(second[0].to_string(), "3602879701896397/36028797018963968");
    ///
    /// let error = Domain::from_floats(&[0.5, 1.0, 0.1, f64::NAN], 2).unwrap_err();
    /// assert!(error.to_string().starts_with("row 2, column 2 (counted from 1) is NaN"));
    /// # Ok::<(), lbexplore::Error>(())
    /// ```
    pub fn from_floats<T: Copy + Into<f64>>(values: &[T], d: usize) -> Result<Self> {
        let mut builder = DomainBuilder::new(d, rows_of_matrix(values.len(), d)?)?;
        for (index, &value) in values.iter().enumerate() {
            let value = value.into();
            let Some(exact) = Rational::from_f64(value) else {
                refuse!(
                    "row {}, column {} (counted from 1) is {value}; leave out that row, or give it a number",
                    index / d + 1,
                    index % d + 1
                );
            };
            builder.push(&exact)?;
        }
        Ok(builder.finish())
    }

    /// As [`Self::from_floats`], for integers of any width, or Booleans as 0 and 1.
    pub fn from_integers<T: Copy + Into<i128>>(values: &[T], d: usize) -> Result<Self> {
        check_size(d, rows_of_matrix(values.len(), d)?)?;
        let numerators = values.iter().map(|&value| IBig::from(value.into()));
        let denominators = vec![UBig::ONE; d];
        Ok(Self::from_parts(numerators.collect(), denominators, false))
    }
}

fn rows_of_matrix(values: usize, d: usize) -> Result<usize> {
    check_size(d, 1)?;
    if !values.is_multiple_of(d) {
        refuse!("{values} values do not fill rows of {d}; give {d} for each point");
    }
    Ok(values / d)
}
