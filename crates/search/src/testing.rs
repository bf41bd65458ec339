//! What the tests of this crate share.

use crate::control::Context;
use crate::dictionary::{Dictionary, Geometry};
use crate::domain::Domain;
pub use lbexplore_testing::{crowded_points, seeded};

pub fn domain_of(points: &[Vec<i64>]) -> Domain {
    Domain::new(&lbexplore_testing::exact(points)).unwrap()
}

pub fn dictionary_of(domain: &Domain) -> Dictionary {
    Dictionary::new(&Geometry::new(domain).unwrap(), &Context::default()).unwrap()
}
