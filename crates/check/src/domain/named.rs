//! Boolean functions with names.

use super::points::Domain;
use super::target::Target;
use crate::error::{Result, refuse};
use itertools::Itertools;

/// A function on points whose coordinates are whole numbers from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    /// +1 where the sum of the coordinates is odd.
    Parity,
    /// +1 where the sum of the coordinates is at least half of the largest possible.
    Majority,
    /// +1 where the first half of the coordinates times the second half is odd.
    InnerProduct,
    /// +1 where the sum of the coordinates is even.
    Checkerboard,
    /// The entries of the Sylvester–Hadamard matrix on a 2^k × 2^k grid.
    Hadamard,
}

impl Named {
    /// Every named function.
    pub const ALL: [Self; 5] = [
        Self::Parity,
        Self::Majority,
        Self::InnerProduct,
        Self::Checkerboard,
        Self::Hadamard,
    ];

    /// The name by which users choose it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Parity => "parity",
            Self::Majority => "majority",
            Self::InnerProduct => "inner-product",
            Self::Checkerboard => "checkerboard",
            Self::Hadamard => "hadamard",
        }
    }

    /// Its values on a domain that fills a cube or a grid.
    pub fn on(self, domain: &Domain) -> Result<Target> {
        let d = domain.d();
        let Some((coordinates, side)) = grid_of(domain) else {
            refuse!(
                "{} is defined on cubes and grids; give `domain=cube` or `domain=grid`",
                self.name()
            );
        };
        if self == Self::InnerProduct && !d.is_multiple_of(2) {
            refuse!(
                "the inner product needs two halves of the coordinates; give an even `d`, not {d}"
            );
        }
        if self == Self::Hadamard && (d != 2 || !side.is_power_of_two()) {
            refuse!(
                "the Hadamard matrix needs a 2^k × 2^k grid; give `domain=grid` and `d=2`, with `m` one of 16, 64, 256, …"
            );
        }
        let value = |x: &[i64]| match self {
            Self::Parity => x.iter().sum::<i64>() % 2 == 1,
            Self::Majority => 2 * x.iter().sum::<i64>() >= d as i64 * (side as i64 - 1),
            Self::InnerProduct => {
                x.iter().zip(&x[d / 2..]).map(|(a, b)| a * b).sum::<i64>() % 2 == 1
            }
            Self::Checkerboard => x.iter().sum::<i64>() % 2 == 0,
            Self::Hadamard => (x[0] & x[1]).count_ones().is_multiple_of(2),
        };
        Ok(coordinates.chunks(d).map(value).collect())
    }
}

/// The coordinates and the side of a domain that is {0, …, side − 1}^d in some order.
fn grid_of(domain: &Domain) -> Option<(&[i64], u64)> {
    let coordinates = domain.small_numerators()?;
    let (&least, &most) = coordinates.iter().minmax().into_option()?;
    let side = u64::try_from(most).ok()? + 1;
    let is_grid = least == 0
        && domain.denominators().iter().all(|scale| scale.is_one())
        && side.checked_pow(domain.d() as u32) == Some(domain.m() as u64)
        && domain.distinct().m() == domain.m();
    is_grid.then_some((coordinates, side))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Shape;

    #[test]
    fn named_functions_have_their_truth_tables() {
        let table = |function: Named, d, m| {
            function
                .on(&Domain::generate(Shape::Grid, d, m, 0).unwrap())
                .map(|t| t.to_string())
        };
        assert_eq!(table(Named::Parity, 3, 8).unwrap(), "01101001");
        assert_eq!(table(Named::Majority, 3, 8).unwrap(), "00010111");
        assert_eq!(
            table(Named::InnerProduct, 4, 16).unwrap(),
            "0000010100110110"
        );
        assert_eq!(table(Named::Checkerboard, 2, 9).unwrap(), "101010101");
        assert_eq!(table(Named::Hadamard, 2, 16).unwrap(), "1111101011001001");
        assert!(table(Named::Hadamard, 2, 9).is_err() && table(Named::InnerProduct, 3, 8).is_err());
        assert!(
            Named::Parity
                .on(&Domain::generate(Shape::Uniform, 2, 4, 0).unwrap())
                .is_err()
        );
    }
}
