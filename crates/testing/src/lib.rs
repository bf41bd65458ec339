//! Inputs and settings that the tests of several crates share.

use proptest::prelude::*;

/// Points from so few values that repeated, collinear and coplanar ones are common.
pub fn crowded_points(most: usize) -> impl Strategy<Value = Vec<Vec<i64>>> {
    (1..=4usize, 2..6i64).prop_flat_map(move |(d, side)| {
        prop::collection::vec(prop::collection::vec(0..side, d), 1..=most)
    })
}

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: prop::test_runner::RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Whole coordinates in an exact number type.
pub fn exact<T: From<i64>>(points: &[Vec<i64>]) -> Vec<Vec<T>> {
    let point = |point: &Vec<i64>| point.iter().map(|&x| x.into()).collect();
    points.iter().map(point).collect()
}
