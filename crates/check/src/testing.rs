//! What the tests of this crate share.

use crate::domain::Domain;
pub use lbexplore_testing::{crowded_points, seeded};

pub fn domain_of(points: &[Vec<i64>]) -> Domain {
    Domain::new(&lbexplore_testing::exact(points)).unwrap()
}
